"""What the prover knows of sums, products, maxima, limits and series."""
