"""What the command prints can be read, and typed again."""

import io

import pytest
from rich.cells import cell_len
from rich.console import Console

from helpers import lexpair
from lexpair.output.printed import Cell, Table
from lexpair_backend.cli.terminal.text import print_table
from lexpair_backend.cli.terminal.verdicts import print_verdicts


@pytest.mark.parametrize("width", [60, 80, 120])
def test_a_wide_table_breaks_no_word_and_names_the_row_in_each_block(width):
    titles, values = ([f"{stem}{n:02}" for n in range(18)] for stem in ("Documents", "1,234.5"))
    console = Console(file=io.StringIO(), width=width)
    print_table(console, Table("Wide", "", ["Pair", *titles], [[*map(Cell, ["international – 国内", *values])]]))
    printed = console.file.getvalue()
    assert {*titles, *values} <= set(printed.split()) and max(map(cell_len, printed.splitlines())) <= width
    assert printed.count("international – 国内") == printed.count("Pair") > 1


def test_the_next_step_names_the_study(small):
    console = Console(file=io.StringIO(), width=80)
    print_verdicts(console, small.study("small").results(), is_served=False)
    assert "`lexpair export small -o report.html`" in console.file.getvalue()


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        (["men and women"], "lexpair pair small men women"),
        (["hot", "or", "cold"], "lexpair pair small hot cold"),
        (["hot"], "Give two words"),
    ],
)
def test_pair_says_how_to_type_two_words(small, words, advice):
    done = lexpair("pair", "small", *words, workspace=small.root)
    assert done.returncode == 1 and advice in done.stderr
