"""Reads the results of a LaTeX manuscript, and writes a claim module for each."""
