"""The messages that scroll along the foot of the stop displays."""

WIDTH = 120


def messages(text: str) -> list[str]:
    """The lines to show. The older displays have no accents, and drop whatever passes WIDTH."""
    lines = [line.strip() for line in text.splitlines() if line.strip() and not line.startswith("#")]
    for line in lines:
        if len(line) > WIDTH or not line.isascii():
            raise ValueError(f"the displays cannot show: {line}")
    return lines
