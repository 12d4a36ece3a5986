"""Templates and scripts keep the line length of the Python code, which no linter checks for them."""

from pathlib import Path

import lexpair_frontend

MAX_COLUMNS = 120


def test_no_line_of_a_template_or_script_is_too_long():
    root = Path(lexpair_frontend.__file__).parent
    paths = [*root.glob("templates/**/*.html"), *root.glob("static/*.js")]
    too_long = [
        f"{path.relative_to(root)}:{number}"
        for path in paths
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), start=1)
        if len(line) > MAX_COLUMNS
    ]
    assert paths
    assert too_long == []
