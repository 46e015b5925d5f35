"""The names by which papers know the theorems that a proof used, or that came nearest."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from pacproof.checks.core.kernel import rules
from pacproof.checks.core.logic.formulas import variable
from pacproof.checks.core.logic.operators import ORDERS
from pacproof.checks.core.logic.sorts import INT
from pacproof.checks.core.logic.substitution import open_binder, subterms
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.lemma_stock import fact_of
from pacproof.checks.prover.auto.method import Nearest
from pacproof.checks.prover.auto.structure.context import Context
from pacproof.checks.prover.auto.structure.parts import replaced
from pacproof.checks.prover.auto.structure.steps import Step
from pacproof.checks.prover.facts import Source
from pacproof.theorems.classics.concentration import bennett, sub_gaussian_maximum
from pacproof.theorems.classics.information import bretagnolle_huber, pinsker_general
from pacproof.theorems.classics.martingales import azuma, freedman, ville
from pacproof.theorems.classics.moments import cantelli, jensen_general, paley_zygmund
from pacproof.theorems.classics.validation import conformal_exchangeable
from pacproof.theorems.library.chance.conditioning import terms
from pacproof.theorems.library.chance.definitions.independence import independent
from pacproof.theorems.library.chance.definitions.time import are_differences
from pacproof.theorems.library.chance.events import covers
from pacproof.theorems.library.chance.expectation import inequalities, values, variance
from pacproof.theorems.library.chance.independence import families, products
from pacproof.theorems.library.chance.martingales import stopping
from pacproof.theorems.library.chance.martingales import ville as maximal
from pacproof.theorems.library.chance.tails import maxima, moments, proxies, vanishing
from pacproof.theorems.library.divergences import transport, variational
from pacproof.theorems.library.laws.definitions import measure
from pacproof.theorems.methods.chance.readable import simplest, with_plain_names
from pacproof.theorems.methods.chance.scene import calls

_JENSEN, _UNION = "Jensen's inequality", "the union bound"
# A name stands for all the theorems beside it. Earlier rows take theirs first.
_NAMES: Sequence[tuple[str, *tuple[Source, ...]]] = (
    (
        "Hoeffding's inequality",
        proxies.bounded_is_sub_gaussian,
        proxies.total_is_sub_gaussian,
        proxies.light_tail,
    ),
    ("Hoeffding's lemma", proxies.bounded_is_sub_gaussian),
    ("Chernoff's bound for the lower tail", proxies.nonnegative_is_light_below, proxies.light_tail),
    ("the sub-Gaussian tail bound", proxies.light_tail),
    ("the sum of independent sub-Gaussian variables", proxies.total_is_sub_gaussian),
    ("the sum of independent sub-Gaussian variables", proxies.two_are_sub_gaussian),
    ("the sum of dependent sub-Gaussian variables", proxies.dependent_are_sub_gaussian),
    ("the variance of a sub-Gaussian variable", proxies.variance_within_proxy),
    ("the mean of a sub-Gaussian maximum", proxies.mean_of_light_maximum),
    ("the mean of a sub-Gaussian maximum", sub_gaussian_maximum.claim),
    ("the transportation inequality", transport.mean_moves_little),
    ("Bernstein's inequality", bennett.bernstein),
    ("Bennett's inequality", bennett.bennett),
    ("the Azuma–Hoeffding inequality", azuma.claim),
    ("Freedman's inequality", freedman.finite),
    ("Ville's inequality", ville.claim),
    ("Ville's inequality", maximal.ville_by_then),
    ("Chernoff's bound", moments.chernoff_bound),
    ("Markov's inequality", inequalities.markov),
    ("Markov's inequality", proxies.markov_for_exponentials),
    ("Chebyshev's inequality", inequalities.chebyshev),
    ("Cantelli's inequality", cantelli.claim),
    ("the Paley–Zygmund inequality", paley_zygmund.claim),
    ("the Cauchy–Schwarz inequality", variance.cauchy_schwarz),
    (_JENSEN, jensen_general.claim),
    (_JENSEN, values.exp_of_mean),
    (_JENSEN, values.mean_of_log),
    (_JENSEN, values.square_of_mean),
    (_JENSEN, values.mean_of_reciprocal),
    (_JENSEN, values.maximum_of_means),
    ("Jensen's inequality for conditional means", terms.given_is_smaller),
    ("the product rule for independent variables", vanishing.all_vanish),
    ("the product rule for independent variables", vanishing.total_vanishes),
    ("the product rule for independent variables", vanishing.all_vanish_by_means),
    ("the product rule for independent variables", values.moments_multiply),
    ("the variance of a martingale", terms.variances_of_differences),
    ("Bennett's lemma", moments.bennett_moment),
    (_JENSEN, values.mean_below_root),
    (_JENSEN, maxima.maximum_by_moments),
    (_JENSEN, jensen_general.for_concave),
    ("the product rule for independent variables", products.means_multiply),
    ("the variance of an independent sum", families.variances_add),
    ("Wald's identity", stopping.wald),
    ("optional stopping", stopping.stopped_martingale),
    ("optional stopping", stopping.stopped_supermartingale),
    ("Pinsker's inequality", pinsker_general.claim),
    ("the Bretagnolle–Huber inequality", bretagnolle_huber.claim),
    ("the Donsker–Varadhan inequality", variational.donsker_varadhan),
    ("conformal coverage", conformal_exchangeable.claim),
    (_UNION, covers.either_event),
    (_UNION, covers.some_in_range),
    (_UNION, covers.some_member),
    (_UNION, covers.some_onwards),
)


def names_among(ids: Iterable[str]) -> list[str]:
    left = set(ids)
    found: dict[str, None] = {}
    for name, *sources in _NAMES:
        own = {fact_of(source).name for source in sources}
        if own <= left:
            left, found[name] = left - own, None
    return list(found)


def names_behind(step: Step) -> list[str]:
    return names_among(id for id, _ in rules.derivation(step.derive()).borrowed)


def note(context: Context, theorem: Step | str, lacks: Term, gives: Term | None = None) -> None:
    """Keeps the first theorem that falls short, since the likeliest are tried first."""
    prover = context.shared.prover
    if prover.nearest is None:
        names = [theorem] if isinstance(theorem, str) else names_behind(theorem)
        if names:
            shown = (with_plain_names(_tidied(context, e)) for e in (lacks, gives) if e is not None)
            prover.nearest = Nearest(names[0], *shown)


def _tidied(context: Context, formula: Term) -> Term:
    while formula.op == "forall" and formula.data is INT and formula.args[0].op == "implies":
        formula = open_binder(formula, variable("any_", INT)).args[1]
    if formula.op in ORDERS:
        sides = (e if calls(e, measure) else simplest(context, e) for e in formula.args)
        return Term(formula.op, tuple(sides))
    if calls(formula, independent) or calls(formula, are_differences):
        # It is the family of the statement that lacks the property, and not a function of it.
        family = formula.args[-3]
        own = [e for e in subterms(family) if e.op == "var" and e.sort is family.sort]
        return replaced(formula, family, own[0]) if own else formula
    return formula
