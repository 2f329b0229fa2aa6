"""The command line. README.md has examples."""

import argparse
import sqlite3
import sys
from pathlib import Path

from . import batches, exports, rain, settings, uploads


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="limno")
    commands = parser.add_subparsers(dest="command", required=True)
    for name in ("readings", "summary"):
        command = commands.add_parser(name)
        command.add_argument("site")
        command.add_argument("month")
    commands.add_parser("dataset").add_argument("name")
    commands.add_parser("uploads")
    for name, argument, kind in (("rain", "file", Path), ("drop-batch", "batch", int)):
        command = commands.add_parser(name)
        command.add_argument(argument, type=kind)
        command.add_argument("--dry-run", action="store_true")
    return parser.parse_args()


def main() -> None:
    args = arguments()
    db = sqlite3.connect(settings.DATABASE)
    if args.command == "readings":
        exports.write(exports.readings(db, args.site, args.month), sys.stdout)
    elif args.command == "summary":
        print(exports.summary(db, args.site, args.month))
    elif args.command == "dataset":
        exports.write(exports.dataset(db, args.name), sys.stdout)
    elif args.command == "uploads":
        print("\n".join(uploads.plan(settings.read("uploads"))))
    elif args.command == "rain":
        days = rain.parse(args.file.read_text().splitlines())
        if not args.dry_run:
            rain.store(db, days)
        print(f"{len(days)} days, {sum(mm is None for _, mm in days)} missing, {'not stored' if args.dry_run else 'stored'}")
    elif args.dry_run:
        total, repeated = batches.overlap(db, args.batch)
        print(f"batch {args.batch}: {total} readings, {repeated} of them repeated in another batch")
    else:
        print(f"dropped {batches.drop(db, args.batch)} readings")


if __name__ == "__main__":
    main()
