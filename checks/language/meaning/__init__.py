"""Turns a syntax tree into a term, by what its names were declared to be."""
