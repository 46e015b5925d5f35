"""The executable reading of a term."""
