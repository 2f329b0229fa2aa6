"""The commands that README.md lists."""

import configparser
import csv
import sqlite3
import sys
from pathlib import Path

from presswork import datadesk, polls, style, tides

DATABASE = "/work/data/courier.db"
FEEDS = Path(__file__).parent.parent / "config" / "feeds.ini"
USAGE = "usage: presswork water YEAR | repeats | poll POLL LAST_DAY | coupons POLL CHOICE NUMBER | tides | style"


def main(args: list[str]) -> None:
    db = sqlite3.connect(DATABASE)
    out = csv.writer(sys.stdout, lineterminator="\n")
    match args:
        case ["water", year]:
            out.writerow(["beach", "failed", "taken"])
            out.writerows(datadesk.failed_samples(db, year))
        case ["repeats"]:
            out.writerow(["supplier", "invoice", "eur", "times_paid"])
            out.writerows(datadesk.repeated_payments(db))
        case ["poll", poll, last_day]:
            out.writerows(polls.count(polls.load(db, poll), last_day))
        case ["coupons", poll, choice, number]:
            polls.enter_coupons(db, poll, choice, int(number))
            print(f"Entered {number} coupons for {choice}.")
        case ["tides"]:
            feeds = configparser.ConfigParser()
            feeds.read(FEEDS)
            print(*tides.read(sys.stdin, feeds.getint("tides", "offset_cm")), sep="\n")
        case ["style"]:
            for slip in style.slips(sys.stdin.read()):
                print(slip)
        case _:
            sys.exit(USAGE)


main(sys.argv[1:])
