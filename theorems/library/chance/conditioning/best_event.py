"""Some event of G has the largest mean of X, so G splits the space at every level of X."""

import pacproof as pp
from pacproof.theorems.library.chance.conditioning.relations import within
from pacproof.theorems.library.chance.events.almost_sure import surely_not
from pacproof.theorems.library.chance.expectation.limits import mean_along_events
from pacproof.theorems.library.chance.ranges import by_any_margin, choose, supremum_by_levels
from pacproof.theorems.library.chance.shorthand import (
    ALGEBRA,
    LAW,
    MEAN,
    SUBALGEBRA,
    A,
    As,
    B,
    E,
    G,
    M,
    Pr,
    Sigma,
    X,
    a,
    b,
    c,
    d,
    eta,
    event,
    everywhere,
    first,
    i,
    integrable,
    j,
    k,
    n,
    omega,
    on,
    onwards,
    rv,
    surely,
    whenever,
    x,
)
from pacproof.theorems.library.chance.tactics.means import (
    algebra,
    mean_as,
    qed,
    take_means,
    use,
)
from pacproof.theorems.library.chance.tactics.ranges import over_time
from pacproof.theorems.library.chance.tactics.steps import let
from pacproof.theorems.library.laws.definitions import measure

slack = pp.variable("slack", pp.function_sort(pp.INT, pp.REAL))
GIVEN = LAW, SUBALGEBRA, integrable(x)


def gain(condition: pp.Operand) -> pp.Term:
    return E(on(condition, x))


def _none_above(bound: pp.Operand) -> pp.Term:
    return whenever((A,), G(A), gain(A(omega)) <= bound)


def _late(start: pp.Operand) -> pp.Term:
    return pp.exists(i, pp.all_of(i >= start, As(i, omega)))


@pp.lemma(
    whenever(
        (Sigma, M, G, X, As, slack, c, j),
        *GIVEN,
        _none_above(c),
        onwards(
            pp.all_of(G(As(i)), slack(i) >= 0, gain(As(i, omega)) >= c - slack(i) + slack(i + 1)), j
        ),
        gain(_late(j)) >= c - slack(j),
    )
)
def union_is_near_best(p: pp.Proof) -> None:
    """A union falls short of the best by no more than its members do together."""
    *_, best, members = p.intro()

    def early(high: pp.Operand) -> pp.Term:
        return pp.exists(i, pp.all_of(pp.between(j, i, high), As(i, omega)))

    kept, growing = -on(_late(j), x), pp.function_of((k, omega), early(j + k))
    with p.show(pp.for_all(n, E(on(growing(n, omega), kept)) <= slack(j) - c)) as parts:
        parts.fix()
        with over_time(
            parts, lambda k: gain(early(k)) >= c - slack(j) + slack(k + 1), j, j + n
        ) as cases:
            base, step = cases
            one = base.have(everywhere(early(j) == As(j, omega)), only=True)
            qed(base, take_means(base, on(early(j), x) == on(As(j, omega), x), one), members(j))
            old, new = early(k), As(k + 1, omega)
            with step.show(everywhere(early(k + 1) == pp.any_of(old, new))) as grown:
                grown.fix()
                grown.qed(grown.have(j <= k), only=True)
            both = pp.all_of(old, new)
            means = take_means(
                step, on(early(k + 1), x) + on(both, x) == on(old, x) + on(new, x), grown
            )
            qed(step, means, use(step, best(event(both))), members(k + 1))
        inside = parts.have(everywhere(pp.implies(early(j + n), _late(j))), only=True)
        same = take_means(parts, on(early(j + n), kept) == -on(early(j + n), x), inside)
        qed(parts, same, members(j + n + 1))
    with p.show(everywhere(pp.implies(kept != 0, pp.exists(n, growing(n, omega))))) as covers:
        covers.intro()
        covers.obtain("i", covers.have(_late(j)))
        covers.witness(i - j, i)
    qed(
        p,
        use(p, mean_along_events(Sigma, M, growing, rv(kept), slack(j) - c), covers),
        mean_as(p, kept),
    )


@pp.lemma(
    whenever(
        (Sigma, M, G, X),
        *GIVEN,
        pp.exists(
            c,
            _none_above(c)
            & whenever((eta,), eta > 0, pp.exists(A, G(A) & (gain(A(omega)) > c - eta))),
        ),
    )
)
def gains_have_least_bound(p: pp.Proof) -> None:
    p.intro()
    gains = pp.set_of(a, pp.exists(A, G(A) & (a == gain(A(omega)))))
    some = event(pp.TRUE)
    with p.show(gains(gain(pp.TRUE))) as member:
        member.witness(some)
        qed(member)
    with p.show(whenever((b,), gains(b), b <= E(abs(x)))) as limited:
        limited.obtain("A", limited.intro()[0])
        qed(limited, take_means(limited, within(x) <= abs(x)))
    _, levels = p.obtain("c", supremum_by_levels(gains, gain(pp.TRUE), E(abs(x))), member, limited)
    p.witness(c)
    upper, approached = p.split()
    upper.intro()
    with upper.show(gains(gain(A(omega)))) as member:
        member.witness(A)
    upper.qed(member, levels(c), only=True)
    approached.intro()
    larger = levels(c - eta)
    _, found = approached.obtain("t", approached.have(larger.statement.args[1], larger))
    approached.obtain("A", found.parts()[0])
    approached.witness(A)


