import re

import pytest

from helpers import serving, shared
from lexpair import Workspace

pytest.register_assert_rewrite("browsing")


@pytest.fixture(scope="module")
def browser():
    from browsing import chromium  # Here, so that the tests without a browser need no Playwright.

    with chromium("--disable-quic") as browser:
        yield browser


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("site"))
    workspace.run_study(workspace.add_corpus("gum", shared("treebanks/gum.conllu.zst")).name)
    workspace.add_published(shared("published/co-occurrence-features.csv"))
    with serving(workspace.root) as (address, _):
        yield address


@pytest.fixture
def page(browser):
    """Fails the test on a console error, or on a request to another host."""
    page, faults = browser.new_page(viewport={"width": 1440, "height": 900}), []
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on(
        "request",
        lambda request: (
            re.match(r"(blob:)?http://127\.0\.0\.1:|file:|data:", request.url) or faults.append(request.url)
        ),
    )
    page.faults = faults
    yield page
    page.close()
    assert faults == []
