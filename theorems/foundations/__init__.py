"""Every axiom: textbook facts about probability, the exponential and the real numbers."""
