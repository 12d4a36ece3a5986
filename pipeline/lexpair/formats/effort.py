"""Whether reading is worth handing to processes. Threads start at once, but take turns at whatever holds the GIL.

The figures are seconds on one core, as measured on the machine of docs/performance.md.
They need only be roughly right: no result depends on them.
"""

from dataclasses import astuple, dataclass

START_SECONDS = 1.2
"""What a process needs to load lexpair and to meet the common words."""
FILE_SECONDS = 3e-4
SENDING_SECONDS_A_BYTE = 1e-9
_QUEUEING = 1.5  # threads lose time to each other before the GIL is held all the time


@dataclass(frozen=True)
class Effort:
    cutting: float = 0
    """Opening files and cutting them into pieces, in Python."""
    python: float = 0
    """Reading the pieces, with the GIL."""
    free: float = 0
    """Reading the pieces, without it."""
    sending: float = 0
    """What it would add to send the pieces to a process."""
    blocks: float = 0

    def __add__(self, other: "Effort") -> "Effort":
        return Effort(*map(sum, zip(astuple(self), astuple(other))))

    def __mul__(self, times: float) -> "Effort":
        return Effort(*(part * times for part in astuple(self)))

    def needs_processes(self, workers: int, they_cut: bool) -> bool:
        """Unless the processes open the files themselves, this one cuts them and sends every piece."""
        whole = self.cutting + self.python + self.free
        in_threads = min(whole, _QUEUEING * (self.cutting + self.python))
        feeding = 0 if they_cut else _QUEUEING * self.cutting + self.sending
        shared = (whole + feeding) / max(min(workers, self.blocks), 1)
        return workers > 1 and max(shared, feeding) + START_SECONDS < in_threads
