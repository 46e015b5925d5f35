"""Twenty textbook results, each beside a copy with one slip. No claim has a scope or a proof.

They were written without sight of the search. Above each is a point where its slip shows.
"""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.foundations.exponential import exp, log
from pacproof.theorems.foundations.probability import E, P, Z, bounded, f, mean, prob, s, z
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.binomials import binomial
from pacproof.theorems.library.coins import COIN
from pacproof.theorems.library.counting import count
from pacproof.theorems.library.means import mean_of
from pacproof.theorems.library.powers import power
from pacproof.theorems.library.probability import chance, mass
from pacproof.theorems.library.roots import sqrt
from pacproof.theorems.library.samples import frequency, hits
from pacproof.theorems.library.sums import sum_of
from pacproof.theorems.scenario import definitions as scenario

n, m, d, k = pp.nats("n m d k")
i, j, t = pp.variables("i j t", pp.INT)
a, b, c, p, q, x, epsilon, beta, theta = pp.variables("a b c p q x epsilon beta theta", pp.REAL)
u = pp.variable("u", pp.tuple_sort(pp.REAL))
events = pp.variable("events", pp.function_sort(pp.INT, pp.set_sort(Z)))
A, satisfies = scenario.A, scenario.satisfies


def twins(right, wrong):
    def declare(statement):
        name = f"more-planted.{statement.__name__.replace('_', '-')}"
        pp.Claim(name, statement=statement(right), expect="bounded")
        pp.Claim(f"{name}.wrong", statement=statement(wrong), expect="refuted")

    return declare


def proper(*numbers):
    return pp.all_of(*[pp.between(0, number, 1, "()") for number in numbers])


def variance(law, outcome, function):
    return mean_of(law, outcome, (function(outcome) - mean(law, function)) ** 2)


# n = 1, d = 3.
@twins(d, 1)
def sauer_estimate(least):
    subsets = sum_of(d + 1, i, binomial(n, i))
    return pp.for_all((n, d), pp.implies(d >= 1, n >= least, subsets <= power(exp(1) * n / d, d)))


# p = 1/2, q = 1/10.
@twins(pp.maximum(p, q), q)
def refined_pinsker(scale):
    divergence = p * log(p / q) + (1 - p) * log((1 - p) / (1 - q))
    return pp.for_all((p, q), pp.implies(proper(p, q), divergence >= (p - q) ** 2 / (2 * scale)))


# a = 1, b = 20, x = 23.
@twins(2, 1)
def solving_for_the_sample_size(factor):
    enough = x >= 4 * a * log(2 * a) + factor * b
    return pp.for_all((a, b, x), pp.implies(a >= 1, b > 0, enough, x >= a * log(x) + b))


# k = 60, ε = 1/10, β = 1/10^9, n = 1160.
@twins(2, 1)
def explicit_scenario_size(factor):
    confidence = log(1 / beta)
    enough = n >= (k + confidence + sqrt(factor * k * confidence)) / epsilon
    tail = sum_of(k + 1, i, binomial(n, i) * power(epsilon, i) * power(1 - epsilon, n - i))
    return pp.for_all(
        (n, k, epsilon, beta), pp.implies(proper(epsilon, beta), enough, tail <= beta)
    )


# P(E) = 1/20, θ = 1, n = 600.
@twins(3, 2)
def multiplicative_chernoff(divisor):
    expected = n * prob(P, E)
    tail = chance(iid(P, n), s, hits(s, E) >= (1 + theta) * expected)
    bound = exp(-(theta**2) * expected / divisor)
    return pp.for_all((P, E, n, theta), pp.implies(pp.between(0, theta, 1), tail <= bound))


# P(E) = 1/2, n = 34.
@twins(Fraction(1, 4), Fraction(1, 20))
def two_standard_errors(level):
    share = prob(P, E)
    far = abs(frequency(s, E) - share) > 2 * sqrt(share * (1 - share) / n)
    given = n >= 30, n * share >= 5, n * (1 - share) >= 5
    return pp.for_all((P, E, n), pp.implies(*given, chance(iid(P, n), s, far) <= level))


# A fair coin, f = ±1, ε = 1.
@twins(lambda deviation: deviation, abs)
def cantelli(side):
    spread = variance(P, z, f)
    tail = chance(P, z, side(f(z) - mean(P, f)) >= epsilon)
    bound = spread / (spread + epsilon**2)
    return pp.for_all((P, f, epsilon), pp.implies(bounded(f), epsilon > 0, tail <= bound))


# A fair coin, f = 1 or 3, θ = 1/2.
@twins((1 - theta) ** 2, 1 - theta**2)
def paley_zygmund(factor):
    square = mean_of(P, z, f(z) ** 2)
    given = bounded(f), pp.for_all(z, f(z) >= 0), square > 0, proper(theta)
    above = chance(P, z, f(z) > theta * mean(P, f))
    return pp.for_all((P, f, theta), pp.implies(*given, above >= factor * mean(P, f) ** 2 / square))


# P(E) = 1/4 and Q(E) = 1/2, on two points.
@twins(2, 1)
def bretagnolle_huber(divisor):
    Q = pp.variable("Q", P.sort)
    given = c > 0, pp.for_all(z, (mass(P, z) >= c) & (mass(Q, z) >= c))
    divergence = mean_of(P, z, log(mass(P, z) / mass(Q, z)))
    errors = prob(P, E) + 1 - prob(Q, E)
    return pp.for_all((P, Q, E, c), pp.implies(*given, errors >= exp(-divergence) / divisor))


