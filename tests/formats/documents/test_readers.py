"""What each reader keeps and leaves out."""

import pytest

from document_files import docx, epub, odt, run, srt, tei
from lexpair.files import members
from lexpair.files.faults import UnreadableError
from lexpair.formats.documents.readers import read
from lexpair.formats.documents.wrapping import as_meant

SENTENCE, NOTE = "It was hot and dry.", "A note."
WITH_A_NOTE = {
    "docx": docx(
        f'<p>{run("It was hot")}<r><footnoteReference id="1"/></r>{run(" and dry.")}</p>', f"<p>{run(NOTE)}</p>"
    ),
    "odt": odt(f"<p>It was hot<note><note-citation>1</note-citation><p>{NOTE}</p></note> and dry.</p>"),
    "rtf": rb"{\rtf1 It was hot{\super\chftn{\*\footnote\chftn\pard A note.}} and dry.\par}",
    "html": f'<p>It was hot<sup><a href="#1">1</a></sup><span class="sidenote">{NOTE}</span> and dry.</p>',
    "epub": epub(f'<div>It was hot<a epub:type="noteref">1</a><aside>{NOTE}</aside> and dry.</div>'),
}


@pytest.mark.parametrize("kind", WITH_A_NOTE)
def test_a_footnote_is_read_after_its_sentence(kind):
    assert read(kind, WITH_A_NOTE[kind]).paragraphs == [SENTENCE, NOTE]


ONE_SENTENCE = {
    "docx changes": docx(
        f"<p>{run('It was ')}<del><r><delText>cold</delText></r></del><moveFrom>{run('wet')}</moveFrom>"
        f"<ins>{run('h')}</ins>{run('ot and dry.')}</p>"
    ),
    "docx merged paragraphs": docx(f"<p><pPr><rPr><del/></rPr></pPr>{run('It was hot ')}</p><p>{run('and dry.')}</p>"),
    "docx hidden text and fields": docx(
        f"<p><r><rPr><vanish/></rPr><t>Secret</t></r><r><instrText>REF x</instrText></r>{run(SENTENCE)}</p>"
    ),
    "docx contents": docx(
        f'<sdt><sdtPr><docPartObj><docPartGallery val="Table of Contents"/></docPartObj></sdtPr><p>{run("One")}</p>'
        f'</sdt><p>{run("It was hot")}<r><br type="page"/></r>{run("and dry.")}</p>'
    ),
    "odt changes and comments": odt(
        "<tracked-changes><p>cold</p></tracked-changes>"
        "<p>It<s/>was<annotation><p>Why?</p></annotation> hot and dry.</p>"
    ),
    "odt typed contents": odt(f"<p>Contents</p><p>Weather</p><p>3</p><p>Climate 12</p><p>{SENTENCE}</p>"),
    "rtf changes": rb"{\rtf1 It was {\deleted cold}{\revised hot}\v  hidden\v0  and dry.}",
    "rtf margins, links and pictures": rb'{\rtf1{\header Top\par}It was {\field{\*\fldinst{HYPERLINK "x"}}'
    rb"{\fldrslt{\ul hot}}}{\pict\bin2 }}} and dry.}",
    "html furniture": "<title>Top</title><nav>Home</nav><script>x</script><p hidden>No</p><ul><li><a href=#a>One</a>"
    '</ul><p>It <i>w</i>as <del>cold</del>\nhot<span class="pagenum">[12]</span> and&#32;dry.</p><footer>End</footer>',
    "html control codes": "<p>It was<sup>1</sup>\x0chot and<sup>2</sup>&#1;dry.",
    "epub empty title": epub(f"<html><head><title/></head><body><p>{SENTENCE}</p></body></html>"),
    "tei apparatus": tei(
        '<sp><speaker>Ann</speaker><l>It <choice><orig>vvas</orig><reg>was</reg></choice> h-\n<lb break="no"/>ot'
        "<note>Editor</note></l><l><del>or</del>and<fw>12</fw> dry.</l></sp>"
    ),
    "subtitles sound notes": srt("(wind blows)", "ANN: It <i>was</i> hot", "[door\ncloses]", "{\\an8}and dry. ♪"),
    "subtitles dots that carry over": srt("It was hot...", "...and dry.", seconds=9),
    "subtitles WebVTT's own blocks": "WEBVTT\n\nNOTE a remark\n\nfirst\n00:00.000 --> 00:01.000 line:0\n"
    "<v Ann>It<00:00.200> was<00:00.400> hot\n\nNOTE more\n\nsecond\n00:01.000 --> 00:02.000\nand&nbsp;dry.\n",
    "subtitles rolling": srt("It was", "It was\nhot", "hot", "hot\nand dry.", "and dry."),
}


@pytest.mark.parametrize("case", ONE_SENTENCE)
def test_only_the_running_text_is_read(case):
    assert read(case.split()[0], ONE_SENTENCE[case]).paragraphs == [SENTENCE]


BOX = f"<txbxContent><p>{run('Cold')}</p></txbxContent>"
TWO_PARAGRAPHS = {
    "docx cells": docx(f"<tbl><tr><tc><p>{run('Hot')}</p></tc><tc><p>{run('Cold')}</p></tc></tr></tbl>"),
    "docx text box": docx(
        f"<p>{run('H')}<Choice><posOffset>7</posOffset>{BOX}</Choice><Fallback>{BOX}</Fallback>{run('ot')}</p>"
    ),
    "odt text box": odt("<p>H<frame><text-box><p>Cold</p></text-box></frame>ot</p>"),
    "rtf cells": rb"{\rtf1\trowd Hot\cell Cold\cell\row}",
    "rtf from a Mac": b"{\\rtf1 Hot\\\nCold}",
    "html two breaks": "Hot<br> <br>Cold",
    "epub order of reading": epub("<p>Hot</p>", "<p>Cold</p>"),
    "subtitles speakers": srt("- Hot\n- Cold"),
    "subtitles voices": srt("<v Ann>Hot", "<v Bob>Cold"),
    "subtitles pause": srt("Hot", "Cold", seconds=5),
}


