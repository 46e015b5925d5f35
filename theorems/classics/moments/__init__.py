"""Variance, and the inequalities of Chebyshev and Jensen."""
