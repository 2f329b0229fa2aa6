"""Checks that need no live database."""
