"""The command line. README.md has an example of each command."""

import configparser
import sqlite3
import sys
from datetime import date
from pathlib import Path

from oxkit import keys, monitor, reports, snapshots

ROOT = Path(__file__).resolve().parent.parent


def check(db: sqlite3.Connection) -> None:
    clients = {code for (code,) in db.execute("SELECT code FROM clients WHERE status = 'current'")}
    found = monitor.problems((ROOT / "config/monitor.ini").read_text(), clients)
    for path in sorted((ROOT / "keys").glob("*.pub")):
        found += [f"{path.name}: {problem}" for problem in keys.problems(path.read_text())]
    if found:
        sys.exit("\n".join(found))
    print("no mistakes of form")


def main(args: list[str]) -> None:
    config = configparser.ConfigParser()
    config.read(ROOT / "config/oxkit.ini")
    db = sqlite3.connect(config["paths"]["database"])
    match args:
        case ["nights", client]:
            for night, status, megabytes in reports.nights(db, client):
                print(night, status, f"{megabytes} MB")
        case ["prune", client, day, *flags] if flags in ([], ["--dry-run"]):
            for snapshot in snapshots.plan(db, Path(config["paths"]["snapshots"]), client, date.fromisoformat(day)):
                if not flags:
                    snapshot.path.unlink()
                print("would remove" if flags else "removed", snapshot.describe())
        case ["fingerprint", *paths] if paths:
            for path in paths:
                print(keys.fingerprint(Path(path).read_text()), path)
        case ["check"]:
            check(db)
        case ["hours", month]:
            for client, hours in reports.hours(db, month, config.getint("billing", "step_minutes")).items():
                print(f"{client},{hours:.2f}")
        case _:
            sys.exit("usage: oxkit nights CLIENT | prune CLIENT DAY [--dry-run] | fingerprint FILE... | check | hours MONTH")


main(sys.argv[1:])
