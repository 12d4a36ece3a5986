"""The dashboard in Chromium, under its content security policy."""

import re
import sys

import pytest

from browsing import assert_accessible, expect, press, unfold, upload, wait_for_figures
from helpers import SAMPLE, conllu, serving, shared


def test_a_first_visit(page, workspace, write):
    hostile = conllu("# newdoc id = <img src=x>", "both hot/ADJ and cold/ADJ <script>alert(1)<\\/script> <img>/NOUN")
    with serving(workspace.root) as (address, _):
        page.goto(address)
        expect(page.get_by_text("This workspace is empty")).to_be_visible()
        assert_accessible(page)
        press(page, "Add texts", "link")
        upload(page, write("my texts.conllu", SAMPLE + hostile))
        expect(page.get_by_text("Format: conllu")).to_be_visible()
        assert_accessible(page)
        press(page, "Import and study")
        expect(page.get_by_role("progressbar")).to_be_visible()
        expect(page).to_have_url(f"{address}/studies/my-texts")
        page.get_by_role("group", name="Table 2").get_by_role("row", name="ADJ").get_by_role("link").first.click()
        press(page, "cold – hot", "link")
        press(page, "both X and Y", "link")
        expect(page.locator(".concordance li")).to_have_count(10)
        expect(page.locator(".concordance li").last).to_contain_text("<script>alert(1)</script>")
        page.go_back()
        expect(page.get_by_text("1–10 of 11 sentences").first).to_be_visible()
        press(page, "Export", "link")
        with page.expect_download() as download:
            press(page, "Workbook", "link")
        assert download.value.suggested_filename == "my-texts.xlsx"
        press(page, "Settings", "link")
        page.once("dialog", lambda dialog: dialog.accept())
        press(page, "Delete the study my-texts")
        expect(page.get_by_text("There is no study yet")).to_be_visible()


def test_a_job_can_be_cancelled_and_a_refusal_is_shown(page, small):
    with small.folders.write_lock(lambda stage, done: None), serving(small.root) as (address, _):
        page.goto(f"{address}/studies/small/settings")
        page.get_by_label("min_words").fill("999")
        press(page, "Recompute")
        expect(page.get_by_role("alert")).to_contain_text("exceeds max_words")
        assert "422" in page.faults.pop()
        page.get_by_label("min_words").fill("3")
        press(page, "Recompute")
        expect(page.get_by_role("status")).to_contain_text("Waiting for another writer")
        assert_accessible(page)
        press(page, "Cancel")
        expect(page.get_by_text("The job was cancelled")).to_be_visible()


def test_filters_add_up_come_off_and_follow_the_address(page, workspace, write):
    workspace.add_corpus("c", write("a.conllu", SAMPLE))
    page.set_viewport_size({"width": 390, "height": 800})
    with serving(workspace.root) as (site, _):
        page.goto(f"{site}/corpora/c/pair?a=hot&b=cold")
        form, total = page.get_by_role("form", name="filter the sentences"), page.locator(".pager").first
        expect(form.get_by_label("Pattern")).to_be_hidden()
        form.get_by_text("More filters").click()
        form.get_by_label("genre").select_option(label="news")
        form.get_by_label("Pattern").fill("X and Y")
        press(page, "Show")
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
        unfold(page)
        form.get_by_label("Frame").fill("")
        form.get_by_label("Tokens apart").fill("2")
        press(page, "Show")
        expect(total).to_contain_text("of 9 sentences")
        page.go_back()
        expect(form.get_by_label("Construction")).to_have_value("")
        expect(form.get_by_label("Frame")).to_have_value("X day and a Y")
        expect(form.get_by_label("Tokens apart")).to_have_value("")


