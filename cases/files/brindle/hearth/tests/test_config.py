import unittest
from ipaddress import ip_address

from hearth import access


class Config(unittest.TestCase):
    def test_every_role_exists(self) -> None:
        self.assertLessEqual(set(access.load("roles.ini")["staff"].values()), set(access.SCREENS))

    def test_a_stranger_gets_nothing(self) -> None:
        self.assertFalse(access.may_open("nobody", "contacts"))

    def test_each_panel_has_an_address_of_its_own(self) -> None:
        panels = access.load("panels.ini")
        self.assertEqual(len({ip_address(panels[name]["address"]) for name in panels.sections()}), 5)
