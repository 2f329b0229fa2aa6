import unittest

from stagedoor import seats


class Seats(unittest.TestCase):
    def test_left(self) -> None:
        self.assertEqual(seats.left(90, 84), 6)

    def test_a_shrunken_house_is_full(self) -> None:
        self.assertEqual(seats.left(80, 84), 0)

    def test_every_venue_has_seats(self) -> None:
        self.assertTrue(all(count > 0 for count in seats.on_sale().values()))
