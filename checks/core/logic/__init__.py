"""Sorts and terms, and how they print as mathematics."""
