"""Proofs as files, and their replay by a second solver."""
