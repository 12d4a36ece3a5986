import pytest

from lexpair.output.numbers import fine_percent, percent


@pytest.mark.parametrize("write", [percent, fine_percent])
def test_only_none_is_written_as_0_percent_and_only_all_as_100(write):
    assert not {write(part / 4000) for part in range(1, 4000)} & {write(0), write(1)}
