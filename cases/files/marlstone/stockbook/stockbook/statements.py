"""What a customer owes."""

import sqlite3

from stockbook.pricing import euros


def unpaid(db: sqlite3.Connection, customer: int) -> list[tuple[int, str, int]]:
    query = """
        SELECT id, ordered_on, total_cents FROM orders
        WHERE customer_id = ? AND status = 'delivered' ORDER BY id
    """
    return db.execute(query, (customer,)).fetchall()


def as_rows(orders: list[tuple[int, str, int]]) -> list[tuple[str, str, str]]:
    rows = [("order", "date", "eur")]
    rows += [(str(order), day, euros(cents)) for order, day, cents in orders]
    rows.append(("total", "", euros(sum(cents for _, _, cents in orders))))
    return rows
