"""Which screens a member of staff may open."""

from configparser import ConfigParser
from pathlib import Path

CONFIG = Path(__file__).parent.parent / "config"
SCREENS = {
    "reception": {"contacts", "repairs", "fobs"},
    "property": {"contacts", "repairs", "contractors"},
    "finance": {"contacts", "rents", "bank details"},
    "tenancy": {"contacts", "repairs", "fobs", "rents", "door records", "case notes"},
    "manager": {"contacts", "repairs", "fobs", "rents", "door records", "case notes", "contractors", "bank details"},
}


def load(name: str) -> ConfigParser:
    config = ConfigParser()
    config.read(CONFIG / name)
    return config


def may_open(login: str, screen: str) -> bool:
    return screen in SCREENS.get(load("roles.ini").get("staff", login, fallback=""), set())
