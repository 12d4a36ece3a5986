"""The rate limit: a visitor has a few requests in progress, and the rest wait without a thread."""

import asyncio
from collections.abc import AsyncIterator, Hashable
from weakref import WeakValueDictionary

from fastapi import HTTPException, Request

AT_ONCE_OF_A_KIND = 2
AT_ONCE_IN_ALL = 8
_CLIENT_IS_GONE = 499


class RateLimit:
    """A dependency of every route. The downloads of one format are one kind of answer, and so is each other route."""

    def __init__(self) -> None:
        self._queues: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()

    async def __call__(self, request: Request) -> AsyncIterator[None]:
        # A change is quick or is a job. A request that is retried has passed the limit, and does not wait again.
        if request.method != "GET" or hasattr(request.state, "passed_rate_limit"):
            yield
            return
        request.state.passed_rate_limit = True
        visitor = request.client.host if request.client else None
        kind = request.query_params.get("format") or request.scope["endpoint"]
        async with self._queue((visitor, kind), AT_ONCE_OF_A_KIND), self._queue(visitor, AT_ONCE_IN_ALL):
            if await request.is_disconnected():
                raise HTTPException(_CLIENT_IS_GONE, "The request was closed while it waited.")
            yield

    def _queue(self, key: Hashable, at_once: int) -> asyncio.Semaphore:
        return self._queues.setdefault(key, asyncio.Semaphore(at_once))
