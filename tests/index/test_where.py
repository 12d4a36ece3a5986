"""Dates, numbers and lists in `where` mean what people mean by them, or are refused with the cause."""

import json
import shutil
import sqlite3
import zipfile
from contextlib import closing

import numpy as np
import pytest

from helpers import ROOT, conllu
from lexpair import LexpairError, Workspace
from lexpair.index.document_columns import DocumentColumns
from lexpair.index.documents import Documents
from lexpair.index.values import read_date
from lexpair.native.strings import Strings
from lexpair.settings import Settings, spell_value


def documents(**fields):
    size = len(next(iter(fields.values())))
    columns = DocumentColumns()
    own = {"id": [str(number) for number in range(size)], "file": ["a"] * size}
    columns.extend(size, {name: Strings.of(values) for name, values in (own | fields).items()})
    return Documents(columns.arrays())


def kept(name, values, wanted):
    where = Settings().updated({"where": {name: wanted}}).where
    return [value for value, chosen in zip(values, documents(**{name: values}).select(where)) if chosen]


ISO = ["2018-12-31", "2019-01-01", "2019-06-30T23:59:00Z", "2019-07-01 08:00", "unknown", ""]


@pytest.mark.parametrize(
    ("name", "values", "wanted", "places"),
    [
        ("date", ["3/4/1999", "3/4/2021"], "..2000", [0]),
        ("date", ISO, "2019", [1, 2, 3]),
        ("date", ISO, "2019-06", [2]),
        ("date", ISO, "2019-06-30", [2]),
        ("date", ISO, "2019-01-01..2019-06-30", [1, 2]),
        ("date", ISO, "2019-07-01 08:00", [3]),
        ("date", ISO, "2018,unknown", [0, 4]),
        ("date", ["2019", "2019-05-01", "2020"], "2019", [0, 1]),
        ("date", ["3/4/1999", "25/3/1999"], "1999-04..", [0]),  # 25/3 shows that the day comes first
        ("date", ["3/4/1999", "3/25/1999"], "..3/10/1999", [0]),
        ("date", ["3.4.1999", "25.3.1999"], "3.4.1999", [0]),
        ("date", ["20190304", "20200304"], "2020", [1]),
        ("when", ["March 3rd, 1999", "4 Sept 1999", "Wed Oct 10 20:19:24 +0000 2018"], "1999-06..", [1, 2]),
        ("views", ["1,200", "950", "2,000,000"], "..1000", [1]),
        ("views", ["1.200", "950,5"], "..1000", [1]),
        ("score", ["0.125", "1.200", "-3"], "-5..1", [0, 2]),
        ("score", ["1e3", "5", "n/a"], "100..", [0]),
        ("year", ["1990.0", "1991.0"], "1990", [0]),
        ("year", ["1990", "1991"], 1990.0, [0]),
        ("period", ["1990s", "2000s"], "1980..1999", [0]),
        ("age", ["18-25", "26-40"], "26..", [1]),
        ("genre", ["News", "news", "fiction"], "NEWS", [0, 1]),
        ("place", ["Café", "Cafe\u0301", "New\u00a0York"], "café, new york", [0, 1, 2]),
        ("genre", ["news", "fiction", "news, fiction"], ["news", "fiction"], [0, 1]),
        ("genre", ["news", "fiction", "news, fiction"], ["fiction", "news"], [0, 1]),
        ("genre", ["news", "fiction", "news, fiction"], ["news, fiction"], [2]),
        ("genre", ["news", "fiction", "news, fiction"], 'news, "news, fiction"', [0, 2]),
        ("title", ["Well..", "Ill"], "well..", [0]),
    ],
)
def test_what_is_kept(name, values, wanted, places):
    assert kept(name, values, wanted) == [values[place] for place in places]


@pytest.mark.parametrize(
    ("name", "values", "wanted", "cause"),
    [
        ("date", ["3/4/1999", "3/4/2021"], "1999-01-01..1999-03-31", "3/4/1999.*day or the month comes first"),
        ("date", ISO, "..2/7/2019", "day or the month comes first"),
        ("date", ["3/4/99", "1999-01-01"], "..2000", "“3/4/99” is no date"),
        ("date", ["2019", "2019-05-01"], "2019-01..2019-06", "“2019” lies only partly"),
        ("date", ISO, "2019-13-01..", "cannot be an end of a range"),
        ("views", ["1,200", "950"], "..1000", "“1,200”.*thousands or decimals"),
        ("views", ["12k", "950"], "..1000", "“12k” is no number"),
        ("title", ["War, and Peace", "Emma"], "War, and Peace", 'double quotes, like "War, and Peace"'),
    ],
)
def test_what_is_in_doubt_is_refused_with_the_cause(name, values, wanted, cause):
    with pytest.raises(LexpairError, match=cause):
        kept(name, values, wanted)


