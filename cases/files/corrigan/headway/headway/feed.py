"""What a display says about one bus."""

from .clock import minutes, written


def expected(scheduled: str, delay_s: int) -> str:
    """Drivers wait for their time, so a bus that is ahead is shown as on time."""
    return written(minutes(scheduled) + max(delay_s, 0) // 60)


def caption(scheduled: str, now: str, delay_s: int, age_s: int, stale_seconds: int) -> str:
    """A countdown while the position is fresh, and otherwise the printed time."""
    if age_s > stale_seconds:
        return scheduled
    wait = minutes(expected(scheduled, delay_s)) - minutes(now)
    return "due" if wait <= 1 else f"{wait} min"
