import unittest

from booker.payouts import fee, owed


class Payouts(unittest.TestCase):
    def test_the_fee_rounds_down(self) -> None:
        self.assertEqual(fee(1250), 35)

    def test_a_free_class_has_no_fee(self) -> None:
        self.assertEqual(fee(0), 0)

    def test_no_shows_are_paid_and_refunds_are_not(self) -> None:
        self.assertEqual(owed([(4, 1000, "no-show"), (4, 1000, "refunded")]), {4: 969})
