"""When an import fails as a whole, because too little of its input could be read as text."""

from lexpair.annotate import english
from lexpair.errors import LexpairError, listing
from lexpair.files.members import HEAD_BYTES
from lexpair.ingest.notes import Notes, PieceNote
from lexpair.ingest.rows import Sampled
from lexpair.output.numbers import plural
from lexpair.tokens import tagsets


def empty_sample(sample: Sampled) -> LexpairError:
    return LexpairError(
        f"The sample holds no text: --sample {sample['share']} --seed {sample['seed']} passed over "
        f"{plural(sample['passed_over'], 'document')}. A document is taken whole or not at all. "
        "Give a larger share, another --seed or more files, or leave out --sample."
    )


def check_files(whole: Notes, files: list[PieceNote]) -> None:
    errors = [file.error for file in whole.skipped if file.error]
    if not files and len(errors) == 1:
        raise errors[0]
    if not files and errors:
        raise LexpairError(f"None of the {len(errors):,} files can be read. {' '.join(map(str, errors[:3]))}")
    if not files:
        skipped = listing((f"{file.file} ({file.reason})" for file in whole.skipped), 5)
        raise LexpairError(f"There is no corpus file to read. Skipped: {skipped}. Check the path and --format.")
    # If most of the input has such a fault, a missing option is likelier than so many stray files.
    doubtful = [file for file in whole.skipped if file.doubtful_bytes]
    read_bytes = sum(min(file.size, HEAD_BYTES) for file in files)
    if len(doubtful) > len(files) and sum(min(file.doubtful_bytes, HEAD_BYTES) for file in doubtful) > read_bytes:
        total = len(doubtful) + len(files)
        raise LexpairError(f"{len(doubtful):,} of {total:,} files cannot be read. The first: {doubtful[0].error}")


def check_rows(whole: Notes) -> None:
    """Raises if the rows that were left out are all that there was."""
    if whole.counts["tokens"] or not (reasons := whole.rows_left_out()):
        return
    first = next(piece for piece in whole.pieces if piece.lines.left_out)
    fault = "the rows hold only code or placeholders, and no prose; check the file and --text-field"
    where = f"{first.file}, line {first.lines.first_left_out}" if first.first else first.file
    raise LexpairError(f"{where}: {english.ADVICE if 'foreign' in reasons else fault}.")


def check_tokens(whole: Notes, where: str) -> None:
    counts = whole.counts
    if not counts["tokens"]:
        raise LexpairError(f"{where}: no words were found. Check the file and --format.")
    if counts["masked"] > counts["tokens"] / 2:
        raise LexpairError(
            f"{where}: its words are missing; they have been replaced by underscores, as is done for licensing "
            "reasons. "
            "Restore them as the corpus's makers describe, then add it again."
        )
    if whole.unknown_tags.total() > (1 - tagsets.MIN_KNOWN) * counts["tokens"]:
        raise tagsets.unknown_tagset(where, whole.unknown_tags)
    if counts["other"] == counts["tokens"]:
        raise LexpairError(
            f"{where}: no nouns, verbs, adjectives or adverbs were found. "
            "If it is annotated, name its tags with --columns or --tag-map."
        )
