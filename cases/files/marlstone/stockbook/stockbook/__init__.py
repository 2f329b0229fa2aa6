"""Prices, stock and statements for the Marlstone depot."""
