import unittest

from stagedoor import listings, settings


class Listings(unittest.TestCase):
    def test_guidance(self) -> None:
        self.assertEqual(listings.guidance(0), "All ages")
        self.assertEqual(listings.guidance(12), "Ages 12 and over")

    def test_every_listing_is_complete(self) -> None:
        site = settings.read("site/listings.ini")
        for code in site.sections():
            with self.subTest(code):
                self.assertIn(site.getint(code, "min_age"), range(19))
                self.assertGreater(site.getint(code, "minutes"), 0)
                self.assertTrue(site.get(code, "blurb"))
