"""Turns a string of rules into a schedule."""

import re

from .language import Language, load
from .schedule import DAY, Schedule, Span

TIMES = re.compile(r"(\d\d?):([0-5]\d)-(\d\d?):([0-5]\d)")


class HoursError(ValueError):
    """The text is not in the notation."""


def parse_days(text: str, language: Language) -> list[int]:
    """Read 'mo-we,fr' as day numbers, where Monday is 0."""
    days: list[int] = []
    for part in text.split(","):
        first, _, last = part.partition("-")
        try:
            start, end = language.days.index(first), language.days.index(last or first)
        except ValueError:
            raise HoursError(f"unknown day in {part!r}") from None
        days += [(start + step) % 7 for step in range((end - start) % 7 + 1)]
    return days


def parse_span(text: str) -> Span:
    """Read '09:00-17:30'. An end that is not after the start belongs to the next day."""
    match = TIMES.fullmatch(text.strip())
    if not match:
        raise HoursError(f"expected times like 09:00-17:30, not {text!r}")
    hour, minute, end_hour, end_minute = map(int, match.groups())
    start, end = hour * 60 + minute, end_hour * 60 + end_minute
    if start >= DAY or end > DAY:
        raise HoursError(f"no such time in {text!r}")
    return Span(start, end if end > start else end + DAY)


def parse(text: str, language: str = "en") -> Schedule:
    """Read rules that are parted by semicolons. A later rule replaces an earlier one for its days."""
    words = load(language)
    week: dict[int, list[Span]] = {}
    for rule in filter(None, (part.strip() for part in text.lower().split(";"))):
        days, _, times = rule.partition(" ")
        spans = [] if times.strip() == words.closed else sorted(parse_span(span) for span in times.split(","))
        for day in parse_days(days, words):
            week[day] = spans
    return Schedule(week)
