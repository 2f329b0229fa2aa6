"""A small job queue that keeps its jobs in your own database."""

import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

__version__ = "5.0.1"


class Pool:
    """Runs the ready jobs of one name, and parks those that fail."""

    def __init__(self, database: sqlite3.Connection, name: str, threads: int = 4) -> None:
        self.database, self.name, self.threads = database, name, threads
        database.execute("CREATE TABLE IF NOT EXISTS tidequeue (pool TEXT, queue TEXT, job TEXT)")

    def add(self, job: str, queue: str = "ready") -> None:
        with self.database:
            self.database.execute("INSERT INTO tidequeue VALUES (?, ?, ?)", (self.name, queue, job))

    def drain(self, work: Callable[[str], object]) -> None:
        ready = self.database.execute("SELECT rowid, job FROM tidequeue WHERE pool = ? AND queue = 'ready'", (self.name,))
        with ThreadPoolExecutor(self.threads) as threads, self.database:
            for row, run in [(row, threads.submit(work, job)) for row, job in ready]:
                if run.exception():
                    self.database.execute("UPDATE tidequeue SET queue = 'parked' WHERE rowid = ?", (row,))
                else:
                    self.database.execute("DELETE FROM tidequeue WHERE rowid = ?", (row,))
