"""Daily rainfall, as Fellmet write it: day,mm with -999 for a day that the gauge missed."""

import csv
from collections.abc import Iterable
from datetime import date
from sqlite3 import Connection

Day = tuple[str, float | None]


def parse(lines: Iterable[str]) -> list[Day]:
    days: list[Day] = []
    for row in csv.DictReader(lines):
        mm = float(row["mm"])
        days.append((date.fromisoformat(row["day"]).isoformat(), mm if mm >= 0 else None))
    return days


def store(db: Connection, days: list[Day]) -> None:
    """Fellmet sometimes reissue a month, so a later file replaces an earlier one."""
    with db:
        db.executemany("INSERT OR REPLACE INTO rain VALUES (?, ?)", days)
