"""The executable readings on finite spaces, where a σ-algebra is a partition."""
