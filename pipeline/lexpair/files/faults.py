"""The two kinds of fault in an input: that of one file, and that of the whole."""

from lexpair.errors import LexpairError


class UnreadableError(LexpairError):
    """A file that no option would make readable. The message goes on from “NAME is”, and ends with the way out."""


class InputError(LexpairError):
    """A fault of the input as a whole, which skipping a file would not mend."""
