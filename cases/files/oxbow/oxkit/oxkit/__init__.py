"""Tools for the Oxbow gateway."""
