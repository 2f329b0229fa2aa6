"""A week of opening hours, and the questions that it can answer."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

DAY = 24 * 60


class Span(NamedTuple):
    """Minutes from midnight. The end passes DAY if the door shuts after the next midnight."""

    start: int
    end: int

    def __str__(self) -> str:
        return "-".join(f"{minutes // 60 % 24:02}:{minutes % 60:02}" for minutes in self)


@dataclass(frozen=True)
class Schedule:
    week: dict[int, list[Span]]

    def is_open(self, moment: datetime) -> bool:
        day, minute = moment.weekday(), moment.hour * 60 + moment.minute
        if any(span.start <= minute < span.end for span in self.week.get(day, [])):
            return True
        return any(minute + DAY < span.end for span in self.week.get(day - 1, []))

    def next_change(self, moment: datetime) -> datetime | None:
        """Return when the door next opens or shuts, or None if it never does."""
        midnight = moment.replace(hour=0, minute=0, second=0, microsecond=0)
        edges = sorted(
            midnight + timedelta(days=ahead, minutes=edge)
            for ahead in range(-1, 8)
            for span in self.week.get((moment.weekday() + ahead) % 7, [])
            for edge in span
        )
        now = self.is_open(moment)
        return next((edge for edge in edges if edge > moment and self.is_open(edge) != now), None)

    def hours_a_week(self) -> float:
        return sum(span.end - span.start for spans in self.week.values() for span in spans) / 60
