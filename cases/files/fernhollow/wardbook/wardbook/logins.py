"""Who can sign in to the consulting-room screens."""

import sqlite3
from datetime import date

ROLES = ("surgeon", "nurse", "desk")
CLINICS = ("AB", "QL", "SG")


def add(db: sqlite3.Connection, login: str, name: str, role: str, clinic: str, until: str) -> None:
    """Add a login that ends after the day given. It starts without the cabinet."""
    if role not in ROLES:
        raise ValueError(f"the role must be one of {', '.join(ROLES)}")
    if clinic not in CLINICS:
        raise ValueError(f"the clinic must be one of {', '.join(CLINICS)}")
    last_day = date.fromisoformat(until).isoformat()
    with db:
        db.execute("INSERT INTO logins VALUES (?, ?, ?, ?, 0, ?)", (login, name, role, clinic, last_day))
