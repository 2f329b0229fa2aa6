import unittest

from limno import settings, uploads


class Uploads(unittest.TestCase):
    def test_every_section_can_be_sent(self) -> None:
        config = settings.read("uploads")
        self.assertEqual(len(uploads.plan(config)), len(config.sections()))

    def test_the_database_is_never_sent(self) -> None:
        config = settings.read("uploads")
        config["logs"]["suffix"] = ".db"
        with self.assertRaises(ValueError):
            uploads.plan(config)
