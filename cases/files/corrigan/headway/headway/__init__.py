"""Timetables, rosters and the real-time feed of Corrigan Motor Services."""
