"""Seeded draws of pairs."""

import xxhash


def lot(seed: int, purpose: str, pos: str, a: str, b: str) -> int:
    """A pair's place in a draw. It depends on no other pair, so two studies draw much the same ones."""
    return xxhash.xxh3_64_intdigest("\t".join([purpose, pos, *sorted([a, b])]).encode(), seed)
