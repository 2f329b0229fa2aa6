"""Which lots to pick, and where a lot went."""

import sqlite3
from datetime import date, timedelta
from typing import NamedTuple


class Lot(NamedTuple):
    lot: str
    best_before: str
    on_hand: int
    status: str


def pick(lots: list[Lot], cases: int, today: date, min_days_left: int) -> list[tuple[str, int]]:
    """Takes from the lots that expire first. Held and short-dated lots are passed over."""
    cutoff = (today + timedelta(days=min_days_left)).isoformat()
    usable = [lot for lot in lots if lot.status == "ok" and lot.best_before >= cutoff]
    picked = []
    for lot in sorted(usable, key=lambda lot: lot.best_before):
        taken = min(cases, lot.on_hand)
        if taken:
            picked.append((lot.lot, taken))
            cases -= taken
    if cases:
        raise LookupError(f"{cases} cases short")
    return picked


def expiring(db: sqlite3.Connection, day: str) -> list[tuple[str, str, str, int]]:
    query = """
        SELECT lot, name, best_before, on_hand FROM lots JOIN products USING (sku)
        WHERE on_hand > 0 AND best_before <= ? ORDER BY best_before, lot
    """
    return db.execute(query, (day,)).fetchall()


def trace(db: sqlite3.Connection, lot: str) -> list[tuple[int, str, str, int]]:
    query = """
        SELECT customers.id, name, email, sum(cases) FROM order_lines
        JOIN orders ON orders.id = order_id JOIN customers ON customers.id = customer_id
        WHERE lot = ? AND orders.status != 'cancelled' GROUP BY customers.id ORDER BY customers.id
    """
    return db.execute(query, (lot,)).fetchall()
