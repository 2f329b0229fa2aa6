import sqlite3
import unittest

from limno import batches, rain


class Loading(unittest.TestCase):
    def test_overlap_is_by_site_and_time(self) -> None:
        db = sqlite3.connect(":memory:")
        self.addCleanup(db.close)
        db.execute("CREATE TABLE readings (batch, site, taken_at)")
        rows = [(1, "NB", "06:00"), (2, "NB", "06:00"), (2, "NB", "12:00"), (3, "SB", "12:00")]
        db.executemany("INSERT INTO readings VALUES (?, ?, ?)", rows)
        self.assertEqual(batches.overlap(db, 2), (2, 1))

    def test_a_missed_day_is_not_a_dry_one(self) -> None:
        self.assertEqual(rain.parse(["day,mm", "2027-04-01,0", "2027-04-02,-999"]), [("2027-04-01", 0.0), ("2027-04-02", None)])
