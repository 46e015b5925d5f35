"""Algorithms on finite sets of constraints."""