def test_look_up_by_keyboard_with_completion_then_a_word_and_its_sentences(page, site):
    page.set_viewport_size({"width": 1280, "height": 900})
    page.goto(f"{site}/corpora/gum/pair?study=gum")
    page.get_by_label("Word", exact=True).press_sequentially("wom")
    expect(page.locator("#words option").first).to_have_attribute("value", "woman")
    for key in [*"an", "Tab", *"man", "Enter"]:
        page.keyboard.press(key)
    expect(page.get_by_text("“woman” and “man” share 23 sentences")).to_be_visible()
    expect(page.locator(".concordance li").nth(1)).to_be_in_viewport(ratio=1)
    press(page, "man", "link")
    page.get_by_label("Line up").check()
    press(page, "Show")
    expect(page.locator(".lined li")).to_have_count(30)
    assert len({mark.bounding_box()["x"] for mark in page.locator(".lined mark").all()[:5]}) == 1
    page.locator(".lined summary").first.press("Enter")
    expect(page.locator(".context").first).to_be_visible()


def click_centre(page, target):
    wait_for_figures(page)
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)
    hovered = page.locator(".hovertext").text_content()
    page.mouse.down()
    page.mouse.up()
    return hovered


def test_a_point_opens_its_pair_and_a_bar_its_sentences(page, site):
    page.goto(f"{site}/studies/gum")
    page.get_by_text("Strength, pair by pair").click()
    figure = page.get_by_role("group", name="Figure 1")
    assert "man – woman" in click_centre(page, figure.locator(".scatterlayer .trace").first.locator(".point").nth(16))
    expect(page.get_by_role("heading", level=1)).to_have_text("man – woman")
    assert "man first, 2 apart: 16 sentences" in click_centre(
        page, page.locator(".barlayer .trace").last.locator(".point").first
    )
    expect(page.get_by_text("1–10 of 16 sentences").first).to_be_visible()


def test_a_subcorpus_and_a_comparison(page, site):
    page.goto(f"{site}/studies/gum/settings")
    page.get_by_role("checkbox", name="news").check()
    page.get_by_label("alpha").fill("0.05")
    page.get_by_label("Name of the study").fill("news")
    press(page, "Compute a new study")
    expect(page.locator(".facts")).to_contain_text("alpha=0.05 where.genre=news")
    page.goto(f"{site}/studies/gum/compare?with=news")
    expect(page.get_by_role("group", name="How they differ").locator("tbody tr")).to_have_text(
        [re.compile(r"alpha\s*0.01\s*0.05"), re.compile(r"where.genre\s*–\s*news")]
    )
    distances = page.locator("summary:has-text('Table 4') + .pair-up .caption")
    expect(distances).to_have_text([re.compile(r"p < 0\.01\.$"), re.compile(r"p < 0\.05\.$")])
    page.get_by_label("Compare with").select_option("coca-published")
    press(page, "Set side by side")
    expect(page.get_by_text("do not apply to the authors’ counts")).to_be_visible()
    expect(page.get_by_text("The rank correlation of their PMI")).to_be_visible()
    expect(page.get_by_text("G² grows with the size of a corpus")).to_be_visible()


def test_the_owner_sees_what_a_field_would_show_and_names_it_for_visitors(page, workspace, write):
    genres = ["news"] * 4 + ["fiction"] * 3 + ["diary"]
    rows = [f"ann@example.org,{genre},1990,The tea was hot and cold on the way home." for genre in genres]
    workspace.add_corpus("c", write("c.csv", "\n".join(["username,genre,year,text", *rows])))
    with serving(workspace.root) as (owner, _), serving(workspace.root, "--public") as (public, _):
        page.goto(f"{owner}/corpora/c")
        page.get_by_text("Choose its public fields").click()
        offered = page.get_by_role("group", name="What a visitor sees of each field")
        expect(offered.get_by_role("row", name="genre").get_by_role("cell")).to_have_text("fiction, news")
        expect(offered.get_by_role("checkbox", name="year")).to_be_disabled()
        offered.get_by_role("checkbox", name="genre").check()
        press(page, "Save the fields")
        expect(page.get_by_text("does not show the text of c. Of its fields it shows genre, year and")).to_be_visible()
        assert_accessible(page)
        page.goto(f"{public}/corpora/c")
        expect(page.get_by_role("group", name="Metadata").locator("tbody th")).to_have_text(["genre", "year", "decade"])
        assert not re.search("diary|example.org", page.content())


