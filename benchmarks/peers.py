"""What a skilled user would write for the related pairs' counts and distances.

python benchmarks/peers.py polars|duckdb|python CONLLU_FOLDER PAIRS.csv OUTPUT.csv

Each is given the list of pairs ready made, and writes `pair, n, distances` for those that occur.
"""

import csv
import re
import sys
from collections import defaultdict
from pathlib import Path

COLUMNS = ["id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc"]
CLASSES = ["NOUN", "VERB", "ADJ", "ADV"]


def with_polars(files: list[Path], pairs_file: Path, output: Path) -> None:
    import polars as pl

    pairs = pl.read_csv(pairs_file)
    lemmas, classes = pl.Enum(pl.concat([pairs["a"], pairs["b"]]).unique().sort()), pl.Enum(CLASSES)

    def word(lemma: pl.Expr, pos: pl.Expr) -> pl.Expr:
        number = lemma.cast(lemmas, strict=False).to_physical().cast(pl.UInt32)
        return number * 4 + pos.cast(classes, strict=False).to_physical()

    a, b = (word(pl.col(side), pl.col("pos")) for side in "ab")
    keys = pairs.select("pair", key=pl.min_horizontal(a, b) * 65536 + pl.max_horizontal(a, b)).lazy()
    listed, found = word(pl.col("lemma").str.to_lowercase(), pl.col("upos")), []
    for file in files:
        tokens = (
            pl.scan_csv(
                file, separator="\t", has_header=False, quote_char=None, comment_prefix="#", ignore_errors=True,
                schema={"id": pl.UInt16, **dict.fromkeys(COLUMNS[1:], pl.String)},
            )
            .drop_nulls("id")
            .select(
                "id",
                is_word=pl.col("form").str.contains(r"[\p{L}\p{N}]"),
                word=pl.when(~pl.col("xpos").str.starts_with("NNP")).then(listed),
            )
            .collect(engine="streaming")
            .with_columns(sentence=(pl.col("id") == 1).cum_sum().set_sorted() - 1)
        )  # fmt: skip
        lengths = tokens.group_by("sentence", maintain_order=True).agg(pl.col("is_word").sum())["is_word"]
        words = tokens.drop_nulls("word")
        words = words.filter(lengths.is_between(5, 200).gather(words["sentence"]))
        cells = words.lazy().select(
            "word", at=pl.col("id").cast(pl.Int32), cell=pl.col("sentence") * 4 + pl.col("word") % 4
        )
        found.append(
            cells.join(cells, on="cell")
            .filter(pl.col("word") < pl.col("word_right"))
            .select(
                "cell", key=pl.col("word") * 65536 + pl.col("word_right"), gap=(pl.col("at") - pl.col("at_right")).abs()
            )
            .join(keys, on="key")
            .group_by("cell", "pair")
            .agg(pl.col("gap").min())
            .group_by("pair")
            .agg(n=pl.len(), distances=pl.col("gap").sum())
            .collect(engine="streaming")
        )
    pl.concat(found).group_by("pair").sum().write_csv(output)


def with_duckdb(files: list[Path], pairs_file: Path, output: Path) -> None:
    import duckdb

    database = duckdb.connect()
    database.execute("CREATE TABLE listed AS FROM read_csv(?)", [str(pairs_file)])
    database.execute("""
        CREATE TABLE words AS SELECT *, (row_number() OVER ())::INT AS word, list_position(?, pos) AS class
        FROM (SELECT a AS lemma, pos FROM listed UNION SELECT b, pos FROM listed)""", [CLASSES])  # fmt: skip
    database.execute("""
        CREATE TABLE pairs AS SELECT pair, least(x.word, y.word) AS a, greatest(x.word, y.word) AS b FROM listed l
        JOIN words x ON (l.a, l.pos) = (x.lemma, x.pos) JOIN words y ON (l.b, l.pos) = (y.lemma, y.pos);
        CREATE TABLE found (pair INT, n BIGINT, distances BIGINT)""")
    for file in files:
        # A token's sentence starts at its row number less its id. Comment lines are rows with too few columns.
        database.execute("""
            INSERT INTO found WITH tokens AS MATERIALIZED (
                SELECT id, row_number() OVER () - id AS sentence, regexp_matches(form, '[\\pL\\pN]') AS is_word,
                       lower(lemma) AS lemma, CASE WHEN xpos NOT LIKE 'NNP%' THEN upos END AS pos
                FROM read_csv(?, delim='\t', quote='', escape='', header=false,
                              auto_detect=false, ignore_errors=true, columns=?)
            ), kept AS (SELECT sentence FROM tokens GROUP BY ALL HAVING count_if(is_word) BETWEEN 5 AND 200),
            cells AS MATERIALIZED (
                SELECT sentence * 8 + class AS cell, id, word
                FROM tokens JOIN words USING (lemma, pos) SEMI JOIN kept USING (sentence)
            ), closest AS (
                SELECT pair, min(abs(x.id - y.id)) AS gap
                FROM cells x JOIN cells y ON x.cell = y.cell AND x.word < y.word
                JOIN pairs ON x.word = a AND y.word = b GROUP BY pair, x.cell
            ) SELECT pair, count(*), sum(gap) FROM closest GROUP BY pair""",
            [str(file), {"id": "INT", **dict.fromkeys(COLUMNS[1:], "VARCHAR")}],
        )  # fmt: skip
    database.sql("SELECT pair, sum(n) AS n, sum(distances) AS distances FROM found GROUP BY pair").write_csv(
        str(output)
    )


def with_python(files: list[Path], pairs_file: Path, output: Path) -> None:
    partners: defaultdict[tuple[str, str], dict[tuple[str, str], int]] = defaultdict(dict)
    with pairs_file.open(encoding="utf-8") as listed:
        for row in csv.DictReader(listed):
            partners[row["a"], row["pos"]][row["b"], row["pos"]] = int(row["pair"])
            partners[row["b"], row["pos"]]
    has_letter = re.compile(r"[^\W_]").search
    totals: defaultdict[int, list[int]] = defaultdict(lambda: [0, 0])
    places: dict[tuple[str, str], list[int]] = {}
    length = 0
    for file in files:
        with file.open(encoding="utf-8", newline="\n") as lines:
            for line in lines:
                if line == "\n":
                    for word, own in places.items() if 5 <= length <= 200 else ():
                        for other in places.keys() & partners[word].keys():
                            total = totals[partners[word][other]]
                            total[0] += 1
                            total[1] += min(abs(x - y) for x in own for y in places[other])
                    places, length = {}, 0
                elif line[0] != "#":
                    place, form, lemma, upos, xpos, _ = line.split("\t", 5)
                    length += form.isalnum() or has_letter(form) is not None
                    if upos in CLASSES and (word := (lemma.lower(), upos)) in partners and not xpos.startswith("NNP"):
                        places.setdefault(word, []).append(int(place))
    output.write_text("pair,n,distances\n" + "".join(f"{pair},{n},{gaps}\n" for pair, (n, gaps) in totals.items()))


if __name__ == "__main__":
    peer, folder, pairs, result = sys.argv[1:]
    globals()[f"with_{peer}"](sorted(Path(folder).glob("*.conllu")), Path(pairs), Path(result))
