"""One probability space: random variables, their means, independence and time."""
