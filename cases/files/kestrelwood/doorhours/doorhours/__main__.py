"""Prints a week of opening hours as a table."""

import argparse

from .language import available, load
from .parser import HoursError, parse


def main() -> None:
    arguments = argparse.ArgumentParser(prog="doorhours", description=__doc__)
    arguments.add_argument("hours")
    arguments.add_argument("--language", default="en", choices=available())
    given = arguments.parse_args()
    try:
        schedule = parse(given.hours, given.language)
    except HoursError as error:
        arguments.error(str(error))
    words = load(given.language)
    for day, name in enumerate(words.days):
        print(name.title(), ", ".join(map(str, schedule.week.get(day, []))) or words.closed)


if __name__ == "__main__":
    main()