def test_an_interval_of_the_distance_is_never_a_point_and_never_under_one(page, workspace, write):
    near, far = "it was hot/ADJ and cold/ADJ", f"hot/ADJ {'and ' * 40}cold/ADJ"
    texts = [("fixed", near)] * 5 + [("loose", near)] * 4 + [("loose", far)]
    lines = [
        line for n, (kind, text) in enumerate(texts) for line in (f"# newdoc id = {n}", f"# meta::kind = {kind}", text)
    ]
    workspace.add_corpus("c", write("c.conllu", conllu(*lines)))
    with serving(workspace.root) as (address, _):
        page.goto(f"{address}/corpora/c/pair?a=hot&b=cold&by=kind")
        distances = page.get_by_role("group", name="Groups").locator("tbody td:nth-child(7)")
        expect(distances).to_have_text(["2.0", re.compile(r"^\s*9\.8\s*1\.0 to ")])


def test_ticks_have_the_last_word_on_an_uploads_files(page, workspace, write):
    text = "The day was hot and the night was cold. "
    files = [write(name, text * 3) for name in ("README.txt", "a [1].txt", "b.txt")]
    with serving(workspace.root) as (address, _):
        page.goto(f"{address}/add")
        upload(page, files)
        page.get_by_label("Read README.txt").check()
        press(page, "Preview with these ticks")
        expect(page.get_by_role("row", name="README.txt").first).to_contain_text("read: text")
        page.get_by_label("Skip a [1].txt").check()  # a tick counts without another preview
        page.get_by_label("Name").fill("mine")
        press(page, "Import and study")
        expect(page).to_have_url(re.compile("/studies/mine"))
        page.goto(f"{address}/corpora/mine")
        press(page, "What became of each file", "link")
        expect(page.locator("tbody tr")).to_contain_text(["a [1].txt", "README.txt", "b.txt"])
    assert [row["file"] for row in workspace.corpus("mine").rows("files", outcome="read")] == ["README.txt", "b.txt"]


def test_an_uploaded_list(page, site, write):
    page.goto(f"{site}/add?kind=lexicon")
    upload(page, write("mine.csv", "word1;word2;relation\nman;woman;<i>gender</i>\nhot;hot;x\n"))
    expect(page.get_by_text("a word paired with itself")).to_be_visible()
    press(page, "Add the lexicon")
    expect(page.get_by_role("cell", name="1 pair (<i>gender</i> 1)")).to_be_visible()
    page.goto(f"{site}/corpora/gum/new-study")
    page.get_by_label("lexicon").select_option("mine")
    press(page, "Compute")
    expect(page.get_by_text("so the findings are about <i>gender</i>")).to_be_visible()
    expect(page.get_by_text("1 row of the pair list could not be scored")).to_be_in_viewport()
    assert_accessible(page)


def test_a_treebank_and_a_wordnet_of_another_language(page, workspace):
    with serving(workspace.root) as (address, _):
        page.goto(f"{address}/add")
        upload(page, shared("treebanks/pt-bosque.conllu.zst"))
        press(page, "Import and study")
        expect(page.get_by_role("alert")).to_contain_text("seems to be in another language")
        press(page, "Add a pair list or a wordnet", "link")
        upload(page, shared("wordnets/omw-pt-2.0.tar.xz"))
        page.get_by_label("Name", exact=True).fill("pt")
        press(page, "Add the lexicon")
        expect(page.get_by_role("group", name="Lexicons")).to_be_visible()
        page.goto(f"{address}/corpora/pt-bosque/new-study")
        page.get_by_label("lexicon").select_option("pt")
        press(page, "Compute")
        press(page, "Constructions", "link")
        expect(page.get_by_role("group", name="Links in the dependency tree by").first).to_be_visible()
        expect(page.get_by_text("made for English")).to_be_attached()


