"""Sums that stories rest on."""

import sqlite3

# The Estuary Agency's limit, in E. coli per 100 ml. A sample at the limit passes.
LIMIT = 500


def failed_samples(db: sqlite3.Connection, year: str) -> list[tuple[str, int, int]]:
    """Give each beach with its failed samples and all its samples in one year."""
    return db.execute(
        """SELECT name, sum(ecoli > ?), count(*) FROM samples JOIN beaches ON beaches.id = beach_id
           WHERE substr(taken_on, 1, 4) = ? GROUP BY name ORDER BY name""",
        (LIMIT, year),
    ).fetchall()


def repeated_payments(db: sqlite3.Connection) -> list[tuple[str, str, str, int]]:
    """Give the supplier, number, euros and times paid of each invoice that was paid more than once.

    Equal amounts alone prove nothing, as rent and contracts are the same every month.
    """
    return db.execute(
        """SELECT supplier, invoice, printf('%.2f', cents / 100.0), count(*) FROM council_payments
           GROUP BY supplier, invoice, cents HAVING count(*) > 1 ORDER BY cents DESC"""
    ).fetchall()
