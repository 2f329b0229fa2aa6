import sqlite3
import unittest

from wardbook import labs


class Batches(unittest.TestCase):
    def setUp(self) -> None:
        self.db = sqlite3.connect(":memory:")
        self.addCleanup(self.db.close)
        self.db.execute("CREATE TABLE lab_results (batch, sample, analyte, value)")
        rows = [("LB-1", "S1", "urea", 5.0), ("LB-2", "S1", "urea", 5.0), ("LB-2", "S2", "urea", 7.5)]
        self.db.executemany("INSERT INTO lab_results VALUES (?, ?, ?, ?)", rows)

    def test_only_the_later_copy_is_a_repeat(self) -> None:
        self.assertEqual(labs.survey(self.db, "LB-1"), (1, 0))
        self.assertEqual(labs.survey(self.db, "LB-2"), (2, 1))

    def test_dropping_leaves_other_batches(self) -> None:
        self.assertEqual(labs.drop(self.db, "LB-2"), 2)
        self.assertEqual(labs.survey(self.db, "LB-1"), (1, 0))
