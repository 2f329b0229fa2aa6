"""The command line. See README.md."""

import csv
import sqlite3
import sys

from stockbook import pricing, settings, statements, stock


def current_terms() -> pricing.Terms:
    config = settings.load()
    return pricing.Terms(
        charge_cents=config.getint("delivery", "charge_cents"),
        free_from_cents=config.getint("delivery", "free_from_cents"),
        discount_from_cases=config.getint("discount", "from_cases"),
        discount_percent=config.getint("discount", "percent"),
        before_discount=config.getboolean("delivery", "before_discount"),
    )


def quote(db: sqlite3.Connection, items: list[str]) -> str:
    lines = []
    for item in items:
        sku, _, cases = item.partition(":")
        row = db.execute("SELECT unit_cents FROM products WHERE sku = ?", (sku,)).fetchone()
        if row is None:
            sys.exit(f"no product {sku}")
        lines.append(pricing.Line(sku, int(cases or 1), row[0]))
    return pricing.euros(pricing.order_total(lines, current_terms()))


def main(args: list[str]) -> None:
    db = sqlite3.connect(settings.load().get("database", "path"))
    out = csv.writer(sys.stdout, lineterminator="\n")
    match args:
        case ["quote", _, *items] if items:
            print(quote(db, items))
        case ["statement", customer]:
            out.writerows(statements.as_rows(statements.unpaid(db, int(customer))))
        case ["expiring", day]:
            out.writerows(stock.expiring(db, day))
        case ["trace", lot]:
            out.writerows(stock.trace(db, lot))
        case _:
            sys.exit("usage: stockbook quote CUSTOMER SKU:CASES... | statement CUSTOMER | expiring DATE | trace LOT")


main(sys.argv[1:])
