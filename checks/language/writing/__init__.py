"""Writes a term back as text that reads as the same term."""
