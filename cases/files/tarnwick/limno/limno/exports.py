"""Tables for people outside the database. Whether one may leave the station is not decided here."""

import csv
from sqlite3 import Connection, Cursor
from typing import TextIO

DATASETS = {
    "chemistry": "SELECT * FROM samples WHERE substr(taken_on, 1, 4) = ? ORDER BY bottle",
    "plankton": "SELECT * FROM plankton WHERE substr(taken_on, 1, 4) = ? ORDER BY taken_on, site, genus",
}
MONTH = "FROM readings WHERE site = ? AND substr(taken_at, 1, 7) = ?"


def write(rows: Cursor, out: TextIO) -> None:
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(column[0] for column in rows.description)
    writer.writerows(rows)


def dataset(db: Connection, name: str) -> Cursor:
    kind, _, year = name.partition("-")
    return db.execute(DATASETS[kind], (year,))


def readings(db: Connection, site: str, month: str) -> Cursor:
    return db.execute(f"SELECT taken_at, temp_c, oxygen_mg_l, flag {MONTH} ORDER BY taken_at", (site, month))


def summary(db: Connection, site: str, month: str) -> str:
    count, mean, lowest = db.execute(f"SELECT count(*), avg(oxygen_mg_l), min(oxygen_mg_l) {MONTH}", (site, month)).fetchone()
    if not count:
        return f"{site} {month}: no readings"
    return f"{site} {month}: {count} readings, mean {mean:.2f} mg/l, lowest {lowest:.2f} mg/l"
