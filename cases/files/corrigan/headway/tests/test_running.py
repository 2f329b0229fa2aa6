import unittest

from headway import hours, punctuality, timetable


class Running(unittest.TestCase):
    def test_rest_is_counted_across_midnight(self) -> None:
        self.assertFalse(hours.enough(hours.rest("2027-04-19", "20:30", "2027-04-20", "05:50")))
        self.assertTrue(hours.enough(hours.rest("2027-04-19", "19:50", "2027-04-20", "05:50")))

    def test_both_ends_of_the_window_are_on_time(self) -> None:
        self.assertEqual(punctuality.count([-61, -60, 0, 300, 301]), (5, 3))

    def test_a_trip_is_named_for_its_first_call(self) -> None:
        self.assertEqual(timetable.read(["route,W100,W101", "1,07:00,07:06"])[0].trip, "1-0700")

    def test_a_journey_cannot_go_back_in_time(self) -> None:
        with self.assertRaises(ValueError):
            timetable.read(["route,W100,W101", "1,07:06,07:00"])
