"""One text saved in many ways, by other programs than the ones that lexpair reads them with."""

import html
import itertools
import re
import subprocess
import textwrap
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path

from lexpair.annotate.sentences import sentences

Chapters = list[list[str]]
"""Each is a list of paragraphs."""

TITLE = "A Novel"
NOTE = "See the Introduction, p. 12."
_NOTE_EVERY = 9  # paragraphs
_LINE_CHARS, _CAPTION_CHARS = 70, 42
_PAGE_LINES = 32
_LIGATURES = {"ffi": "ﬃ", "ffl": "ﬄ", "ff": "ﬀ", "fi": "ﬁ", "fl": "ﬂ"}
_LATEX = r"""\documentclass[%s]{report}
\usepackage[T1]{fontenc}\usepackage{lmodern}
\DeclareUnicodeCharacter{2012}{--}\DeclareUnicodeCharacter{2E3B}{---}
\providecommand{\hypertarget}[2]{#2}\pagestyle{headings}
\begin{document}%s\end{document}
"""
_SITE = """<!DOCTYPE html><title>Read online</title><div id="top">%s</div>
<div class="cookies"><p>We use cookies, old and new, to tell good visits from bad. <a href="/ok">Accept</a></p></div>
<div class="content">%s</div><div class="footer"><p>Buy and sell books, day and night.</p>%s</div>"""


def _run(folder: Path, *command: str, given: str = "") -> str:
    return subprocess.run(
        command, cwd=folder, input=given, capture_output=True, check=True, encoding="utf-8", errors="replace"
    ).stdout


def _markdown(chapters: Chapters) -> str:
    """With headings, and with footnotes in the middle of sentences."""
    blocks = []
    for number, chapter in enumerate(chapters, 1):
        blocks.append(f"# Part {number}")
        for place, paragraph in enumerate(chapter):
            escaped = re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", " ".join(paragraph.split("\n")))
            if place % _NOTE_EVERY == 0:
                escaped = re.sub(r"(?<=[a-z]{4})(?= [a-z])", f"^[{NOTE}]", escaped, count=1)
            blocks.append(escaped)
    return "\n\n".join(blocks)


def _by_pandoc(suffix: str, chapters: Chapters, folder: Path) -> Path:
    options = ["--standalone", "--toc", f"--metadata=title:{TITLE}", f"--output=novel.{suffix}"]
    _run(folder, "pandoc", "--from=markdown-smart", *options, given=_markdown(chapters))
    return folder / f"novel.{suffix}"


def _by_libreoffice(suffix: str, chapters: Chapters, folder: Path) -> Path:
    source = _by_pandoc("odt", chapters, folder)
    profile = f"-env:UserInstallation={(folder.parent / 'profile').resolve().as_uri()}"
    _run(folder, "soffice", profile, "--headless", "--convert-to", suffix, source.name)
    return source.with_suffix(f".{suffix}")


def _by_pdflatex(options: str, chapters: Chapters, folder: Path) -> Path:
    body = _run(folder, "pandoc", "--from=markdown-smart", "--to=latex", given=_markdown(chapters))
    _write(folder / "novel.tex", _LATEX % (options, body))
    _run(folder, "pdflatex", "-interaction=nonstopmode", "novel.tex")
    return folder / "novel.pdf"


def _write(path: Path, text: str) -> Path:
    path.parent.mkdir(exist_ok=True)
    path.write_text(text, "utf-8")
    return path


def _paragraphs(chapters: Chapters) -> list[str]:
    return list(itertools.chain.from_iterable(chapters))


def clean(chapters: Chapters, folder: Path) -> Path:
    return _write(folder / "novel.txt", "\n\n".join(_paragraphs(chapters)))


def _wrapped(chapters: Chapters, folder: Path) -> Path:
    """As it is copied out of a PDF. A long word is broken wherever the line ends."""
    wrapped = []
    for rest in _paragraphs(chapters):
        lines = []
        while len(rest) > _LINE_CHARS:
            in_word = re.fullmatch("[a-z]{6}", rest[_LINE_CHARS - 3 : _LINE_CHARS + 3])
            line = rest[:_LINE_CHARS] if in_word else textwrap.wrap(rest[: 2 * _LINE_CHARS], _LINE_CHARS)[0]
            lines.append(line + "-" if in_word else line)
            rest = rest[len(line) :].lstrip()
        wrapped.append("\n".join([*lines, rest]))
    text = re.sub("|".join(_LIGATURES), lambda letters: _LIGATURES[letters[0]], "\n\n".join(wrapped))
    return _write(folder / "novel.txt", text)


