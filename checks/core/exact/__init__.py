"""Exact numbers, certified reals and finite distributions."""
