"""The suite. It needs no database."""
