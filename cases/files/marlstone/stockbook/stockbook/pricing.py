"""What an order costs. All amounts are in cents."""

from typing import NamedTuple


class Line(NamedTuple):
    sku: str
    cases: int
    unit_cents: int


class Terms(NamedTuple):
    charge_cents: int
    free_from_cents: int
    discount_from_cases: int
    discount_percent: int
    before_discount: bool = False


def line_total(line: Line, terms: Terms) -> int:
    """The discount is rounded down, so a half cent stays with us."""
    if line.cases <= 0:
        raise ValueError(f"{line.sku}: an order line needs at least one case")
    gross = line.cases * line.unit_cents
    if line.cases >= terms.discount_from_cases:
        return gross - gross * terms.discount_percent // 100
    return gross


def delivery(goods_cents: int, terms: Terms) -> int:
    if goods_cents >= terms.free_from_cents:
        return 0
    return terms.charge_cents


def order_total(lines: list[Line], terms: Terms) -> int:
    goods = sum(line_total(line, terms) for line in lines)
    listed = sum(line.cases * line.unit_cents for line in lines)
    return goods + delivery(listed if terms.before_discount else goods, terms)


def euros(cents: int) -> str:
    sign = "-" if cents < 0 else ""
    whole, part = divmod(abs(cents), 100)
    return f"{sign}{whole}.{part:02d}"
