import sqlite3
import unittest

from presswork import datadesk


class DataDesk(unittest.TestCase):
    def setUp(self) -> None:
        self.db = sqlite3.connect(":memory:")
        self.addCleanup(self.db.close)

    def test_a_sample_at_the_limit_passes(self) -> None:
        self.db.executescript("""
            CREATE TABLE beaches AS SELECT 1 id, 'Shingle' name;
            CREATE TABLE samples (beach_id, taken_on, ecoli);
            INSERT INTO samples VALUES (1, '2026-06-01', 500), (1, '2026-06-08', 501), (1, '2025-06-02', 900);
        """)
        self.assertEqual(datadesk.failed_samples(self.db, "2026"), [("Shingle", 1, 2)])

    def test_rent_is_not_a_repeat(self) -> None:
        self.db.executescript("""
            CREATE TABLE council_payments (supplier, invoice, cents);
            INSERT INTO council_payments VALUES ('Rent', 'R1', 900), ('Rent', 'R2', 900), ('Tar', 'T1', 50), ('Tar', 'T1', 50);
        """)
        self.assertEqual(datadesk.repeated_payments(self.db), [("Tar", "T1", "0.50", 2)])
