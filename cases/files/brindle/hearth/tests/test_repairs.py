import unittest
from datetime import date

from hearth import repairs


class Targets(unittest.TestCase):
    def test_an_emergency_does_not_wait_for_monday(self) -> None:
        self.assertEqual(repairs.due(date(2027, 8, 13), "emergency"), date(2027, 8, 14))

    def test_other_work_does(self) -> None:
        self.assertEqual(repairs.due(date(2027, 8, 14), "urgent"), date(2027, 8, 23))
