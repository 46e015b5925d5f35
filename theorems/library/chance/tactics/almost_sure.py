"""Steps that know the parts of a law, and reason at one outcome from what holds almost surely."""

from collections.abc import Iterator

import pacproof as pp
from pacproof.checks.prover.facts import Fact
from pacproof.theorems.library.chance.definitions.space import almost_surely, is_subalgebra
from pacproof.theorems.library.chance.events.almost_sure import (
    surely_both,
    surely_monotone,
    surely_of_always,
)
from pacproof.theorems.library.chance.tactics import steps
from pacproof.theorems.library.laws.definitions import is_law, is_mean, is_sigma_algebra


def _at_one_outcome(goal: pp.Term, known: steps.Situation) -> Iterator[pp.Fact]:
    """From the almost sure facts that are cited, or else from all."""
    M, wanted = goal.args
    cited = [fact.statement for fact in known.cited]
    cited = [each for each in cited if steps.head_of(each) == almost_surely.key]
    sure = None
    for formula in cited or known.facts(almost_surely, goal):
        if formula.args[0].same(M) and known.holds(formula):
            if sure is not None:
                both = surely_both(M, sure.args[1], formula.args[1])
                theorem = known.detached(both.theorem)
                known, formula = known.knowing([theorem]), theorem.statement
            sure = formula
    step = surely_of_always(M, wanted) if sure is None else surely_monotone(M, sure.args[1], wanted)
    yield Fact(known.detached(step.theorem))


STEPS = steps.STEPS.extended(
    {almost_surely: [_at_one_outcome], is_mean: [], is_sigma_algebra: []}, is_law, is_subalgebra
)
have, use, qed, algebra = STEPS.have, STEPS.use, STEPS.qed, STEPS.algebra
