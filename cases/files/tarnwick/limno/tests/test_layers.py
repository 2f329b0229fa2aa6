import unittest

from limno import layers


class Layers(unittest.TestCase):
    def test_a_mixed_lake_has_no_thermocline(self) -> None:
        self.assertIsNone(layers.thermocline({0: 5.9, 15: 5.6, 30: 5.6}))

    def test_steps_of_unequal_depth_are_compared_per_metre(self) -> None:
        self.assertEqual(layers.thermocline({0: 16.0, 6: 15.0, 9: 11.0, 30: 5.6}), 7.5)
