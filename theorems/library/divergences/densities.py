"""A density carries means over from one distribution to the other, and is almost surely unique."""

import pacproof as pp
from pacproof.theorems.foundations.probability import bounded
from pacproof.theorems.library.chance.expectation.integrable import bounded_between
from pacproof.theorems.library.chance.expectation.limits import vanishes_with_mean
from pacproof.theorems.library.chance.expectation.linearity import (
    expectation_is_mean,
    same_mean,
)
from pacproof.theorems.library.chance.shorthand import (
    LAW,
    MEAN,
    A,
    E,
    M,
    Sigma,
    X,
    Y,
    c,
    d,
    event,
    everywhere,
    mean_is,
    omega,
    on,
    rv,
    surely,
    whenever,
    x,
    y,
)
from pacproof.theorems.library.chance.tactics.means import algebra, have, mean_as, take_means, use
from pacproof.theorems.library.divergences.definitions import (
    has_density,
    has_finite_divergence,
    relative_entropy,
    x_log_x,
)
from pacproof.theorems.library.laws.algebras import holds_all_and_nothing
from pacproof.theorems.library.laws.definitions import is_law, is_mean, is_measurable, measure
from pacproof.theorems.library.laws.means import measure_in_range, parts_of_law
from pacproof.theorems.library.laws.uniqueness import means_agree

P = pp.variable("P", M.sort)
rho, other = pp.variables("rho other", X.sort)
K = pp.variable("K", pp.REAL)
r = rho(omega)

LAWS = is_law(Sigma, P), LAW
DENSITY, FINITE = has_density(Sigma, P, M, rho), has_finite_divergence(Sigma, P, M)
KL = relative_entropy(Sigma, P, M)
# What a density is without a σ-algebra, and so without the distribution that it describes.
WEIGHTS = MEAN, everywhere(r >= 0), mean_is(r, 1)
WEIGHTED = pp.function_of(X, E(r * x))


@pp.lemma(whenever((M, rho, X), *WEIGHTS, bounded(X), mean_is(r * x, WEIGHTED(X))))
def weighted_mean_exists(p: pp.Proof) -> None:
    limit, _ = p.obtain("c", p.intro()[-1].unfolded(bounded))
    use(p, bounded_between(M, X, -limit, limit))
    use(p, expectation_is_mean(M, rv(r * x)))


@pp.lemma(whenever((M, rho), *WEIGHTS, is_mean(WEIGHTED)))
def weighted_is_mean(p: pp.Proof) -> None:
    _, positive, _ = p.intro()
    p.unfold(is_mean)
    constant, linear, monotone = p.split()
    constant.intro()
    constant.algebra(constant.goal, mean_as(constant, r * c))
    for part in (linear, monotone):
        part.intro(f="X", g="Y")
        for each in (X, Y):
            part.use(weighted_mean_exists(M, rho, each))
    combination = c * (r * x) + r * y
    same = algebra(linear, everywhere(r * (c * x + y) == combination))
    mean_as(linear, r * (c * x + y), combination, same)
    with monotone.show(everywhere(r * x <= r * y)) as ordered:
        ordered.fix()
        ordered.algebra(ordered.goal, positive(omega), x <= y)
    take_means(monotone, r * x <= r * y, ordered)


@pp.lemma(whenever((Sigma, P, M, rho), *LAWS, DENSITY, pp.all_of(*WEIGHTS)))
def density_has_mean_one(p: pp.Proof) -> None:
    _, positive, on_events = p.intro()[-1].unfolded(has_density).parts()
    everything = event(pp.TRUE)
    for mean in (P, M):
        p.use(parts_of_law(Sigma, mean))
    p.use(holds_all_and_nothing(Sigma, pp.TRUE))
    p.use(p.use(measure_in_range(P, everything)).parts()[1])
    whole = p.use(on_events(everything)).statement.args
    use(p, same_mean(M, rho, whole[1], whole[2], 1))
    p.qed(positive)


@pp.lemma(
    whenever(
        (Sigma, P, M, rho, X),
        *LAWS,
        DENSITY,
        is_measurable(Sigma, X),
        bounded(X),
        P(X) == WEIGHTED(X),
    )
)
def mean_by_density(p: pp.Proof) -> None:
    on_events = p.intro()[2].unfolded(has_density).parts()[-1]
    weights = p.use(density_has_mean_one(Sigma, P, M, rho))
    p.use(parts_of_law(Sigma, P))
    p.use(weighted_is_mean(M, rho), weights)
    with p.show(whenever((A,), Sigma(A), measure(P, A) == measure(WEIGHTED, A))) as agree:
        agree.intro()
        agree.use(on_events(A))
        weighed = pp.opening(measure(WEIGHTED, A))
        value = weighed.statement.args[1].args[1](omega)
        same = algebra(agree, everywhere(value == on(A(omega), r)))
        agree.qed(weighed, mean_as(agree, value, on(A(omega), r), same))
    p.use(means_agree(Sigma, P, WEIGHTED, X), agree)


_SECOND = has_density(Sigma, P, M, other)


@pp.lemma(whenever((Sigma, P, M, rho, other), LAW, DENSITY, _SECOND, surely(r <= other(omega))))
def density_is_unique(p: pp.Proof) -> None:
    _, *densities = p.intro()
    parts = [each.unfolded(has_density).parts() for each in densities]
    larger = event(r > other(omega))
    have(p, Sigma(larger), *(each[0] for each in parts))
    for each in parts:
        p.use(each[-1](larger))
    excess = on(larger(omega), r) - on(larger(omega), other(omega))
    null = use(p, vanishes_with_mean(Sigma, M, rv(excess), 0), *(each[0] for each in parts))
    have(p, p.goal, null)


def _entropy_is(density: pp.Term, value: pp.Term) -> pp.Term:
    return mean_is(x_log_x(density(omega)), value)


_IS_DIVERGENCE = pp.set_of(c, pp.exists(rho, DENSITY & _entropy_is(rho, c)))


@pp.lemma(whenever((Sigma, P, M), FINITE, _IS_DIVERGENCE(KL)))
def divergence_has_density(p: pp.Proof) -> None:
    _, found = p.obtain("d", p.intro()[0].unfolded(has_finite_divergence))
    p.unfold(relative_entropy)
    p.qed(p.use(pp.choice(_IS_DIVERGENCE)(d), found), only=True)


@pp.lemma(whenever((Sigma, P, M, rho, K), LAW, DENSITY, _entropy_is(rho, K), FINITE & (KL == K)))
def divergence_by_any_density(p: pp.Proof) -> None:
    """KL(P ‖ M) is the mean of ρ·log ρ, whichever density is taken."""
    p.intro()
    with p.show(FINITE) as finite:
        finite.unfold(has_finite_divergence)
        finite.witness(K, rho)
    p.obtain("other", divergence_has_density(Sigma, P, M))
    both = [p.use(density_is_unique(Sigma, P, M, *each)) for each in ((rho, other), (other, rho))]
    take_means(p, x_log_x(r) == x_log_x(other(omega)), have(p, surely(r == other(omega)), *both))
