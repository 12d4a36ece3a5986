"""Comparing parts of the growing corpus, against a `run` on it."""

from bench_study import add_and_run, growing
from corpora import Corpora
from measure import LEXPAIR, best_of, markdown

QUESTIONS = {
    "Key pairs of one of 7 genres": ("key-pairs", "by=genre", "group=genre1"),
    "Trends over 31 years": ("trends", "by=year"),
    "Relations by those years": ("groups", "by=year"),
    "Relations by file, 177 groups": ("groups", "by=file"),
}


def parts(corpora: Corpora) -> str:
    add_and_run(corpora, "parts", growing(corpora))
    place = ("--workspace", corpora.workspace)
    runs = {"`run`": best_of(3, *LEXPAIR, "run", "parts", *place)}
    for name, (table, *filters) in QUESTIONS.items():
        options = [word for one in filters for word in ("--filter", one)]
        output = ("-o", corpora.folder / "parts.csv")
        runs[name] = best_of(3, *LEXPAIR, "export", "parts", "--table", table, *options, *output, *place)
    corpora.drop("parts")
    lines = [[name, str(result), f"{result.seconds / runs['`run`'].seconds:.1f}×"] for name, result in runs.items()]
    return markdown([f"{corpora.tokens / 1e6:.0f}M tokens", "", "Time against `run`"], lines)