@pp.lemma(whenever((Sigma, M, G, X), *GIVEN, pp.exists(B, G(B) & _none_above(gain(B(omega))))))
def best_event_exists(p: pp.Proof) -> None:
    """It is where infinitely many of a sequence of ever better events occur."""
    p.intro()
    best, approached = p.obtain("c", gains_have_least_bound(Sigma, M, G, X))[1].parts()
    room = pp.function_of(i, 1 / (i + 1))
    near = pp.all_of(G(A), room(i) >= 0, gain(A(omega)) >= c - room(i) + room(i + 1))
    with p.show(pp.for_all(i, pp.exists(A, pp.implies(i >= 0, near)))) as each_has:
        each_has.fix()
        margin = pp.if_else(i >= 0, room(i) - room(i + 1), 1)
        signs = algebra(each_has, (margin > 0) & pp.implies(i >= 0, room(i) >= 0))
        _, found = each_has.obtain("A", approached(margin))
        each_has.witness(A)
        algebra(each_has, each_has.goal, signs, found)
    choose(p, "A", each_has)
    often = onwards(_late(j), 0, j)
    with p.show(gain(~often) <= E(x) - c) as rest:
        by_any_margin(rest)
        let(rest, first, pp.floor(1 / eta))
        algebra(rest, first + 1 > 0, first + 1 > 1 / eta, eta > 0)
        over = pp.function_of((k, omega), ~_late(first + k))
        with rest.show(
            pp.for_all(n, E(on(over(n, omega), on(~often, x))) <= E(x) - c + eta)
        ) as parts:
            parts.fix()
            good = use(parts, union_is_near_best(Sigma, M, G, X, As, room, c, first + n))
            small = algebra(parts, room(first + n) <= eta, first + 1 > 1 / eta, eta > 0, n >= 0)
            with parts.show(everywhere(pp.implies(often, _late(first + n)))) as inside:
                inside.use(inside.intro()[0](first + n))
            same = take_means(
                parts, on(over(n, omega), on(~often, x)) == x - on(_late(first + n), x), inside
            )
            algebra(parts, parts.goal, good, small, same)
        with rest.show(
            everywhere(pp.implies(on(~often, x) != 0, pp.exists(n, over(n, omega))))
        ) as covers:
            covers.intro()
            _, fails = covers.obtain("j", covers.have(pp.exists(j, pp.all_of(j >= 0, ~_late(j)))))
            covers.witness(j)
            covers.qed(fails, covers.have(first >= 0), only=True)
        use(rest, mean_along_events(Sigma, M, over, rv(on(~often, x)), E(x) - c + eta), covers)
    whole = take_means(p, on(often, x) + on(~often, x) == x)
    p.witness(event(often))
    member, largest = p.split()
    qed(member)
    largest.fix("B")
    largest.assume()
    qed(largest, whole, use(largest, best(B)))


def _on_parts_of(side: pp.Term, relation: pp.Term) -> pp.Term:
    return whenever((A,), G(A), surely(pp.implies(A(omega), side)), relation)


def at_least_on(side: pp.Term, level: pp.Operand, value: pp.Term = x) -> pp.Term:
    """On every event of G within the side, the value averages at least the level."""
    return _on_parts_of(side, level * Pr(A(omega)) <= E(within(value)))


def splits(side: pp.Term, level: pp.Operand) -> pp.Term:
    below = _on_parts_of(~side(omega), gain(A(omega)) <= level * Pr(A(omega)))
    return pp.all_of(G(side), at_least_on(side(omega), level), below)


@pp.lemma(whenever((Sigma, M, G, X, c), *GIVEN, pp.exists(B, splits(B, c))))
def split_exists(p: pp.Proof) -> None:
    """The best event for X − c gains nothing by losing a part, or by taking one in."""
    p.intro()
    _, best = p.obtain("B", use(p, best_event_exists(Sigma, M, G, rv(x - c))))[1].parts()
    p.witness(B)
    _, above, below = p.split()
    part, inside = within(x) - within(c), B(omega)
    for side, other, change in (
        (above, inside & ~A(omega), -part),
        (below, inside | A(omega), part),
    ):
        side.intro()
        qed(
            side,
            take_means(side, on(other, x - c) == on(inside, x - c) + change),
            use(side, best(event(other))),
        )


@pp.lemma(
    whenever(
        (M, G, X, B, other := pp.variable("C", B.sort), c, d),
        MEAN,
        ALGEBRA,
        splits(B, c),
        splits(other, d),
        c < d,
        surely(pp.implies(other(omega), B(omega))),
    )
)
def splits_are_nested(p: pp.Proof) -> None:
    _, _, lower, higher, _ = p.intro()
    odd = event(other(omega) & ~B(omega))
    means = use(p, lower.parts()[2](odd)), use(p, higher.parts()[1](odd))
    algebra(p, measure(M, odd) <= 0, *means, c < d)
    qed(p, use(p, surely_not(M, odd)))
