"""Exponential bounds on the tails of averages and of other functions of a sample."""
