"""The notions of the probability space, apart from their proofs."""
