import unittest

from oxkit import reports


class Rounding(unittest.TestCase):
    def test_part_of_a_step_is_a_whole_one(self) -> None:
        self.assertEqual([reports.rounded(minutes, 15) for minutes in (0, 1, 15, 16)], [0, 15, 15, 30])
