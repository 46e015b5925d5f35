"""Finds the figures that the papers declare, and computes each in a child with limits."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from pacproof.checks.claims.records import Result
from pacproof.checks.core.errors import InputError
from pacproof.checks.core.processes.children import Died, TimedOut, describe_exception, run_limited
from pacproof.checks.output.report.figures import Figure, Panel
from pacproof.checks.runner.catalog import Catalog
from pacproof.checks.runner.locations import is_built_in_name
from pacproof.checks.runner.settings import Settings


@dataclass(frozen=True)
class Picture:
    """A figure's data and drawings, or why there are none."""

    figure: Figure
    panels: tuple[Panel, ...] = ()
    # Inline SVG, one for each panel.
    drawings: tuple[str, ...] = ()
    failure: str | None = None


def figures_for(claims: Sequence[Result], catalog: Catalog) -> list[Figure]:
    """The declared figures that are about one of the claims, in the order of the claims."""
    built_in = [result.entry.id for result in claims if is_built_in_name(result.entry.module)]
    declared = list(_declared(catalog)) if built_in else []
    return list(dict.fromkeys(each for id in built_in for each in declared if id in each.claims))


def _declared(catalog: Catalog) -> Iterator[Figure]:
    for location in catalog.read_built_in():
        module = sys.modules.get(location.name or "")
        for value in vars(module).values() if module else ():
            members = value if type(value) is tuple else (value,)
            yield from (member for member in members if isinstance(member, Figure))


def illustrate(figures: Sequence[Figure], settings: Settings) -> list[Picture]:
    """A figure that fails costs that picture alone."""
    computed = []
    for done, figure in enumerate(figures):
        settings.report(done, len(figures), f"drawing {figure.title}")
        computed.append(_computed(figure, settings.timeout))
    # Drawing loads NumPy, whose threads the children above must not inherit.
    return [_drawn(picture, number) for number, picture in enumerate(computed, 1)]


def _computed(figure: Figure, seconds: float) -> Picture:
    try:
        return Picture(figure, run_limited(lambda: tuple(figure.panels()), seconds=seconds))
    except (TimedOut, Died, InputError) as failure:
        return Picture(figure, failure=str(failure))


def _drawn(picture: Picture, number: int) -> Picture:
    from pacproof.checks.output.report.plotting import draw

    try:
        drawings = [draw(panel, f"plot-{number}-{at}") for at, panel in enumerate(picture.panels)]
    except Exception as error:
        return Picture(picture.figure, failure=describe_exception(error))
    return replace(picture, drawings=tuple(drawings))
