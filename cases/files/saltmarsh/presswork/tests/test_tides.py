import unittest

from presswork import tides

FEED = ["day,time,height_cm", "2027-01-12,15:40,431", "2027-01-12,03:18,-5"]


class TideBox(unittest.TestCase):
    def test_the_earlier_tide_comes_first(self) -> None:
        self.assertEqual([tide.time for tide in tides.read(FEED, 0)], ["03:18", "15:40"])

    def test_the_offset_is_added(self) -> None:
        self.assertEqual(str(tides.read(FEED, 105)[0]), "2027-01-12 03:18 1.00 m")

    def test_an_empty_feed_is_refused(self) -> None:
        with self.assertRaises(ValueError):
            tides.read(FEED[:1], 0)
