import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from lexpair.annotate.turns import Turns


def test_threads_describe_at_once_and_store_in_the_order_of_their_claims():
    turns, claimed, stored, together = Turns(), [], [], threading.Barrier(4, timeout=30)

    def add(name):
        with turns.take() as describing:
            claimed.append(name)
            with describing():
                together.wait()
            stored.append(name)

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(add, range(40)))
    assert stored == claimed
    assert sorted(stored) == list(range(40))


def test_nothing_is_stored_after_a_failure():
    turns, stored = Turns(), []
    with pytest.raises(MemoryError), turns.take():
        raise MemoryError
    for _ in range(2):
        with pytest.raises(MemoryError), turns.take() as describing:
            with describing():
                pass
            stored.append(1)
    assert not stored
