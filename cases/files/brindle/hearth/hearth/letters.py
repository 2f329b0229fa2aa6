"""Drafts of reminder letters. Nothing here sends one."""

import sqlite3

from hearth.rents import euros

GENTLE = "It may be an oversight, or a payment that we have not matched. If you have paid, tell us when, and we will look for it."
FIRM = "Please ring Rafi this week, so that we can agree how it will be cleared. Small, regular amounts are fine."
VISIT = "We are worried that something has gone wrong, and Dafydd would like to call on you. Free debt advice can be arranged."


def wording(owed_cents: int, rent_cents: int) -> str:
    """The tone follows the months that are owed, so that a dearer home is not treated more harshly."""
    if owed_cents <= 0:
        raise ValueError("nothing is owed")
    if owed_cents < rent_cents:
        return GENTLE
    return FIRM if owed_cents < 2 * rent_cents else VISIT


def reminder(db: sqlite3.Connection, tenancy: int) -> str:
    query = """
        SELECT t.name, h.number, h.block, h.rent_cents, (SELECT coalesce(sum(cents), 0) FROM ledger WHERE tenancy_id = t.id)
        FROM tenancies t JOIN homes h ON h.id = t.home WHERE t.id = ?"""
    row = db.execute(query, (tenancy,)).fetchone()
    if row is None:
        raise LookupError(f"there is no tenancy {tenancy}")
    name, number, block, rent, owed = row
    return "\n\n".join([
        f"Dear {name},",
        f"The rent account for {number} {block} is {euros(owed)} EUR behind. {wording(owed, rent)}",
        f"When you pay, please give your tenancy number, {tenancy}.",
        "Brindle Housing Association",
    ])
