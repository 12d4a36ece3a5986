"""`--sample`: which documents of raw text are read. The choice rests on a document's text and the seed alone."""

from collections.abc import Iterable
from dataclasses import dataclass

from xxhash import xxh3_64_intdigest

from lexpair.errors import LexpairError

HASHED_CHARS = 50_000
"""So many lie within `File.head` in any encoding, so a long file is judged before the rest of it is read."""
MAX_SEED = 2**32 - 1
_HASHES = 2**64


def text_hash(text: str, seed: int) -> int:
    """Published samples depend on this hash, so it must never change."""
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return xxh3_64_intdigest(text.strip()[:HASHED_CHARS].encode("utf-8", "surrogatepass"), seed)


@dataclass(frozen=True)
class Sample:
    share: float
    seed: int

    @classmethod
    def of(cls, share: float | None, seed: int | None) -> "Sample | None":
        """The sample that a user's options ask for, if any."""
        if share is None:
            if seed is not None:
                raise LexpairError("--seed chooses a sample, so it needs --sample, e.g. --sample 0.01 --seed 1.")
            return None
        if isinstance(share, bool) or not isinstance(share, int | float) or not 0 < share <= 1:
            raise LexpairError(f"--sample must be above 0 and at most 1, not {share!r}. For 1%, use --sample 0.01.")
        if seed is not None and (type(seed) is not int or not 0 <= seed <= MAX_SEED):
            raise LexpairError(f"--seed must be a whole number from 0 to {MAX_SEED}, not {seed!r}.")
        return cls(float(share), seed or 0)

    def keeps(self, text: str) -> bool:
        return bool(self.kept_among([text]))

    def kept_among(self, texts: Iterable[str]) -> list[int]:
        """The places of the texts that are in the sample."""
        bound, seed = int(self.share * _HASHES), self.seed
        return [place for place, text in enumerate(texts) if text_hash(text, seed) < bound]

    def as_options(self) -> str:
        return f"--sample {self.share} --seed {self.seed}"
