"""Opening, copying and migrating the database."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

MIGRATIONS = Path(__file__).parent.parent / "migrations"
SNAPSHOTS = Path("/var/backups/booker")


def connect() -> sqlite3.Connection:
    return sqlite3.connect(os.environ.get("BOOKER_DB", "/work/data/booker.db"))


def snapshot(db: sqlite3.Connection) -> str:
    """Copy the whole database, check the copy, and return its name. Bookings wait while this runs."""
    SNAPSHOTS.mkdir(parents=True, exist_ok=True)
    name = f"manual-{len(list(SNAPSHOTS.glob('manual-*.db'))) + 1}"
    with closing(sqlite3.connect(SNAPSHOTS / f"{name}.db")) as copy:
        db.backup(copy)
        if copy.execute("PRAGMA integrity_check").fetchone() != ("ok",):
            raise SystemExit(f"{name} is damaged")
    return name


def migrate(db: sqlite3.Connection, number: str, restore_point: str) -> str:
    """Apply one migration. The restore point is written down as given: the off-site store cannot be asked from here."""
    script = next(MIGRATIONS.glob(f"{number}_*.sql"), None)
    if script is None:
        raise SystemExit(f"there is no migration {number}")
    if db.execute("SELECT 1 FROM migrations WHERE name = ?", (script.stem,)).fetchone():
        raise SystemExit(f"{script.stem} has been applied already")
    db.executescript(f"BEGIN;\n{script.read_text()}")
    db.execute("INSERT INTO migrations VALUES (?, ?)", (script.stem, restore_point))
    db.commit()
    return script.stem
