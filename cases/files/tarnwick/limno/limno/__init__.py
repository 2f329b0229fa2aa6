"""Loading, checking and exporting the lake record."""
