"""A document's bytes to its running text. A reader's library is loaded when its format is first met."""

import struct
import zipfile
import zlib
from dataclasses import replace
from importlib import import_module

from lexpair.files.faults import UnreadableError
from lexpair.formats.documents.contents import without_contents
from lexpair.formats.documents.news import articles_among
from lexpair.formats.documents.running_text import RunningText, damaged

# What zipfile, striprtf and pysubs2 raise on bytes that they cannot make sense of.
_BROKEN = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, ValueError, LookupError, ArithmeticError, TypeError)


def read(kind: str, content: bytes | str, **options: bool) -> RunningText:
    """`kind` is the name of a format, and of the module that reads it and takes the `options`."""
    reader = import_module(f"{__package__}.{kind}")
    try:
        text: RunningText = reader.read(content, **options)
    except (*_BROKEN, NotImplementedError) as error:
        raise damaged(str(error)[:100] or type(error).__name__) from None
    except RecursionError:
        raise UnreadableError("over the limit on nesting for its format. Save it as plain text") from None
    if articles := text.articles or articles_among(text.paragraphs):
        return replace(text, paragraphs=[], articles=articles)
    paragraphs = without_contents(text.paragraphs)
    if not paragraphs:
        raise UnreadableError("a document with no running text. If its words are in pictures, run OCR on it first")
    return replace(text, paragraphs=paragraphs)
