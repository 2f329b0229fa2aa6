"""Rent accounts. A positive balance is owed to us."""

import sqlite3


def euros(cents: int) -> str:
    whole, part = divmod(abs(cents), 100)
    return f"{'-' if cents < 0 else ''}{whole}.{part:02}"


def account(db: sqlite3.Connection, tenancy: int) -> list[tuple[str, ...]]:
    """Each line of an account, with the balance after it."""
    lines: list[tuple[str, ...]] = []
    balance = 0
    query = "SELECT posted_on, kind, cents, reference FROM ledger WHERE tenancy_id = ? ORDER BY posted_on, id"
    for day, kind, cents, reference in db.execute(query, (tenancy,)):
        balance += cents
        lines.append((day, kind, reference, euros(cents), euros(balance)))
    return lines


def arrears(db: sqlite3.Connection) -> list[tuple[int, str, str, str]]:
    query = """
        SELECT t.id, t.home, t.name, sum(l.cents) AS owed FROM tenancies t JOIN ledger l ON l.tenancy_id = t.id
        GROUP BY t.id HAVING owed > 0 ORDER BY owed DESC, t.id"""
    return [(number, home, name, euros(owed)) for number, home, name, owed in db.execute(query)]


def allocate(db: sqlite3.Connection, number: str, tenancy: int, day: str) -> int:
    """Credit an unmatched receipt to an account, once. Returns its amount."""
    row = db.execute("SELECT cents FROM receipts WHERE number = ? AND tenancy_id IS NULL", (number,)).fetchone()
    if row is None:
        raise LookupError(f"{number} is not waiting to be allocated")
    with db:
        db.execute("UPDATE receipts SET tenancy_id = ? WHERE number = ?", (tenancy, number))
        db.execute(
            "INSERT INTO ledger (tenancy_id, posted_on, kind, cents, reference) VALUES (?, ?, 'payment', ?, ?)",
            (tenancy, day, -row[0], number),
        )
    return int(row[0])
