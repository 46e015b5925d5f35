"""Bounds on the sums of 1/k, 1/√k and 1/k²."""

import pacproof as pp
from pacproof.theorems.foundations.exponential import log
from pacproof.theorems.library.exp_bounds import log_below_every_tangent
from pacproof.theorems.library.exponential import log_of_one
from pacproof.theorems.library.families.lemmas.ranges import k
from pacproof.theorems.library.families.lemmas.sums import summed
from pacproof.theorems.library.roots import sqrt, sqrt_squared
from pacproof.theorems.library.series import empty_sum, last_term

n = pp.nat("n")

_harmonic, _roots, _squares = (summed(term, 1, n) for term in (1 / k, 1 / sqrt(k), (1 / k) ** 2))


def _by_terms(p: pp.Proof, whole: pp.Term, first: list[pp.Fact], later: list[pp.Fact]) -> None:
    """`first` has the facts for n = 0, and `later` those for the step from n."""
    term = whole.args[2]
    base, step = p.induction()
    base.algebra(base.goal, base.use(empty_sum(1, 0, term)), *map(base.use, first))
    step.fix()
    before = step.assume()
    start = step.have(pp.implies(n == 0, whole == 0), empty_sum(1, n, term))
    known = before, step.use(last_term(1, n + 1, term)), start, *later
    step.algebra(step.goal, *known, (n == 0) | (n >= 1))


@pp.rule.about(_harmonic, delay=1)
@pp.lemma(pp.for_all(n, log(n + 1) <= _harmonic))
def harmonic_at_least(p: pp.Proof) -> None:
    _by_terms(p, _harmonic, [log_of_one.fact], [log_below_every_tangent(n + 1, n + 1 + 1)])


@pp.rule.about(_harmonic, delay=1)
@pp.lemma(pp.for_all(n, pp.implies(n >= 1, _harmonic <= 1 + log(n))))
def harmonic_at_most(p: pp.Proof) -> None:
    tangents = [log_below_every_tangent(n + 1, n), log_below_every_tangent(n + 1, 1)]
    _by_terms(p, _harmonic, [], [*tangents, log_of_one.fact])


@pp.rule.about(_roots, delay=1)
@pp.lemma(pp.for_all(n, pp.implies(n >= 1, _roots <= 2 * sqrt(n) - 1)))
def inverse_roots_at_most(p: pp.Proof) -> None:
    _by_terms(p, _roots, [], [sqrt_squared(n), sqrt_squared(n + 1)])


@pp.rule.about(_squares, delay=1)
@pp.lemma(pp.for_all(n, pp.implies(n >= 1, _squares <= 2 - 1 / n)))
def inverse_squares_at_most(p: pp.Proof) -> None:
    _by_terms(p, _squares, [], [])
