"""The steps for proofs about random variables: all of the others, with time and independence.

use(p, lemma(M, X))    the conclusion, with measurability and integrability settled by shape
have(p, formula)       a fact, by the same means
qed(p)                 closes the goal so
take_means(p, x <= y)  the mean of a comparison that holds almost surely
mean_as(p, x, y)       E[x], from the parts of y, which almost surely equals x
"""

from collections.abc import Iterator
from functools import partial

import pacproof as pp
from pacproof.checks.prover.facts import Fact
from pacproof.theorems.library.chance.conditioning.existence import conditional_mean_is_mean
from pacproof.theorems.library.chance.definitions import independence, time
from pacproof.theorems.library.chance.definitions.means import (
    conditional_mean,
    is_conditional_mean,
    is_integrable,
)
from pacproof.theorems.library.chance.definitions.space import is_random_in, is_subalgebra
from pacproof.theorems.library.chance.events.comparisons import measurable_in_larger
from pacproof.theorems.library.chance.independence import families
from pacproof.theorems.library.chance.martingales import filtrations
from pacproof.theorems.library.chance.tactics import means
from pacproof.theorems.library.chance.tactics.steps import Situation, restated
from pacproof.theorems.library.laws.definitions import is_measurable


def _earlier(goal: pp.Term, known: Situation) -> Iterator[Fact]:
    later, earlier = goal.args
    if later.op == earlier.op == "apply" and later.args[0].same(earlier.args[0]):
        for formula in known.facts(time.is_filtration, goal):
            if formula.args[1].same(later.args[0]):
                yield filtrations.earlier_within_later(
                    *formula.args, earlier.args[1], later.args[1]
                )


def _filtration(goal: pp.Term, known: Situation) -> Iterator[Fact]:
    Sigma, F, first, last = goal.args
    for formula in known.facts(time.is_filtration, goal):
        if formula.args[1].same(F) and not formula.same(goal):
            yield filtrations.shorter_filtration(*formula.args, first, last)
    if F.op == "call" and F.data is time.history:
        yield filtrations.history_is_filtration(Sigma, *F.args, last, first)
    elif F.op == "call" and F.data is time.history_in:
        yield filtrations.history_in_is_filtration(Sigma, *F.args, last, first)


def _in_history(goal: pp.Term, known: Situation) -> Iterator[Fact]:
    G, member = goal.args[0], goal.args[-1]
    if G.op == member.op == "apply" and G.args[0].op == "call":
        lemma = {
            time.history: filtrations.known_to_history,
            time.history_in: filtrations.known_to_history_in,
        }
        if G.args[0].data in lemma and G.args[0].args[-2].same(member.args[0]):
            instance = lemma[G.args[0].data](*G.args[0].args, member.args[1], G.args[1])
            if instance.statement.args[1].same(goal):
                yield instance


def _independent(goal: pp.Term, known: Situation) -> Iterator[Fact]:
    Sigma, M, X, first, last = goal.args
    for formula in known.facts(independence.independent, goal):
        if not formula.args[2].same(X):
            yield families.functions_are_independent(Sigma, M, formula.args[2], X, first, last)
        elif not formula.same(goal):
            yield families.part_is_independent(*formula.args, first, last)
    for formula in known.facts(independence.independent_in, goal):
        yield families.functions_are_independent_in(*formula.args[:4], X, first, last)


def _pairwise(goal: pp.Term, known: Situation) -> Iterator[Fact]:
    Sigma, M, X, first, last = goal.args
    for formula in known.facts(independence.pairwise_independent, goal):
        yield families.functions_are_pairwise_independent(Sigma, M, formula.args[2], X, first, last)
    yield families.independent_are_pairwise(*goal.args)


def _mean_given(goal: pp.Term, known: Situation) -> Iterator[Fact]:
    """The term E[X | G] is measurable and integrable, and is a mean of X given G."""
    term = goal.args[-1]
    if term.op == "call" and term.data is conditional_mean:
        instance, own = conditional_mean_is_mean(*term.args), term.args[2]
        if any(goal.same(part) for part in instance.statement.args[1].args):
            yield instance
        elif goal.data is is_measurable:
            yield measurable_in_larger(goal.args[0], own, term)


def _by_definition(goal: pp.Term, known: Situation) -> Iterator[Fact]:
    yield restated(goal, goal.data)


STEPS = means.STEPS.extended(
    {
        is_subalgebra: [_earlier],
        is_measurable: [_in_history, _mean_given],
        is_integrable: [_mean_given],
        is_conditional_mean: [_mean_given],
        is_random_in: [_in_history],
        time.is_filtration: [_filtration],
        time.is_adapted: [_by_definition],
        independence.independent: [_independent],
        independence.pairwise_independent: [_pairwise],
    },
    independence.independent,
    independence.independent_in,
    independence.independent_pair,
    independence.pairwise_independent,
    independence.pairwise_independent_in,
    time.is_filtration,
    time.is_adapted,
    time.is_supermartingale,
    time.is_submartingale,
    time.is_martingale,
    time.are_differences,
    time.is_stopping_time,
    independence.independent_from,
    independence.pairwise_independent_from,
    time.is_filtration_from,
    time.is_adapted_from,
    time.is_supermartingale_from,
    time.is_martingale_from,
    time.are_differences_from,
)
have, use, qed, algebra = STEPS.have, STEPS.use, STEPS.qed, STEPS.algebra
take_means, mean_as = partial(means.take_means, steps=STEPS), partial(means.mean_as, steps=STEPS)
