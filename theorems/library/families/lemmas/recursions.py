"""A recursion unrolled, and a sum bounded by its first terms and its tail."""

import pacproof as pp
from pacproof.theorems.foundations.exponential import exp
from pacproof.theorems.library.exponential import power_between_line_and_exp
from pacproof.theorems.library.families.lemmas.ranges import a, b, c, induction_from, k
from pacproof.theorems.library.families.lemmas.sums import summed, telescoping
from pacproof.theorems.library.powers import first_powers, power, power_step
from pacproof.theorems.library.series import (
    each,
    empty_sum,
    sum_in_two_parts,
    sum_nonnegative,
    termwise_at_most,
)

q = pp.variable("q", pp.REAL)
f, g = pp.variables("f g", pp.function_sort(pp.INT, pp.REAL))


def _decayed(at: pp.Term) -> pp.Term:
    return f(at) <= power(q, at - a) * f(a)


@pp.rule.role
@pp.lemma(
    pp.for_all(
        (a, b, f, q), pp.implies(a <= b, q >= 0, each(f(k + 1) <= q * f(k), a, b - 1), _decayed(b))
    )
)
def recursion_unrolled(p: pp.Proof) -> None:
    *_, steps = p.intro()
    law = induction_from(pp.function_of(c, _decayed(c)), a, b, 0)
    start = p.algebra(_decayed(a), first_powers(q))
    with p.show(law.statement.args[0].args[1]) as passes:
        passes.fix()
        passes.assume()
        before = passes.assume()
        known = passes.use(steps(k)), passes.use(power_step(k - a, q))
        passes.algebra(passes.goal, before, *known, q >= 0)
    p.use(law, start, passes)


@pp.rule.role
@pp.lemma(
    pp.for_all(
        (a, b, f, q),
        pp.implies(
            a <= b,
            q >= 0,
            each(f(k + 1) <= q * f(k), a, b - 1),
            f(a) >= 0,
            f(b) <= exp((b - a) * (q - 1)) * f(a),
        ),
    )
)
def recursion_decays(p: pp.Proof) -> None:
    given = p.intro()
    larger = p.use(power_between_line_and_exp(b - a, q))
    p.algebra(p.goal, p.use(recursion_unrolled(a, b, f, q)), larger, given[-1])


_falls = each((g(k) >= 0) & (f(k) <= g(k - 1) - g(k)), c + 1, b)


@pp.rule.role
@pp.lemma(
    pp.for_all(
        (a, b, c, f, g),
        pp.implies(
            a <= c + 1,
            g(c) >= 0,
            each(f(k) >= 0, a, c),
            _falls,
            summed(f(k)) <= summed(f(k), a, c) + g(c),
        ),
    )
)
def sum_with_its_tail(p: pp.Proof) -> None:
    """g(k) covers all the terms after k, as an integral does in the integral test."""
    _, tail, _, falls = p.intro()
    goal, drops = p.goal, pp.function_of(k, g(k - 1) - g(k))
    with p.show(pp.implies(c < b, goal)) as longer:
        longer.assume()
        whole = longer.use(telescoping(c + 1, b, drops, pp.function_of(k, -g(k))))
        below = longer.use(termwise_at_most(c + 1, b, f, drops))
        parts = longer.use(sum_in_two_parts(a, b, c, f))
        longer.qed(whole, below, parts, longer.use(falls(b)), only=True)
    signs = p.use(sum_nonnegative(pp.maximum(a, b + 1), c, f))
    p.qed(longer, signs, tail, sum_in_two_parts(a, c, b, f), empty_sum(a, b, f))
