"""The command line. README.md has examples."""

import argparse
import sqlite3
import sys

from . import listings, patrons, rota, seats, settings


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="stagedoor")
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("seats").add_argument("venue", nargs="?")
    commands.add_parser("audience").add_argument("list")
    commands.add_parser("listing").add_argument("code")
    commands.add_parser("bounces")
    sheet = commands.add_parser("rota")
    sheet.add_argument("day")
    sheet.add_argument("sheet", choices=sorted(rota.SHEETS))
    forget = commands.add_parser("forget")
    forget.add_argument("patron", type=int)
    forget.add_argument("--dry-run", action="store_true")
    return parser.parse_args()


def run(db: sqlite3.Connection, args: argparse.Namespace) -> None:
    if args.command == "seats":
        print("\n".join(seats.report(db, args.venue)))
    elif args.command == "audience":
        print(patrons.audience(db, args.list))
    elif args.command == "listing":
        print(listings.render(db, args.code))
    elif args.command == "rota":
        rota.write(db, args.day, args.sheet, sys.stdout)
    elif args.command == "forget":
        print(patrons.forget(db, args.patron, dry_run=args.dry_run))
    else:
        dead = patrons.dead_addresses(settings.BOUNCES.read_text().splitlines())
        for number, address in db.execute("SELECT id, email FROM patrons"):
            if address in dead:
                print(number, address)


if __name__ == "__main__":
    try:
        run(sqlite3.connect(settings.DATABASE), arguments())
    except LookupError as error:
        sys.exit(str(error))
