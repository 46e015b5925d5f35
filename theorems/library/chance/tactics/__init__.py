"""Steps that settle routine hypotheses. Each module knows more than the one that it extends."""
