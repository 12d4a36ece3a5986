"""Requests made up from the API's own description."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from helpers import serving
from lexpair import Workspace
from lexpair.store.uploads import receiving

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
NAMES = {"path.study": "full", "path.corpus": "full", "path.probe": "full", "path.figure": "strength"}
# POST /published would download, and deleting would take away what the other routes are tried on.
EVERY_ROUTE = ["--exclude-path", "/api/v1/published", "--exclude-name-regex", "^DELETE /api/v1/(studies|uploads)/"]
ROUTES_WITH_WORDS = [
    "--include-name-regex",
    "^(GET .*/(pair|examples|groups|key-pairs|trends|partners|relatives|opposites)(/|$)|DELETE /api/v1/uploads/)",
]


@pytest.mark.parametrize("is_real", [True, False], ids=["real words", "any words"])
def test_schemathesis_finds_no_5xx_and_no_answer_that_breaks_the_schema(every_table, with_rows, tmp_path, is_real):
    program = shutil.which("schemathesis", path=Path(sys.executable).parent)
    if not program:
        pytest.skip("needs schemathesis")
    root, fixed = shutil.copytree(every_table, tmp_path / "workspace"), NAMES | {"query.with": "rated"}
    if is_real:
        with receiving(Workspace(root).folders) as upload:
            upload.start_file("rated.csv").write((every_table.parent / "rated.csv").read_bytes())
        fixed |= {f"query.{name}": value for name, value in with_rows.items()}
        fixed |= {"query.study": "full", "query.probe": "full", "query.unit": "user", "path.upload": upload.id}
        fixed |= {"query.column": ""}  # a column beside a probe is refused
    lines = [f'"{name}" = "{value}"' for name, value in fixed.items()]
    (tmp_path / "schemathesis.toml").write_text("\n".join(["[parameters]", *lines]))
    # The coverage phase tries each parameter's bounds, which it need do only once.
    routes, phases = (EVERY_ROUTE, "coverage,fuzzing") if is_real else (ROUTES_WITH_WORDS, "fuzzing")
    options = [*routes, "--checks", CHECKS, "--phases", phases, "--max-examples", "12", "--seed", "0"]
    with serving(root) as (address, _):
        result = subprocess.run(
            [program, "run", f"{address}/openapi.json", *options], cwd=tmp_path, capture_output=True, text=True
        )
    assert result.returncode == 0, result.stdout.partition(" FAILURES ")[2] or result.stdout + result.stderr
