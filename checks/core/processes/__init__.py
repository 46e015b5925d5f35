"""Child processes with hard limits."""
