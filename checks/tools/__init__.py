"""The engines of the commands other than `check`."""