def test_a_list_is_spelt_so_that_it_reads_back():
    values = ["news, fiction", '"a" b', 'a "b"', "plain"]
    assert Settings().updated({"where": {"genre": spell_value(values)}}).where == {"genre": values}


def test_a_date_brings_a_year_and_a_year_a_decade():
    dated = documents(date=["3/4/1999", "2021-03-04", ""], year=["", "2020", ""])
    assert [dated.describe(number)["metadata"].get("year") for number in range(3)] == ["1999", "2020", None]
    assert dated.groups("decade")[0] == ["1990", "2020", ""]
    assert documents(Year=["1990.0"]).describe(0)["metadata"] == {"Year": "1990", "decade": "1990"}
    assert documents(birth_date=["1950-01-01"]).fields == ["id", "file", "birth_date"]


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("created_utc", ["1577836799", "1577836800.0", ""]),
        ("timestamp", ["1577836799999", "1577836800000", ""]),
        ("Date", ["43830.99", "43831", ""]),
    ],
)
def test_a_date_written_as_one_number_brings_a_year(name, values):
    dated = documents(**{name: values})
    assert [dated.describe(number)["metadata"].get("year") for number in range(3)] == ["2019", "2020", None]
    assert dated.select({"decade": ["2020"]}).tolist() == [False, True, False]


def test_a_written_date_among_serial_ones_has_its_year_too():
    assert documents(date=["43830", "43831", "30/6/1850"]).groups("year")[0] == ["1850", "2019", "2020", ""]


@pytest.mark.parametrize(("name", "value"), [("date", "18262"), ("date", "2019063012"), ("timestamp", "43831")])
def test_a_number_that_may_be_something_else_brings_no_year_and_asking_for_one_says_why(name, value):
    with pytest.raises(LexpairError, match=f"the values of {name} are not clearly dates"):
        documents(**{name: [value]}).groups("year")


def test_values_that_are_one_for_where_are_one_group():
    genres = documents(genre=["News", "fiction", "news"])
    assert genres.summary()[1] == {"name": "genre", "distinct": 2, "values": {"fiction": 1, "News": 2}}
    assert genres.groups("genre")[1].tolist() == [1, 0, 1]
    assert genres.having("genre", "News").tolist() == [True, False, True]


def test_groups_of_dates_are_in_the_order_of_time():
    assert documents(date=["1/2/2001", "25/12/1999"]).groups("date")[0] == ["25/12/1999", "1/2/2001", ""]


def test_a_thousand_of_half_a_million_users_are_looked_up_and_not_compared_one_by_one(monkeypatch):
    users = documents(user=[f"user{number // 2}" for number in range(1_000_000)])
    monkeypatch.setattr(Strings, "to_list", None)  # no value is ever spelt out
    chosen = users.select({"user": [f"User{number}" for number in range(0, 500_000, 500)]})
    assert np.flatnonzero(chosen)[:4].tolist() == [0, 1, 1000, 1001] and chosen.sum() == 2000


def test_a_stored_study_that_now_has_other_documents_opens_as_out_of_date(tmp_path, write):
    dated = [f"# newdoc\n# meta::date = {date}" for date in ("3/4/1999", "3/4/2021")]
    made = Workspace(tmp_path / "made")
    row = made.add_corpus("c", write("c.conllu", "".join(conllu(head, "hot/ADJ a b c d") for head in dated))).row
    with zipfile.ZipFile(ROOT / "tests/store/workspace-1.zip") as archive:
        archive.extractall(root := tmp_path / "released")
    shutil.copytree(made.root / "indexes", root / "indexes", dirs_exist_ok=True)
    with closing(sqlite3.connect(root / "lexpair.sqlite")) as database, database:
        details = json.dumps(row.details | {"fields": []})
        database.execute("INSERT INTO corpora VALUES ('c', ?, ?, ?, '')", (row.folder, row.fingerprint, details))
        for name, date in {"changed": "..2000", "same": "3/4/1999"}.items():
            database.execute(
                "INSERT INTO studies SELECT NULL, ?, 'c', lexicon, 0, ?, details, '' FROM studies WHERE name = 'small'",
                (name, json.dumps({"where": {"date": [date]}})),
            )
    opened = Workspace(root)
    assert [study.name for study in opened.studies() if study.row.out_of_date] == ["changed"]
    assert [field["name"] for field in opened.corpus("c").info()["fields"]] == ["file", "date", "year", "decade"]


def test_a_long_number_after_a_year_is_no_date():
    assert read_date("2019-123456789012") == (None, None)


@pytest.mark.parametrize("period", ["1945-2020", "1900s", ">1945", "1945 to 2020"])
def test_a_period_as_people_type_it_is_told_how_to_write_a_range(small, period):
    with pytest.raises(LexpairError, match=r"like 1945\.\.2020"):
        small.corpus("small").index.documents.select({"year": [period]})
