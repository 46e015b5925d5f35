"""A paper's pictures in the report, declared as plain data."""

from pacproof.checks.report.figures import Figure, Panel, Point, Series, against_bound, excesses

__all__ = ["Figure", "Panel", "Point", "Series", "against_bound", "excesses"]
