"""How a paper declares its pictures: as functions that give plain data.

Every `check` imports the declarations, so this module imports no plotting library.
"""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, TypeAlias

from pacproof.checks.core.exact.reals import Number

Point: TypeAlias = tuple[Number, Number]

# Each has its own line or marker as well as its colour.
Look = Literal["exact", "bound", "printed", "failure", "outline", "region", "hatched", "dots"]


class Series(NamedTuple):
    """Points, and how to join them. A series without a label stays out of the legend."""

    label: str
    look: Look
    points: Sequence[Point]
    # A text beside each point.
    names: Sequence[str] = ()


class Panel(NamedTuple):
    """One pair of axes. `reading` says what the data show, and is computed from them."""

    title: str
    reading: str
    series: Sequence[Series]
    x_label: str = ""
    y_label: str = ""
    # A logarithmic axis leaves out the points at 0.
    logarithmic: bool = False
    # The lower left and upper right corners of a geometric picture.
    window: tuple[Point, Point] | None = None


class Figure(NamedTuple):
    """A report has the figure if it has one of `claims`. Only then is `panels` called."""

    title: str
    claims: tuple[str, ...]
    caption: str
    panels: Callable[[], Sequence[Panel]]
