"""A supermartingale that ends at no less than 0 is unlikely ever to be large."""

import pacproof as pp
from pacproof.theorems.library.chance.conditioning.relations import (
    at_most_on_event,
    equal_in_mean,
    equal_is_at_most,
    mean_given_negated,
)
from pacproof.theorems.library.chance.definitions.time import (
    is_martingale,
    is_submartingale,
    is_supermartingale,
)
from pacproof.theorems.library.chance.shorthand import (
    MEAN,
    E,
    F,
    M,
    Pr,
    Sigma,
    Xs,
    event,
    everywhere,
    first,
    i,
    j,
    k,
    last,
    omega,
    on,
    surely,
    t,
    whenever,
)
from pacproof.theorems.library.chance.tactics.ranges import over_time
from pacproof.theorems.library.chance.tactics.routine import (
    algebra,
    qed,
    take_means,
    use,
)

SUPERMARTINGALE = is_supermartingale(Sigma, M, F, Xs, first, last)
_start, _value = E(Xs(first, omega)), Xs(i, omega)


@pp.lemma(
    whenever(
        (Sigma, M, F, Xs, first, last),
        MEAN,
        is_martingale(Sigma, M, F, Xs, first, last),
        SUPERMARTINGALE,
    )
)
def martingale_is_supermartingale(p: pp.Proof) -> None:
    p.intro()
    p.unfold(is_supermartingale)
    with p.show(p.goal.args[-1]) as steps:
        steps.intro()
        use(steps, equal_is_at_most(*steps.goal.args))
    qed(p)


_mirrored = pp.function_of((i, omega), -Xs(i, omega))


@pp.lemma(
    whenever(
        (Sigma, M, F, Xs, first, last),
        MEAN,
        is_martingale(Sigma, M, F, Xs, first, last),
        is_submartingale(Sigma, M, F, Xs, first, last),
    )
)
def martingale_is_submartingale(p: pp.Proof) -> None:
    p.intro()
    p.unfold(is_submartingale)
    with p.show(p.goal.args[-1]) as steps:
        steps.intro()
        use(steps, mean_given_negated(M, F(i), Xs(i + 1), Xs(i)))
        use(steps, equal_is_at_most(*steps.goal.args))
    qed(p)


@pp.lemma(
    whenever(
        (Sigma, M, F, Xs, first, last),
        MEAN,
        is_submartingale(Sigma, M, F, Xs, first, last),
        is_supermartingale(Sigma, M, F, _mirrored, first, last),
    )
)
def submartingale_mirrored(p: pp.Proof) -> None:
    p.intro()
    p.unfold(is_supermartingale)
    qed(p)


def reaches(
    high: pp.Operand, level: pp.Operand = t, value: pp.Term = _value, low: pp.Operand = first
) -> pp.Term:
    """At some time up to `high`, the value is at least the level."""
    return pp.exists(i, pp.all_of(pp.between(low, i, high), value >= level))


@pp.lemma(
    whenever(
        (Sigma, M, F, Xs, first, last, t),
        MEAN,
        SUPERMARTINGALE,
        first <= last,
        t * Pr(reaches(last)) + E(on(~reaches(last), Xs(last, omega))) <= _start,
    )
)
def maximal_inequality(p: pp.Proof) -> None:
    """The process that stays at t once it has reached t does not gain in the mean."""
    p.intro()

    def frozen(now: pp.Operand, seen: pp.Operand) -> pp.Term:
        return on(reaches(seen), t) + on(~reaches(seen), Xs(now, omega))

    def claim(now: pp.Term) -> pp.Term:
        return t * Pr(reaches(now)) + E(on(~reaches(now), Xs(now, omega))) <= _start

    with over_time(p, claim) as (base, step):
        begins = base.have(everywhere(reaches(first) == (Xs(first, omega) >= t)), only=True)
        qed(base, take_means(base, frozen(first, first) <= Xs(first, omega), begins))
        with step.show(
            everywhere(reaches(k + 1) == (reaches(k) | (Xs(k + 1, omega) >= t)))
        ) as grown:
            grown.fix()
            grown.qed(grown.have(first <= k), only=True)
        stops = take_means(step, frozen(k + 1, k + 1) <= frozen(k + 1, k), grown)
        qed(step, stops, use(step, at_most_on_event(M, F(k), Xs(k + 1), Xs(k), event(~reaches(k)))))


@pp.lemma(
    whenever(
        (Sigma, M, F, Xs, first, last, t),
        MEAN,
        SUPERMARTINGALE,
        first <= last,
        surely(Xs(last, omega) >= 0),
        t * Pr(reaches(last)) <= _start,
    )
)
def ville_up_to(p: pp.Proof) -> None:
    p.intro()
    rest = take_means(p, on(~reaches(last), Xs(last, omega)) >= 0)
    qed(p, rest, use(p, maximal_inequality(Sigma, M, F, Xs, first, last, t)))


@pp.lemma(
    whenever(
        (Sigma, M, F, Xs, first, last, t),
        MEAN,
        is_supermartingale(Sigma, M, F, Xs, first, last),
        first <= last,
        surely(Xs(last, omega) >= 0),
        t > 0,
        Pr(pp.exists(i, pp.all_of(pp.between(first, i, last), Xs(i, omega) >= t)))
        <= E(Xs(first, omega)) / t,
    )
)
def ville_by_then(p: pp.Proof) -> None:
    p.intro()
    algebra(p, p.goal, use(p, ville_up_to(Sigma, M, F, Xs, first, last, t)), t > 0)


@pp.lemma(
    whenever(
        (Sigma, M, F, Xs, first, last, j),
        MEAN,
        is_martingale(Sigma, M, F, Xs, first, last),
        pp.between(first, j, last),
        E(Xs(j, omega)) == E(Xs(first, omega)),
    )
)
def mean_of_martingale(p: pp.Proof) -> None:
    p.intro()
    with over_time(p, lambda at: E(Xs(at, omega)) == E(Xs(first, omega)), first, j) as (_, step):
        use(step, equal_in_mean(M, F(k), Xs(k + 1), Xs(k)))
