"""Values that are kept between questions."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

Value = TypeVar("Value")


class Recent:
    """The values used most lately. Each is made once, however many threads ask at the same time."""

    def __init__(self, size: int) -> None:
        self._size, self._lock = size, threading.Lock()
        self._entries: OrderedDict[Hashable, tuple[threading.Lock, list[Any]]] = OrderedDict()

    def get(self, key: Hashable, make: Callable[[], Value]) -> Value:
        with self._lock:
            lock, made = self._entries.setdefault(key, (threading.Lock(), []))
            self._entries.move_to_end(key)
            if len(self._entries) > self._size:
                self._entries.popitem(last=False)
        with lock:
            if not made:
                made.append(make())
            value: Value = made[0]
            return value

    def has(self, key: Hashable) -> bool:
        with self._lock:
            return key in self._entries and bool(self._entries[key][1])

    def forget(self, is_stale: Callable[[Any], bool]) -> None:
        with self._lock:
            for key in [key for key in self._entries if is_stale(key)]:
                del self._entries[key]
