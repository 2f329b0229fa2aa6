"""Turns a schedule back into a short string that says the same."""

from .language import Language, load
from .schedule import Schedule, Span


def runs(days: list[int]) -> list[tuple[int, int]]:
    """Group sorted day numbers into unbroken runs, each as its first and last day."""
    found: list[tuple[int, int]] = []
    for day in days:
        if found and found[-1][1] == day - 1:
            found[-1] = (found[-1][0], day)
        else:
            found.append((day, day))
    return found


def write_days(days: list[int], language: Language) -> str:
    names = [name.title() for name in language.days]
    return ",".join(names[first] if first == last else f"{names[first]}-{names[last]}" for first, last in runs(days))


def write(schedule: Schedule, language: str = "en") -> str:
    """Write one rule for each distinct set of times. Closed days are left out."""
    words = load(language)
    alike: dict[tuple[Span, ...], list[int]] = {}
    for day, spans in sorted(schedule.week.items()):
        if spans:
            alike.setdefault(tuple(spans), []).append(day)
    return "; ".join(f"{write_days(days, words)} {','.join(map(str, spans))}" for spans, days in alike.items())
