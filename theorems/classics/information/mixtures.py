"""The prior's mean of exp(n·gain) is rarely large, whatever tilts the sample chooses."""

import pacproof as pp
from pacproof.theorems.classics.information.tilts import (
    U,
    V,
    gain,
    gain_limit,
    gain_within,
    moment_of_gain,
)
from pacproof.theorems.classics.moments.averages import average_between, average_of_first
from pacproof.theorems.classics.moments.exchange import means_commute
from pacproof.theorems.classics.moments.linearity import within
from pacproof.theorems.foundations.exponential import exp
from pacproof.theorems.foundations.probability import E, P, Z, f, mean, prob, s, z
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.exponential import exp_monotone, exp_positive
from pacproof.theorems.library.infinite_unions import prob_above_some_level
from pacproof.theorems.library.means import bounded_between, mean_between, mean_of
from pacproof.theorems.library.probability import chance, markov, prob_monotone
from pacproof.theorems.library.roots import sqrt, sqrt_squared

H = pp.sort_variable("H")
h, prior = pp.variable("h", H), pp.variable("prior", pp.distribution_sort(H))
loss = pp.variable("loss", pp.function_sort(H, Z, pp.REAL))
n = pp.nat("n")
c, delta, u, v = pp.variables("c delta u v", pp.REAL)

_losses = pp.for_all((h, z), pp.between(0, loss(h, z), 1))
averages, risks = (
    pp.function_of(h, average_of_first(n, s, loss(h))),
    pp.function_of(h, mean(P, loss(h))),
)
level = 2 * sqrt(n) / delta


def gains(first: pp.Term, second: pp.Term) -> pp.Term:
    return pp.function_of(h, n * gain(first, second, averages(h), risks(h)))


def is_large(first: pp.Term, second: pp.Term) -> pp.Term:
    return mean_of(prior, h, exp(gains(first, second)(h))) >= level


@pp.lemma(
    pp.for_all(
        (P, E, f, delta),
        pp.implies(
            pp.for_all(c, pp.implies(c >= 0, chance(P, z, E(z) & (f(z) <= c)) <= delta)),
            prob(P, E) <= delta,
        ),
    )
)
def prob_from_bounded_parts(p: pp.Proof) -> None:
    (parts,) = p.intro()
    value, levels = pp.function_of(z, pp.if_else(E(z), exp(-f(z)), 0)), pp.function_of(c, exp(-c))
    nested = prob_above_some_level(P, pp.set_of(c, c >= 0), levels, value, delta)
    above = pp.set_of(z, value(z) > levels(c))
    with p.show(pp.for_all(c, pp.implies(c >= 0, prob(P, above) <= delta))) as each:
        each.intro()
        each.use(
            prob_monotone(P, above, pp.set_of(z, E(z) & (f(z) <= c))),
            exp_monotone,
            exp_positive(-c),
        )
        each.use(parts(c))
    union = p.use(nested, each).statement.args[0].args[1]
    with p.show(pp.for_all(z, pp.implies(E(z), union(z)))) as covered:
        covered.intro()
        covered.witness(abs(f(z)) + 1)
        covered.qed(exp_monotone(-f(z), -(abs(f(z)) + 1)))
    p.use(prob_monotone(P, E, union), covered)


@pp.lemma(
    pp.for_all(
        (P, loss, n, s, u, v, c, h),
        pp.implies(
            _losses, n >= 1, within(c, u), within(c, v), within(gain_limit(n, c), gains(u, v)(h))
        ),
    )
)
def gains_within(p: pp.Proof) -> None:
    p.intro()
    p.use(
        gain_within(n, u, v, averages(h), risks(h), c),
        average_between(n, s, loss(h), 0, 1),
        mean_between(P, loss(h), 0, 1),
    )


def _is_rare(*hypotheses: pp.Term) -> pp.Term:
    return pp.implies(
        _losses, n >= 1, delta > 0, *hypotheses, chance(iid(P, n), s, is_large(U(s), V(s))) <= delta
    )


@pp.lemma(
    pp.for_all(
        (P, prior, loss, n, delta, U, V, c),
        _is_rare(pp.for_all(s, within(c, U(s)) & within(c, V(s)))),
    )
)
def rarely_large_for_bounded_tilts(p: pp.Proof) -> None:
    """Markov's inequality, once the two means are exchanged."""
    *_, limited = p.intro()
    draws, exponent, most = iid(P, n), gains(U(s), V(s))(h), exp(gain_limit(n, c))
    table = pp.function_of(s, pp.function_of(h, exp(exponent)))
    mixed, moments = (
        pp.function_of(s, mean(prior, table(s))),
        pp.function_of(h, mean_of(draws, s, table(s, h))),
    )
    with p.show(pp.for_all((s, h), pp.between(0, table(s, h), most))) as small:
        small.intro()
        small.use(gains_within(P, loss, n, s, U(s), V(s), c, h), limited(s))
        small.qed(exp_positive(exponent), exp_monotone(exponent, gain_limit(n, c)))
    with p.show(pp.for_all(s, pp.between(0, mixed(s), most))) as rows:
        rows.intro()
        rows.use(mean_between(prior, table(s), 0, most), small)
    with p.show(pp.for_all(h, pp.between(0, moments(h), 2 * sqrt(n)))) as columns:
        columns.intro()
        columns.use(mean_between(draws, pp.function_of(s, table(s, h)), 0, most), small)
        columns.use(moment_of_gain(P, loss(h), n, U, V, c))
    p.algebra(
        p.goal,
        p.use(
            markov(draws, p.goal.args[0].args[1], mixed, level),
            rows,
            bounded_between(mixed, 0, most),
        ),
        p.use(means_commute(draws, prior, table, most), small),
        p.use(mean_between(prior, moments, 0, 2 * sqrt(n)), columns),
        p.use(sqrt_squared(n)),
        n >= 1,
        delta > 0,
    )


@pp.lemma(pp.for_all((P, prior, loss, n, delta, U, V), _is_rare()))
def rarely_large(p: pp.Proof) -> None:
    p.intro()
    large, size = pp.set_of(s, is_large(U(s), V(s))), pp.function_of(s, abs(U(s)) + abs(V(s)))
    part = pp.set_of(s, large(s) & (size(s) <= c))
    with p.show(pp.for_all(c, pp.implies(c >= 0, prob(iid(P, n), part) <= delta))) as each:
        each.intro()
        cut = [pp.function_of(s, pp.if_else(size(s) <= c, tilt(s), 0)) for tilt in (U, V)]
        each.use(rarely_large_for_bounded_tilts(P, prior, loss, n, delta, *cut, c))
        each.use(prob_monotone(iid(P, n), part, pp.set_of(s, is_large(cut[0](s), cut[1](s)))))
    p.use(prob_from_bounded_parts(iid(P, n), large, size, delta), each)
