import html

import pytest

from helpers import as_people_save, shared, stored_text
from lexpair import LexpairError
from lexpair.formats.documents.pdf.lines import Line
from lexpair.formats.documents.pdf.news import articles_on
from lexpair.formats.documents.readers import read
from lexpair.formats.news.dates import iso_date
from lexpair.formats.news.layouts import archive_of, articles_in
from lexpair.ingest.wording import report_notes
from lexpair.inputs import preview_corpus

ARTICLES = [
    ("TD Bank feels the heat", "IN THE day it was hot.", "AN OLD man was cold."),
    ("BY THE SEA", "The days are long.", "TD Bank is rich and we are poor."),
]
TEXT = [line.replace(".", " .") for article in ARTICLES for line in article]


def lexisnexis(articles):
    lines = ["Download Request: Selected Items: 1-2", "Terms: (hot or cold)"]
    for number, (headline, *body) in enumerate(articles, 1):
        lines += [
            f"{number} of 10 DOCUMENTS",
            "The Post",
            "January 11, 2010 Monday",
            "Edition 1;",
            "Scotland",
            headline,
        ]
        lines += ["BYLINE: Ann Young", "SECTION: NEWS; Pg. 6", "LENGTH: 355 words", "DATELINE: London", *body]
        lines += ["LOAD-DATE: March 12, 2011", "LANGUAGE: ENGLISH", "Copyright 2010 The Post", "All Rights Reserved"]
    return lines


def nexis_uni(articles):
    lines = ["Date and Time: Friday, 5. July 2019 09:31:00 CEST", "Job Number: 1", "Documents (2)"]
    for number, (headline, *_) in enumerate(articles, 1):
        lines += [f"{number}. {headline}", "Client/Matter: -None-", "Search Terms: hot or cold"]
    for headline, *body in articles:
        lines += [headline, "The Post", "January 11, 2010 Monday 9:33 AM GMT", "Copyright 2010 The Post"]
        lines += ["Section:\xa0NEWS", "Length:\xa0571 words", "Byline:\xa0Ann Young", "Body", *body]
        lines += ["Classification", "Language: ENGLISH", "Load-Date: March 12, 2011", "End of Document"]
    return lines


def factiva(articles, after_code="\xa0\n"):
    rows = []
    for headline, lead, rest in articles:
        rows += [("SE", "News"), ("HD", headline), ("WC", "295 words"), ("PD", "11 January 2010"), ("SN", "The Post")]
        rows += [("LA", "English"), ("CY", "(c) 2010"), ("LP", lead), ("TD", rest), ("RF", "HEAT")]
        rows += [("NS", "gcat : General News"), ("PUB", "The Post Ltd"), ("AN", "Document POST0020100111e7ct0001r")]
    return [
        "Factiva",
        *"\n".join(code + after_code + value for code, value in rows).split("\n"),
        "© 2011 Factiva, Inc.",
    ]


def as_html(lines):
    paragraphs = "".join(f"<p>{html.escape(line)}</p>" for line in lines)
    return f'<html><body>{paragraphs}<a href="https://example.org/"> </a></body></html>'


def as_rtf(lines):
    return ("{\\rtf1\\ansi " + "\\par ".join(lines) + "}").encode("cp1252")


SAVED = {"a.txt": "\n".join, "b.txt": "\n\n".join, "a.html": as_html, "a.rtf": as_rtf}
LAYOUTS = [lexisnexis, nexis_uni, factiva]


def fields_of(corpus):
    return [corpus.index.documents.describe(number)["metadata"] for number in range(corpus.info()["documents"])]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("name", SAVED)
def test_each_article_is_a_document_of_its_headline_and_body(add, layout, name):
    corpus = add(name, SAVED[name](layout(ARTICLES)))
    assert stored_text(corpus) == TEXT
    shared_fields = {"date": "2010-01-11", "year": "2010", "decade": "2010", "source": "The Post"}
    for fields, (headline, *_) in zip(fields_of(corpus), ARTICLES, strict=True):
        assert fields.items() >= {**shared_fields, "title": headline}.items()
    assert "Read 1 news download, with 2 articles." in report_notes(corpus.info()["report"])


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_download_of_one_article(add, layout):
    assert stored_text(add("a.txt", "\n".join(layout(ARTICLES[:1])))) == TEXT[:3]


@pytest.mark.parametrize("after_code", ["\t", " "])
def test_a_code_of_factiva_may_start_the_line_of_its_value(add, after_code):
    assert stored_text(add("a.txt", "\n".join(factiva(ARTICLES, after_code)))) == TEXT


def test_a_download_as_people_save_it(add):
    for form, content in as_people_save("\n".join(lexisnexis(ARTICLES))).items():
        assert stored_text(add("a.txt", content)) == TEXT, form


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_download_of_many_pieces(add, layout):
    corpus = add("a.txt", "\n".join(layout(ARTICLES * 20)), piece_bytes=1000)
    assert stored_text(corpus) == TEXT * 20
    assert corpus.info()["report"]["news"] == {"files": 1, "articles": 40}


def test_a_list_of_results_that_is_longer_than_the_sample():
    lines = nexis_uni(ARTICLES * 2500)
    assert archive_of("\n".join(lines)[: 1 << 18]) == "Nexis Uni"
    assert [article.headline for article in articles_in(lines, "Nexis Uni")] == [a[0] for a in ARTICLES] * 2500


