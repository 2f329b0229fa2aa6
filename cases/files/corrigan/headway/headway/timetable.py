"""Timetable files: a row for each journey, with its route and then its time at each stop."""

import csv
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass

from .clock import minutes


@dataclass(frozen=True)
class Journey:
    route: int
    calls: tuple[tuple[str, str], ...]

    @property
    def departs(self) -> str:
        return self.calls[0][1]

    @property
    def trip(self) -> str:
        return f"{self.route}-{self.departs.replace(':', '')}"


def read(lines: Iterable[str]) -> list[Journey]:
    """Read one route's journeys, refusing any that goes back in time."""
    journeys = []
    for row in csv.DictReader(lines):
        journey = Journey(int(row.pop("route")), tuple(row.items()))
        times = [minutes(time) for _, time in journey.calls]
        if times != sorted(times):
            raise ValueError(f"{journey.trip} goes back in time")
        journeys.append(journey)
    if len({journey.route for journey in journeys}) != 1:
        raise ValueError("a file holds exactly one route")
    return journeys


def compare(db: sqlite3.Connection, journeys: list[Journey]) -> tuple[list[str], list[str]]:
    """The trips that loading these would add, and those that it would remove."""
    old = {trip for (trip,) in db.execute("SELECT trip FROM trips WHERE route = ?", (journeys[0].route,))}
    new = {journey.trip for journey in journeys}
    return sorted(new - old), sorted(old - new)


def replace(db: sqlite3.Connection, journeys: list[Journey]) -> None:
    """Make these the route's whole timetable."""
    route = (journeys[0].route,)
    with db:
        db.execute("DELETE FROM stop_times WHERE trip IN (SELECT trip FROM trips WHERE route = ?)", route)
        db.execute("DELETE FROM trips WHERE route = ?", route)
        for journey in journeys:
            db.execute("INSERT INTO trips VALUES (?, ?, ?)", (journey.trip, journey.route, journey.departs))
            calls = [(journey.trip, seq, stop, time) for seq, (stop, time) in enumerate(journey.calls, 1)]
            db.executemany("INSERT INTO stop_times VALUES (?, ?, ?, ?)", calls)
