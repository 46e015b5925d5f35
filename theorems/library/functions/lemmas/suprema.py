"""The supremum of a function is its least upper bound, and the infimum its greatest lower one."""

import pacproof as pp
from pacproof.theorems.library.calculus.suprema import least_bound_exists
from pacproof.theorems.library.functions.extremes import (
    S,
    b,
    f,
    has_infimum,
    has_supremum,
    infimum,
    is_greatest_bound,
    is_least_bound,
    s,
    supremum,
    x,
)

c, r = pp.variables("c r", pp.REAL)

_has_member = pp.exists(x, S(x))


def _throughout(condition: pp.Term) -> pp.Term:
    return pp.for_all(x, pp.implies(S(x), condition))


def _by_completeness(p: pp.Proof, finite: pp.Symbol, extreme: pp.Symbol, sign: int) -> None:
    """The values sign·f have a least upper bound."""
    (given,) = p.intro()
    inhabited, bounded = given.unfolded(finite).parts()
    member, _ = p.obtain("member", inhabited)
    bound, _ = p.obtain("bound", bounded)
    values = pp.set_of(r, pp.exists(x, S(x) & (r == sign * f(x))))
    with p.show(_throughout(values(sign * f(x)))) as taken:
        taken.intro()
        taken.witness(x)
    law = least_bound_exists(values, sign * f(member), sign * bound)
    least, is_least = p.obtain("least", law, taken(member))
    above, below = is_least.parts()
    wanted = pp.set_of(s, is_least_bound if sign > 0 else is_greatest_bound)
    with p.show(wanted(sign * least)) as found:
        bounds, is_best = found.split()
        bounds.intro()
        bounds.qed(taken(x), above(sign * f(x)))
        is_best.intro()
        is_best.use(below(sign * b))
    p.unfold(extreme)
    p.use(pp.choice(wanted)(sign * least), found)


@pp.lemma(
    pp.for_all((S, f), pp.implies(has_supremum(S, f), pp.set_of(s, is_least_bound)(supremum(S, f))))
)
def supremum_is_least_bound(p: pp.Proof) -> None:
    _by_completeness(p, has_supremum, supremum, 1)


@pp.lemma(
    pp.for_all(
        (S, f), pp.implies(has_infimum(S, f), pp.set_of(s, is_greatest_bound)(infimum(S, f)))
    )
)
def infimum_is_greatest_bound(p: pp.Proof) -> None:
    _by_completeness(p, has_infimum, infimum, -1)


@pp.rule.about(supremum(S, f))
@pp.lemma(pp.for_all((S, f), pp.implies(has_supremum(S, f), _throughout(f(x) <= supremum(S, f)))))
def supremum_bounds(p: pp.Proof) -> None:
    p.intro()
    p.use(p.use(supremum_is_least_bound(S, f)).parts()[0](x))


@pp.rule.about(infimum(S, f))
@pp.lemma(pp.for_all((S, f), pp.implies(has_infimum(S, f), _throughout(infimum(S, f) <= f(x)))))
def infimum_bounds(p: pp.Proof) -> None:
    p.intro()
    p.use(p.use(infimum_is_greatest_bound(S, f)).parts()[0](x))


def _by_the_bound(p: pp.Proof, finite: pp.Symbol, law: pp.Fact) -> None:
    p.intro()
    with p.show(finite(S, f)) as is_finite:
        is_finite.unfold(finite)
        is_finite.split()[1].witness(c)
    p.use(p.use(law, is_finite).parts()[1](c))


@pp.rule.backward
@pp.lemma(
    pp.for_all(
        (S, f, c),
        pp.implies(_has_member, _throughout(f(x) <= c), has_supremum(S, f) & (supremum(S, f) <= c)),
    )
)
def supremum_at_most(p: pp.Proof) -> None:
    _by_the_bound(p, has_supremum, supremum_is_least_bound(S, f))


@pp.rule.backward
@pp.lemma(
    pp.for_all(
        (S, f, c),
        pp.implies(_has_member, _throughout(c <= f(x)), has_infimum(S, f) & (c <= infimum(S, f))),
    )
)
def infimum_at_least(p: pp.Proof) -> None:
    _by_the_bound(p, has_infimum, infimum_is_greatest_bound(S, f))


@pp.rule.about(has_supremum(S, f))
@pp.rule.about(has_infimum(S, f))
@pp.lemma(pp.for_all((S, f), pp.implies(has_supremum(S, f) | has_infimum(S, f), _has_member)))
def extremes_need_a_member(p: pp.Proof) -> None:
    p.qed(has_supremum, has_infimum)
