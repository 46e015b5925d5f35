"""Calculus of one real variable, from the completeness of ℝ."""