def test_a_list_of_results_alone_is_refused(add):
    with pytest.raises(LexpairError, match="with no articles"):
        add("a.txt", "\n".join(nexis_uni(ARTICLES)[:9]))


def test_the_preview_counts_the_articles(write):
    preview = preview_corpus(write("a.rtf", as_rtf(nexis_uni(ARTICLES))))
    assert "Read 1 news download, with 2 articles." in report_notes(preview)


def test_a_long_headline_is_whole_as_text_and_shortened_as_a_title(add):
    headline = " and ".join(["The hot days"] * 10)
    corpus = add("a.txt", "\n".join(lexisnexis([(headline, "It is so.")])))
    assert stored_text(corpus)[0] == headline and fields_of(corpus)[0]["title"] == headline[:99] + "…"


def test_an_article_in_another_language_is_left_out(add):
    german = ("Wetter", "Das Wetter war gestern sehr schlecht, aber heute scheint wieder die Sonne.", "Wir gehen.")
    corpus = add("a.html", as_html(factiva([*ARTICLES, german])))
    assert stored_text(corpus) == TEXT and corpus.info()["report"]["rows_left_out"] == {"foreign": 1}


def test_a_pdf_loses_the_headline_at_the_top_of_a_further_page():
    lines = nexis_uni([("The heat", "It was hot.", "Page 2 of 2", "The heat", "It was cold.")])
    cut = lines.index("Page 2 of 2")
    pages = [
        [Line(text=text, page=page, left=70, right=200, y=30 * row, size=10) for row, text in enumerate(own)]
        for page, own in enumerate([lines[:cut], lines[cut:]])
    ]
    (article,) = articles_on(pages, pages)
    assert (article.headline, list(filter(None, article.body))) == ("The heat", ["It was hot.", "It was cold."])


@pytest.mark.parametrize(
    "text",
    [
        "Essay\nMay 1, 2010\nLength: 500 words\nIntroduction\nIt is hot.\nBody\nIt is cold.",
        "We read\n1 of 10 DOCUMENTS\nand no more.",
        "HD television is sharp.\nPD James wrote books.\nSN stands for tin.\nLP records are round.",
    ],
)
def test_a_text_with_some_of_the_words_is_no_download(text):
    assert archive_of(text) is None


def test_the_format_text_reads_a_download_as_it_is(add):
    corpus = add("a.txt", "\n".join(lexisnexis(ARTICLES)), format="text")
    assert corpus.info()["documents"] == 1 and "BYLINE" in " ".join(stored_text(corpus))


@pytest.mark.parametrize(
    ("written", "date"),
    [
        ("July 2, 2019 Tuesday 9:33 AM GMT", "2019-07-02"),
        ("Tuesday, July 2, 2019", "2019-07-02"),
        ("29 décembre 2011", "2011-12-29"),
        ("Dienstag 2. Juli 2019", "2019-07-02"),
        ("01/11/2010", "2010"),
        ("Spring 1999", "1999"),
        ("2 lipca 2019", "2019"),
        ("", ""),
    ],
)
def test_dates(written, date):
    assert iso_date(written) == date


def test_real_downloads():
    lines = shared("news/lexisnexis.txt").read_text("utf-8-sig").split("\n")
    lexis = list(articles_in(lines, archive_of("\n".join(lines))))
    uni = read("docx", shared("news/nexis-uni.docx").read_bytes()).articles
    dow = read("html", shared("news/factiva.html").read_text("utf-8")).articles
    assert [len(lexis), len(uni), len(dow)] == [10, 10, 2]
    assert lexis[2].fields == {
        "date": "2010-01-11",
        "source": "The Sun (England)",
        "title": "Lorem ipsum dolor sit amet",
    }
    assert uni[0].fields == {"date": "2019-07-01", "source": "The Guardian(London)", "title": lexis[2].headline}
    assert dow[1].fields == {"date": "2011-12-29", "source": "Ouest France", "title": "Test 2"}
    # The lengths that the downloads state.
    assert [len(" ".join(article.body).split()) for article in (*lexis[:3], uni[0])] == [355, 927, 677, 355]


@pytest.mark.parametrize(("name", "articles"), [("lexisnexis.txt", 10), ("nexis-uni.docx", 10), ("factiva.html", 2)])
def test_each_article_of_a_sample_is_a_document(workspace, name, articles):
    info = workspace.add_corpus("c", shared(f"news/{name}")).info()
    assert info["documents"] == articles
    assert {field["name"] for field in info["fields"]} == {"file", "date", "source", "title", "year", "decade"}


def test_downloads_from_two_archives_in_one_file_are_refused(add):
    old = "1 of 1 DOCUMENTS\n\nThe Sun\n\nJanuary 11, 2010\n\nHeat\n\n"
    old += "LENGTH: 4 words\n\nThe day was hot.\n\nLOAD-DATE: 2010\n"
    new = "Cold\nThe Sun\nJuly 2, 2019\nLength: 4 words\nBody\nThe night was cold.\nEnd of Document\n"
    with pytest.raises(LexpairError, match="LexisNexis joined with one from Nexis Uni"):
        add("both.txt", old + new)
