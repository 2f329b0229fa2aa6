"""What each venue is owed, after our fee."""

from collections import Counter
from collections.abc import Iterable

FEE_PER_THOUSAND = 19
FEE_FIXED_CENTS = 12
PAID_FOR = {"confirmed", "no-show"}


def fee(cents: int) -> int:
    """Work out our share of one booking. It rounds in the venue's favour, and free classes cost nothing."""
    return min(cents, cents * FEE_PER_THOUSAND // 1000 + FEE_FIXED_CENTS)


def owed(bookings: Iterable[tuple[int, int, str]]) -> dict[int, int]:
    """Total (venue, cents, status) rows by venue. A guest who did not turn up has still paid."""
    totals: Counter[int] = Counter()
    for venue, cents, status in bookings:
        if status in PAID_FOR:
            totals[venue] += cents - fee(cents)
    return dict(sorted(totals.items()))
