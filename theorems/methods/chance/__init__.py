"""The methods for statements about random variables. `entry` hands them to the prover."""
