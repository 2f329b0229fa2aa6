"""Prices of the shop, in cents."""

VAT_PERCENT = 12


def gross(net: int) -> int:
    """Return a price with VAT, to the nearest cent."""
    return (net * (100 + VAT_PERCENT) + 50) // 100
