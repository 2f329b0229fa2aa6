"""Where things are."""

from configparser import ConfigParser
from pathlib import Path

DATABASE = Path("/work/data/lake.db")
CONFIG = Path(__file__).resolve().parent.parent / "config"


def read(name: str) -> ConfigParser:
    parser = ConfigParser()
    parser.read_string((CONFIG / f"{name}.ini").read_text())
    return parser
