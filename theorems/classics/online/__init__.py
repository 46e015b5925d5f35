"""Online learning: bounds on regret and on mistakes, which need no probability."""
