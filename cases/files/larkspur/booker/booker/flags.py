"""Which venues have which features. The audiences come from the flags table."""

from collections.abc import Mapping

# Heron Yoga, Tanyard Barbers and Coldharbour Sauna have agreed to try things first.
PILOT_VENUES = frozenset({4, 5, 6})


def is_on(audiences: Mapping[str, str], flag: str, venue: int) -> bool:
    """Say whether a venue has a feature. An unknown flag or audience is off, so that a typing slip launches nothing."""
    audience = audiences.get(flag, "off")
    return audience == "all" or (audience == "pilot" and venue in PILOT_VENUES)
