"""Monthly snapshots, which lie in one folder for each client and are named after their day."""

import sqlite3
from dataclasses import dataclass
from datetime import date
from pathlib import Path

SUFFIX = ".tar.enc"


@dataclass(frozen=True)
class Snapshot:
    path: Path
    receipt: str | None

    def describe(self) -> str:
        copy = f"offsite receipt {self.receipt}" if self.receipt else "NO OFFSITE COPY"
        return f"{self.path.parent.name}/{self.path.name}: {copy}"


def day_of(path: Path) -> date:
    return date.fromisoformat(path.name.removesuffix(SUFFIX))


def older(paths: list[Path], cutoff: date) -> list[Path]:
    """Those from before the cut-off, oldest first. The newest of all is always kept."""
    return [path for path in sorted(paths, key=day_of)[:-1] if day_of(path) < cutoff]


def plan(db: sqlite3.Connection, store: Path, client: str, cutoff: date) -> list[Snapshot]:
    receipts = dict(db.execute("SELECT day, receipt FROM offsite WHERE client = ?", (client,)))
    paths = list((store / client).glob("*" + SUFFIX))
    return [Snapshot(path, receipts.get(day_of(path).isoformat())) for path in older(paths, cutoff)]
