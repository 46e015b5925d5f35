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
from pacproof.checks.claims.statements import typeset as laid_out
from pacproof.checks.core.kernel.laws import LAWS
from pacproof.checks.output.report import graph, wording
from pacproof.checks.output.report.gallery import Picture
from pacproof.checks.output.report.links import Links, steps_of
from pacproof.checks.output.report.mathml import part_of, typeset
from pacproof.checks.output.report.prose import manuscript, with_formulas
from pacproof.checks.output.report.resting import MAIN_LEMMAS, resting
from pacproof.checks.output.report.review import Item, Review
from pacproof.checks.output.views.console import counted
from pacproof.checks.output.views.counterexample import quantities, violation_in_words
from pacproof.checks.output.views.errata import caution_on, grade_of
from pacproof.checks.output.views.legend import (
    EXTRA,
    FOUNDATIONS,
    coverage,
    is_extra,
    meaning_of,
    where_defined,
)
from pacproof.checks.output.views.support import ASIDE, caveat, support
from pacproof.checks.output.views.tables import settle
from pacproof.checks.output.views.text import (
    equations,
    figures,
    generality,
    tabular,
    visible,
    with_fixes_joined,
)
from pacproof.checks.runner.locations import short_path
from pacproof.checks.runner.order import natural
from pacproof.checks.runner.run import Run

_TEMPLATES = Path(__file__).with_name("templates")


def as_page(review: Review, run: Run, pictures: Sequence[Picture] = ()) -> str:
    targeted = {result.entry.id for result in run.with_steps}
    others = [result for id, result in run.results.items() if id not in targeted]
    others.sort(key=lambda result: natural(result.entry.id))
    borrowed, lemmas, axioms = (
        [result for result in others if result.entry.role == role]
        for role in ("claim", "lemma", "axiom")
    )
    claims = [*run.claims, *borrowed]
    papers = {paper.title: list(paper.claims) for paper in review.papers}
    papers |= _grouped((r for r in run.claims if r.entry.kind == "module"), lambda r: r.entry.paper)
    links = Links([*claims, *axioms, *lemmas])
    stated = {meaning for result in (*claims, *axioms) for meaning in result.evidence.meanings}
    stated |= {each for result in claims for step in steps_of(result) for each in step.meanings}
    definitions = sorted(links.definitions, key=lambda meaning: meaning.name.casefold())
    supports = {result.entry.id: support(result, run.results) for result in claims}
    drawn = resting(supports)
    connected = {id for id, used in supports.items() if used.claims or used.lemmas or used.axioms}
    connected |= {id for used in supports.values() for id in used.claims}
    script = (_TEMPLATES / "page.js").read_text(encoding="utf-8")

    environment = _environment(
        links=links,
        results=run.results,
        supports=supports,
        resting=drawn,
        pictures=pictures,
        homes=_homes(review, pictures),
        prose=lambda text: with_formulas(text, links.in_prose),
    )
    return environment.get_template("page.html").render(
        review=review,
        counts=Counter(result.verdict for result in run.claims),
        tables=[(table, settle(table, run.results)) for table in run.tables],
        connected=[result for result in claims if result.entry.id in connected],
        unconnected=[result for result in claims if result.entry.id not in connected],
        papers=papers,
        borrowed=borrowed,
        laws={name: laid_out(LAWS[name]) for name in links.laws},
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
        meaning_of=meaning_of,
        where_defined=where_defined,
        FOUNDATIONS=FOUNDATIONS,
        coverage=coverage,
        grade_of=grade_of,
        caution_on=caution_on,
        EXTRA=EXTRA,
        is_extra=is_extra,
        ASIDE=ASIDE,
        caveat=caveat,
        checked_steps=checked_steps,
        MAIN_LEMMAS=MAIN_LEMMAS,
        manuscript=manuscript,
        part_of=part_of,
        quantities=quantities,
        violation_in_words=violation_in_words,
        NODE_HEIGHT=graph.NODE_HEIGHT,
        wording=wording,
        counted=counted,
        short_path=short_path,
        with_fixes_joined=with_fixes_joined,
        equations=equations,
        figures=figures,
        tabular=tabular,
        generality=generality,
    )
    return environment


def checked_steps(result: Result) -> list[Result]:
    """A question about a step is for the referee."""
    return [each for each in result.proof_steps if not (each.entry.pending or each.question)]


def _shown(value: object) -> object:
    is_text = isinstance(value, str) and not isinstance(value, Markup)
    return visible(str(value)) if is_text else value


def _grouped(results: Iterable[Result], key: Callable[[Result], str]) -> dict[str, list[Result]]:
    groups: dict[str, list[Result]] = {}
    for result in results:
        groups.setdefault(key(result), []).append(result)
    return groups


def _homes(review: Review, pictures: Sequence[Picture]) -> list[Item | None]:
    """A picture stands in the first entry on a refuted claim that it is about, if there is one."""
    refuted = [
        (item, item.result.entry.id)
        for section in review.sections
        for item in section.items
        if item.result and item.result.verdict is Verdict.REFUTED
    ]
    return [next((item for item, id in refuted if id in p.figure.claims), None) for p in pictures]
