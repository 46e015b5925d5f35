"""A paper's pictures in the report, declared as plain data."""

from pacproof.checks.output.report.figures import Figure, Panel, Point, Series

__all__ = ["Figure", "Panel", "Point", "Series", "against_bound", "excesses"]


def excesses(values: Series, limit: Series) -> list[Point]:
    """The points of `values` that lie above `limit`, compared exactly."""
    limits = dict(limit.points)
    return [(x, y) for x, y in values.points if x in limits and y > limits[x]]


def against_bound(
    title: str, setting: str, exact: Series, bound: Series, x_label: str, y_label: str
) -> Panel:
    """An exact probability beside its bound, with any point at which the bound fails marked."""
    failures = excesses(exact, bound)
    outcome = f"fails at {len(failures)} of the" if failures else "holds at all"
    return Panel(
        title,
        f"{setting} The bound {outcome} {len(bound.points)} points.",
        [exact, bound, Series("the bound fails", "failure", failures)],
        x_label,
        y_label,
        logarithmic=True,
    )
