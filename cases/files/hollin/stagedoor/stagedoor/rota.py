"""Sheets of who is stewarding where."""

import csv
from sqlite3 import Connection
from typing import TextIO

DOOR = ["starts", "ends", "venue", "name"]
SHEETS = {"door": DOOR, "welfare": [*DOOR, "phone", "health_note"]}


def write(db: Connection, day: str, sheet: str, out: TextIO) -> None:
    """Write one day's shifts as CSV, with the columns of that sheet."""
    columns = SHEETS[sheet]
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(columns)
    writer.writerows(
        db.execute(
            f"SELECT {', '.join(columns)} FROM shifts"
            " JOIN volunteers v ON v.id = volunteer_id"
            " WHERE day = ? ORDER BY starts, venue, name",
            (day,),
        )
    )
