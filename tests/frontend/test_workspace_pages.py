"""The home page, the settings form and jobs in Chromium, through nginx under another path and port."""

import re
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

from browsing import chromium, expect, press, upload
from helpers import SAMPLE, serving
from lexpair import Workspace
from lexpair.store.uploads import receiving

PREFIX = "/user/ada/proxy/8000"
NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
http {{
  access_log off; client_max_body_size 4g;
  client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp;
  server {{ listen 127.0.0.1:{port}; location {prefix}/ {{ proxy_pass {server}/; proxy_set_header Host $host; }} }}
}}
"""


@contextmanager
def nginx(folder, server):
    if not shutil.which("nginx"):
        pytest.skip("needs nginx")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (folder / "nginx.conf").write_text(NGINX.format(port=port, prefix=PREFIX, server=server))
    with subprocess.Popen(["nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            while process.poll() is None and not (folder / "nginx.pid").exists():
                time.sleep(0.02)
            yield port
        finally:
            process.terminate()


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    (folder / "small.conllu").write_text(SAMPLE.replace("genre = fiction", "genre = news, fiction"))
    (folder / "pairs.csv").write_text("word1,word2,relation\nhot,cold,ANT\ngood,bad,ANT\n")
    workspace = Workspace(folder / "workspace")
    workspace.add_corpus("small", folder / "small.conllu")
    workspace.add_lexicon("mine", folder / "pairs.csv")
    for name in ("small", "other"):
        workspace.run_study("small", name, lexicon="mine", where={"year": ["1990..2005"]})
    return workspace


@pytest.fixture(scope="module")
def page(workspace):
    """At lab.example, which is loopback: over plain HTTP, a browser does not say which site a request is from."""
    with (
        chromium("--no-proxy-server", "--host-resolver-rules=MAP * 127.0.0.1") as browser,
        serving(workspace.root, "--allow-host", "lab.example") as (printed, _),
        nginx(workspace.root.parent, printed.partition("/?")[0]) as port,
    ):
        site, strays = f"http://lab.example:{port}{PREFIX}/", []
        page = browser.new_page(base_url=site)
        page.on("request", lambda request: request.url.startswith((site, "blob:")) or strays.append(request.url))
        page.on("pageerror", lambda error: strays.append(str(error)))
        page.goto("studies/small")
        page.get_by_label("Token").fill(urlsplit(printed).query.removeprefix("token="))
        press(page, "Open")
        expect(page).to_have_url(f"{site}studies/small")
        expect(page.locator(".canvas .main-svg").first).to_be_visible()
        yield page
        assert strays == []


def test_the_name_of_another_study_is_a_question_and_a_value_keeps_its_comma(page, workspace):
    page.goto("studies/small/settings")
    page.get_by_role("checkbox", name="news, fiction").check()
    page.get_by_label("values of year").fill("1990, 2001")
    page.get_by_label("Name of the study").fill("other")
    press(page, "Compute a new study")
    expect(page.get_by_role("alert")).to_have_text(
        "The study other exists already. Replacing it overwrites its settings and results. Replace it"
    )
    assert "genre" not in workspace.study("other").settings.where
    press(page, "Replace it")
    expect(page).to_have_url("studies/other")
    assert workspace.study("other").settings.where == {
        "genre": ["news, fiction"],
        "year": ["1990..2005", "1990", "2001"],
    }
    page.go_back()
    expect(page.get_by_role("button", name="Compute a new study")).to_be_enabled()


def test_choosing_a_group_makes_a_new_study_unless_the_old_name_is_typed(page):
    page.goto("studies/small/settings")
    name, group = page.get_by_label("Name of the study"), page.get_by_role("checkbox", name="news, fiction")
    group.check()
    expect(name).to_have_value("small-2")
    expect(page.get_by_role("button", name="Compute a new study")).to_be_visible()
    group.uncheck()
    expect(name).to_have_value("small")
    group.check()
    name.fill("small")
    page.get_by_label("seed").fill("3")
    expect(name).to_have_value("small")
    expect(page.get_by_role("button", name="Recompute")).to_be_visible()


def preview(page, workspace, kind, name, text):
    with receiving(workspace.folders) as incoming:
        incoming.start_file(name).write(text.encode())
    page.goto(f"uploads/{incoming.id}?kind={kind}&encoding=cp1252")


def asked_by(page, button):
    """The body of a request that is valid, but starts no job since its name is taken."""
    with page.expect_response(lambda response: response.request.method == "POST") as answer:
        press(page, button)
    assert answer.value.status == 409
    return {key: value for key, value in answer.value.request.post_data_json.items() if key not in ("name", "upload")}


def test_reading_options_apply_without_another_preview(page, workspace):
    preview(page, workspace, "corpus", "small.txt", "The day was hot and the night was cold.")
    page.get_by_label("Lines").select_option("wrapped")
    page.get_by_label("Speakers").select_option("Keep")
    page.get_by_label("Encoding").fill("")
    page.get_by_label("Skip files").fill("*.pdf")
    assert asked_by(page, "Import and study") == {
        "study": True,
        "shareable": False,
        "lines": "wrapped",
        "keep_labels": "true",
        "exclude": ["*.pdf"],
    }
    preview(page, workspace, "lexicon", "mine.csv", "word1,word2\nhot,cold\n")
    page.locator("details").evaluate("(fold) => (fold.open = true)")
    page.get_by_label("Columns").fill("word2,word1")
    assert asked_by(page, "Add the lexicon") == {"columns": "word2,word1", "encoding": "cp1252"}


def test_an_arrow_key_in_the_export_list_changes_the_links_and_keeps_the_focus(page):
    page.goto("studies/small/export")
    field = page.get_by_label("Groups by")
    field.press("ArrowDown")
    chosen = re.compile(f"by={field.input_value()}")
    expect(page.get_by_role("link", name="Workbook")).to_have_attribute("href", chosen)
    expect(page).to_have_url(chosen)
    expect(field).to_be_focused()


def test_a_failed_import_stays_on_the_home_page_until_it_is_dismissed(page, tmp_path):
    (tmp_path / "broken.conllu").write_text(SAMPLE * 300 + "oops\n" * 9000)
    page.goto("add")
    upload(page, tmp_path / "broken.conllu")
    page.get_by_role("button", name="Import and study").dblclick()
    expect(page.get_by_text("Nothing was changed")).to_be_visible()
    press(page, "Studies", "link")
    expect(page.locator(".notice.failed")).to_have_count(1)
    expect(page.locator(".notice.failed")).not_to_contain_text("--")
    press(page, "Go back and try again", "link")
    expect(page.get_by_role("button", name="Import and study")).to_be_visible()
    page.go_back()
    press(page, "Dismiss")
    expect(page.locator(".notice.failed")).to_have_count(0)


def test_back_after_a_batch_passes_the_upload_and_the_job_says_what_was_added(page, workspace, write):
    workspace.add_corpus("growing", write("first.conllu", SAMPLE))
    page.goto("add?to=growing")
    upload(page, write("next.conllu", SAMPLE.replace("note", "use")))
    press(page, "Add to growing and study")
    expect(page.get_by_text("Appended 1 new file, with 2 documents, to growing.")).to_be_visible()
    page.go_back()
    expect(page).to_have_url("add?to=growing")
    workspace.remove("study", "growing")
    workspace.remove("corpus", "growing")


def test_back_to_look_up_keeps_the_words(page):
    page.goto("corpora/small/pair")
    page.get_by_label("Word", exact=True).fill("hot")
    page.get_by_label("Second word").fill("cold")
    press(page, "Look up")
    expect(page).to_have_url(re.compile("a=hot"))
    page.go_back()
    expect(page.get_by_label("Second word")).to_have_value("cold")


def test_a_refusal_links_to_its_way_out(page):
    page.goto("./")
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Delete the lexicon mine")
    expect(page.get_by_role("alert")).not_to_contain_text("lexpair")
    page.get_by_role("alert").get_by_role("link").click()
    expect(page.get_by_role("button", name="Delete the study")).to_be_in_viewport()


def test_the_apis_own_page_works_too(page):
    page.goto("docs#/workspace/check_health_api_v1_health_get")
    press(page, "Try it out")
    press(page, "Execute")
    expect(page.locator(".live-responses-table")).to_contain_text('"ok"')
