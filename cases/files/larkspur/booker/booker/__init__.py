"""Availability, reminders and payouts for Larkspur's booking pages."""
