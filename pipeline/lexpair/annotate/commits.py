"""How threads add to a shared table without repeating each other's work, and with little waiting."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, ExitStack, contextmanager


class OrderedCommits:
    """Orders the commits to one table. A commit claims the new entries, describes them, and stores the descriptions.

    One thread claims at a time, and they store in the order of their claims. Any number describe at once.
    """

    def __init__(self) -> None:
        self._claiming = threading.Lock()
        self._last: Future[None] = Future()
        self._last.set_result(None)

    @contextmanager
    def begin(self) -> Iterator[Callable[[], AbstractContextManager[None]]]:
        """Claim on entry, describe in the yielded context, and then store. A failure fails all later commits too."""

        @contextmanager
        def describing() -> Iterator[None]:
            claiming.close()
            yield
            before.result()

        own: Future[None] = Future()
        with ExitStack() as claiming:
            claiming.enter_context(self._claiming)
            before, self._last = self._last, own
            try:
                yield describing
            except BaseException as failure:
                own.set_exception(failure)
                raise
            own.set_result(None)
