"""The search for counterexamples. Floats choose where to look, and exact evaluation decides."""
