"""The options of `run` and `export`."""

import pandas as pd
from typer.testing import CliRunner

from lexpair_backend.cli import app


def test_a_study_with_its_own_constructions_from_the_command_line(small, write, tmp_path):
    def lexpair(*arguments):
        result = CliRunner().invoke(app, [*map(str, arguments), "--workspace", str(small.root)])
        assert result.exit_code == 0, result.output
        return " ".join(result.output.split())

    table = write("mine.txt", "# sal e pimenta\r\nligação X and Y\r\n".encode("utf-16"))
    assert "83.3% are “ligação”" in lexpair("run", "small", "--constructions", table)
    lexpair("export", "small", "-o", tmp_path / "by.csv", "--table", "construction-pairs")
    assert set(pd.read_csv(tmp_path / "by.csv").construction) == {"ligação", "other"}
    lexpair("export", "small", "-o", tmp_path / "all.csv", "--unobserved")
    assert (pd.read_csv(tmp_path / "all.csv").n == 0).any()
