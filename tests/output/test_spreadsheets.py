import csv
import io

import openpyxl
import pytest

from lexpair.output.spreadsheets import Sheet, csv_chunks, write_workbook


def test_a_csv_gives_back_every_number_exactly_and_leaves_none_empty():
    rows = [[n, 7.0**-n, None if n % 3 else n / 3, n % 2 == 0, f'null, "{n}"\r\n'] for n in range(1200)]
    header, *found = csv.reader(io.StringIO("".join(csv_chunks(list("abcde"), rows)), newline=""))
    assert header == list("abcde")
    assert [[int(a), float(b), float(c) if c else None, d == "True", e] for a, b, c, d, e in found] == rows


@pytest.mark.parametrize("is_small", [False, True])
def test_text_that_looks_like_a_workbooks_own_markup_stays_text(tmp_path, is_small):
    texts = ["<r><t>planted</t></r>", "<r>a & b</r>", "<r></r>"]
    write_workbook(tmp_path / "book.xlsx", {"Pairs": Sheet(texts, [texts])}, is_small=is_small)
    assert list(openpyxl.load_workbook(tmp_path / "book.xlsx").active.values) == [tuple(texts)] * 2
