"""Every axiom: textbook facts about probability and the exponential."""
