"""The tide box on the front page."""

import csv
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class HighWater:
    day: str
    time: str
    height_cm: int

    def __str__(self) -> str:
        return f"{self.day} {self.time} {self.height_cm / 100:.2f} m"


def read(feed: Iterable[str], offset_cm: int) -> list[HighWater]:
    """Read the harbour's CSV, and bring its heights to chart datum."""
    tides = [
        HighWater(row["day"], row["time"], int(row["height_cm"]) + offset_cm)
        for row in csv.DictReader(feed)
    ]
    if not tides:
        raise ValueError("the feed has no tides in it")
    return sorted(tides, key=lambda tide: (tide.day, tide.time))
