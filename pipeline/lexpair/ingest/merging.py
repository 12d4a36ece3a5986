"""Tying the shards together: the corpus's list of words, its table of forms, and one map a shard."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pyarrow as pa

from lexpair.files import bundle, sealed
from lexpair.files.sealed import Stamp
from lexpair.index.forms import FORMS, FormTally
from lexpair.index.reader import WORDS, Index
from lexpair.index.shard import MAX_TYPES
from lexpair.index.vocabulary import vocabulary_arrays
from lexpair.native.arrays import Array, Growing
from lexpair.native.interner import Interner
from lexpair.native.kernels import padded
from lexpair.native.strings import Strings
from lexpair.parallel import Compute
from lexpair.progress import Progress

_OWN_BITS = MAX_TYPES.bit_length()
_SHARDS_AHEAD = 16  # the most shards that may wait in memory for the tally of forms


def merge_words(
    folder: Path, shards: list[str], earlier: Index | None, compute: Compute, progress: Progress
) -> dict[str, Stamp]:
    """Write the word list, the table of forms and each shard's map, and return the stamps of those files.

    Words are numbered in the order of the shards. Other threads meanwhile tally the forms and write the maps.
    The words of an `earlier` index keep their numbers, so that its maps hold as they are.
    """
    words, frequency, forms = Interner(), Growing(np.int64), FormTally()
    tallied: deque[Future[None]] = deque()

    def tally_forms(name: str, counts: Array, numbers: Array) -> None:
        shard = bundle.unpack(bundle.mapped(folder / f"{name}.shard"), "form_keys", "type_words")
        forms.add(shard["form_keys"], shard["type_words"], counts, numbers)

    def numbered() -> Iterator[tuple[Path, str, Array]]:
        for done, name in enumerate(shards):
            progress("Listing words", done / len(shards))
            own = bundle.unpack(pa.py_buffer((folder / f"{name}.words").read_bytes()))
            numbers = words.add_strings(Strings(own["heap"].copy(), own["offsets"]))
            frequency.new_rows(words.size - frequency.size)
            frequency.values[numbers] += own["frequency"]
            tallied.append(tallying.submit(tally_forms, name, own["type_tokens"], numbers))
            if len(tallied) > _SHARDS_AHEAD:
                tallied.popleft().result()
            yield folder, name, numbers

    with Compute(compute.workers).pool([]) as pool, ThreadPoolExecutor(1) as tallying:
        if earlier:
            tallied.append(tallying.submit(lambda: forms.add_table(earlier.forms)))
            heap, offsets = earlier.vocabulary.words
            words.add_strings(Strings(padded(heap), offsets.copy()))
            frequency.new_rows(words.size)[:] = earlier.vocabulary.frequency
        files = {f"{name}.map": stamp for stamp, name in zip(pool.in_order(_finish_shard, numbered()), shards)}
        for waiting in tallied:
            waiting.result()
        stored = tallying.submit(lambda: sealed.write_arrays(folder, FORMS, forms.arrays()))
        files[WORDS] = sealed.write_arrays(folder, WORDS, vocabulary_arrays(words.strings, frequency.values))
        files[FORMS] = stored.result()
    return files


def _finish_shard(folder: Path, name: str, numbers: Array) -> Stamp:
    (folder / f"{name}.words").unlink()
    # Sorting the corpus's numbers with the shard's own in their low bits is quicker than an argsort.
    both = np.sort(numbers.astype(np.int64) << _OWN_BITS | np.arange(len(numbers)))
    arrays = {"corpus_words": (both >> _OWN_BITS).astype(np.int32), "own_words": both.astype(np.uint16)}
    return sealed.write_arrays(folder, f"{name}.map", arrays)
