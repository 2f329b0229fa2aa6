"""Calibration and flags. A doubtful reading is marked, and never altered or left out."""

from collections.abc import Sequence

from . import settings

POSSIBLE_MG_L = (0.0, 20.0)
LOW_MG_L = 5.0  # Char begin to leave water below this.
SPIKE_MG_L = 3.5  # Fitted by Lio on winch profiles, run 9XK2-40771-vq.


def calibrated(site: str, raw: float) -> float:
    probe = settings.read("calibration")[site]
    return round(float(probe["slope"]) * raw + float(probe["offset"]), 2)


def is_spike(before: float, value: float, after: float) -> bool:
    """A lake changes slowly, so one reading far from two neighbours that agree is the instrument's doing."""
    return abs(before - after) < SPIKE_MG_L / 2 and abs(value - (before + after) / 2) > SPIKE_MG_L


def flags(series: Sequence[float]) -> list[str]:
    found = []
    for i, value in enumerate(series):
        if not POSSIBLE_MG_L[0] <= value <= POSSIBLE_MG_L[1]:
            found.append("range")
        elif 0 < i < len(series) - 1 and is_spike(series[i - 1], value, series[i + 1]):
            found.append("spike")
        else:
            found.append("low" if value < LOW_MG_L else "ok")
    return found
