"""Filtrations, supermartingales and stopping times."""
