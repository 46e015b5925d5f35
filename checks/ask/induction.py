"""Induction on one integer variable, from wherever the hypotheses let it start."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, partial

from pacproof.checks.ask.question import Question
from pacproof.checks.kernel import rules
from pacproof.checks.kernel.rules import Rejected, Theorem
from pacproof.checks.logic.formulas import (
    all_of,
    for_all,
    function_of,
    implies,
    nat,
    variable,
    variables,
)
from pacproof.checks.logic.polynomials import constant
from pacproof.checks.logic.sorts import INT, set_sort
from pacproof.checks.logic.substitution import bind, subterms
from pacproof.checks.logic.terms import FALSE, Term
from pacproof.checks.tactics.auto.direct import Direct
from pacproof.checks.tactics.facts import Fact
from pacproof.checks.tactics.proof import Proof

# The step may need a few cases behind it, as that of n² ≤ 2ⁿ + 1 does.
_EXTRA_CASES = (0, 1, 4)
MAX_CASES = 64

_P = variable("P", set_sort(INT))
_i, _c, _d = variables("i c d", INT)


def _up_to(last: Term) -> Term:
    return for_all(_i, implies(_i <= last, _P(_i)))


@cache
def _one_more() -> Fact:
    step = implies(_d == _c + 1, implies(_up_to(_c), implies(_P(_d), _up_to(_d))))
    proof = Proof(for_all((_P, _c, _d), step))
    proof.intro()
    return proof.qed()


@cache
def _principle() -> Fact:
    """What holds up to c, and passes from each integer after that to the next, always holds."""
    passes = for_all(_i, implies(_i >= _c, implies(_P(_i), _P(_i + 1))))
    proof = Proof(for_all((_P, _c), implies(_up_to(_c), implies(passes, for_all(_d, _P(_d))))))
    start, onward = proof.intro()
    k = nat("k")
    with proof.show(for_all(k, _P(_c + k))) as later:
        base, step = later.induction()
        base.qed(start(_c))
        step.intro()
        step.qed(onward(_c + k))
    return proof.qed(later(_d - _c), start(_d))


def by_induction(question: Question, body: Term, n: Term, direct: Direct) -> Theorem:
    """Prove `question.closed(body)`. In the step, the other variables may vary."""
    others = [each for each in question.variables.values() if each is not n]
    is_natural = n.hint == "natural"
    claim = function_of(
        n, implies(n >= 0, for_all(others, body)) if is_natural else for_all(others, body)
    )
    first, last = _range(question, n, direct)
    lasts = [first + extra for extra in _EXTRA_CASES]
    if last is not None and last - first <= MAX_CASES:
        lasts = [*(each for each in lasts[:1] if each < last), last]
    below = direct.prove(bind("forall", n, implies(n <= first - 1, claim(n))))
    reached = first - 1
    for start in lasts:
        while reached < start:
            reached += 1
            extension = _one_more()(claim, reached - 1, reached).theorem
            successor = rules.solve(extension.statement.args[0], ())
            case = direct.prove(claim(reached))
            below = rules.detach(rules.detach(rules.detach(extension, successor), below), case)
        with suppress(Rejected):
            step = _step(claim, n, start, others, direct)
            always = rules.detach(rules.detach(_principle()(claim, start).theorem, below), step)
            return _reordered(question, always, n, others)
    raise Rejected(f"the step from {n} to {n} + 1 was not proved")


def _step(claim: Term, n: Term, start: int, others: Sequence[Term], direct: Direct) -> Theorem:
    late, before = n >= start, claim(n)
    earlier = partial(_instances, rules.assume(before), len(others))
    after = direct.prove(claim(n + 1), [rules.assume(late)], earlier)
    return rules.generalize(n, rules.discharge(late, rules.discharge(before, after)))


def _instances(hypothesis: Theorem, count: int, fixed: Sequence[Term]) -> Iterator[Theorem]:
    """The hypothesis at the same values of the other variables, and with an integer one lower."""
    same = list(fixed[:count])
    yield Fact(hypothesis)(*same).theorem
    for at, each in enumerate(same):
        if each.sort is INT and _may_shift(hypothesis.statement):
            yield Fact(hypothesis)(*same[:at], each - 1, *same[at + 1 :]).theorem


def _may_shift(formula: Term) -> bool:
    """Only a symbol with two integer arguments has a recurrence that moves both."""
    return any(
        part.op == "call" and [arg.sort for arg in part.args] == [INT, INT]
        for part in subterms(formula)
    )


def _range(question: Question, n: Term, direct: Direct) -> tuple[int, int | None]:
    """Bounds that the hypotheses put on the variable, among the numbers that they mention."""
    numbers = [constant(part) for part in subterms(*question.hypotheses) if part.sort is INT]
    nearby = {int(each) + step for each in numbers if each is not None for step in (-1, 0, 1)}

    def excluded(region: Term) -> bool:
        with suppress(Rejected):
            outside = implies(all_of(region, *question.hypotheses), FALSE)
            direct.at_a_glance().prove(question.closed(outside))
            return True
        return False

    first = next((c for c in sorted(nearby | {0}, reverse=True) if excluded(n < c)), None)
    if first is None:
        raise Rejected(f"the hypotheses give {n} no least value")
    return first, next((c for c in sorted(nearby) if c >= first and excluded(n > c)), None)


def _reordered(question: Question, always: Theorem, n: Term, others: Sequence[Term]) -> Theorem:
    theorem = always
    for each in (n, *others):
        theorem = rules.specialize(theorem, each)
        if each.hint == "natural":
            theorem = rules.detach(theorem, rules.assume(each >= 0))
    for each in reversed(list(question.variables.values())):
        if each.hint == "natural":
            theorem = rules.discharge(each >= 0, theorem)
        theorem = rules.generalize(each, theorem)
    return theorem
