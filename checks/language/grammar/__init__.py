"""Turns tokens into a syntax tree."""
