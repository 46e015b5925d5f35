"""Bounds on the probability of an event from bounds on the events that cover it."""

import pacproof as pp
from pacproof.theorems.library.chance.events.almost_sure import (
    probability_in_range,
    probability_monotone,
    probability_of_unsure,
    union_bound,
)
from pacproof.theorems.library.chance.events.limits import countable_union_bound
from pacproof.theorems.library.chance.shorthand import (
    LAW,
    MEAN,
    A,
    As,
    B,
    M,
    Pr,
    Sigma,
    a,
    b,
    c,
    each,
    event,
    everywhere,
    first,
    i,
    j,
    last,
    omega,
    onwards,
    summed,
    surely,
    whenever,
)
from pacproof.theorems.library.chance.tactics.routine import use
from pacproof.theorems.library.families.extremes import max_between
from pacproof.theorems.library.families.lemmas.extremes import max_is_attained
from pacproof.theorems.library.functions.finite_sets import h, lists_all, members
from pacproof.theorems.library.laws.means import measure_monotone, measure_subadditive
from pacproof.theorems.library.series import termwise_at_most

shares = pp.variable("share", pp.function_sort(pp.INT, pp.REAL))
cases = pp.variable("A", pp.function_sort(h.sort, A.sort))
weights = pp.variable("share", pp.function_sort(h.sort, pp.REAL))
holds = pp.variable("holds", pp.set_sort(pp.REAL))
_some = Pr(pp.exists(i, As(i, omega)))


@pp.rule.congruent
@pp.lemma(whenever((M, A, B), everywhere(A(omega) == B(omega)), Pr(A(omega)) == Pr(B(omega))))
def same_event(p: pp.Proof) -> None:
    p.intro()
    p.use(pp.extensionality(A, B))


@pp.lemma(
    whenever(
        (M, A, B, c),
        MEAN,
        Pr(B(omega)) <= c,
        surely(pp.implies(A(omega), B(omega))),
        Pr(A(omega)) <= c,
    )
)
def within_event(p: pp.Proof) -> None:
    p.intro()
    use(p, probability_monotone(M, A, B))


@pp.lemma(
    whenever(
        (M, A, B, a, b),
        MEAN,
        Pr(A(omega)) <= a,
        Pr(B(omega)) <= b,
        Pr(A(omega) | B(omega)) <= a + b,
    )
)
def either_event(p: pp.Proof) -> None:
    p.intro()
    use(p, measure_subadditive(M, event(A(omega) | B(omega)), A, B))


@pp.lemma(
    whenever(
        (M, As, shares, first, last),
        MEAN,
        whenever((i, omega), As(i, omega), pp.between(first, i, last)),
        each(Pr(As(i, omega)) <= shares(i)),
        _some <= summed(shares(i)),
    )
)
def some_in_range(p: pp.Proof) -> None:
    _, inside, small = p.intro()
    union = use(p, union_bound(M, As, first, last))
    covered = measure_monotone(M, _some.args[1], union.statement.args[0].args[1])
    chances = pp.function_of(i, Pr(As(i, omega)))
    p.qed(
        union,
        use(p, covered, inside),
        use(p, termwise_at_most(first, last, chances, shares), small),
        only=True,
    )


@pp.lemma(
    whenever(
        (Sigma, M, As, shares, first, c),
        LAW,
        whenever((i, omega), As(i, omega), i >= first),
        onwards(Sigma(As(i))),
        onwards(Pr(As(i, omega)) <= shares(i)),
        onwards(summed(shares(i)) <= c, index=last),
        _some <= c,
    )
)
def some_onwards(p: pp.Proof) -> None:
    _, inside, _, small, total = p.intro()
    general = countable_union_bound(Sigma, M, As, first, c)
    with p.show(general.statement.args[0].args[-1]) as sums:
        sums.intro()
        chances = pp.function_of(i, Pr(As(i, omega)))
        sums.qed(
            use(sums, termwise_at_most(first, last, chances, shares), small),
            use(sums, total(last)),
            only=True,
        )
    union = use(p, general, sums)
    p.qed(
        union,
        use(p, measure_monotone(M, _some.args[1], union.statement.args[0].args[1]), inside),
        only=True,
    )


@pp.lemma(
    whenever(
        (M, members, cases, weights),
        MEAN,
        lists_all(members),
        pp.for_all(h, Pr(cases(h, omega)) <= weights(h)),
        Pr(pp.exists(h, cases(h, omega))) <= summed(weights(members[i - 1]), pp.length(members), 1),
    )
)
def some_member(p: pp.Proof) -> None:
    _, listed, small = p.intro()
    size, own = pp.length(members), members[i - 1]
    at = pp.function_of((i, omega), pp.between(1, i, size) & cases(own, omega))
    with p.show(each(Pr(at(i, omega)) <= weights(own), 1, size)) as bounds:
        bounds.intro()
        use(bounds, within_event(M, at(i), cases(own), weights(own)), small(own))
    union = use(p, some_in_range(M, at, pp.function_of(i, weights(own)), 1, size), bounds)
    with p.show(
        whenever((omega,), pp.exists(h, cases(h, omega)), pp.exists(i, at(i, omega)))
    ) as covered:
        covered.obtain("h", covered.intro()[0])
        covered.obtain("j", listed.unfolded(lists_all).parts()[1](h))
        covered.witness(j + 1)
    events = (p.goal.args[0].args[1], union.statement.args[0].args[1])
    p.qed(union, use(p, measure_monotone(M, *events), covered), only=True)


@pp.lemma(
    whenever(
        (first, last, shares, holds),
        first <= last,
        holds(max_between(first, last, shares)),
        pp.exists(i, pp.between(first, i, last) & holds(shares(i))),
    )
)
def at_the_maximum(p: pp.Proof) -> None:
    p.intro()
    p.obtain("j", use(p, max_is_attained(first, last, shares)))
    p.witness(j)


@pp.rule.shape
@pp.lemma(whenever((M, A), MEAN, Pr(A(omega)) >= 0))
def probability_is_nonnegative(p: pp.Proof) -> None:
    p.intro()
    use(p, probability_in_range(M, A))


@pp.lemma(whenever((M, A, a), MEAN, surely(~A(omega)), a >= 0, Pr(A(omega)) <= a))
def never(p: pp.Proof) -> None:
    p.intro()
    use(p, probability_of_unsure(M, A))


@pp.lemma(whenever((M, A, a), MEAN, a >= 1, Pr(A(omega)) <= a))
def at_most_one(p: pp.Proof) -> None:
    p.intro()
    use(p, probability_in_range(M, A))
