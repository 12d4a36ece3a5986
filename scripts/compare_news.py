"""Does prose give the same study when it is laid out as a news download? Needs LibreOffice.

Prints Σ|difference in n| over the related pairs, against the clean text, and fails if that is over 3% of Σn.
"""

import argparse
import html
import subprocess
import tempfile
import textwrap
from collections.abc import Callable
from pathlib import Path

from compare_documents import NOVEL, chapters_of, difference, shared_sentences
from lexpair import Workspace
from saved_as import clean

MOST_DIFFERENCE = 0.03
_PARAGRAPHS, _HEADLINE_WORDS = 12, 7
_SOURCE = "The Morning and Evening Post (London)"
_SUBJECTS = "WAR; PEACE; MEN; WOMEN"

Articles = list[list[str]]
"""Each is its headline and its paragraphs."""


def lexisnexis(articles: Articles) -> str:
    blocks = ["Download Request: All Documents\nTime Of Request: Friday, March 20, 2018", "Terms: (hot or cold)"]
    for number, (headline, *body) in enumerate(articles, 1):
        top = f"{number} of {len(articles)} DOCUMENTS", _SOURCE, "January 11, 2010 Monday"
        blocks += [*(line.center(78) for line in top), headline, "BYLINE: Ann Young", "SECTION: NEWS; Pg. 6"]
        blocks += ["LENGTH: 355 words", *(textwrap.fill(text, 78, break_on_hyphens=False) for text in body)]
        blocks += ["LOAD-DATE: January 12, 2010", "LANGUAGE: ENGLISH", f"SUBJECT: {_SUBJECTS}", "Copyright 2010 Post"]
    return "\n\n".join(blocks)


def nexis_uni(articles: Articles) -> str:
    lines = ["Job Number: 1", f"Documents ({len(articles)})"]
    for number, (headline, *_) in enumerate(articles, 1):
        lines += [f"{number}. {headline}", "Client/Matter: -None-", "Search Terms: hot or cold"]
    for headline, *body in articles:
        lines += [headline, _SOURCE, "July 2, 2019 Tuesday 9:33 AM GMT", "Copyright 2019 Post", "Length: 571 words"]
        lines += ["Byline: Ann Young", "Body", *body, "Classification", f"Subject: {_SUBJECTS}", "End of Document"]
    return "\n".join(lines)


def factiva(articles: Articles) -> str:
    tables = []
    for headline, lead, *body in articles:
        above = {"HD": [headline], "WC": ["295 words"], "PD": ["29 December 2011"], "SN": [_SOURCE], "LA": ["English"]}
        below = {"NS": [f"gcat : {_SUBJECTS}"], "PUB": ["Post"], "AN": ["Document POST000020111229e7ct0001r"]}
        rows = (
            f"<tr><td valign=top><p>{code}</td><td>{''.join(f'<p>{html.escape(text)}' for text in texts)}</td></tr>"
            for code, texts in {**above, "LP": [lead], "TD": body, **below}.items()
        )
        tables.append(f"<table>{''.join(rows)}</table>")
    return f"<html><meta charset=utf-8><body><h1>Factiva</h1>{''.join(tables)}</body></html>"


def wiki(articles: Articles) -> str:
    return "".join(
        f'<doc id="{number}" url="?curid={number}" title="{html.escape(title)}">\n'
        + "\n".join([title, "", *body, "", "</doc>\n"])
        for number, (title, *body) in enumerate(articles, 1)
    )


# How each layout is written, and the formats that LibreOffice saves it in.
LAYOUTS: dict[str, tuple[Callable[[Articles], str], str, list[str]]] = {
    "LexisNexis": (lexisnexis, "txt", ["docx", "rtf", "html", "pdf"]),
    "Nexis Uni": (nexis_uni, "txt", ["docx", "rtf", "html", "pdf"]),
    "Factiva": (factiva, "html", ["txt", "docx", "rtf", "pdf"]),
    "WikiExtractor": (wiki, "txt", []),
}


def _converted(path: Path, suffix: str) -> Path:
    reader = "HTML (StarWriter)" if path.suffix == ".html" else "Text (encoded):UTF8"
    profile = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", f"--infilter={reader}", "--convert-to", suffix, path.name]
    subprocess.run(command, cwd=path.parent, check=True, capture_output=True)
    return path.with_suffix(f".{suffix}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", type=Path, help="JSON Lines of Standard Ebooks, a chapter a row.")
    parser.add_argument("--book", default=NOVEL, help="How the ids of its chapters begin.")
    parser.add_argument("--keep", type=Path, help="A new folder in which to leave the files.")
    given = parser.parse_args()
    paragraphs = [" ".join(text.split()) for chapter in chapters_of(given.texts, given.book) for text in chapter]
    bodies = [paragraphs[start : start + _PARAGRAPHS] for start in range(0, len(paragraphs), _PARAGRAPHS)]
    articles, worst = [[" ".join(body[-1].split()[:_HEADLINE_WORDS]), *body] for body in bodies], 0.0
    with tempfile.TemporaryDirectory() as scratch:
        root = (given.keep or Path(scratch)).resolve()
        root.mkdir(exist_ok=True)
        workspace = Workspace(root / "workspace")
        expected = shared_sentences(workspace, "clean", clean(articles, root / "clean"))
        print(f"| Layout | Format | Documents, of {len(articles)} | Difference, of Σ`n` = {expected.total():,} |")
        print("|---|---|--:|--:|")
        for layout, (write, own, others) in LAYOUTS.items():
            written = root / f"{write.__name__}.{own}"
            written.write_text(write(articles), "utf-8")
            for suffix in [own, *others]:
                name, path = f"{write.__name__}-{suffix}", written if suffix == own else _converted(written, suffix)
                share = difference(expected, shared_sentences(workspace, name, path)) / expected.total()
                worst = max(worst, share)
                print(
                    f"| {layout} | {suffix} | {workspace.corpus(name).info()['documents']} | {share:.1%} |", flush=True
                )
    raise SystemExit(worst > MOST_DIFFERENCE)


if __name__ == "__main__":
    main()
