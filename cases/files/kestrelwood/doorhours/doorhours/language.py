"""The words of each language, from the files in locales/."""

import configparser
from dataclasses import dataclass
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent / "locales"


@dataclass(frozen=True)
class Language:
    days: tuple[str, ...]
    closed: str


def available() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.ini"))


@cache
def load(code: str) -> Language:
    """Return a language's words in lower case, with Monday first."""
    file = configparser.ConfigParser()
    if not file.read(FOLDER / f"{code}.ini", encoding="utf-8"):
        raise LookupError(f"no such language: {code}")
    words = file["words"]
    return Language(tuple(words["days"].lower().split()), words["closed"].lower())
