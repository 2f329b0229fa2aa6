"""Odd jobs for the Saltmarsh Courier."""
