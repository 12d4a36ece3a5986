"""Markdown, the running heads of scanned pages, and markup that is refused."""

import json
import quopri

import pytest

from helpers import stored_text
from lexpair import LexpairError
from lexpair.formats.documents import markdown
from lexpair.formats.running_heads import without_running_heads
from lexpair.ingest.wording import left_out
from lexpair.tokens.pieces import Piece

POST = """---
title: Old and new
tags: [good, bad]
---

# The desert

The days are **hot** and the [nights](https://example.org/dark/light "High and low")
are cold.[^1]

```python
open(day) and close(night)
```

> The sand is dry.

[^1]: So they say.
"""


@pytest.mark.parametrize(("name", "content"), [("a.md", POST), ("a.md", POST.replace("\n", "\r\n")), ("a.txt", POST)])
def test_markdown_is_read_as_its_prose(add, name, content):
    corpus = add(name, content)
    assert stored_text(corpus) == [
        "The desert",
        "The days are hot and the nights are cold .",
        "The sand is dry .",
        "So they say .",
    ]
    assert left_out(corpus.info()["report"]) == [
        "Left out of the import: 7 lines of Markdown's front matter and code; 1 link target."
    ]


@pytest.mark.parametrize(
    ("text", "paragraphs"),
    [
        ("| hot | cold |\n|---|---|\n| wet | dry |", ["hot", "cold", "wet", "dry"]),
        ("It is ~~cold~~ [hot][1]. ![A map](a.png) <https://example.org>\n\n[1]: /cold", ["It is hot."]),
        ("It is^[Or was.] hot. <!-- cold -->", ["It is hot.", "Or was."]),
        ("## Days {#days}\n\n::: note\nHot.\n:::", ["Days", "Hot."]),
        ("!!! note\n\n    It is hot in the day.\n\nRun:\n\n    open(the, day)", ["It is hot in the day.", "Run:"]),
        ("- hot\n  ```\n  x\n  ```\n  cold", ["hot", "cold"]),
        ("---\nIt was hot.\n\n---\n\nIt was cold.", ["It was hot.", "It was cold."]),
        ("Use a <script> or a <title>.\n\nIt was cold.", ["Use a or a .", "It was cold."]),
    ],
)
def test_what_a_markdown_file_shows(text, paragraphs):
    assert markdown.read(text).paragraphs == paragraphs


def rows(*texts):
    return "".join(json.dumps({"body": text}) + "\n" for text in texts)


def test_a_post_is_read_without_its_markdown_and_what_it_quotes(add):
    posts = rows(
        "&gt; Rich and poor agree.\n\nThey do **not** agree.",
        "> Old and young.",
        ">Up and down.\nIt is [hot](https://example.org/Cold_(film)) here.",
        "It is ~~bad~~ good.",
        "Try this:\n```\nopen(day)\n```\nIt is *very* easy.",
        "[deleted]",
    )
    corpus = add("a.jsonl", posts, text_field="body")
    assert stored_text(corpus) == [
        "They do not agree .",
        "It is hot here .",
        "It is good .",
        "Try this :",
        "It is very easy .",
    ]
    assert "3 lines of Markdown's front matter and code; 1 link target; 3 lines quoted" in "".join(
        left_out(corpus.info()["report"])
    )


def test_what_only_looks_like_markdown_stays(add):
    texts = [">50 men were hot.", ">> It is hot.\n>> It is cold.", ">_< so hot", "```\nIt is hot.", "Is 2*3*4 hot?"]
    corpus = add("a.jsonl", rows(*texts), text_field="body")
    assert "".join(stored_text(corpus)).replace(" ", "") == "".join("".join(texts).split())


def test_a_text_file_loses_its_links_and_keeps_its_quotations(add):
    assert stored_text(add("a.txt", "> It is [hot and\ndry](https://example.org/cold).")) == ["> It is hot and dry ."]


@pytest.mark.parametrize(
    "head",
    [
        "\n\n\n24 THE DESERT.\n\n",
        " \n\n\n\nTHE  DESERT.  25 \n\n",
        "\n\n24\n\n\fTHE DESERT\n\n",
        "\n\f24 THE DESERT\n\n",
    ],
)
def test_a_sentence_goes_on_past_a_running_head(add, head):
    corpus = add("a.txt", f"It was hot in the day and{head}cold in the night.")
    assert stored_text(corpus) == ["It was hot in the day and cold in the night ."]
    assert "with a running head or page number" in left_out(corpus.info()["report"])[0]


