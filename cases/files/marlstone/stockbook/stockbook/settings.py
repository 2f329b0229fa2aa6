"""Reads config/settings.ini."""

from configparser import ConfigParser
from pathlib import Path

FILE = Path(__file__).resolve().parent.parent / "config" / "settings.ini"


def load() -> ConfigParser:
    parser = ConfigParser()
    parser.read(FILE, encoding="utf-8")
    return parser
