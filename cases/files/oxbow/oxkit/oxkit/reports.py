"""Figures for the morning check and for the monthly bills."""

import sqlite3
from collections import Counter


def nights(db: sqlite3.Connection, client: str, count: int = 7) -> list[tuple[str, str, int]]:
    query = "SELECT night, status, megabytes FROM backup_runs WHERE client = ? ORDER BY night DESC LIMIT ?"
    return db.execute(query, (client, count)).fetchall()[::-1]


def rounded(minutes: int, step: int) -> int:
    return -(-minutes // step) * step


def hours(db: sqlite3.Connection, month: str, step: int) -> dict[str, float]:
    total: Counter[str] = Counter()
    for client, minutes in db.execute("SELECT client, minutes FROM time_entries WHERE substr(day, 1, 7) = ?", (month,)):
        total[client] += rounded(minutes, step)
    return {client: total[client] / 60 for client in sorted(total)}
