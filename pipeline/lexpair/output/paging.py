"""Long answers come a page at a time."""

from typing import Generic, TypeVar

from typing_extensions import TypedDict  # on Python 3.11, pydantic cannot read the standard library's

MAX_PAGE = 1000
"""The most rows that a route or a page gives at once."""
Item = TypeVar("Item")


class Page(TypedDict, Generic[Item]):
    data: list[Item]
    count: int
    """How many there are on all pages."""
