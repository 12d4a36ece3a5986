"""Trying again, and wording a failure. No library's message is passed on, since it may quote a credential."""

from collections.abc import Callable
from typing import TypeVar

from tenacity import Retrying, retry_if_exception, stop_after_attempt, wait_exponential

from lexpair.files.addresses import Address
from lexpair.files.faults import InputError

Result = TypeVar("Result")

ATTEMPTS = 7
"""How many may fail in a row without bringing a new byte."""
FIRST_WAIT_SECONDS = 0.5
"""Each later wait is twice the one before it."""
STALL_SECONDS = 30.0

CHANGED = "changed while it was being read. Add it again once it is complete"
MISSING = "does not exist. Check the address"
REFUSED = "is refused by its server. Check the address and your credentials, which may have expired"


class LastingError(Exception):
    """A failure that another attempt would not mend. The message goes on from the address."""


class PassingError(Exception):
    """A failure that may pass. The message is its cause in a few words."""


def persist(address: Address, action: Callable[[], Result]) -> Result:
    """The action's result, or an `InputError` that names the address."""
    retrying = Retrying(
        stop=stop_after_attempt(ATTEMPTS),
        wait=wait_exponential(multiplier=FIRST_WAIT_SECONDS),
        retry=retry_if_exception(lambda error: isinstance(error, Exception) and not _lasting(error)),
        reraise=True,
    )
    try:
        return retrying(action)
    except Exception as error:
        cause = error if isinstance(error, PassingError) else type(error).__name__
        problem = _lasting(error) or (
            f"could not be read in {ATTEMPTS} attempts ({cause}). Check the address and the connection, and try again"
        )
    raise InputError(f"{address} {problem}.")  # outside the handler, so that the library's error is not attached


def _lasting(error: Exception) -> str | None:
    if isinstance(error, LastingError):
        return str(error)
    if isinstance(error, FileNotFoundError):
        return MISSING
    return REFUSED if isinstance(error, PermissionError) else None
