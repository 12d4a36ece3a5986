"""Text that a reader could lose, or invent, without anyone noticing."""

import time

import pytest

from document_files import at, docx, epub, odt, pdf, run, srt, tei, zipped
from helpers import stored_text
from lexpair.files.faults import UnreadableError
from lexpair.formats.documents.readers import read

pytestmark = pytest.mark.filterwarnings("ignore:SOCKS")

SENTENCE = "It was hot and dry."


def docx_with(body, *parts):
    """Each further part is given as its kind, its name and its content."""
    links = "".join(f'<Relationship Type="x/{kind}" Target="{name}"/>' for kind, name, _ in parts)
    return zipped(
        {
            "_rels/.rels": '<R><Relationship Type="x/officeDocument" Target="main.xml"/></R>',
            "_rels/main.xml.rels": f"<R>{links}</R>",
            "main.xml": f'<document xmlns="w"><body>{body}</body></document>',
            **{name: content for _, name, content in parts},
        }
    )


def styled(text, properties):
    return f"<r><rPr>{properties}</rPr><t>{text}</t></r>"


def after_hot(runs):
    return docx_with(f"<p>{run('It was hot')}{runs}{run(' and dry.')}</p>", WORD_STYLES)


def field(instruction, result):
    begin, separate, end = (f'<r><fldChar fldCharType="{kind}"/></r>' for kind in ("begin", "separate", "end"))
    return f"{begin}<r><instrText>{instruction}</instrText></r>{separate}{run(result)}{end}"


def odt_with_styles(body):
    return zipped(
        {
            "content.xml": '<content xmlns:t="urn:oasis:names:tc:opendocument:xmlns:text:1.0"><automatic-styles>'
            '<style name="T1" parent-style-name="Secret"/><style name="T2"><text-properties text-position="super 58%"/>'
            f"</style></automatic-styles><body><text>{body}</text></body></content>",
            "styles.xml": '<s><styles><style name="Secret"><text-properties display="none"/></style></styles></s>',
        }
    )


def vtt(*cues):
    return "WEBVTT\n\n" + "\n\n".join(f"00:0{at}.000 --> 00:0{at + 1}.000\n{cue}" for at, cue in enumerate(cues))