def _as_markdown(chapters: Chapters, folder: Path) -> Path:
    """With front matter, and with links, emphasis and code among the prose."""
    text = re.sub(
        r"(?<= )(the [a-z]{5})(?= )", r"[\1](https://example.org/hot/cold 'Old and new')", _markdown(chapters)
    )
    text = re.sub(r"(?<= )(very [a-z]+)(?= )", r"**\1**", text)
    text = re.sub(r"(?m)^# .*", r"\g<0>\n\n```python\nopen(day) and close(night)\n```", text)
    options = ["--to=markdown-smart", "--standalone", "--toc", f"--metadata=title:{TITLE}", "--output=novel.md"]
    _run(folder, "pandoc", "--from=markdown-smart", *options, given=text)
    return folder / "novel.md"


def _scanned(chapters: Chapters, folder: Path) -> Path:
    """As OCR gives it, with a running head and a number on every page."""
    lines = _wrapped(chapters, folder).read_text("utf-8").split("\n")
    pages = []
    for number, at in enumerate(range(0, len(lines), _PAGE_LINES), 1):
        head = f"OLD AND NEW YORK. {number}" if number % 2 else f"{number} {TITLE.upper()}."
        pages.append(f"{head}\n\n" + "\n".join(lines[at : at + _PAGE_LINES]))
    return _write(folder / "novel.txt", "\n\n\n".join(pages))


def _sentence_a_line(chapters: Chapters, folder: Path) -> Path:
    lines = sentences("\n\n".join(_paragraphs(chapters)))
    return _write(folder / "novel.txt", "\n".join(re.sub(r"\.(?=[”’]*$)", "", line) for line in lines))


def _site(chapters: Chapters, folder: Path) -> Path:
    """A page a chapter, with menus around it."""
    menu = "".join(f'<li><a href="/{shelf}">Long and short books, shelf {shelf}</a></li>' for shelf in range(20))
    for number, chapter in enumerate(chapters):
        text = "".join(f"<p>{html.escape(paragraph)}</p>" for paragraph in chapter)
        _write(folder / "site" / f"{number}.html", _SITE % (f"<ul>{menu}</ul>", text, f"<ul>{menu}</ul>"))
    return folder / "site"


def _timing(caption: int, separator: str) -> str:
    """A caption follows the one before at once, so that only the words can tell where a sentence ends."""
    times = (datetime.min + timedelta(seconds=2 * place) for place in (caption, caption + 1))
    return " --> ".join(f"{time:%H:%M:%S}{separator}000" for time in times)


def _srt(chapters: Chapters, folder: Path) -> Path:
    captions = []
    for number, paragraph in enumerate(_paragraphs(chapters)):
        lines = textwrap.wrap(paragraph, _CAPTION_CHARS, break_on_hyphens=False)
        captions += ["\n".join(lines[at : at + 2]) for at in range(0, len(lines), 2)]
        if number % _NOTE_EVERY == 0:
            captions.append("<i>[door opens and closes]</i>")
    numbered = (f"{number + 1}\n{_timing(number, ',')}\n{caption}\n" for number, caption in enumerate(captions))
    return _write(folder / "novel.srt", "\n".join(numbered))


def _rolling_vtt(chapters: Chapters, folder: Path) -> Path:
    lines = textwrap.wrap(html.escape(" ".join(_paragraphs(chapters))), _CAPTION_CHARS, break_on_hyphens=False)
    pairs = enumerate(itertools.pairwise([" ", *lines]))
    captions = (f"{_timing(number, '.')} align:start\n{old}\n<c>{new}</c>\n" for number, (old, new) in pairs)
    return _write(folder / "novel.vtt", "\n".join(["WEBVTT\n", *captions]))


WAYS: dict[str, Callable[[Chapters, Path], Path]] = {
    "Wrapped text with hyphens and ligatures": _wrapped,
    "A sentence a line, without full stops": _sentence_a_line,
    "Scanned pages with running heads": _scanned,
    "Markdown with links and code, by pandoc": _as_markdown,
    "HTML, by pandoc": partial(_by_pandoc, "html"),
    "HTML, by LibreOffice": partial(_by_libreoffice, "html"),
    "HTML, as pages of a site": _site,
    "docx, by pandoc": partial(_by_pandoc, "docx"),
    "docx, by LibreOffice": partial(_by_libreoffice, "docx"),
    "odt, by pandoc": partial(_by_pandoc, "odt"),
    "RTF, by pandoc": partial(_by_pandoc, "rtf"),
    "RTF, by LibreOffice": partial(_by_libreoffice, "rtf"),
    "EPUB, by pandoc": partial(_by_pandoc, "epub"),
    "TEI, by pandoc": partial(_by_pandoc, "tei"),
    "PDF, by pdflatex": partial(_by_pdflatex, "11pt,twoside"),
    "PDF in two columns, by pdflatex": partial(_by_pdflatex, "twocolumn"),
    "PDF, by LibreOffice": partial(_by_libreoffice, "pdf"),
    "SRT": _srt,
    "WebVTT, rolling": _rolling_vtt,
}