def test_the_published_page(page, site):
    page.goto(f"{site}/published")
    expect(page.get_by_text("10 of its 12 findings hold")).to_contain_text("loses “closer” for verbs")
    expect(page.get_by_role("group", name="Verdicts under").locator(".verdict.holds")).to_have_count(10)
    unfold(page)
    expect(page.get_by_role("group", name="Printed").first.locator("tr").last).to_contain_text("18,517")
    expect(page.get_by_role("group", name="Printed").nth(1)).to_contain_text("11,144")
    expect(page.get_by_role("group", name="Recomputed").nth(1)).to_contain_text("12,725")
    control = page.get_by_role("group", name="Recomputed").last.locator("tbody td:last-child")
    expect(control).to_have_text(["2.31", "1.53", "1.59", "1.22", "2.17"])
    for title in ("Table 1", "Table 5"):
        expect(page.locator(f"summary:has-text('{title}') + p")).to_contain_text("cause is unknown")
    press(page, "urban – rural", "link")
    unfold(page)
    expect(page.get_by_role("row", name="“urban” first sentences")).to_contain_text("1,285")


def test_the_api_docs_load(page, site):
    page.goto(f"{site}/docs")
    expect(page.get_by_text("/api/v1/studies/{study}/pairs").first).to_be_visible()


def test_the_report_opens_offline(page, site, tmp_path):
    (tmp_path / "report.html").write_bytes(page.request.get(f"{site}/api/v1/studies/gum/export?format=html").body())
    page.context.set_offline(True)
    page.goto((tmp_path / "report.html").as_uri())
    assert_accessible(page)
    assert page.locator(".canvas").count() == 12 and page.locator("a[href^='/']").count() == 0


@pytest.mark.parametrize("path", ["groups", "constructions", "pairs"])
def test_after_back_the_controls_and_the_title_follow_the_address(page, site, path):
    page.goto(f"{site}/studies/gum/{path}")
    for pos in ("ADJ", "ADV"):
        page.get_by_role("combobox", name="Class").select_option(pos)
        page.locator("form.inline button").first.click()
        expect(page).to_have_url(re.compile(f"pos={pos}"))
    page.go_back()
    expect(page.get_by_role("combobox", name="Class")).to_have_value("ADJ")
    expect(
        page.locator("h1, figcaption strong").filter(has_text=re.compile("(,|among) adjectives")).first
    ).to_be_visible()


def test_a_cell_of_the_groups_leads_to_its_pairs_and_their_sentences(page, site):
    page.goto(f"{site}/studies/gum/groups?by=genre")
    unfold(page)
    cell = page.get_by_role("group", name="Adjusted PMI").get_by_role("row", name="fiction").get_by_role("cell").nth(2)
    expect(cell).to_contain_text("2.09PMI 2.52")
    n = cell.inner_text().rpartition("n = ")[2]
    cell.get_by_role("link").click()
    expect(page.locator(".lede")).to_contain_text(f"add up to n = {n}.")
    sentences = int(page.locator("tbody tr").first.locator("td.n").nth(2).inner_text())
    page.locator("tbody a").first.click()
    expect(page.locator(".pager").first).to_contain_text(f"of {sentences} sentence")


def test_a_study_for_each_group_and_a_page_that_waits_for_its_counts(page, small):
    waits = "from lexpair_backend import cli, pages; pages.compare.SLOW_FROM_SENTENCES = 0; cli.main()"
    with serving(small.root, command=[sys.executable, "-c", waits]) as (site, _):
        page.goto(f"{site}/studies/small/compare?by=genre")
        press(page, "Study each group")
        expect(page.get_by_role("group", name="Findings by group").locator("tbody tr")).to_have_count(2)
        expect(page).to_have_url(f"{site}/studies/small/compare?by=genre#findings")


