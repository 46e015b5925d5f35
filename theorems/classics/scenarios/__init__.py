"""The tight bounds for scenario programs."""
