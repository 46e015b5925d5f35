"""General lemmas, derived from the foundations."""
