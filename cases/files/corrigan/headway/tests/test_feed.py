import unittest

from headway import feed, ticker


class Captions(unittest.TestCase):
    def test_a_late_bus_counts_down_to_its_real_time(self) -> None:
        self.assertEqual(feed.caption("09:10", "09:05", 240, 30, 180), "9 min")

    def test_an_early_bus_is_shown_as_on_time(self) -> None:
        self.assertEqual(feed.expected("09:10", -120), "09:10")

    def test_a_silent_bus_falls_back_to_the_printed_time(self) -> None:
        self.assertEqual(feed.caption("09:10", "09:05", 240, 400, 180), "09:10")


class Ticker(unittest.TestCase):
    def test_comments_are_not_shown(self) -> None:
        self.assertEqual(ticker.messages("# note\n\nMind the step.\n"), ["Mind the step."])

    def test_a_long_line_is_refused(self) -> None:
        with self.assertRaises(ValueError):
            ticker.messages("x" * 121)
