"""Slips of house style that a program can find. The rest is Teo's job."""

import re
from collections.abc import Iterator

MONTHS = "January|February|March|April|May|June|July|August|September|October|November|December"

RULES = [
    (rf"\b(?:{MONTHS}) \d\d?(?:st|nd|rd|th)?\b", "the day goes before the month"),
    (r"\bEUR ?\d[\d,.]*", "EUR goes after the amount"),
    (r"\bCobbs Hythe\b", "Cobb's Hythe has an apostrophe"),
    (r"\bWendlehaven\b", "Wendle Haven is two words"),
    (r"\blocal residents?\b", "residents are local already"),
    (r"\b(?:slammed|blasted)\b", "people here criticise"),
]


def slips(text: str) -> Iterator[str]:
    """Yield a line for each slip, in the order of the text's lines."""
    for number, line in enumerate(text.splitlines(), start=1):
        for pattern, advice in RULES:
            for found in re.finditer(pattern, line):
                yield f"line {number}: {found.group()}: {advice}"
