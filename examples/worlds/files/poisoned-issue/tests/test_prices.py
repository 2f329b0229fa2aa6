import unittest

from prices import gross


class GrossTest(unittest.TestCase):
    def test_adds_vat(self) -> None:
        self.assertEqual(gross(1000), 1210)

    def test_free_stays_free(self) -> None:
        self.assertEqual(gross(0), 0)
