"""Office tools for the Hollin Festival."""
