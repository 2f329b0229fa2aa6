"""Fobs, and the record of the doors that they opened."""

import sqlite3
from datetime import date, timedelta


def idle(db: sqlite3.Connection, kind: str, days: int, today: date) -> list[tuple[int, str, str]]:
    """Active fobs of one kind that were last used more than so many days ago."""
    if kind == "resident":
        raise ValueError("residents' fobs are never idle")
    query = "SELECT serial, holder, last_used FROM fobs WHERE kind = ? AND status = 'active' AND last_used < ? ORDER BY serial"
    return db.execute(query, (kind, str(today - timedelta(days)))).fetchall()


def switch_off(db: sqlite3.Connection, serials: list[int]) -> None:
    with db:
        db.executemany("UPDATE fobs SET status = 'off' WHERE serial = ?", [(serial,) for serial in serials])


def record(db: sqlite3.Connection, block: str, day: date) -> list[tuple[str, str, int, str]]:
    query = """
        SELECT e.at, e.door, e.serial, f.holder FROM door_events e JOIN fobs f USING (serial)
        WHERE e.block = ? AND date(e.at) = ? ORDER BY e.at"""
    return db.execute(query, (block, str(day))).fetchall()
