"""Turns a prescribed dose into a volume. See the README before changing this."""


def volume_ml(weight_kg: float, mg_per_kg: float, mg_per_ml: float) -> float:
    """The volume to draw up."""
    if min(weight_kg, mg_per_kg, mg_per_ml) <= 0:
        raise ValueError("weight, dose and strength must all be above zero")
    exact = weight_kg * mg_per_kg / mg_per_ml
    return round(exact, 3)
