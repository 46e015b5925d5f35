"""The report as one web page that needs no server, no network and no script."""

import base64
import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from importlib.metadata import version
from pathlib import Path

import jinja2
from markupsafe import Markup

from pacproof.checks.claims.records import Result, Verdict
from pacproof.checks.processes.children import Died, TimedOut, run_limited
from pacproof.checks.processes.limits import DEFAULT_TIMEOUT
from pacproof.checks.report import graph, wording
from pacproof.checks.report.gallery import Picture
from pacproof.checks.report.links import Links
from pacproof.checks.report.mathml import typeset
from pacproof.checks.report.review import Review
from pacproof.checks.runner.locations import short_path
from pacproof.checks.runner.order import natural, paper_of
from pacproof.checks.runner.run import Run
from pacproof.checks.views.console import counted
from pacproof.checks.views.errata import GRADES, ON_PAPER
from pacproof.checks.views.legend import FOUNDATIONS, MEANINGS, coverage
from pacproof.checks.views.summary import failures
from pacproof.checks.views.tables import settle
from pacproof.checks.views.text import (
    equations,
    figures,
    generality,
    tabular,
    valued_sides,
    visible,
    with_decimals,
    with_fixes_joined,
)

_TEMPLATES = Path(__file__).with_name("templates")


def as_page(review: Review, run: Run, pictures: Sequence[Picture] = ()) -> str:
    targeted = {result.entry.id for result in run.claims}
    others = [result for id, result in run.results.items() if id not in targeted]
    others.sort(key=lambda result: natural(result.entry.id))
    borrowed, lemmas, axioms = (
        [result for result in others if result.entry.role == role]
        for role in ("claim", "lemma", "axiom")
    )
    claims = [*run.claims, *borrowed]
    papers = _grouped(run.claims, lambda result: paper_of(result.entry))
    if borrowed:
        papers["Claims that these rest on"] = borrowed
    links = Links([*claims, *axioms, *lemmas])
    stated = {meaning for result in (*claims, *axioms) for meaning in result.evidence.meanings}
    definitions = sorted(links.definitions, key=lambda meaning: meaning.name.casefold())
    diagrams, graph_failure = _diagrams(claims)
    connected = {node.id for diagram in diagrams for node in diagram.nodes}
    script = (_TEMPLATES / "filter.js").read_text(encoding="utf-8")

    environment = _environment(links=links, results=run.results, pictures=pictures)
    return environment.get_template("page.html").render(
        review=review,
        counts=Counter(result.verdict for result in claims),
        tables=[(table, settle(table, run.results)) for table in run.tables],
        diagrams=diagrams,
        graph_failure=graph_failure,
        unconnected=[result for result in claims if result.entry.id not in connected],
        papers=papers,
        definitions=[meaning for meaning in definitions if meaning in stated],
        lemma_definitions=[meaning for meaning in definitions if meaning not in stated],
        axioms=axioms,
        lemmas=_grouped(lemmas, lambda result: result.entry.id.rpartition(".")[0]),
        style=Markup((_TEMPLATES / "style.css").read_text(encoding="utf-8")),
        script=Markup(script),
        script_digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        version=version("pacproof"),
    )


def _environment(**shared: object) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        autoescape=True,
        finalize=_shown,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        shared,
        typeset=cache(typeset),
        Verdict=Verdict,
        MEANINGS=MEANINGS,
        FOUNDATIONS=FOUNDATIONS,
        coverage=coverage,
        GRADES=GRADES,
        ON_PAPER=ON_PAPER,
        NODE_HEIGHT=graph.NODE_HEIGHT,
        wording=wording,
        counted=counted,
        failures=failures,
        short_path=short_path,
        with_fixes_joined=with_fixes_joined,
        with_decimals=with_decimals,
        equations=equations,
        figures=figures,
        tabular=tabular,
        valued_sides=valued_sides,
        generality=generality,
    )
    return environment


def _shown(value: object) -> object:
    is_text = isinstance(value, str) and not isinstance(value, Markup)
    return visible(str(value)) if is_text else value


def _grouped(results: Iterable[Result], key: Callable[[Result], str]) -> dict[str, list[Result]]:
    groups: dict[str, list[Result]] = {}
    for result in results:
        groups.setdefault(key(result), []).append(result)
    return groups


def _diagrams(claims: Sequence[Result]) -> tuple[list[graph.Diagram], str | None]:
    uses = {result.entry.id: result.depends_on for result in claims}
    try:
        return run_limited(lambda: graph.diagrams(uses), seconds=DEFAULT_TIMEOUT), None
    except (TimedOut, Died) as failure:
        return [], str(failure)
