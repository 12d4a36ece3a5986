"""lexpair from files to lemmas. As for spaCy, loading the libraries and the model is not timed."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from lexpair_backend.process import tune_process
from measure import pin


def seconds(texts: Path, workers: int) -> float:
    """Measured in a new process, which has met no word and has as many cores as workers."""
    return float(subprocess.check_output([sys.executable, __file__, str(texts), str(workers)]))


def _annotate(texts: Path, workers: int) -> float:
    from lexpair.formats.base import ReadOptions
    from lexpair.ingest.planning import plan
    from lexpair.ingest.reading import read_all
    from lexpair.parallel import Compute
    from lexpair.progress import silent
    from lexpair.tokens.batch import Batch

    def lemmas(batch: Batch, name: str) -> int:
        return len(batch.types.lemmas().offsets[batch.tokens])

    start = time.perf_counter()
    read_all(plan(texts, ReadOptions()), lemmas, texts, Compute(workers), silent)
    return time.perf_counter() - start


if __name__ == "__main__":
    tune_process()
    pin(psutil.Process(), int(sys.argv[2]))
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "first.txt").write_text("The days were hot.")
        _annotate(Path(folder), 1)
    print(_annotate(Path(sys.argv[1]), int(sys.argv[2])))
