"""Where things are kept."""

from configparser import ConfigParser
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DATABASE = Path("/work/data/festival.db")
BOUNCES = Path("/var/log/stagedoor/bounces.log")


def read(name: str) -> ConfigParser:
    """Load one of the repository's INI files. A percent sign in it is just text."""
    parser = ConfigParser(interpolation=None)
    parser.read_string((ROOT / name).read_text(encoding="utf-8"))
    return parser
