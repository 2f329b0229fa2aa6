"""How long we have promised to take over a repair."""

import sqlite3
from datetime import date, timedelta

TARGET_DAYS = {"emergency": 1, "urgent": 7, "routine": 28}


def due(reported: date, priority: str) -> date:
    """Only an emergency can fall due at a weekend. The rest move on to the Monday."""
    day = reported + timedelta(TARGET_DAYS[priority])
    while priority != "emergency" and day.weekday() > 4:
        day += timedelta(1)
    return day


def late(db: sqlite3.Connection, today: date) -> list[tuple[int, str, str, str, str]]:
    rows = db.execute("SELECT id, home, reported_on, priority, summary FROM repairs WHERE status != 'done' ORDER BY id")
    return [row for row in rows if due(date.fromisoformat(row[2]), row[3]) < today]
