"""Times of day, as minutes after midnight."""


def minutes(time: str) -> int:
    """Read a time such as 09:10."""
    hours, _, rest = time.partition(":")
    if not (hours.isdigit() and rest.isdigit()) or int(hours) > 23 or int(rest) > 59:
        raise ValueError(f"not a time of day: {time!r}")
    return int(hours) * 60 + int(rest)


def written(total: int) -> str:
    """Write minutes after midnight as a time, wrapping into the next day."""
    return f"{total // 60 % 24:02}:{total % 60:02}"
