"""Densities, relative entropy and total variation, between any two distributions."""
