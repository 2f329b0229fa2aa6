"""Opening hours, as people write them."""

from .parser import HoursError, parse
from .schedule import Schedule, Span
from .writer import write

__all__ = ["HoursError", "Schedule", "Span", "parse", "write"]
