"""Means given a σ-algebra."""
