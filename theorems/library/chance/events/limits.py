"""The probabilities of countably many events."""

import pacproof as pp
from pacproof.theorems.library.chance.events.almost_sure import (
    probability_of_unsure,
    surely_each,
    surely_not,
    union_bound,
)
from pacproof.theorems.library.chance.ranges import by_any_margin, tails_are_small
from pacproof.theorems.library.chance.shorthand import (
    LAW,
    As,
    B,
    M,
    Pr,
    Sigma,
    c,
    eta,
    event,
    everywhere,
    first,
    i,
    j,
    k,
    last,
    n,
    omega,
    onwards,
    summed,
    surely,
    whenever,
)
from pacproof.theorems.library.chance.tactics.means import qed, use
from pacproof.theorems.library.laws.definitions import is_law
from pacproof.theorems.library.laws.means import measure_monotone

_happens, _chances = As(i, omega), pp.function_of(i, Pr(As(i, omega)))
ARE_EVENTS = onwards(Sigma(As(i)))
SOME = pp.exists(i, pp.all_of(i >= first, _happens))
GROW = whenever((n, omega), As(n, omega), As(n + 1, omega))


@pp.lemma(
    whenever(
        (Sigma, M, As, B, c),
        LAW,
        pp.for_all(n, Sigma(As(n))),
        GROW,
        pp.for_all(n, Pr(As(n, omega)) <= c),
        everywhere(pp.implies(B(omega), pp.exists(n, As(n, omega)))),
        Pr(B(omega)) <= c,
    )
)
def bound_of_limit(p: pp.Proof) -> None:
    law, *_, covers = p.intro()
    union = event(pp.exists(n, As(n, omega)))
    use(p, law.unfolded(is_law).parts()[2](As, c))
    qed(p, use(p, measure_monotone(M, B, union), covers))


def some_up_to(high: pp.Operand) -> pp.Term:
    return pp.exists(i, pp.all_of(pp.between(first, i, high), _happens))


@pp.lemma(
    whenever(
        (Sigma, M, As, first, c),
        LAW,
        ARE_EVENTS,
        onwards(Pr(some_up_to(last)) <= c, index=last),
        Pr(SOME) <= c,
    )
)
def union_by_parts(p: pp.Proof) -> None:
    *_, parts = p.intro()
    early = pp.function_of((k, omega), some_up_to(first + k))
    with p.show(pp.for_all(n, Pr(early(n, omega)) <= c)) as each_part:
        each_part.fix()
        use(each_part, parts(first + n))
    with p.show(everywhere(pp.implies(SOME, pp.exists(n, early(n, omega))))) as covers:
        covers.obtain("i", covers.intro()[0])
        covers.witness(i - first, i)
    use(p, bound_of_limit(Sigma, M, early, event(SOME), c))


@pp.lemma(
    whenever(
        (Sigma, M, As, first, c),
        LAW,
        ARE_EVENTS,
        onwards(summed(_chances(i)) <= c, index=last),
        Pr(SOME) <= c,
    )
)
def countable_union_bound(p: pp.Proof) -> None:
    *_, sums = p.intro()
    with p.show(onwards(Pr(some_up_to(last)) <= c, index=last)) as parts:
        parts.intro()
        qed(parts, use(parts, union_bound(M, As, first, last)), sums(last))
    use(p, union_by_parts(Sigma, M, As, first, c))


@pp.lemma(
    whenever(
        (Sigma, M, As, first), LAW, ARE_EVENTS, onwards(surely(_happens)), surely(onwards(_happens))
    )
)
def surely_onwards(p: pp.Proof) -> None:
    p.intro()
    fails = pp.function_of((i, omega), ~_happens)
    early = pp.exists(i, pp.all_of(pp.between(first, i, last), ~_happens))
    with p.show(onwards(Pr(early) <= 0, index=last)) as parts:
        parts.intro()
        sure = use(parts, surely_each(M, As, first, last))
        use(parts, probability_of_unsure(M, event(early)), sure)
        qed(parts)
    some = use(p, union_by_parts(Sigma, M, fails, first, 0)).statement.args[0].args[1]
    qed(p, use(p, surely_not(M, some)))


@pp.lemma(
    whenever(
        (Sigma, M, As),
        LAW,
        pp.for_all(i, Sigma(As(i))),
        pp.for_all(i, surely(_happens)),
        surely(pp.for_all(i, _happens)),
    )
)
def surely_all(p: pp.Proof) -> None:
    p.intro()
    mirrored = pp.function_of((i, omega), As(-i, omega))
    halves = [use(p, surely_onwards(Sigma, M, family, 0)) for family in (As, mirrored)]
    with p.show(
        everywhere(
            pp.implies(*(half.statement.args[1](omega) for half in halves), pp.for_all(i, _happens))
        )
    ) as both:
        upper, lower = both.intro()
        both.qed(upper(i), lower(-i), only=True)
    qed(p, both)


FINITELY_MANY = pp.exists(j, onwards(~_happens, j))


@pp.lemma(
    whenever(
        (Sigma, M, As, first, c),
        LAW,
        ARE_EVENTS,
        pp.for_all(last, summed(_chances(i)) <= c),
        surely(FINITELY_MANY),
    )
)
def finitely_many_occur(p: pp.Proof) -> None:
    """Late events have a small total probability."""
    *_, limited = p.intro()
    with p.show(Pr(~FINITELY_MANY) <= 0) as null:
        by_any_margin(null)
        _, small = null.obtain("j", tails_are_small(first, _chances, c, eta), limited)
        late = use(null, countable_union_bound(Sigma, M, As, j, eta), small.parts()[1])
        qed(
            null,
            use(null, measure_monotone(M, event(~FINITELY_MANY), late.statement.args[0].args[1])),
        )
    qed(p, use(p, surely_not(M, event(~FINITELY_MANY))))
