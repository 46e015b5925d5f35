"""Bounds a power of 1 − u by an exponential, which spares calculus the logarithm of 1 − u."""

from collections.abc import Sequence

from pacproof.checks.core.kernel.rules import Rejected, Theorem
from pacproof.checks.core.logic.operators import ORDERS
from pacproof.checks.core.logic.polynomials import constant
from pacproof.checks.core.logic.substitution import transform
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.analysis.inequalities import by_signs
from pacproof.checks.prover.auto.hints import calls_in
from pacproof.checks.prover.auto.method import Search
from pacproof.checks.prover.auto.rulebook import roles


def _decays(call: Term) -> bool:
    if call.data not in (roles.power, roles.integer_power):
        return False
    base, count = call.args
    return base.op == "sub" and constant(base.args[0]) == 1 and bool(base.free and count.free)


def by_decay(goal: Term, facts: Sequence[Theorem], search: Search) -> Theorem:
    """For a goal with one such power, on its smaller side, and a logarithm among the facts."""
    powers = list(filter(_decays, calls_in(goal)))
    if goal.op not in ORDERS or len(powers) != 1 or powers[0] in calls_in(goal.args[1]):
        raise Rejected(f"`{goal}` does not bound a power of 1 − u")
    if not any(call.data is roles.log for fact in facts for call in calls_in(fact.statement)):
        raise Rejected("no fact has a logarithm to cancel the exponential")
    (power,) = powers
    base, count = power.args
    larger = roles.exp(-(base.args[1] * count))
    bound = search.prove(power <= larger, facts)
    weaker = by_signs(
        transform(goal, lambda p, _: larger if p.same(power) else None), facts, search
    )
    return search.prove(goal, [*facts, bound, weaker], rounds=0)