PAGE = "cold at night. " + "The sand lay on the road. " * 12 + "It was hot and"


def without_heads(text):
    return without_running_heads(text, Piece("a.txt", None, 0)).strip()


@pytest.mark.parametrize("head", ["{}", "- {} -", "{} The Desert", "{}\n\nThe Desert", "CHAPTER I. {}"])
def test_pages_lose_their_heads_and_chapters_keep_their_headings(head):
    first, second, third, fourth = (f"\n\n{head.format(number)}\n\n" for number in range(11, 15))
    chapter = "\n\nCHAPTER 14\n\nThe Desert\n\n"
    text = f"{PAGE}{first}{PAGE}{second}{PAGE}{third}Ann was {PAGE} dry.{chapter}It was {PAGE} wet.{fourth}The end."
    assert without_heads(text) == f"{PAGE} {PAGE} {PAGE} Ann was {PAGE} dry.{chapter}It was {PAGE} wet.\n\nThe end."


def test_a_word_that_is_broken_across_pages_is_joined(add):
    assert stored_text(add("a.txt", "We saw the in-\n\n24 THE DESERT.\n\ncrease.")) == ["We saw the increase ."]


@pytest.mark.parametrize(
    "text",
    [
        "The sum is\n\n24\n\nwhich is even.",
        "It was hot.\n\n2 THE DESERT\n\nIt was cold.",
        "The sign said\n\nNO ENTRY\n\nand we left.",
        "it was hot\n\nSPEAKER 2\n\nit was cold",
        "".join(f"{PAGE}\n\nFigure {number}\n\n" for number in range(1, 5)) + PAGE,
        "".join(f"It was {PAGE} dry.\n\n{number}\n\n" for number in range(1, 5)) + "and so on.",
    ],
)
def test_headings_and_displayed_lines_stay(text):
    assert without_heads(text) == text


MAIL = "Subject: Days\n\nThe days were hot and the nights were co=\nld, as you know.\n"
REFUSED = [
    ("a.cha", "@UTF8\n@Begin\n@Participants:\tCHI Child\n*CHI:\tit is hot .\n%mor:\tpro|it adj|hot .\n@End\n", "CLAN"),
    ("a.txt", "*CHI: the day is hot .\n%mor: det|the n|day cop|be adj|hot .\n", "CLAN"),
    ("a.TextGrid", 'File type = "ooTextFile"\nObject class = "TextGrid"\n\nxmin = 0\n  text = "it is hot"\n', "Praat"),
    ("a.tex", "\\documentclass{article}\n\\begin{document}\nThe day is hot.\n\\end{document}\n", "pandoc"),
    ("a.txt", "\\section{Days}\nThe day is \\textbf{hot} and the night is cold.\n", "pandoc"),
    ("a.eml", MAIL, "line 3: .* quopri"),
    ("a.txt", "0000003 010 hot 93 JJ\n", "horizontal"),
    ("a.c7", "0000001 002 -----\n0000003 010 The      93 AT\n0000003 020 day      03 [NNT1/99] RR/1\n", "horizontal"),
]


@pytest.mark.parametrize(("name", "text", "advice"), REFUSED)
def test_other_markup_is_refused_with_a_way_to_convert_it(add, name, text, advice):
    with pytest.raises(LexpairError, match=f"{advice}.* --format text"):
        add(name, text)


def test_format_text_reads_other_markup_as_it_is(add):
    assert "ld" in " ".join(stored_text(add("a.eml", MAIL, format="text"))).split()


@pytest.mark.parametrize(
    ("name", "converted"),
    [
        ("mail.txt", quopri.decodestring(MAIL.encode())),
        ("table.txt", "tmin\ttier\ttext\ttmax\n0\twords\tThe days were hot and the nights were cold.\t2.5\n"),
        ("claws.txt", "The_AT days_NNT2 were_VBDR hot_JJ and_CC cold_JJ ._.\n"),
    ],
)
def test_the_converted_file_is_read(add, name, converted):
    assert add(name, converted).pair("hot", "cold").n == 1