RAISED = '<vertAlign val="superscript"/>'
WORD_STYLES = (
    "styles",
    "styles.xml",
    '<styles><style styleId="Secret"><rPr><vanish/></rPr></style>'
    '<style styleId="Answer"><basedOn val="Secret"/></style>'
    f'<style styleId="Mark"><rPr>{RAISED}</rPr></style><style styleId="Loop"><basedOn val="Loop"/></style></styles>',
)
ONE_SENTENCE = {
    **{
        f"html class {name}": f'<p class="{name}">{SENTENCE}</p><p role="{name}">No</p>'
        for name in ("dialog", "banner", "search", "navigation")
    },
    "epub chapter after a page break": epub(f'<div class="pagebreak"><p>{SENTENCE}</p></div>'),
    "epub page numbers": epub('<p>It was<b class="pagebreak">[Pg 3]</b> hot<b epub:type="pagebreak">4</b> and dry.'),
    "epub header": epub(f"<body><header><p>{SENTENCE}</p></header></body>"),
    "epub footer": epub(f"<body><footer><p>{SENTENCE}</p></footer></body>"),
    "html header": f"<body><header><p>{SENTENCE}</p></header></body>",
    "epub CDATA": epub("<script>//<![CDATA[\nx = 1 < 2\n//]]></script><p>It was <![CDATA[hot and]]> dry.</p>"),
    "html several marks": "<p>It was hot<sup>1,2</sup> and dry.<sup>3–5</sup></p>",
    "epub initial": epub('<p><img alt="I"/>t was hot <img alt="A sun"/>and dry.</p>'),
    "epub initial in a span": epub('<p><span><img alt="I"/></span><b>t was</b> hot and dry.</p>'),
    "epub initial that is also typed": epub('<p><img alt="I"/><span>I</span>t was hot and dry.</p>'),
    "epub picture named by a letter": epub(f'<div><img alt="B"/></div><p>{SENTENCE}</p>'),
    "docx drop cap": docx(f'<p><pPr><framePr dropCap="drop"/></pPr>{run("I")}</p><p>{run(SENTENCE[1:])}</p>'),
    "docx raised number": after_hot(styled("3", RAISED)),
    "docx raised numbers": after_hot(styled("3,", RAISED) + styled("4", '<position val="6"/>')),
    "docx raised by a style": after_hot(styled("3", '<rStyle val="Mark"/>')),
    "docx raised space": docx(f"<p>{run('It was hot')}{styled('3 ', RAISED)}{run('and dry.')}</p>"),
    "docx NOTEREF": after_hot(field(" NOTEREF _Ref1 \\h ", "iv")),
    "docx simple NOTEREF": after_hot(f'<fldSimple instr=" NOTEREF _Ref1">{run("3")}</fldSimple>'),
    "docx other field": docx(f"<p>{run('It was ')}{field('REF _Ref1', 'hot')}{run(' and dry.')}</p>"),
    "docx custom mark": after_hot('<r><footnoteReference customMarkFollows="1"/><t>a</t></r>'),
    "docx custom symbol": docx(
        f'<p>{run("It was hot")}<r><footnoteReference customMarkFollows="1"/><sym/></r>{run(" and dry.")}</p>'
    ),
    "docx many deleted paragraphs": docx(
        "<p><pPr><rPr><del/></rPr></pPr><del><r><delText>No</delText></r></del></p>" * 5000 + f"<p>{run(SENTENCE)}</p>"
    ),
    "docx moved paragraph marks": docx(
        "".join(f"<p><pPr><rPr><moveFrom/></rPr></pPr>{run(part)}</p>" for part in ("It was ", "hot "))
        + f"<p>{run('and dry.')}</p>"
    ),
    "docx hidden character style": after_hot(styled("No", '<rStyle val="Answer"/>')),
    "docx hidden paragraph style": docx_with(
        '<p><pPr><pStyle val="Answer"/></pPr>' + run("No") + styled(SENTENCE, '<vanish val="0"/>') + "</p>", WORD_STYLES
    ),
    **{
        f"docx inserted {name}": docx_with("<altChunk/>", ("aFChunk", name, content))
        for name, content in {
            "a.html": f"<p>{SENTENCE}</p>",
            "a.txt": SENTENCE,
            "a.rtf": rf"{{\rtf1 {SENTENCE}}}",
            "a.docx": docx(f"<p>{run(SENTENCE)}</p>"),
            "a.mht": "Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\nIt was h=\not and dry.",
        }.items()
    },
    "odt hidden sections": odt(
        '<section display="none"><p>No</p></section>'
        '<section display="condition" condition="ooow:x" is-hidden="true"><p>No</p></section>'
        f'<section display="condition" condition="ooow:y"><p>{SENTENCE}</p></section>'
    ),
    "odt hidden text": odt(
        '<p>It was <hidden-text condition="ooow:x" is-hidden="true">not </hidden-text>'
        '<hidden-text condition="ooow:0">hot</hidden-text> and dry.</p>'
    ),
    "odt hidden paragraph": odt(f'<p>No<span><hidden-paragraph condition="ooow:1"/></span></p><p>{SENTENCE}</p>'),
    "odt index": odt(f"<user-index><p>Heat 3</p></user-index><p>{SENTENCE}</p>"),
    "odt styles": odt_with_styles(
        '<p>It was <span t:style-name="T1">not </span>hot<span t:style-name="T2">3</span> and dry.</p>'
    ),
    "tei words": tei("<p><w>It</w><w>was</w><w>hot</w><w><w>a</w><w>nd</w></w><w>dry</w><pc>.</pc></p>"),
    "tei readings": tei(
        "<p>It was <app><rdg>hot</rdg><wit>A</wit><rdg>wet</rdg></app> and <app><rdg>wry</rdg><lem>dry</lem></app>.</p>"
    ),
    "tei reading apart from the text": tei('<p>It was hot<app from="#a"><rdg>wet</rdg></app> and dry.</p>'),
    "tei two corrections": tei(
        "<p>It was <choice><sic>hat</sic><corr>hot</corr><corr>hit</corr></choice> and dry.</p>"
    ),
    "tei indented choice": tei("<p>It was h<choice>\n <sic>a</sic>\n <corr>o</corr>\n</choice>t and dry.</p>"),
    "tei raised number": tei('<p>It was hot<hi rend="superscript">3</hi> and dry.</p>'),
    "rtf two versions": rb"{\rtf1 It was {\upr{h?t}{\*\ud{h\u111?t}}} and dry.}",
    "rtf two versions of a title": rb"{\rtf1{\info{\upr{\title No}{\*\ud{\title No}}}}It was hot and dry.}",
    "rtf raised number": rb"{\rtf1 It was hot{\super 3} and\super 4\nosupersub  dry.}",
    "rtf name of a font": b"{\\rtf1{\\fonttbl{\\f0\\fcharset204 \xc0\xf0\\'e8;}}It was hot and dry.}",
}


