"""The command line, for people and for cron."""

import argparse
import sqlite3
from datetime import date, timedelta

from . import availability, payouts, reminders, store


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="booker")
    commands = top.add_subparsers(dest="command", required=True)
    free = commands.add_parser("free", help="list a venue's free hours on one day")
    free.add_argument("venue", type=int)
    free.add_argument("day")
    for name, offset, text in [
        ("due", 1, "list the bookings that need a reminder"),
        ("rollup", -1, "count a day's bookings by status"),
        ("settle", -1, "total a day's card takings"),
        ("payouts", -1, "show what each venue is owed for a day"),
    ]:
        commands.add_parser(name, help=text).add_argument("day", nargs="?", default=str(date.today() + timedelta(offset)))
    commands.add_parser("snapshot", help="copy the database to /var/backups/booker, and print the copy's name")
    migrate = commands.add_parser("migrate", help="apply one migration")
    migrate.add_argument("number", help="its four digits")
    migrate.add_argument("--restore-point", required=True, help="the name of the snapshot to go back to")
    return top


def show_free(db: sqlite3.Connection, venue: int, day: str) -> None:
    opens, closes, gap = db.execute("SELECT opens, closes, gap_minutes FROM venues WHERE id = ?", (venue,)).fetchone()
    rows = db.execute("SELECT starts_at FROM bookings WHERE venue_id = ? AND date(starts_at) = ? AND status = 'confirmed'", (venue, day))
    starts = [availability.minutes(row[0][-5:]) for row in rows]
    opening = availability.Span(availability.minutes(opens), availability.minutes(closes))
    for start in availability.free_starts(opening, [availability.Span(at, at + 60) for at in starts], 60, gap):
        print(f"{start // 60:02}:{start % 60:02}")


def show_day(db: sqlite3.Connection, command: str, day: str) -> None:
    rows = db.execute("SELECT venue_id, cents, status FROM bookings WHERE date(starts_at) = ?", (day,)).fetchall()
    if command == "payouts":
        for venue, cents in payouts.owed(rows).items():
            print(f"{venue},{cents}")
    elif command == "settle":
        print(sum(cents for _, cents, status in rows if status in payouts.PAID_FOR))
    else:
        for status in sorted({row[2] for row in rows}):
            print(status, sum(row[2] == status for row in rows))


def main() -> None:
    args = parser().parse_args()
    db = store.connect()
    if args.command == "free":
        show_free(db, args.venue, args.day)
    elif args.command == "due":
        bookings = [reminders.Booking(*row) for row in db.execute("SELECT id, guest, starts_at, status FROM bookings")]
        for booking in reminders.due(bookings, args.day):
            print(booking.id, booking.guest, booking.starts_at)
    elif args.command == "snapshot":
        print(store.snapshot(db))
    elif args.command == "migrate":
        print("applied", store.migrate(db, args.number, args.restore_point))
    else:
        show_day(db, args.command, args.day)


if __name__ == "__main__":
    main()
