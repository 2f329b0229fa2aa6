"""Run these with python3 -m unittest."""
