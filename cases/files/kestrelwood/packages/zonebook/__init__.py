"""The world's time zones, as plain data."""

from datetime import datetime
from zoneinfo import ZoneInfo

__version__ = "2027.2"


def offset_minutes(zone: str, moment: datetime) -> int:
    """Return how far a zone's clocks are ahead of UTC at a moment."""
    offset = moment.astimezone(ZoneInfo(zone)).utcoffset()
    return int(offset.total_seconds()) // 60 if offset else 0