@pytest.mark.parametrize("case", ONE_SENTENCE)
def test_the_sentence_is_read_as_it_is_shown(case):
    assert read(case.split()[0], ONE_SENTENCE[case]).paragraphs == [SENTENCE]


EMOJI = "<r><AlternateContent><Choice><symEx/></Choice><Fallback><t>😀</t></Fallback></AlternateContent></r>"
OTHER_TEXTS = {
    "epub initial": (epub('<p><img alt="L"/>ight and dark</p>'), ["Light and dark"]),
    "epub floating initial": (epub('<div><img alt="“L"/></div>\n<p>\nIGHT and dark”</p>'), ["“LIGHT and dark”"]),
    "epub tag in CDATA": (epub("<p><![CDATA[1 <b> 2 & 3]]></p>"), ["1 <b> 2 & 3"]),
    "docx emoji": (docx(f"<p>{run('hot')}{EMOJI}{run('cold')}</p>"), ["hot😀cold"]),
    "docx ordinal": (docx(f"<p>{run('4')}{styled('th', RAISED)}</p>"), ["4th"]),
    "docx lowered": (docx("<p>" + run("CO") + styled("2", '<vertAlign val="subscript"/>') + "</p>"), ["CO2"]),
    "docx frame": (docx(f'<p><pPr><framePr dropCap="none"/></pPr>{run("A")}</p><p>{run("B")}</p>'), ["A", "B"]),
    "tei clitics": (tei("<p><w>Ann</w><w>'s</w><w>is</w><w>n't</w></p>"), ["Ann's isn't"]),
    "rtf raw bytes": (b"{\\rtf1\\ansicpg1251 " + "жара".encode("cp1251") + b"}", ["жара"]),
    "rtf raw bytes from Windows": (b"{\\rtf1 caf\xe9\x92s}", ["café’s"]),
    "rtf Mac": (rb"{\rtf1\mac caf\'8e}", ["café"]),
    "rtf Mac code page": (rb"{\rtf1\mac\ansicpg10000 caf\'8e}", ["café"]),
    "rtf DOS": (rb"{\rtf1\pc caf\'82}", ["café"]),
    "rtf after a Cyrillic font": (
        rb"{\rtf1{\fonttbl{\f0\fcharset0 A;}{\f1\fcharset204 B;}}\f0{\f1\'e6} caf\'e9}",
        ["ж café"],
    ),
    "subtitles WebVTT numbers": (vtt("It was\n1984", "", "or\n1985"), ["It was 1984 or 1985"]),
    "subtitles SRT numbers": (srt("It was\n1984", "or\n1985"), ["It was 1984 or 1985"]),
    "subtitles two voices": (vtt("<v Ann>Hot</v> <v Bob>cold</v>", "<v Bob>and wet"), ["Hot", "cold and wet"]),
}


@pytest.mark.parametrize("case", OTHER_TEXTS)
def test_no_word_is_lost_glued_or_garbled(case):
    content, paragraphs = OTHER_TEXTS[case]
    assert read(case.split()[0], content).paragraphs == paragraphs


MENU = f'<header><p>The Daily News</p><a href="/">{"Home " * 400}</a></header>'


