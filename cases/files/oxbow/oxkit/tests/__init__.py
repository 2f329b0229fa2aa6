"""Tests of oxkit."""
