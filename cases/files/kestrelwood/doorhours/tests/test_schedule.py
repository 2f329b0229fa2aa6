import unittest
from datetime import datetime

from doorhours import parse


class Asking(unittest.TestCase):
    def test_shut_at_closing_time(self) -> None:
        shop = parse("Mo-Fr 09:00-17:00")
        self.assertTrue(shop.is_open(datetime(2027, 3, 1, 16, 59)))
        self.assertFalse(shop.is_open(datetime(2027, 3, 1, 17, 0)))

    def test_friday_night_runs_into_saturday(self) -> None:
        self.assertTrue(parse("Fr 20:00-03:00").is_open(datetime(2027, 3, 6, 2, 0)))

    def test_next_change_skips_the_weekend(self) -> None:
        self.assertEqual(parse("Mo-Fr 09:00-17:00").next_change(datetime(2027, 3, 5, 18, 0)), datetime(2027, 3, 8, 9, 0))

    def test_never_open(self) -> None:
        self.assertIsNone(parse("Mo-Su off").next_change(datetime(2027, 3, 1)))
