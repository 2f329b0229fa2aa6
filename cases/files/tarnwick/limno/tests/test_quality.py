import unittest

from limno import quality


class Flags(unittest.TestCase):
    def test_a_lone_jump_is_a_spike(self) -> None:
        self.assertEqual(quality.flags([10.1, 15.0, 10.3]), ["ok", "spike", "ok"])

    def test_a_slow_sag_is_real(self) -> None:
        self.assertEqual(quality.flags([6.2, 3.1, 4.4, 7.3]), ["ok", "low", "low", "ok"])

    def test_impossible_values(self) -> None:
        self.assertEqual(quality.flags([-1.0, 25.0]), ["range", "range"])

    def test_no_probe_needs_a_large_correction(self) -> None:
        for site in ("NB", "SB"):
            self.assertAlmostEqual(quality.calibrated(site, 10.0), 10.0, delta=1.0)
