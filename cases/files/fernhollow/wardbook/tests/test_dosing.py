import unittest

from wardbook.dosing import volume_ml


class Volumes(unittest.TestCase):
    def test_a_middling_dog(self) -> None:
        self.assertAlmostEqual(volume_ml(20, 0.2, 4), 1.0)

    def test_twice_the_strength_is_half_the_volume(self) -> None:
        self.assertAlmostEqual(volume_ml(20, 0.2, 8), 0.5)

    def test_an_animal_that_was_not_weighed(self) -> None:
        with self.assertRaises(ValueError):
            volume_ml(0, 0.2, 4)
