"""Reads a line of mathematics into a term."""
