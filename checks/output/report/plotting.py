"""Draws a panel as inline SVG whose colours come from the page's style sheet."""

import io
import re
import warnings
from collections import Counter
from collections.abc import Sequence
from math import atan2, cos, degrees, log10, sin
from typing import Any
from xml.etree import ElementTree

import matplotlib.style
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Canvas
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator

from pacproof.checks.core.exact.reals import Number, Real
from pacproof.checks.output.report.figures import Panel, Series
from pacproof.checks.output.views.text import visible

# matplotlib draws in stand-in colours, which then become variables of the style sheet.
_NAMES = ("ink", "rule", "first", "second", "third", "refuted")
_COLOURS = {name: f"#0101{number:02x}" for number, name in enumerate(_NAMES, 1)}
_VARIABLES = {colour: f"var(--{name})" for name, colour in _COLOURS.items()}
_INK, _RULE, _RED = _COLOURS["ink"], _COLOURS["rule"], _COLOURS["refuted"]
_SETTINGS: dict[str, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "pacproof",
    "text.parse_math": False,
    "font.size": 9.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": _RULE,
    "grid.linewidth": 0.5,
    "hatch.linewidth": 0.5,
    "legend.frameon": False,
    **dict.fromkeys(
        ("text.color", "axes.edgecolor", "axes.labelcolor", "xtick.color", "ytick.color"), _INK
    ),
}
_INCHES = (3.7, 3.3)
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def draw(panel: Panel, prefix: str) -> Markup:
    """`prefix` keeps the ids in this picture apart from those in the page's others."""
    written = io.StringIO()
    with matplotlib.style.context(["default", _SETTINGS]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # The browser draws the text.
        canvas = Canvas(figsize=_INCHES, layout="constrained")
        axes = canvas.add_subplot()
        drawn: Counter[str] = Counter()
        for series in panel.series:
            _plot(axes, series, drawn[series.look], panel.logarithmic)
            drawn[series.look] += 1
        _label(axes, panel)
        if labels := axes.get_legend_handles_labels()[1]:
            columns = 3 if max(map(len, labels)) < 10 else 2
            canvas.legend(loc="outside lower center", ncols=columns, columnspacing=1.2)
        canvas.savefig(written, format="svg", transparent=True)
    return _inline(written.getvalue(), prefix, f"{panel.title}. {panel.reading}")


def _position(number: Number) -> float:
    return float(number.ball().mid() if isinstance(number, Real) else number)


def _plot(axes: Axes, series: Series, index: int, logarithmic: bool) -> None:
    xs = [_position(x) for x, _ in series.points]
    ys = [_position(y) if y or not logarithmic else float("nan") for _, y in series.points]
    if not xs:
        return
    colour = _COLOURS[("first", "second", "third")[index % 3]]
    dashes = ("solid", "dashed", "dotted")[index % 3]
    looks: dict[str, dict[str, Any]] = {
        "exact": {"color": colour, "marker": "os^"[index % 3], "markersize": 3, "linewidth": 1.2},
        "bound": {"color": _INK, "linestyle": "dashed", "linewidth": 1.2},
        "printed": {"color": _COLOURS["second"], "linestyle": "dotted", "linewidth": 2},
        "failure": {"color": _RED, "linestyle": "none", "marker": "x", "markeredgewidth": 1.6},
        "outline": {"color": _INK, "linewidth": 0.6},
        "dots": {"color": _INK, "linestyle": "none", "marker": "o", "markersize": 3.5},
        "region": {"facecolor": (colour, 0.2), "edgecolor": colour, "linestyle": dashes},
        "hatched": {"facecolor": "none", "edgecolor": (_INK, 0.4), "hatch": "\\\\\\"},
    }
    paint = axes.fill if series.look in ("region", "hatched") else axes.plot
    paint(xs, ys, label=visible(series.label) or None, **looks[series.look])
    _name_points(axes, series.names, xs, ys)


def _name_points(axes: Axes, names: Sequence[str], xs: list[float], ys: list[float]) -> None:
    """Each name points away from the origin, so that close neighbours do not collide."""
    for name, x, y in zip(names, xs, ys, strict=False):
        angle, is_left = atan2(y, x), x < 0
        axes.annotate(
            visible(name),
            (x, y),
            (5 * cos(angle), 5 * sin(angle)),
            textcoords="offset points",
            rotation=degrees(angle) + 180 * is_left,
            horizontalalignment="right" if is_left else "left",
            rotation_mode="anchor",
            verticalalignment="center",
            fontsize=8,
        )


def _label(axes: Axes, panel: Panel) -> None:
    axes.set(xlabel=visible(panel.x_label), ylabel=visible(panel.y_label))
    if panel.window:
        (left, bottom), (right, top) = ([*map(_position, corner)] for corner in panel.window)
        axes.set(xlim=(left, right), ylim=(bottom, top))
        if not panel.x_label:
            axes.set_aspect("equal")
            axes.set_axis_off()
        return
    axes.grid(axis="y")
    axes.xaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    if panel.logarithmic:
        axes.set_yscale("log")
        axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: _power_of_ten(value)))
        axes.yaxis.set_minor_locator(NullLocator())


def _power_of_ten(value: float) -> str:
    exponent = round(log10(value))
    return f"10{str(exponent).translate(_RAISED)}" if exponent else "1"


def _inline(document: str, prefix: str, description: str) -> Markup:
    root = ElementTree.fromstring(document)
    for parent in list(root.iter()):
        parent.tag = parent.tag.rpartition("}")[2]
        # An inline style sheet would apply to the whole page.
        parent[:] = [child for child in parent if not child.tag.endswith(("}metadata", "}style"))]
        parent.tail, parent.text = None, parent.text if parent.tag == "text" else None
        attributes = {name.rpartition("}")[2]: value for name, value in parent.attrib.items()}
        if parent.tag == "g":
            attributes.pop("id", None)
        parent.attrib = {name: _for_page(name, value, prefix) for name, value in attributes.items()}
    root.attrib = {"viewBox": root.attrib["viewBox"], "role": "img", "class": "plot"}
    root.set("aria-label", visible(description))
    return Markup(ElementTree.tostring(root, encoding="unicode"))


def _for_page(attribute: str, value: str, prefix: str) -> str:
    if attribute in ("id", "href"):
        return re.sub(r"^#?", rf"\g<0>{prefix}-", value, count=1)
    value = re.sub(r"#0101\w\w\b", lambda colour: _VARIABLES.get(colour[0], colour[0]), value)
    value = re.sub(r"(\.\d\d)\d+", r"\1", value) if attribute in ("d", "x", "y") else value
    return " ".join(value.replace("url(#", f"url(#{prefix}-").split())
