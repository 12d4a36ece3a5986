"""Working in a pair's sentences, in Chromium on a phone."""

from frontend.test_browser import assert_accessible, browser, expect, page, press  # noqa: F401
from helpers import SAMPLE, serving


def test_filters_add_up_come_off_and_follow_the_address(page, workspace, write):  # noqa: F811
    workspace.add_corpus("c", write("a.conllu", SAMPLE))
    page.set_viewport_size({"width": 390, "height": 800})
    with serving(workspace.root) as (site, _):
        page.goto(f"{site}/corpora/c/pair?a=hot&b=cold")
        form, total = page.get_by_role("form", name="Filter the sentences"), page.locator(".bar .pager")
        form.get_by_label("genre").select_option(label="news")
        form.get_by_label("Pattern").fill("X and Y")
        press(page, "Filter")
        expect(total).to_contain_text("of 9 sentences")
        press(page, "Break down")
        press(page, "X day and a Y", "link")
        expect(page.get_by_text("No sentence matches these filters.")).to_be_visible()
        expect(form.get_by_label("genre")).to_have_value("genre=news")
        for label in ("genre: news", "pattern “X and Y”"):
            press(page, f"Remove the filter {label}", "link")
        expect(total).to_contain_text("of 1 sentence")
        assert_accessible(page)

        form.get_by_label("Construction").select_option("coordinated")
        form.get_by_label("Frame").fill("")
        form.get_by_label("Distance").fill("2")
        press(page, "Filter")
        expect(total).to_contain_text("of 9 sentences")
        page.go_back()
        expect(form.get_by_label("Construction")).to_have_value("")
        expect(form.get_by_label("Frame")).to_have_value("X day and a Y")
        expect(form.get_by_label("Distance")).to_have_value("")
