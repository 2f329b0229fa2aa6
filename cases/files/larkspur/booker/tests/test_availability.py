import unittest

from booker.availability import Span, free_starts, minutes

MORNING = Span(minutes("09:00"), minutes("13:00"))


class FreeStarts(unittest.TestCase):
    def test_an_empty_morning_is_all_free(self) -> None:
        self.assertEqual(free_starts(MORNING, [], 60), [540, 600, 660, 720])

    def test_a_booking_may_start_as_another_ends(self) -> None:
        self.assertEqual(free_starts(MORNING, [Span(600, 660)], 60), [540, 660, 720])

    def test_the_gap_closes_both_neighbours(self) -> None:
        self.assertEqual(free_starts(MORNING, [Span(600, 660)], 60, gap=15), [720])

    def test_midnight_is_not_written_as_24(self) -> None:
        self.assertRaises(ValueError, minutes, "24:00")
