"""Exponential moments, and the tails that they bound."""