# A fair coin, f = ±1, n = 2.
@twins(n - 1, n)
def unbiased_variance(divisor):
    average = sum_of(n, j, f(s[j])) / n
    estimate = sum_of(n, i, (f(s[i]) - average) ** 2) / divisor
    unbiased = mean_of(iid(P, n), s, estimate) == variance(P, z, f)
    return pp.for_all((P, f, n), pp.implies(n >= 2, bounded(f), unbiased))


# A fair coin, n = 1, F = ±1.
@twins(2, 4)
def efron_stein(divisor):
    F = pp.variable("F", pp.function_sort(pp.tuple_sort(Z), pp.REAL))
    redrawn = pp.tuple_of(n, j, pp.if_else(j == i, z, s[j]))
    changes = sum_of(n, i, mean_of(iid(P, n), s, mean_of(P, z, (F(s) - F(redrawn)) ** 2)))
    spread = variance(iid(P, n), s, F)
    return pp.for_all((P, F, n), pp.implies(bounded(F), spread <= changes / divisor))


# Two hypotheses that each err on one side of a fair coin, n = 1, ε = 49/100.
@twins(m, 1 + log(m))
def realizable_class(size):
    misleads = pp.below(j, m) & (prob(P, events(j)) > epsilon) & (hits(s, events(j)) == 0)
    misled = chance(iid(P, n), s, pp.exists(j, misleads))
    bound = size * power(1 - epsilon, n)
    return pp.for_all(
        (P, events, m, n, epsilon), pp.implies(m >= 1, proper(epsilon), misled <= bound)
    )


# A certain event, an impossible one, and a certain one.
@twins(i < j, j == i + 1)
def bonferroni(is_pair):
    both = chance(P, z, events(i, z) & events(j, z))
    overlaps = sum_of(m, i, sum_of(m, j, pp.if_else(is_pair, both, 0)))
    union = chance(P, z, pp.exists(i, pp.below(i, m) & events(i, z)))
    return pp.for_all((P, events, m), union >= sum_of(m, i, prob(P, events(i))) - overlaps)


# The three pairs out of three points.
@twins(2 * k, k)
def erdos_ko_rado(least):
    family = pp.variable("family", pp.function_sort(pp.INT, pp.set_sort(pp.INT)))
    uniform = pp.for_all(i, pp.implies(pp.below(i, m), count(n, family(i)) == k))
    meet = pp.exists(t, pp.below(t, n) & family(i, t) & family(j, t))
    differ = pp.exists(t, pp.below(t, n) & family(i, t) & ~family(j, t))
    pairwise = pp.for_all((i, j), pp.implies(pp.below(i, j), j < m, meet & differ))
    given = k >= 1, n >= least, uniform, pairwise
    return pp.for_all((family, n, m, k), pp.implies(*given, m <= binomial(n - 1, k - 1)))


# u = (1, 1). The wrong constant is that of the Gaussian limit, 2/π, rounded down.
@twins(Fraction(1, 2), Fraction(63, 100))
def khintchine(constant):
    signs, size = pp.variable("signs", pp.tuple_sort(pp.BOOL)), pp.length(u)
    walk = sum_of(size, i, pp.if_else(signs[i], u[i], -u[i]))
    bound = sqrt(constant * sum_of(size, i, u[i] ** 2))
    return pp.for_all(u, mean_of(iid(COIN, size), signs, abs(walk)) >= bound)


# u = (5).
@twins(i + 1, i)
def adaptive_step_sizes(seen):
    size = pp.length(u)
    given = pp.for_all(i, pp.implies(pp.below(i, size), u[i] >= 0))
    steps = sum_of(size, i, u[i] / sqrt(1 + sum_of(seen, j, u[j])))
    return pp.for_all(u, pp.implies(given, steps <= 2 * sqrt(1 + sum_of(size, i, u[i]))))


# Two equally likely constraints, of which just the sampled are satisfied; n = d = 2, ε = 2/5.
@twins(n - d, n)
def compression_bound(exponent):
    given = scenario.consistent(A, satisfies), scenario.has_strong_compression(A, d), n >= d
    failure = scenario.failure(A, satisfies, P, epsilon, n)
    holds = failure <= binomial(n, d) * power(1 - epsilon, exponent)
    return pp.for_all((A, satisfies, P, d, n, epsilon), pp.implies(*given, proper(epsilon), holds))


# Two constraints; only the sample {0} leaves one violated; d = 0.
@twins((scenario.vc_at_most, scenario.dvc_at_most), (scenario.dvc_at_most, scenario.vc_at_most))
def one_dimension_bounds_the_other(dimensions):
    known, concluded = (at_most(A, satisfies, d) for at_most in dimensions)
    return pp.for_all(
        (A, satisfies, d), pp.implies(scenario.stable(A, satisfies), known, concluded)
    )


# Two decisions that satisfy everything, one for the empty sample; d = 0.
@twins(False, True)
def compression_and_schemes(is_converse):
    strong, scheme = scenario.has_strong_compression(A, d), scenario.has_scheme(A, satisfies, d, 1)
    step = pp.implies(scheme, strong) if is_converse else pp.implies(strong, scheme)
    return pp.for_all((A, satisfies, d), pp.implies(scenario.consistent(A, satisfies), step))


# Three constraints, d = 1: all three decide as 0 does alone, and no two do.
@twins(True, False)
def keeping_one_more(is_stable):
    given = [scenario.consistent(A, satisfies), scenario.has_strong_compression(A, d)]
    given += [scenario.stable(A, satisfies)] * is_stable
    return pp.for_all(
        (A, satisfies, d), pp.implies(*given, scenario.has_strong_compression(A, d + 1))
    )