def test_the_pair_table_shows_every_filter_and_has_a_pager_at_each_end(page, site):
    page.goto(f"{site}/studies/gum/pairs?word=good&min_n=2&limit=3")
    for label, value in [("One word is", "good"), ("Least sentences", "2"), ("Rows on a page", "3")]:
        expect(page.get_by_label(label)).to_be_visible()
        expect(page.get_by_label(label)).to_have_value(value)
    page.get_by_label("Least sentences").fill("1")
    press(page, "Filter")
    expect(page).to_have_url(re.compile("word=good&min_n=1&.*limit=3"))
    expect(page.get_by_role("link", name="Next")).to_have_count(2)


def test_the_pair_table_sorts_by_votes_and_by_documents(page, site):
    def column(title):
        place = page.locator("thead th").all_inner_texts().index(title)
        return page.locator(f"tbody tr > :nth-child({place + 1})").all_inner_texts()

    page.goto(f"{site}/studies/gum/pairs?relation=ANT")
    press(page, "Word order", "link")
    expect(page).to_have_url(re.compile("sort=-votes"))
    votes = [sum(map(int, text.split(" : "))) for text in column("Word order")]
    assert votes == sorted(votes, reverse=True) and votes[0] == 23
    page.get_by_text("More filters").click()
    page.get_by_label("Least documents").fill("19")
    press(page, "Filter")
    expect(page.get_by_role("rowheader")).to_have_text(["man – woman"])
    assert [column(title) for title in ("Documents", "Largest", "Order by document")] == [["19"], ["13%"], ["14 : 5"]]


def test_a_construction_leads_to_its_pairs_their_sentences_and_a_sample(page, site):
    page.goto(f"{site}/studies/gum/constructions")
    expect(page.locator(".lede").first).to_contain_text("244 sentences of antonyms, 28.3% are “coordinated”")
    page.get_by_role("row", name="coordinated rich and poor").get_by_role("link").first.click()
    expect(page.locator(".lede")).to_contain_text("69 sentences")
    page.get_by_label("Random sentences").fill("12")
    page.get_by_role("combobox", name="Format").select_option("csv")
    with page.expect_download() as download:
        press(page, "Download a sample")
    assert len(download.value.path().read_text("utf-8").splitlines()) == 13
    sentences = int(page.locator("tbody tr").first.locator("td.n").first.inner_text())
    page.locator("tbody a").first.click()
    expect(page.locator(".pager").first).to_contain_text(f"of {sentences} sentence")


def test_the_export_page_offers_the_pairs_never_observed(page, site):
    page.goto(f"{site}/studies/gum/export")
    page.get_by_label("Pairs in these files").select_option("true")
    expect(page.get_by_role("link", name="Parquet")).to_have_attribute("href", re.compile("unobserved=true"))


def test_opposites_of_one_class_and_a_mistyped_pattern(page, site):
    page.goto(f"{site}/corpora/gum/opposites")
    press(page, "Find the opposites")
    page.get_by_label("Class").select_option("ADJ")
    press(page, "Show")
    expect(page.locator(".lede")).to_contain_text("best pairs of adjectives")
    assert set(page.locator("tbody th .quiet").all_inner_texts()) == {"ADJ"}
    page.locator("tbody th a").first.click()
    page.get_by_text("More filters").click()
    page.get_by_role("textbox", name="Pattern").fill("X (and|or) Y")
    press(page, "Show")
    expect(page.get_by_role("alert")).to_contain_text("write and|or")
    assert "422" in page.faults.pop()


def test_the_names_of_a_users_constructions_stand_with_their_patterns(page, small):
    small.run_study("small", constructions="both X and Y\neither X or Y")
    with serving(small.root) as (address, _):
        page.goto(f"{address}/studies/small/constructions")
        expect(page.locator(".lede").first).to_contain_text("are “both” (X and Y)")
        expect(page.get_by_role("rowheader", name="either")).to_contain_text("X or Y")
