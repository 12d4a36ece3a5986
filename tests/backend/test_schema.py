import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from helpers import serving

CONFIG = """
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


@pytest.mark.parametrize("config", [CONFIG, CONFIG + WORDS], ids=["any words", "real words"])
def test_schemathesis_finds_no_5xx_and_no_answer_that_breaks_the_schema(small, tmp_path, config):
    program = shutil.which("schemathesis", path=Path(sys.executable).parent)
    if not program:
        pytest.skip("needs schemathesis")
    (tmp_path / "schemathesis.toml").write_text(config)
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    # POST /published would download, and deleting would take away what the other routes are tried on.
    options = [
        "--checks",
        checks,
        "--max-examples",
        "12",
        "--seed",
        "0",
        "--phases",
        "coverage,fuzzing",
        "--exclude-path",
        "/api/v1/published",
    ]
    options += ["--exclude-name", "DELETE /api/v1/studies/{study}"]
    with serving(small.root) as (address, _):
        result = subprocess.run(
            [program, "run", f"{address}/openapi.json", *options], cwd=tmp_path, capture_output=True, text=True
        )
    assert result.returncode == 0, result.stdout[-6000:]
