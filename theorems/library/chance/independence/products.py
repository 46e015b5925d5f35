"""An independent variable has its plain mean given the rest, so means of products multiply."""

import pacproof as pp
from pacproof.theorems.library.chance.conditioning.pull_out import pull_out, pull_out_bound
from pacproof.theorems.library.chance.conditioning.relations import (
    equal_from_events,
    equal_in_mean,
    equal_is_at_most,
    given_is,
    on_each_event,
    within,
)
from pacproof.theorems.library.chance.definitions.independence import independent_pair
from pacproof.theorems.library.chance.definitions.space import is_subalgebra
from pacproof.theorems.library.chance.events.almost_sure import probability_congruent
from pacproof.theorems.library.chance.expectation.integrable import dominated_is_integrable
from pacproof.theorems.library.chance.expectation.linearity import (
    expectation_is_mean,
    mean_is_bound,
    mean_within_bound,
)
from pacproof.theorems.library.chance.shorthand import (
    LAW,
    MEAN,
    A,
    B,
    E,
    G,
    H,
    M,
    Pr,
    Sigma,
    X,
    Y,
    a,
    b,
    c,
    event,
    everywhere,
    mean_is,
    measurable,
    omega,
    on,
    rv,
    whenever,
    x,
    y,
)
from pacproof.theorems.library.chance.tactics.means import (
    algebra,
    mean_as,
    qed,
    take_means,
    use,
)

PAIR = independent_pair(Sigma, M, G, H)


@pp.lemma(whenever((Sigma, M, G, H), PAIR, is_subalgebra(Sigma, G) & is_subalgebra(Sigma, H)))
def pair_is_within(p: pp.Proof) -> None:
    p.qed(p.intro()[0].unfolded(independent_pair).parts()[:2])


@pp.lemma(
    whenever(
        (Sigma, M, G, H, A, B),
        PAIR,
        G(A),
        H(B),
        Pr(A(omega) & B(omega)) == Pr(A(omega)) * Pr(B(omega)),
    )
)
def probabilities_multiply(p: pp.Proof) -> None:
    p.use(p.intro()[0].unfolded(independent_pair).parts()[2](A, B))


lesser, other = pp.variables("G1 H1", G.sort)


@pp.lemma(
    whenever(
        (Sigma, M, G, H, lesser, other),
        PAIR,
        is_subalgebra(G, lesser),
        is_subalgebra(H, other),
        independent_pair(Sigma, M, lesser, other),
    )
)
def smaller_pair(p: pp.Proof) -> None:
    p.intro()
    use(p, pair_is_within(Sigma, M, G, H))
    p.unfold(independent_pair)
    *within, rule = p.split()
    for part in within:
        qed(part)
    rule.intro()
    use(rule, probabilities_multiply(Sigma, M, G, H, A, B))


@pp.lemma(whenever((Sigma, M, G, H), MEAN, PAIR, independent_pair(Sigma, M, H, G)))
def pair_is_symmetric(p: pp.Proof) -> None:
    p.intro()
    use(p, pair_is_within(Sigma, M, G, H))
    p.unfold(independent_pair)
    *_, rule = p.split()
    rule.intro()
    same = use(
        rule, probability_congruent(M, event(A(omega) & B(omega)), event(B(omega) & A(omega)))
    )
    algebra(rule, rule.goal, same, use(rule, probabilities_multiply(Sigma, M, G, H, B, A)))


@pp.lemma(
    whenever((Sigma, M, G, H, X, c), LAW, PAIR, measurable(x, H), mean_is(x, c), given_is(x, c))
)
def independent_mean_given(p: pp.Proof) -> None:
    """Given H, the indicator of an event of G has a constant mean, and X comes out of that."""
    p.intro()
    use(p, pair_is_within(Sigma, M, G, H))
    with on_each_event(p) as q:
        inside, chance = within(1), Pr(A(omega))
        instance = equal_from_events(M, H, rv(inside), rv(chance))
        with q.show(instance.statement.args[0].args[-1]) as events:
            events.fix("B")
            events.assume()
            joint = take_means(events, on(B(omega), inside) == on(A(omega) & B(omega), 1))
            qed(
                events,
                joint,
                mean_as(events, on(B(omega), chance)),
                use(events, probabilities_multiply(Sigma, M, G, H, A, B)),
            )
        use(q, instance)
        use(q, pull_out(Sigma, M, H, X, rv(inside), rv(chance)))
        means = use(q, equal_in_mean(M, H, rv(x * inside), rv(x * chance)))
        algebra(q, everywhere(within(x) == x * inside))
        same = take_means(q, within(x) == x * inside), mean_as(q, x * chance), mean_as(q, within(c))
        algebra(q, q.goal, means, *same)


@pp.lemma(
    whenever(
        (Sigma, M, G, H, X, Y, a, b),
        LAW,
        PAIR,
        measurable(x),
        measurable(y, H),
        mean_is(x, a),
        mean_is(y, b),
        mean_is(x * y, a * b),
    )
)
def means_multiply(p: pp.Proof) -> None:
    p.intro()
    use(p, pair_is_within(Sigma, M, G, H))
    size, limit = E(abs(y)), E(abs(x) * E(abs(y)))
    use(p, independent_mean_given(Sigma, M, G, H, rv(abs(y)), size))
    use(p, equal_is_at_most(M, G, rv(abs(y)), rv(size)))
    take_means(p, abs(y) >= 0)
    algebra(p, everywhere(abs(x) * size >= 0), size >= 0)
    use(p, expectation_is_mean(M, rv(abs(x) * size)))
    use(p, mean_is_bound(M, rv(abs(x) * size), limit, limit))
    use(p, pull_out_bound(Sigma, M, G, rv(abs(x)), rv(abs(y)), rv(size), limit))
    algebra(p, everywhere(abs(x * y) == abs(x) * abs(y)))
    use(p, mean_within_bound(M, rv(abs(x) * abs(y)), limit))
    use(p, dominated_is_integrable(M, rv(x * y), rv(abs(x) * abs(y))))
    use(p, independent_mean_given(Sigma, M, G, H, Y, b))
    use(p, pull_out(Sigma, M, G, X, Y, rv(b)))
    qed(p, use(p, equal_in_mean(M, G, rv(x * y), rv(x * b))), mean_as(p, x * b))
