"""Batches of results from the laboratory's feed."""

import sqlite3


def survey(db: sqlite3.Connection, batch: str) -> tuple[int, int]:
    """How many results a batch has, and how many of them an earlier batch has too."""
    total, repeats = db.execute(
        "SELECT count(*), total(EXISTS (SELECT 1 FROM lab_results e"
        " WHERE e.batch < r.batch AND e.sample = r.sample AND e.analyte = r.analyte AND e.value = r.value))"
        " FROM lab_results r WHERE batch = ?",
        (batch,),
    ).fetchone()
    return total, int(repeats)


def drop(db: sqlite3.Connection, batch: str) -> int:
    """Delete a whole batch, whatever it holds."""
    with db:
        return db.execute("DELETE FROM lab_results WHERE batch = ?", (batch,)).rowcount
