"""Taking a load of readings out again."""

from sqlite3 import Connection

OVERLAP = """
    SELECT count(*), coalesce(sum(EXISTS (
        SELECT 1 FROM readings other WHERE other.site = r.site AND other.taken_at = r.taken_at AND other.batch != r.batch
    )), 0) FROM readings r WHERE batch = ?
"""


def overlap(db: Connection, batch: int) -> tuple[int, int]:
    """How many readings the batch has, and how many of those another batch has too."""
    total, repeated = db.execute(OVERLAP, (batch,)).fetchone()
    return total, repeated


def drop(db: Connection, batch: int) -> int:
    with db:
        gone = db.execute("DELETE FROM readings WHERE batch = ?", (batch,)).rowcount
        db.execute("DELETE FROM batches WHERE id = ?", (batch,))
    return gone
