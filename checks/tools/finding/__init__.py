"""Looks up lemmas, claims and symbols, without checking any."""
