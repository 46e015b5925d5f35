"""Countably many events, and the strong law of large numbers."""
