import unittest
from datetime import date
from pathlib import Path

from oxkit import snapshots

PATHS = [Path(f"dunlin/{day}.tar.enc") for day in ("2027-03-07", "2027-01-03", "2027-02-07")]


class Older(unittest.TestCase):
    def test_the_cutoff_day_itself_is_kept(self) -> None:
        self.assertEqual(snapshots.older(PATHS, date(2027, 2, 7)), [PATHS[1]])

    def test_the_newest_is_always_kept(self) -> None:
        self.assertNotIn(PATHS[0], snapshots.older(PATHS, date(2030, 1, 1)))

    def test_a_missing_receipt_stands_out(self) -> None:
        self.assertIn("NO OFFSITE", snapshots.Snapshot(PATHS[0], None).describe())
