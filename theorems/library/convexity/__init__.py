"""Convex sets of R^d, from Helly's theorem to the optimum under random constraints."""
