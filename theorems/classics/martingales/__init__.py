"""Martingales: their maxima, their tails and their stopping."""
