"""Rest between one day's work and the next."""

from datetime import date

from .clock import minutes

LEAST_REST = 10 * 60


def rest(last_day: str, ended: str, day: str, starts: str) -> int:
    """The minutes from the end of one duty to the start of another."""
    nights = (date.fromisoformat(day) - date.fromisoformat(last_day)).days
    return nights * 24 * 60 + minutes(starts) - minutes(ended)


def enough(rested: int) -> bool:
    return rested >= LEAST_REST
