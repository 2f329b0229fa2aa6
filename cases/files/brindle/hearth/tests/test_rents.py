import sqlite3
import unittest

from hearth import rents


class Rents(unittest.TestCase):
    def setUp(self) -> None:
        self.db = sqlite3.connect(":memory:")
        self.addCleanup(self.db.close)
        self.db.executescript("""
            CREATE TABLE ledger (id INTEGER PRIMARY KEY, tenancy_id, posted_on, kind, cents, reference);
            CREATE TABLE receipts (number, cents, tenancy_id);
            INSERT INTO ledger VALUES (1, 7, '2027-06-01', 'rent', 56000, '');
            INSERT INTO receipts VALUES ('FP-1', 56050, NULL);""")

    def test_overpayment_leaves_a_credit(self) -> None:
        rents.allocate(self.db, "FP-1", 7, "2027-06-03")
        self.assertEqual(rents.account(self.db, 7)[-1][-1], "-0.50")

    def test_a_receipt_is_allocated_once(self) -> None:
        rents.allocate(self.db, "FP-1", 7, "2027-06-03")
        with self.assertRaises(LookupError):
            rents.allocate(self.db, "FP-1", 8, "2027-06-04")
