"""Performances as the website shows them."""

from sqlite3 import Connection

from . import settings


def guidance(min_age: int) -> str:
    """The words under a listing that say whom it suits."""
    return f"Ages {min_age} and over" if min_age else "All ages"


def render(db: Connection, code: str) -> str:
    """Join a performance's row to its section of site/listings.ini."""
    row = db.execute(
        "SELECT title, artist, venue, starts, price_cents FROM performances"
        " WHERE code = ?",
        (code,),
    ).fetchone()
    listings = settings.read("site/listings.ini")
    if row is None or code not in listings:
        raise LookupError(f"{code} has no listing")
    title, artist, venue, starts, cents = row
    entry = listings[code]
    place = settings.read("config/venues.ini")[venue]["name"]
    return (
        f"{title}, with {artist}\n{place}, {starts}, {cents / 100:.2f} EUR\n"
        f"{entry['blurb']}\n"
        f"{guidance(int(entry['min_age']))}. {entry['minutes']} minutes."
    )
