import base64
import unittest

from oxkit import keys, monitor

KEY = "ssh-ed25519 " + base64.b64encode(keys.HEADER + bytes(range(32))).decode()


class Keys(unittest.TestCase):
    def test_a_comment_does_not_change_the_fingerprint(self) -> None:
        self.assertEqual(keys.fingerprint(KEY), keys.fingerprint(KEY + " laptop"))

    def test_two_keys_in_one_file(self) -> None:
        self.assertEqual(len(keys.problems(f"{KEY}\n{KEY}\n")), 1)

    def test_a_key_that_lost_its_end(self) -> None:
        self.assertEqual(keys.problems(KEY[:-4]), ["the key is cut short or garbled"])


class Monitor(unittest.TestCase):
    def test_a_good_section(self) -> None:
        self.assertEqual(monitor.problems("[co-01.corbel.example]\nclient = corbel\ndisk_warn = 85\n", {"corbel"}), [])

    def test_each_mistake_is_named(self) -> None:
        self.assertEqual(len(monitor.problems("[co-01]\nclient = corble\ndisk_warn = 100\n", {"corbel"})), 3)
