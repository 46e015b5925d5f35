"""Decides a statement of one line."""
