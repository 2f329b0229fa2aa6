import unittest

from presswork.style import slips


class HouseStyle(unittest.TestCase):
    def test_clean_copy_passes(self) -> None:
        self.assertEqual(list(slips("On 3 May 2027 Cobb's Hythe raised 40 EUR.")), [])

    def test_a_slip_is_given_with_its_line(self) -> None:
        self.assertEqual(list(slips("Fete\nIt is on May 3rd.")), ["line 2: May 3rd: the day goes before the month"])

    def test_one_line_can_have_several(self) -> None:
        self.assertEqual(len(list(slips("A local resident slammed the EUR 40 fee."))), 3)
