"""Families of numbers: their entries, sums, products, extremes, limits and series."""
