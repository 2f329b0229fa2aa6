"""Punctuality, as the county's contract defines it."""

from collections.abc import Iterable

EARLIEST = -60
LATEST = 300


def count(delays: Iterable[int]) -> tuple[int, int]:
    """How many departures there were, and how many of them were on time."""
    seen = list(delays)
    return len(seen), sum(EARLIEST <= delay <= LATEST for delay in seen)
