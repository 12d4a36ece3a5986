"""Requests made up from the API's own description."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from helpers import serving

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
NAMES = """
[parameters]
"path.study" = "small"
"path.corpus" = "small"
"query.with" = "small"
"""
WORDS = """
"query.a" = "hot"
"query.b" = "cold"
"query.by" = "genre"
"query.study" = "small"
"""
# POST /published would download, and deleting would take away what the other routes are tried on.
EVERY_ROUTE = ["--exclude-path", "/api/v1/published", "--exclude-name", "DELETE /api/v1/studies/{study}"]
ROUTES_WITH_WORDS = ["--include-name-regex", "^GET .*/(pair|groups|partners|relatives|opposites)(/|$)"]


@pytest.mark.parametrize(
    ("config", "routes"),
    [(NAMES + WORDS, EVERY_ROUTE), (NAMES, ROUTES_WITH_WORDS)],
    ids=["real words", "any words"],
)
def test_schemathesis_finds_no_5xx_and_no_answer_that_breaks_the_schema(small, tmp_path, config, routes):
    program = shutil.which("schemathesis", path=Path(sys.executable).parent)
    if not program:
        pytest.skip("needs schemathesis")
    (tmp_path / "schemathesis.toml").write_text(config)
    options = [*routes, "--checks", CHECKS, "--phases", "coverage,fuzzing", "--max-examples", "12", "--seed", "0"]
    with serving(small.root) as (address, _):
        result = subprocess.run(
            [program, "run", f"{address}/openapi.json", *options], cwd=tmp_path, capture_output=True, text=True
        )
    assert result.returncode == 0, result.stdout.partition(" FAILURES ")[2] or result.stdout + result.stderr
