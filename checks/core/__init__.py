"""What every verdict rests on: exact numbers, terms, the solvers and the kernel."""
