"""Vectors of R^d: inner products and norms."""
