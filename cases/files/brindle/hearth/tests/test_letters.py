import unittest

from hearth import letters


class Tone(unittest.TestCase):
    def test_part_of_a_month_is_taken_for_a_slip(self) -> None:
        self.assertEqual(letters.wording(4000, 56000), letters.GENTLE)

    def test_two_months_bring_a_visit(self) -> None:
        self.assertEqual(letters.wording(112000, 56000), letters.VISIT)
        self.assertEqual(letters.wording(112000, 79000), letters.FIRM)

    def test_nobody_in_credit_is_reminded(self) -> None:
        with self.assertRaises(ValueError):
            letters.wording(-500, 56000)
