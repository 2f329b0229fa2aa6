import unittest
from datetime import date

from stockbook.stock import Lot, pick

TODAY = date(2027, 1, 18)


class Picking(unittest.TestCase):
    def test_earliest_date_goes_first(self):
        lots = [Lot("B", "2027-03-01", 5, "ok"), Lot("A", "2027-02-01", 2, "ok")]
        self.assertEqual(pick(lots, 4, TODAY, 3), [("A", 2), ("B", 2)])

    def test_held_lot_is_never_picked(self):
        lots = [Lot("A", "2027-02-01", 9, "held"), Lot("B", "2027-03-01", 5, "ok")]
        self.assertEqual(pick(lots, 1, TODAY, 3), [("B", 1)])

    def test_short_dated_lot_is_not_sent(self):
        with self.assertRaises(LookupError):
            pick([Lot("A", "2027-01-19", 9, "ok")], 1, TODAY, 3)
