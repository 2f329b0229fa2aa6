import unittest

from stockbook.pricing import Line, Terms, delivery, euros, line_total, order_total

TERMS = Terms(charge_cents=500, free_from_cents=10000, discount_from_cases=12, discount_percent=4)


class Pricing(unittest.TestCase):
    def test_no_discount_below_the_volume(self):
        self.assertEqual(line_total(Line("DRY-101", 11, 1000), TERMS), 11000)

    def test_discount_is_rounded_down(self):
        self.assertEqual(line_total(Line("DRY-101", 12, 999), TERMS), 11509)

    def test_delivery_is_free_at_the_threshold(self):
        self.assertEqual(delivery(10000, TERMS), 0)
        self.assertEqual(delivery(9999, TERMS), 500)

    def test_small_order_pays_delivery(self):
        self.assertEqual(order_total([Line("CHL-203", 2, 1450)], TERMS), 3400)

    def test_empty_line_is_refused(self):
        with self.assertRaises(ValueError):
            line_total(Line("CHL-203", 0, 1450), TERMS)

    def test_credit_is_shown_with_its_sign(self):
        self.assertEqual(euros(-5), "-0.05")
