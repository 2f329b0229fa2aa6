"""Which times can still be booked. All times are minutes after midnight."""

from collections.abc import Iterable
from typing import NamedTuple


class Span(NamedTuple):
    """A stretch of one day. It includes its start and leaves out its end."""

    start: int
    end: int

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


def minutes(clock: str) -> int:
    """Read a time such as 09:30."""
    hour, minute = (int(part) for part in clock.split(":"))
    if not (0 <= hour < 24 and 0 <= minute < 60):
        raise ValueError(f"{clock} is not a time of day")
    return hour * 60 + minute


def free_starts(opening: Span, taken: Iterable[Span], length: int, gap: int = 0) -> list[int]:
    """List the starts at which a booking fits, with the venue's gap kept clear on both sides."""
    if length <= 0:
        raise ValueError("a booking must have a length")
    blocked = [Span(span.start - gap, span.end + gap) for span in taken]
    starts = range(opening.start, opening.end - length + 1, length)
    return [start for start in starts if not any(Span(start, start + length).overlaps(span) for span in blocked)]
