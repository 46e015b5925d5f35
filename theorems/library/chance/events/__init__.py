"""Events, measurable variables and their probabilities."""
