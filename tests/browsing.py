"""Steps in Chromium. A test file that imports this is skipped without Playwright."""

import os
import shutil
from contextlib import contextmanager

import pytest

playwright = pytest.importorskip("playwright.sync_api", reason="needs Playwright")
axe = pytest.importorskip("axe_playwright_python.sync_playwright", reason="needs axe")
expect = playwright.expect
expect.set_options(timeout=40_000)


@contextmanager
def chromium(*options):
    program = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("needs Chromium on the PATH, or in CHROMIUM")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program, args=["--disable-background-networking", *options])


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).first.click()


def upload(page, files):
    page.get_by_label("Choose files").set_input_files(files)
    press(page, "Upload and preview")


def wait_for_figures(page):
    page.wait_for_load_state("load")
    expect(page.locator(".canvas:not(:has(.main-svg))")).to_have_count(0)


def unfold(page):
    page.evaluate("document.querySelectorAll('details').forEach((one) => (one.open = true))")


def assert_accessible(page):
    wait_for_figures(page)
    violations = axe.Axe().run(page).response["violations"]
    assert [
        (found["id"], found["nodes"][0]["html"]) for found in violations if found["impact"] in ("serious", "critical")
    ] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
