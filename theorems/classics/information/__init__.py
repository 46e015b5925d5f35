"""The Kullback–Leibler divergence, and the bounds that use it."""
