"""Proofs by the structure of a statement: sums, maxima, vectors, recursions and limits."""
