import unittest

from booker.reminders import Booking, due, is_quiet


class Reminders(unittest.TestCase):
    def test_cancelled_guests_are_left_in_peace(self) -> None:
        kept = Booking(1, "g101", "2027-04-02 10:00", "confirmed")
        dropped = Booking(2, "g102", "2027-04-02 09:00", "cancelled")
        self.assertEqual(due([kept, dropped], "2027-04-02"), [kept])

    def test_quiet_hours_run_past_midnight(self) -> None:
        self.assertEqual([is_quiet(hour) for hour in (20, 21, 3, 8)], [False, True, True, False])
