import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from lexpair.annotate.commits import OrderedCommits


def test_threads_describe_at_once_and_store_in_the_order_of_their_claims():
    commits, claimed, stored, together = OrderedCommits(), [], [], threading.Barrier(4, timeout=30)

    def add(name):
        with commits.begin() as describing:
            claimed.append(name)
            with describing():
                together.wait()
            stored.append(name)

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(add, range(40)))
    assert stored == claimed
    assert sorted(stored) == list(range(40))


def test_nothing_is_stored_after_a_failure():
    commits, stored = OrderedCommits(), []
    with pytest.raises(MemoryError), commits.begin():
        raise MemoryError
    for _ in range(2):
        with pytest.raises(MemoryError), commits.begin() as describing:
            with describing():
                pass
            stored.append(1)
    assert not stored
