"""Laws on a σ-algebra: every distribution, discrete or not."""
