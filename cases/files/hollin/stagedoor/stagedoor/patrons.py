"""Mailing lists, and people's rights over their records."""

from collections.abc import Iterable
from sqlite3 import Connection


def audience(db: Connection, name: str) -> int:
    """How many members of a list can be written to."""
    (count,) = db.execute(
        "SELECT count(*) FROM memberships JOIN patrons ON id = patron_id"
        " WHERE list = ? AND mail_status = 'ok'",
        (name,),
    ).fetchone()
    return int(count)


def dead_addresses(log: Iterable[str]) -> set[str]:
    """Addresses refused for good. A code in the 400s is only a passing fault."""
    entries = (line.split() for line in log)
    return {e[2].lower() for e in entries if len(e) > 3 and e[3].startswith("5")}


def forget(db: Connection, patron: int, *, dry_run: bool) -> str:
    """Blank a patron and take them off every list. Their orders stay, unnamed."""
    row = db.execute(
        "SELECT name, email FROM patrons WHERE id = ?", (patron,)
    ).fetchone()
    if row is None:
        raise LookupError(f"there is no patron {patron}")
    if dry_run:
        return f"would erase {patron}: {row[0]} <{row[1]}>"
    with db:
        db.execute("DELETE FROM memberships WHERE patron_id = ?", (patron,))
        db.execute(
            "UPDATE patrons SET name = '', email = '', town = '',"
            " mail_status = 'erased' WHERE id = ?",
            (patron,),
        )
    return f"erased {patron}"
