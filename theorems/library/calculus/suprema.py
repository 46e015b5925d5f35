"""Least upper bounds and greatest lower bounds."""

import pacproof as pp
from pacproof.theorems.foundations.completeness import completeness

S = pp.variable("S", pp.set_sort(pp.REAL))
a, b, c, s, x, y = pp.variables("a b c s x y", pp.REAL)


def bounds_above(bound: pp.Operand, members: pp.Term) -> pp.Term:
    return pp.for_all(x, pp.implies(members(x), x <= bound))


def bounds_below(bound: pp.Operand, members: pp.Term) -> pp.Term:
    return pp.for_all(x, pp.implies(members(x), bound <= x))


_is_least_bound = bounds_above(s, S) & pp.for_all(c, pp.implies(bounds_above(c, S), s <= c))

sup = pp.define(
    "sup",
    (S,),
    pp.some(s, _is_least_bound),
    domain=pp.exists(a, S(a)) & pp.exists(b, bounds_above(b, S)),
    words="the least upper bound",
)

_mirrored = pp.set_of(y, S(-y))


def _mirror_the_witnesses(p: pp.Proof) -> None:
    nonempty, limited = p.intro()
    (member, _), (limit, below) = p.obtain("a", nonempty), p.obtain("b", limited)
    has_a_member, has_a_bound = p.split()
    has_a_member.witness(-member)
    has_a_bound.witness(-limit)
    has_a_bound.qed(below(-has_a_bound.fix()))


inf = pp.define(
    "inf",
    (S,),
    -sup(_mirrored),
    domain=pp.exists(a, S(a)) & pp.exists(b, bounds_below(b, S)),
    words="the greatest lower bound",
    well_defined=_mirror_the_witnesses,
)


@pp.lemma(
    pp.for_all((S, a, b), pp.implies(S(a), bounds_above(b, S), pp.exists(s, _is_least_bound)))
)
def least_bound_exists(p: pp.Proof) -> None:
    """What separates a set from its upper bounds is the least of them."""
    p.intro()
    cut = completeness(S, pp.set_of(c, bounds_above(c, S)))
    with p.show(cut.statement.args[0]) as is_cut:
        members, bounds, _ = is_cut.split()
        members.witness(a)
        bounds.witness(b)
    least, separates = p.obtain("least", cut, is_cut)
    p.witness(least)
    p.qed(separates)


@pp.lemma(pp.for_all((S, a, b), pp.implies(S(a), bounds_above(b, S), pp.between(a, sup(S), b))))
def sup_between(p: pp.Proof) -> None:
    """The supremum is at least each member, and at most each upper bound."""
    _, bounded = p.intro()
    least, is_least = p.obtain("least", least_bound_exists(S, a, b))
    chosen = p.use(pp.choice(pp.set_of(s, _is_least_bound))(least), is_least)
    above, below = chosen.parts()
    p.unfold(sup)
    p.qed(above(a), p.use(below(b), bounded))


@pp.lemma(
    pp.for_all(
        (S, a, b, c),
        pp.implies(S(a), bounds_above(b, S), c < sup(S), pp.exists(x, S(x) & (c < x))),
    )
)
def sup_is_approached(p: pp.Proof) -> None:
    p.intro()
    p.qed(sup_between(S, a, c))


@pp.lemma(pp.for_all((S, a, b), pp.implies(S(a), bounds_below(b, S), pp.between(b, inf(S), a))))
def inf_between(p: pp.Proof) -> None:
    """The infimum is at most each member, and at least each lower bound."""
    _, bounded = p.intro()
    with p.show(bounds_above(-b, _mirrored)) as mirrored:
        mirrored.intro()
        mirrored.qed(bounded(-x))
    p.unfold(inf)
    p.use(sup_between(_mirrored, -a, -b), mirrored)


@pp.lemma(
    pp.for_all(
        (S, a, b, c),
        pp.implies(S(a), bounds_below(b, S), inf(S) < c, pp.exists(x, S(x) & (x < c))),
    )
)
def inf_is_approached(p: pp.Proof) -> None:
    p.intro()
    p.qed(inf_between(S, a, c))
