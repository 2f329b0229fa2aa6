"""Readers' polls."""

import sqlite3
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple


class Vote(NamedTuple):
    choice: str
    voter: str
    cast_on: str | None  # Paper coupons have no day: only those that came in time are passed.


def load(db: sqlite3.Connection, poll: str) -> list[Vote]:
    rows = db.execute("SELECT choice, voter, cast_on FROM votes WHERE poll = ? ORDER BY id", (poll,))
    return [Vote(*row) for row in rows]


def count(votes: Iterable[Vote], last_day: str) -> list[tuple[str, int]]:
    """Total each voter's first vote up to the end of last_day, the winner first."""
    first: dict[str, str] = {}
    for vote in votes:
        if vote.cast_on is None or vote.cast_on <= last_day:
            first.setdefault(vote.voter, vote.choice)
    return Counter(first.values()).most_common()


def enter_coupons(db: sqlite3.Connection, poll: str, choice: str, coupons: int) -> None:
    """Add one vote for each coupon of a bundle."""
    if choice not in {vote.choice for vote in load(db, poll)}:
        raise ValueError(f"{choice} is not in the poll {poll}")
    (last,) = db.execute("SELECT max(id) FROM votes").fetchone()
    with db:
        db.executemany(
            "INSERT INTO votes (poll, choice, voter) VALUES (?, ?, ?)",
            [(poll, choice, f"coupon-{last + n + 1}") for n in range(coupons)],
        )
