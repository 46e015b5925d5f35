"""Finds claim modules and checks them in parallel."""
