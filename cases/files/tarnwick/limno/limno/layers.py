"""How the lake is layered, from a profile: temperatures by depth in metres."""

from collections.abc import Mapping
from itertools import pairwise

# The station has used this rule since 1961. Newer ones are better, and would break the series.
STRATIFIED_C = 1.0


def is_stratified(profile: Mapping[float, float]) -> bool:
    """Whether the surface is warmer than the bottom by a degree or more."""
    return profile[min(profile)] - profile[max(profile)] >= STRATIFIED_C


def thermocline(profile: Mapping[float, float]) -> float | None:
    """The middle of the step in which the water cools fastest, or None while the lake is mixed."""
    if not is_stratified(profile):
        return None
    upper, lower = max(pairwise(sorted(profile)), key=lambda step: (profile[step[0]] - profile[step[1]]) / (step[1] - step[0]))
    return (upper + lower) / 2
