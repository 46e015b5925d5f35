"""Induction over a range of indices."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import pacproof as pp
from pacproof.checks.core.kernel import rules
from pacproof.theorems.library.chance.shorthand import first, k, last, n, whenever
from pacproof.theorems.library.chance.tactics.steps import have

holds = pp.variable("holds", pp.set_sort(pp.INT))
Cases = Iterator[tuple[pp.Proof, pp.Proof]]


@pp.lemma(
    whenever(
        (holds, first, last),
        holds(first),
        whenever((k,), pp.between(first, k, last, "[)"), holds(k), holds(k + 1)),
        first <= last,
        holds(last),
    )
)
def by_steps(p: pp.Proof) -> None:
    _, steps, _ = p.intro()
    with p.show(whenever((n,), first + n <= last, holds(first + n))) as reached:
        _, step = reached.induction()
        step.intro()
        step.qed(steps(first + n))
    p.qed(reached(last - first))


@pp.lemma(
    whenever(
        (holds, first, last),
        whenever((k,), k < first, holds(k)),
        whenever((k,), pp.between(first, k, last), holds(k - 1), holds(k)),
        holds(last),
    )
)
def by_members(p: pp.Proof) -> None:
    empty, steps = p.intro()
    with p.show(whenever((k,), pp.between(first - 1, k, last, "[)"), holds(k), holds(k + 1))) as up:
        up.intro()
        up.qed(steps(k + 1))
    p.qed(by_steps(holds, first - 1, last), up, empty(last), empty(first - 1))


def _cases(p: pp.Proof, instance: pp.Fact, based: bool) -> Cases:
    with p.show(instance.statement.args[1]) as whole:
        base, step = map(whole.show, instance.statement.args[0].args[:2])
        for case in (step,) if based else (base, step):
            case.fix("k")
            case.assume()
        yield base, step
        cases = have(whole, instance.statement.args[0], base, step)
        whole.qed(pp.Fact(rules.detach(instance.theorem, cases.theorem)), only=True)


@contextmanager
def over_members(
    p: pp.Proof,
    claim: Callable[[pp.Term], pp.Term],
    low: pp.Operand = first,
    high: pp.Operand = last,
) -> Cases:
    """Gives claim(high). The cases are claim(k) for k < low, and claim(k) from claim(k − 1)."""
    yield from _cases(p, by_members(pp.set_of(k, claim(k)), low, high), based=False)


@contextmanager
def over_time(
    p: pp.Proof,
    claim: Callable[[pp.Term], pp.Term],
    low: pp.Operand = first,
    high: pp.Operand = last,
) -> Cases:
    """Gives claim(high) if low ≤ high. The cases are claim(low), and claim(k + 1) from claim(k)."""
    yield from _cases(p, by_steps(pp.set_of(k, claim(k)), low, high), based=True)
