"""Textbook results, each beside a copy with one mistake. No claim has a scope or a proof.

The search must refute each `.wrong` claim by itself, and none of the others.
"""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.foundations.exponential import exp, log
from pacproof.theorems.foundations.probability import P, Z, bounded, f, mean, s, z
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.coins import COIN
from pacproof.theorems.library.means import mean_of
from pacproof.theorems.library.powers import power
from pacproof.theorems.library.probability import chance, mass
from pacproof.theorems.library.roots import sqrt
from pacproof.theorems.library.sums import sum_of
from pacproof.theorems.scenario import definitions as scenario

n, m, d = pp.nats("n m d")
i, j = pp.variables("i j", pp.INT)
b, c, r, epsilon, delta = pp.variables("b c r epsilon delta", pp.REAL)
H = pp.sort_variable("H")
h, prior = pp.variable("h", H), pp.variable("prior", pp.distribution_sort(H))


def twins(right, wrong):
    def declare(statement):
        name = f"planted.{statement.__name__.replace('_', '-')}"
        pp.Claim(name, statement=statement(right), expect="bounded")
        pp.Claim(f"{name}.wrong", statement=statement(wrong), expect="refuted")

    return declare


def average(function):
    return sum_of(n, i, function(s[i])) / n


@twins(Fraction(2, 3), 0)
def bernstein(factor):
    variance = mean_of(P, z, (f(z) - mean(P, f)) ** 2)
    near = pp.for_all(z, abs(f(z) - mean(P, f)) <= b)
    tail = chance(iid(P, n), s, average(f) >= mean(P, f) + epsilon)
    bound = exp(-n * epsilon**2 / (2 * variance + factor * b * epsilon))
    return pp.for_all(
        (P, f, b, n, epsilon),
        pp.implies(n >= 1, epsilon > 0, bounded(f), near, variance > 0, tail <= bound),
    )


@twins(2, 4)
def mcdiarmid(factor):
    F = pp.variable("F", pp.function_sort(pp.tuple_sort(Z), pp.REAL))
    changed = pp.tuple_of(n, j, pp.if_else(j == i, z, s[j]))
    steady = pp.for_all(
        (s, i, z), pp.implies(pp.length(s) == n, pp.below(i, n), abs(F(s) - F(changed)) <= c)
    )
    tail = chance(iid(P, n), s, F(s) >= mean(iid(P, n), F) + epsilon)
    bound = exp(-factor * epsilon**2 / (n * c**2))
    return pp.for_all(
        (P, F, c, n, epsilon),
        pp.implies(n >= 1, epsilon >= 0, c > 0, bounded(F), steady, tail <= bound),
    )


@twins(2, 1)
def massart(factor):
    u = pp.variable("u", pp.function_sort(pp.INT, pp.REAL))
    V = pp.variable("V", pp.function_sort(pp.INT, pp.INT, pp.REAL))
    signs = pp.variable("signs", pp.tuple_sort(pp.BOOL))
    name = f"largest_{factor}"
    largest = pp.define_recursive(
        name, (n, u), pp.REAL, on=n, base=u(0), step=lambda g: pp.maximum(g(n - 1, u), u(n))
    )
    best = largest(m, pp.function_of(j, sum_of(n, i, pp.if_else(signs[i], 1, -1) * V(j, i))))
    short = pp.for_all(j, pp.implies(pp.between(0, j, m), sum_of(n, i, V(j, i) ** 2) <= r**2))
    bound = r * sqrt(factor * log(m + 1))
    return pp.for_all(
        (n, m, V, r), pp.implies(r >= 0, short, mean_of(iid(COIN, n), signs, best) <= bound)
    )


@twins(1, 0)
def pac_bayes(factor):
    loss = pp.variable("loss", pp.function_sort(H, Z, pp.REAL))
    posterior = pp.variable(
        "posterior", pp.function_sort(pp.tuple_sort(Z), pp.distribution_sort(H))
    )
    Q = posterior(s)
    gap = mean_of(Q, h, mean(P, loss(h)) - average(loss(h)))
    divergence = mean_of(Q, h, log(mass(Q, h) / mass(prior, h)))
    margin = sqrt((factor * divergence + log(2 * sqrt(n) / delta)) / (2 * n))
    given = (
        n >= 1,
        pp.between(0, delta, 1, "()"),
        c > 0,
        pp.for_all(h, mass(prior, h) >= c),
        pp.for_all((h, z), pp.between(0, loss(h, z), 1)),
    )
    return pp.for_all(
        (P, prior, c, loss, posterior, n, delta),
        pp.implies(*given, chance(iid(P, n), s, gap > margin) <= delta),
    )


@twins(True, False)
def one_support_constraint(is_stable):
    A, satisfies = scenario.A, scenario.satisfies
    given = [scenario.consistent(A, satisfies), scenario.has_strong_compression(A, 1)]
    given += [scenario.stable(A, satisfies)] * is_stable
    bounded = scenario.failure(A, satisfies, P, epsilon, n) <= power(1 - epsilon, n)
    return pp.for_all(
        (A, satisfies, P, n, epsilon),
        pp.implies(*given, n >= 1, pp.between(0, epsilon, 1, "()"), bounded),
    )