@pytest.mark.parametrize("case", TWO_PARAGRAPHS)
def test_what_stands_apart_shares_no_sentence(case):
    assert read(case.split()[0], TWO_PARAGRAPHS[case]).paragraphs == ["Hot", "Cold"]


def test_rtf_is_read_in_its_own_code_page():
    assert read("rtf", rb"{\rtf1\ansicpg1250 \'e8aj caf\u233? \u-10179?\u-8704?}").paragraphs == ["čaj café 😀"]


@pytest.mark.filterwarnings("ignore:SOCKS")
def test_a_page_of_a_site_gives_its_article():
    menu = "".join(f'<li><a href="/{number}">Other story {number}</a></li>' for number in range(20))
    text = [f"On day {day} she said that it was <q>far too hot</q> to go out before the evening." for day in range(9)]
    page = f'<div class="sidebar"><p>Subscribe now.</p><ul>{menu}</ul></div><article><p>{"<p>".join(text)}</article>'
    assert read("html", page).paragraphs == [line.replace("<q>", "").replace("</q>", "") for line in text]


@pytest.mark.filterwarnings("ignore:SOCKS")
@pytest.mark.parametrize(("kind", "kept"), [("part", 40), ("comments", 10)])
def test_a_long_page_loses_its_comments_but_not_its_text(kind, kept):
    text = [f"<p>On day {day} {'it was far too hot to go out, and ' * 4}we stayed in.</p>" for day in range(40)]
    page = f'<nav><a href="/">{"Home " * 40}</a></nav><article>{"".join(text[:10])}</article>'
    assert len(read("html", f'{page}<div id="{kind}">{"".join(text[10:])}</div>').paragraphs) == kept


@pytest.mark.parametrize(
    ("source", "fields"),
    [
        ('<bibl><date>1889</date></bibl><bibl><date when="1887-05-01">May</date></bibl>', {"year": "1887"}),
        ('<bibl type="digitalSource"><date>2008</date></bibl>', {}),
        ("<p>Born digital</p>", {}),
    ],
)
def test_only_the_source_description_gives_a_year(source, fields):
    assert read("tei", tei("<p>Hot</p>", source)).fields == fields


def test_lines_that_were_pasted_as_paragraphs_are_joined_but_a_list_is_not():
    lines = ["The summer was so hot that nobody in the", "town could sleep at night, or work by the", "light of day."]
    assert as_meant(["Weather", *lines * 4]) == ["Weather", *["\n".join(lines)] * 4]
    items = ["Bring enough hot water for all of the guests", "Leave some cold water for all of the horses"] * 6
    assert as_meant(items) == items


def test_a_line_break_ends_a_sentence_unless_the_lines_are_wrapped():
    assert as_meant(["The day was hot\nThe soup was cold"]) == ["The day was hot", "The soup was cold"]
    assert as_meant(["The day was hot and\nthe soup was cold."]) == ["The day was hot and\nthe soup was cold."]


def test_a_dtd_is_not_opened(write):
    doctype = f'<!DOCTYPE TEI SYSTEM "{write("tei.dtd", "<!A broken").as_posix()}">'.encode()
    assert read("tei", doctype + tei("<p>Hot</p>")).paragraphs == ["Hot"]


ENTITIES = '<!DOCTYPE document [<!ENTITY e "hot">]>'
UNREADABLE = {
    "docx truncated": (WITH_A_NOTE["docx"][:300], "damaged"),
    "docx broken XML": (docx("<p>"), "broken XML.*line 1"),
    "docx empty": (docx("<p/>"), "no running text"),
    "docx entities": (docx(f"<p>{run('&e;')}</p>", prologue=ENTITIES), "never expanded"),
    "docx password": (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
    "docx renamed": (b"\xd0\xcf\x11\xe0", "old Word file"),
    "odt password": (odt("", "<encryption-data/>"), "encrypted"),
    "epub protected": (epub("x", encryption='<e><CipherReference URI="book/b%20.html"/></e>'), "encrypted"),
    "rtf truncated": (rb"{\rtf1 It was {\b hot", "ends early"),
    "tei entity from a DTD": (b'<!DOCTYPE TEI SYSTEM "tei.dtd">' + tei("<p>&hot;</p>"), "entity &hot;"),
    "html too deep": ("<div>" * 5000 + "Hot", "limit of 2,048 tags"),
    "subtitles without cues": ("Hot", "no cue"),
}


@pytest.mark.parametrize("case", UNREADABLE)
def test_an_unreadable_document_names_the_cause(case):
    content, cause = UNREADABLE[case]
    with pytest.raises(UnreadableError, match=cause):
        read(case.split()[0], content)


@pytest.mark.parametrize(("kind", "make"), [("docx", docx), ("odt", odt), ("epub", epub)])
def test_the_limit_on_expansion_holds(kind, make, monkeypatch):
    monkeypatch.setattr(members, "FREE_EXPANSION_BYTES", 0)
    with pytest.raises(UnreadableError, match="limit"):
        read(kind, make(" " * 2_000_000))
