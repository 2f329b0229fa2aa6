import unittest

from wardbook import reminders


class Reminders(unittest.TestCase):
    def test_codes_may_have_spaces(self) -> None:
        self.assertEqual(reminders.codes("1, 2,"), {1, 2})

    def test_a_long_name_still_fits_one_text(self) -> None:
        self.assertLessEqual(len(reminders.wording("Sir Reginald Fluffington", "2027-06-30", "01632 960410")), 160)
