"""Induction along a range of integers."""

from collections.abc import Callable

import pacproof as pp
from pacproof.theorems.library.series import each

n = pp.nat("n")
a, b, c, k = pp.variables("a b c k", pp.INT)
P = pp.variable("P", pp.set_sort(pp.INT))


_passes = each(pp.implies(P(k - 1), P(k)))


@pp.lemma(pp.for_all((P, a, b), pp.implies(P(a - 1), _passes, a - 1 <= b, P(b))))
def range_induction(p: pp.Proof) -> None:
    _, passes, _ = p.intro()
    with p.show(pp.for_all(n, pp.implies(a - 1 + n <= b, P(a - 1 + n)))) as onward:
        _, step = onward.induction()
        step.intro()
        step.qed(passes(a + n))
    p.qed(onward(b - a + 1))


_onward = pp.implies(pp.between(a, k + c, b - 1), pp.implies(P(k + c), P(k + c + 1)))


@pp.rule.role
@pp.lemma(pp.for_all((P, a, b, c), pp.implies(P(a), pp.for_all(k, _onward), a <= b, P(b))))
def induction_from(p: pp.Proof) -> None:
    """The step may count from any c."""
    _, passes, _ = p.intro()
    law = range_induction(P, a + 1, b)
    with p.show(law.statement.args[0].args[1]) as shifted:
        shifted.intro()
        shifted.qed(passes(k - 1 - c))
    p.use(law, shifted)


def along(
    p: pp.Proof,
    claim: Callable[[pp.Term], pp.Term],
    start: Callable[[pp.Proof, pp.Term], object],
    step: Callable[[pp.Proof, pp.Fact], object],
) -> pp.Fact:
    """The claim at b. `start` proves it at any c < a, and `step` at k from that at k − 1."""
    with p.show(pp.for_all(c, pp.implies(c < a, claim(c)))) as empty:
        empty.fix()
        empty.assume()
        start(empty, c)
    with p.show(each(pp.implies(claim(k - 1), claim(k)))) as passes:
        passes.fix()
        passes.assume()
        step(passes, passes.assume())
    induction = range_induction(pp.function_of(c, claim(c)), a, b)
    first = p.use(empty(a - 1))
    with p.show(pp.implies(a - 1 <= b, claim(b))) as reached:
        reached.assume()
        reached.use(induction, first, passes)
    return p.have(claim(b), reached, empty(b), only=True)
