"""The command line. README.md has an example of each command."""

import argparse
import sqlite3
from pathlib import Path

from . import hours, punctuality, ticker, timetable

DATABASE = "/work/data/network.db"
TICKER = Path(__file__).parent.parent / "displays" / "ticker.txt"


def board(db: sqlite3.Connection, stop: str) -> None:
    query = "SELECT time, route, name FROM stop_times JOIN trips USING (trip) JOIN routes USING (route) WHERE stop = ? ORDER BY time"
    for time, route, name in db.execute(query, (stop,)):
        print(f"{time}  route {route}  {name}")


def rest(db: sqlite3.Connection, driver: int, day: str) -> None:
    last = db.execute("SELECT day, ends FROM duties WHERE driver = ? AND day < ? ORDER BY day DESC, ends DESC", (driver, day)).fetchone()
    first = db.execute("SELECT day, starts FROM duties WHERE driver = ? AND day = ? ORDER BY starts", (driver, day)).fetchone()
    if not (last and first):
        raise SystemExit("The roster has no duty for that driver on that day, or none before it.")
    rested = hours.rest(*last, *first)
    print(f"{rested // 60} h {rested % 60} min: {'enough' if hours.enough(rested) else 'too short'}")


def month(db: sqlite3.Connection, route: int, which: str, without: list[str]) -> None:
    rows = db.execute("SELECT day, delay_s FROM departures WHERE trip LIKE ? AND day LIKE ?", (f"{route}-%", f"{which}-%"))
    total, good = punctuality.count(delay for day, delay in rows if day not in without)
    if not total:
        raise SystemExit("No departures are recorded for that route and month.")
    print(f"route {route}: {total} departures, {good} on time ({good / total:.1%})")


def load(db: sqlite3.Connection, file: Path, dry_run: bool) -> None:
    journeys = timetable.read(file.read_text().splitlines())
    added, removed = timetable.compare(db, journeys)
    print(f"{file.name}: {len(journeys)} journeys; adds {' '.join(added) or 'none'}; removes {' '.join(removed) or 'none'}")
    if not dry_run:
        timetable.replace(db, journeys)
    print("Nothing was changed." if dry_run else "Loaded.")


def main() -> None:
    parser = argparse.ArgumentParser(prog="headway")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("ticker")
    commands.add_parser("board").add_argument("stop")
    command = commands.add_parser("rest")
    command.add_argument("driver", type=int)
    command.add_argument("day")
    command = commands.add_parser("punctuality")
    command.add_argument("route", type=int)
    command.add_argument("month")
    command.add_argument("--without", action="append", default=[], metavar="DAY")
    command = commands.add_parser("load")
    command.add_argument("file", type=Path)
    command.add_argument("--dry-run", action="store_true")
    args = parser.parse_args()

    if args.command == "ticker":
        print("\n".join(ticker.messages(TICKER.read_text())))
        return
    db = sqlite3.connect(DATABASE)
    if args.command == "board":
        board(db, args.stop)
    elif args.command == "rest":
        rest(db, args.driver, args.day)
    elif args.command == "punctuality":
        month(db, args.route, args.month, args.without)
    else:
        load(db, args.file, args.dry_run)


if __name__ == "__main__":
    main()
