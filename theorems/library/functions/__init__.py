"""Functions that a statement leaves unknown: their shapes, suprema and finite domains."""
