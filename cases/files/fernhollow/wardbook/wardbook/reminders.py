"""Texts that tell owners when a booster is due."""

import sqlite3
from typing import NamedTuple


class Text(NamedTuple):
    patient: int
    month: str
    mobile: str
    body: str


def codes(setting: str) -> set[int]:
    """The status codes in a setting such as "1, 2"."""
    return {int(part) for part in setting.split(",") if part.strip()}


def wording(name: str, due: str, phone: str) -> str:
    """One text, short enough to be charged as one."""
    return f"Fernhollow Vets: {name} is due a booster by {due}. We would love to see you both. Ring {phone} to book."


def due(db: sqlite3.Connection, month: str, statuses: set[int], phone: str) -> list[Text]:
    rows = db.execute(
        "SELECT p.id, p.name, status, booster_due, mobile FROM patients p JOIN clients c ON c.id = client_id"
        " WHERE substr(booster_due, 1, 7) = ? ORDER BY p.id",
        (month,),
    )
    return [Text(patient, month, mobile, wording(name, day, phone)) for patient, name, status, day, mobile in rows if status in statuses]


def queue(db: sqlite3.Connection, texts: list[Text]) -> int:
    """Queue those that have not been queued for that month already, and count them."""
    with db:
        return db.executemany("INSERT OR IGNORE INTO texts VALUES (?, ?, ?, ?)", texts).rowcount
