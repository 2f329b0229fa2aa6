"""What has been sold, and what is left."""

from sqlite3 import Connection

from . import settings


def on_sale() -> dict[str, int]:
    """The seats on sale in each venue."""
    venues = settings.read("config/venues.ini")
    return {key: venues.getint(key, "on_sale") for key in venues.sections()}


def left(capacity: int, sold: int) -> int:
    """Seats still to sell. A house that has shrunk shows as full."""
    return max(capacity - sold, 0)


def report(db: Connection, venue: str | None = None) -> list[str]:
    """A line for each performance that is going ahead, in order of time."""
    houses = on_sale()
    rows = db.execute(
        "SELECT code, title, venue, coalesce(sum(seats), 0) FROM performances p"
        " LEFT JOIN orders o ON performance = code AND o.status = 'paid'"
        " WHERE p.status != 'cancelled' GROUP BY code ORDER BY starts"
    )
    return [
        f"{code} {title}: {sold} sold, {left(houses[where], sold)} left"
        for code, title, where, sold in rows
        if venue in (None, where)
    ]