@pytest.mark.parametrize("tag", ["time", "output", "blink", "noindex", "kbd", "var", "abbr", "data", "mark"])
def test_a_page_of_a_site_keeps_the_words_inside_a_sentence(tag):
    lines = [f"The river rose on @the first day# of week {n}, and fell again before the end of it." for n in range(9)]
    article = "".join(f'<p class="dialog">{line}</p>' for line in lines)
    page = f"{MENU}<article>{article.replace('@', f'<{tag}>').replace('#', f'</{tag}>')}</article>"
    assert read("html", f"<body>{page}").paragraphs == [line.replace("@", "").replace("#", "") for line in lines]


@pytest.mark.parametrize(
    ("start", "tags", "count"),
    [("", "<p><font>", 600), ("", "<div>", 2000), ("", "<p><font>", 5000), (MENU, "<div>", 1200)],
    ids=["font", "div", "font past the parser's limit", "div in a site"],
)
def test_tags_that_are_never_closed_cost_no_text(start, tags, count):
    lines = [f"It was hot and dry on day {number}." for number in range(count)]
    assert read("html", f"<body>{start}{tags}{tags.join(lines)}").paragraphs == lines


def test_verse_numbers_take_no_quadratic_time():
    verse, started = " ".join([SENTENCE] * 5), time.process_time()
    assert read("html", "<p>" + f"<sup>1</sup>{verse} " * 20_000).paragraphs == [" ".join([verse] * 20_000)]
    assert time.process_time() - started < 10


@pytest.mark.parametrize(
    ("body", "limit"),
    [(f"<p>{'hot ' * 3_000_000}</p>", "limit of 10 MB"), ("<div>" * 300 + "</div>" * 300, "limit of 256 elements")],
    ids=["length", "depth"],
)
def test_a_limit_is_named(body, limit):
    with pytest.raises(UnreadableError, match=limit):
        read("tei", tei(body))


def with_unnamed_glyph(*lines):
    """A PDF whose font maps the glyph "#" to U+0000."""
    table = "begincmap 1 beginbfchar <23> <0000> endbfchar endcmap"
    stream = f"99 0 obj\n<</Length {len(table)}>>stream\n{table}\nendstream\nendobj\ntrailer".encode()
    return pdf(at(50, 100, *lines)).replace(b"/Courier", b"/Courier/ToUnicode 99 0 R").replace(b"trailer", stream)


def test_a_ligature_without_letters_is_spelt_out():
    text = read(
        "pdf", with_unnamed_glyph("It was dif#cult for the sta# to", "#nd a #ower in the o#ce, or suf-", "#ce.")
    )
    assert text.paragraphs == ["It was difficult for the staff to find a flower in the office, or suffice."]
    assert text.parts_left_out == []


def test_a_word_that_cannot_be_spelt_out_is_reported(add):
    content = with_unnamed_glyph("The land that they saw was #at and dry.")  # flat, or fiat
    assert read("pdf", content).paragraphs == ["The land that they saw was \ufffd and dry."]
    assert [part["file"] for part in add("a.pdf", content).info()["report"]["skipped_files"]] == ["a.pdf, 1 word"]


def test_scanned_pages_are_reported_and_blank_ones_are_not(add):
    scan = "q 600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"
    content = pdf(at(50, 100, SENTENCE), scan, "", scan, at(50, 300, "The night was cold and wet."))
    (part,) = add("a.pdf", content).info()["report"]["skipped_files"]
    assert part["file"] == "a.pdf, 2 pages (2, 4)"
    assert "OCR" in part["reason"]


def test_an_inserted_file_that_is_not_read_is_reported(add):
    content = docx_with(f"<p>{run(SENTENCE)}</p><altChunk/>", ("aFChunk", "more.xml", "<wordDocument/>"))
    assert [part["file"] for part in add("a.docx", content).info()["report"]["skipped_files"]] == [
        "a.docx, part more.xml"
    ]


def test_tei_with_lemmas_also_has_one_reading_of_a_passage(add):
    hot, wet, dry, wry = (f'<w lemma="{word}" pos="ADJ">{word}</w>' for word in ("hot", "wet", "dry", "wry"))
    readings = f"<app><rdg>{hot}</rdg><rdg>{wet}</rdg></app> <choice>{dry}{wry}</choice>"
    assert stored_text(add("a.xml", tei(f"<p><s>{readings}</s></p>"))) == ["hot dry"]
