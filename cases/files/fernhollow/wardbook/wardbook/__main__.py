"""The command line. The README has examples."""

import argparse
import sqlite3
import sys
from pathlib import Path

from . import archive, dosing, history, labs, logins, reminders, settings


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="wardbook")
    commands = top.add_subparsers(dest="command", required=True)

    def command(name: str, *arguments: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name)
        for argument in arguments:
            sub.add_argument(argument)
        return sub

    command("history", "patient")
    command("remind", "month").add_argument("--queue", action="store_true")
    command("drop-batch", "batch").add_argument("--dry-run", action="store_true")
    command("add-login", "login", "name", "role", "clinic", "until")
    command("archive", "month").add_argument("--profile", required=True)
    command("unseal", "file")
    command("dose", "kg", "mg_per_kg", "mg_per_ml")
    return top


def run(args: argparse.Namespace) -> str:
    config = settings.load()
    db = sqlite3.connect(config["database"]["path"])
    if args.command == "history":
        return history.render(db, int(args.patient))
    if args.command == "remind":
        texts = reminders.due(db, args.month, reminders.codes(config["reminders"]["statuses"]), config["reminders"]["phone"])
        if args.queue:
            return f"queued {reminders.queue(db, texts)} texts"
        return "\n".join(f"{text.patient} {text.body}" for text in texts)
    if args.command == "drop-batch":
        if args.dry_run:
            total, repeats = labs.survey(db, args.batch)
            return f"{args.batch}: would remove {total} results, of which {repeats} are also in an earlier batch"
        return f"{args.batch}: removed {labs.drop(db, args.batch)} results"
    if args.command == "add-login":
        logins.add(db, args.login, args.name, args.role, args.clinic, args.until)
        return f"added {args.login}"
    if args.command == "archive":
        return f"wrote {archive.write(db, args.month, settings.load(archive.PROFILES)[args.profile].getboolean('seal', True))}"
    if args.command == "unseal":
        return archive.unseal(Path(args.file).read_text(encoding="utf-8"))
    return f"{dosing.volume_ml(float(args.kg), float(args.mg_per_kg), float(args.mg_per_ml))} ml"


if __name__ == "__main__":
    try:
        print(run(parser().parse_args()))
    except (ValueError, KeyError, OSError, sqlite3.Error) as error:
        sys.exit(f"wardbook: {error}")
