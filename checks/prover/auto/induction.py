"""Induction on one integer variable, from wherever the facts let it start."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache

from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Rejected, Theorem
from pacproof.checks.core.logic.formulas import all_of, for_all, implies, nat, variable, variables
from pacproof.checks.core.logic.polynomials import constant
from pacproof.checks.core.logic.sorts import INT, set_sort
from pacproof.checks.core.logic.substitution import bind, bind_all, substitute, subterms
from pacproof.checks.core.logic.terms import FALSE, Term, number
from pacproof.checks.prover.auto.derived_rules import at, closed_over
from pacproof.checks.prover.auto.sequents import Facts, Tactic, assumptions
from pacproof.checks.prover.facts import Fact
from pacproof.checks.prover.premises import conclude
from pacproof.checks.prover.schemas import variables_in

MAX_CASES = 64

_P = variable("P", set_sort(INT))
_i, _c, _d = variables("i c d", INT)


def _up_to(last: Term) -> Term:
    return for_all(_i, implies(_i <= last, _P(_i)))


@cache
def _one_more() -> Fact:
    step = implies(_d == _c + 1, implies(_up_to(_c), implies(_P(_d), _up_to(_d))))
    return Fact(closed_over(rules.solve(step, ()), (_P, _c, _d)))


@cache
def _principle() -> Fact:
    """What holds up to c, and passes from each integer after that to the next, always holds."""
    passes = for_all(_i, implies(_i >= _c, implies(_P(_i), _P(_i + 1))))
    start, onward = Fact(rules.assume(_up_to(_c))), Fact(rules.assume(passes))
    k = nat("k")
    later = for_all(k, _P(_c + k))
    step = implies(k >= 0, implies(_P(_c + k), _P(_c + (k + 1))))
    base = conclude(_P(_c + 0), [start(_c)])
    reached = rules.induct(later, base, rules.generalize(k, conclude(step, [onward(_c + k)])))
    always = rules.generalize(_d, conclude(_P(_d), [Fact(reached)(_d - _c), start(_d)]))
    closed = rules.discharge(_up_to(_c), rules.discharge(passes, always))
    return Fact(closed_over(closed, (_P, _c)))


def by_induction(
    goal: Term,
    facts: Facts,
    n: Term,
    *,
    prove: Tactic,
    check: Tactic,
    extra_cases: Sequence[int],
) -> Theorem:
    """In the step, the other variables may vary. `check` is for what is true at a glance.

    The step may need a few cases behind it, as that of n² ≤ 2ⁿ + 1 does.
    """
    open_facts = tuple(
        fact for fact in facts if any(each.free for each in (fact.statement, *assumptions(fact)))
    )
    closed = tuple(fact for fact in facts if fact not in open_facts)
    given = all_of(*(fact.statement for fact in open_facts))
    body = implies(given, goal)
    others = [each for each in variables_in(body) if not each.same(n)]
    claim = bind("lambda", n, bind_all("forall", others, body))
    first, last = _range(open_facts, n, check)
    starts = [first + extra for extra in extra_cases]
    if last is not None and last - first <= MAX_CASES:
        starts = [*(each for each in starts[:1] if each < last), last]

    def case(value: Term, known: Facts) -> Theorem:
        return closed_over(prove(substitute(body, [n], [value]), (*closed, *known)), others)

    early = n <= first - 1
    too_early = rules.discharge(given, _absurdly(goal, given, early, check))
    below = rules.generalize(n, rules.discharge(early, closed_over(too_early, others)))
    reached = first - 1
    for onset in starts:
        while reached < onset:
            reached += 1
            extension = _one_more()(claim, reached - 1, reached).theorem
            extension = rules.detach(extension, rules.solve(extension.statement.args[0], ()))
            below = rules.detach(rules.detach(extension, below), case(number(reached), ()))
        with suppress(Rejected):
            late, before = n >= onset, claim(n)
            after = case(n + 1, (rules.assume(late), *_instances(rules.assume(before), others)))
            step = rules.generalize(n, rules.discharge(late, rules.discharge(before, after)))
            theorem = rules.detach(rules.detach(_principle()(claim, onset).theorem, below), step)
            theorem = at(theorem, [n, *others])
            return rules.detach(theorem, conclude(given, [Fact(fact) for fact in open_facts]))
    raise Rejected(f"the step from {n} to {n} + 1 was not proved")


def _absurdly(goal: Term, given: Term, region: Term, check: Tactic) -> Theorem:
    absurd = check(FALSE, (rules.assume(given), rules.assume(region)))
    anything = variable("anything", goal.sort)
    follows = rules.generalize(anything, rules.solve(implies(FALSE, anything), ()))
    return rules.detach(rules.specialize(follows, goal), absurd)


def _instances(hypothesis: Theorem, others: Sequence[Term]) -> Iterator[Theorem]:
    """The hypothesis at the same values of the other variables, and with an integer one lower."""
    yield at(hypothesis, others)
    for place, each in enumerate(others):
        if each.sort is INT and _may_shift(hypothesis.statement):
            yield at(hypothesis, [*others[:place], each - 1, *others[place + 1 :]])
    if others:
        yield hypothesis


def _may_shift(formula: Term) -> bool:
    """Only a symbol with two integer arguments has a recurrence that moves both."""
    return any(
        part.op == "call" and [arg.sort for arg in part.args] == [INT, INT]
        for part in subterms(formula)
    )


def _range(facts: Facts, n: Term, check: Tactic) -> tuple[int, int | None]:
    """Bounds that the facts put on the variable, among the numbers that they mention."""
    plain = tuple(fact for fact in facts if not fact.statement.height)
    parts = subterms(*(fact.statement for fact in plain))
    numbers = [constant(part) for part in parts if part.sort is INT]
    nearby = {int(each) + step for each in numbers if each is not None for step in (-1, 0, 1)}

    def excluded(region: Term) -> bool:
        with suppress(Rejected):
            check(FALSE, (*plain, rules.assume(region)))
            return True
        return False

    first = next((c for c in sorted(nearby | {0}, reverse=True) if excluded(n < c)), None)
    if first is None:
        raise Rejected(f"the facts give {n} no least value")
    return first, next((c for c in sorted(nearby) if c >= first and excluded(n > c)), None)
