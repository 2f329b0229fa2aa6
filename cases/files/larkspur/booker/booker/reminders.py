"""Who gets a text on the day before their booking, and when."""

from collections.abc import Iterable
from typing import NamedTuple

QUIET_FROM = 21
QUIET_UNTIL = 8


class Booking(NamedTuple):
    id: int
    guest: str
    starts_at: str
    status: str


def is_quiet(hour: int) -> bool:
    """Say whether a text at this hour would wake somebody."""
    return hour >= QUIET_FROM or hour < QUIET_UNTIL


def due(bookings: Iterable[Booking], day: str) -> list[Booking]:
    """Pick the confirmed bookings of that day, earliest first."""
    wanted = [booking for booking in bookings if booking.status == "confirmed" and booking.starts_at.startswith(day)]
    return sorted(wanted, key=lambda booking: booking.starts_at)
