"""The commands that README.md lists."""

import csv
import sqlite3
import sys
from datetime import date

from hearth import doors, letters, rents, repairs

DATABASE = "/work/data/homes.db"


def main(args: list[str]) -> None:
    db = sqlite3.connect(DATABASE)
    out = csv.writer(sys.stdout, lineterminator="\n")
    match args:
        case ["account", tenancy]:
            out.writerows([("day", "kind", "reference", "amount", "balance"), *rents.account(db, int(tenancy))])
        case ["arrears"]:
            out.writerows(rents.arrears(db))
        case ["reminder", tenancy]:
            print(letters.reminder(db, int(tenancy)))
        case ["allocate", number, tenancy, day]:
            print(f"{rents.euros(rents.allocate(db, number, int(tenancy), day))} credited to {tenancy}")
        case ["idle", kind, days, day, *flags] if flags in ([], ["--apply"]):
            found = doors.idle(db, kind, int(days), date.fromisoformat(day))
            out.writerows(found)
            if flags:
                doors.switch_off(db, [fob[0] for fob in found])
            print(len(found), "switched off" if flags else "would be switched off")
        case ["doors", block, day]:
            out.writerows([("time", "door", "fob", "holder"), *doors.record(db, block, date.fromisoformat(day))])
        case ["late", day]:
            out.writerows(repairs.late(db, date.fromisoformat(day)))
        case _:
            sys.exit("hearth: the commands are account, arrears, reminder, allocate, idle, doors and late; see README.md")


try:
    main(sys.argv[1:])
except (LookupError, ValueError) as error:
    sys.exit(f"hearth: {error}")
