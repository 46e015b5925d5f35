"""Means and variances of unbounded variables."""
