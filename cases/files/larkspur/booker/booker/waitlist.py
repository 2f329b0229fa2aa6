"""Offering a cancelled place to the people who are waiting for it. Behind the flag waitlist-autofill."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

# Nobody can be expected to get across town on less notice than this.
LEAST_NOTICE = timedelta(hours=2)
LONGEST_HOLD = timedelta(minutes=45)


class Waiting(NamedTuple):
    guest: str
    joined: datetime
    places: int = 1


class Offer(NamedTuple):
    guest: str
    expires: datetime


def offers(queue: Iterable[Waiting], free_places: int, starts: datetime, now: datetime) -> list[Offer]:
    """Offer the free places in order of joining. A party that is too large is passed over, and keeps its turn."""
    last_moment = starts - LEAST_NOTICE
    if now >= last_moment:
        return []
    made = []
    for party in sorted(queue, key=lambda waiting: waiting.joined):
        if party.places <= free_places:
            free_places -= party.places
            made.append(Offer(party.guest, min(now + LONGEST_HOLD, last_moment)))
    return made
