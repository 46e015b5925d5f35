"""The search for proofs. What it finds goes through the kernel."""
