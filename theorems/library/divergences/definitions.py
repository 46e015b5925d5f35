"""A distribution on a set S is a law (T, p). Two on one set share the σ-algebra T.

By the Radon–Nikodym theorem p has a density with respect to q unless it weighs a set that q does
not, and then the relative entropy is infinite.
"""

import pacproof as pp
from pacproof.theorems.foundations.exponential import log
from pacproof.theorems.library.chance.definitions.means import has_mean, on
from pacproof.theorems.library.chance.definitions.space import C, S, T
from pacproof.theorems.library.divergences import finite
from pacproof.theorems.library.laws.definitions import is_law, is_measurable, measure

x = pp.variable("x", S)
rho = pp.variable("rho", pp.function_sort(S, pp.REAL))
P, Q = pp.variables("P Q", pp.function_sort(rho.sort, pp.REAL))
b, c = pp.variables("b c", pp.REAL)

LAWS = is_law(T, P) & is_law(T, Q)


def x_log_x(value: pp.Term) -> pp.Term:
    return pp.if_else(value > 0, value * log(value), 0)


ENTROPY = pp.function_of(x, x_log_x(rho(x)))

has_density = pp.define(
    "has_density",
    (T, P, Q, rho),
    pp.all_of(
        is_measurable(T, rho),
        pp.for_all(x, rho(x) >= 0),
        pp.for_all(
            C, pp.implies(T(C), has_mean(Q, pp.function_of(x, on(C(x), rho(x))), measure(P, C)))
        ),
    ),
    words="ρ is a density of P with respect to Q: its mean under Q on each set of T is that set's "
    "probability under P",
)

IS_DIVERGENCE = pp.exists(rho, has_density(T, P, Q, rho) & has_mean(Q, ENTROPY, c))

has_finite_divergence = pp.define(
    "has_finite_divergence",
    (T, P, Q),
    pp.exists(c, IS_DIVERGENCE),
    words="P has a density ρ with respect to Q, and ρ·log ρ has a mean under Q",
    notation="KL($1 ‖ $2) < ∞",
    latex=r"\mathrm{KL}($1 \,\|\, $2) < \infty",
    run=finite.has_finite_divergence,
    well_defined=pp.Proof.qed,
    spelled=r"KL($1 \| $2) < \infty",
    floats=lambda np, T, P, Q: np.where(P.divergence(Q) < np.inf, 1.0, -1.0),
)

relative_entropy = pp.define(
    "relative_entropy",
    (T, P, Q),
    pp.some(c, IS_DIVERGENCE),
    domain=has_finite_divergence(T, P, Q),
    words="the mean of ρ·log ρ under Q, for the density ρ of P, in nats and with 0·log 0 = 0",
    notation="KL($1 ‖ $2)",
    latex=r"\mathrm{KL}($1 \,\|\, $2)",
    run=finite.relative_entropy,
    well_defined=pp.Proof.qed,
    spelled=(r"KL($1 \| $2)", r"D_KL($1 \| $2)"),
    floats=lambda np, T, P, Q: P.divergence(Q),
)


def differ_by_at_most(bound: pp.Operand) -> pp.Term:
    return pp.for_all(C, pp.implies(T(C), abs(measure(P, C) - measure(Q, C)) <= bound))


IS_VARIATION = differ_by_at_most(c) & pp.for_all(b, pp.implies(differ_by_at_most(b), c <= b))

total_variation = pp.define(
    "total_variation",
    (T, P, Q),
    pp.some(c, IS_VARIATION),
    domain=LAWS,
    words="the least bound on the difference between the probabilities that P and Q give a set",
    notation="TV($1, $2)",
    latex=r"\mathrm{TV}($1, $2)",
    run=finite.total_variation,
    spelled=("TV($1, $2)", "d_TV($1, $2)"),
    floats=lambda np, T, P, Q: P.variation(Q),
)
