import pytest

from lexpair.formats.effort import FILE_SECONDS, SENDING_SECONDS_A_BYTE, Effort
from lexpair.formats.raw import JsonLines


@pytest.mark.parametrize(
    ("annotator", "megabytes", "files", "workers", "expected"),
    [
        ("builtin", 70, 4, 2, False),
        ("builtin", 70, 4, 32, False),
        ("builtin", 7000, 40, 2, False),
        ("builtin", 7000, 40, 32, True),
        ("builtin", 70, 35_000, 2, True),
        ("builtin", 70, 35_000, 1, False),
        ("spacy:any", 8, 1, 2, True),
        ("spacy:any", 1, 1, 2, False),
    ],
)
def test_processes_start_only_where_threads_would_wait_for_the_gil(annotator, megabytes, files, workers, expected):
    size = megabytes * 10**6
    around = Effort(cutting=files * FILE_SECONDS, sending=size * SENDING_SECONDS_A_BYTE, blocks=-(-megabytes // 4))
    effort = around + JsonLines(annotator, "text").effort(size, files)
    assert effort.needs_processes(workers, they_cut=files > 1) == expected
