"""What the prover knows of convex functions, suprema and finite sets."""
