"""A law is a σ-algebra Σ with a mean M on the bounded functions, continuous on Σ.

Every probability measure on Σ extends to such a mean, by Hahn–Banach. On the events of length n
the iterated mean is the product measure, whichever extension is taken.
"""

import pacproof as pp
from pacproof.checks.evaluation.approximate import BuiltIn, always
from pacproof.theorems.foundations.probability import Z, bounded
from pacproof.theorems.library.laws import finite
from pacproof.theorems.library.probability import indicator_of
from pacproof.theorems.library.samples import EMPTY
from pacproof.theorems.library.tuples import append, s, z

SAMPLE = pp.tuple_sort(Z)
Sigma = pp.variable("Sigma", pp.set_sort(pp.set_sort(Z)))
M = pp.variable("M", pp.function_sort(pp.function_sort(Z, pp.REAL), pp.REAL))
E, sets = (
    pp.variable("E", pp.set_sort(Z)),
    pp.variable("sets", pp.function_sort(pp.INT, Z, pp.BOOL)),
)
f, g = pp.variables("f g", pp.function_sort(Z, pp.REAL))
F, G = pp.variables("F G", pp.set_sort(SAMPLE))
h = pp.variable("h", pp.function_sort(SAMPLE, pp.REAL))
family = pp.variable("family", pp.set_sort(pp.set_sort(SAMPLE)))
V = pp.variable("V", pp.function_sort(SAMPLE, pp.set_sort(Z)))
k, n = pp.nats("k n")
i, c = pp.variable("i", pp.INT), pp.variable("c", pp.REAL)

UNION = pp.set_of(z, pp.exists(k, sets(k, z)))
INCREASING = pp.for_all((k, z), pp.implies(sets(k, z), sets(k + 1, z)))

is_sigma_algebra = pp.define(
    "is_sigma_algebra",
    (Sigma,),
    Sigma(pp.set_of(z, pp.FALSE))
    & pp.for_all(E, pp.implies(Sigma(E), Sigma(pp.set_of(z, ~E(z)))))
    & pp.for_all(sets, pp.implies(pp.for_all(k, Sigma(sets(k))), Sigma(UNION))),
    words="Σ holds the empty set, and is closed under complements and countable unions",
    run=finite.is_sigma_algebra,
    floats=BuiltIn("algebra"),
)

is_mean = pp.define(
    "is_mean",
    (M,),
    pp.for_all(c, M(pp.function_of(z, c)) == c)
    & pp.for_all(
        (f, g, c),
        pp.implies(
            bounded(f), bounded(g), M(pp.function_of(z, c * f(z) + g(z))) == c * M(f) + M(g)
        ),
    )
    & pp.for_all(
        (f, g), pp.implies(bounded(f), bounded(g), pp.for_all(z, f(z) <= g(z)), M(f) <= M(g))
    ),
    words="on bounded functions, M keeps constants, and is linear and monotone",
)

measure = pp.define(
    "measure",
    (M, E),
    M(indicator_of(E)),
    words="the probability of E under the mean M",
    notation="Pr[$b1]",
    latex=r"\mathbb{P}($b1)",
    spelled=r"\mathbb{P}($1)",
    floats=BuiltIn("probability", 1, lambda np, M, E: M.probability(E)),
)

is_law = pp.define(
    "is_law",
    (Sigma, M),
    is_sigma_algebra(Sigma)
    & is_mean(M)
    & pp.for_all(
        (sets, c),
        pp.implies(
            pp.for_all(k, Sigma(sets(k))),
            INCREASING,
            pp.for_all(k, measure(M, sets(k)) <= c),
            measure(M, UNION) <= c,
        ),
    ),
    words="M is the mean of a probability distribution on the σ-algebra Σ, discrete or not",
    run=finite.is_law,
    spelled="$1 is a law on $0",
    floats=BuiltIn("law", 1, always),
)

iterated = pp.define_recursive(
    "iterated",
    (M, n, h),
    pp.REAL,
    on=n,
    base=h(EMPTY),
    step=lambda shorter: shorter(
        M, n - 1, pp.function_of(s, M(pp.function_of(z, h(append(s, z)))))
    ),
    domain=n >= 0,
    words="the mean of h over n independent draws from M, taken one draw at a time",
)

is_event = pp.define(
    "is_event",
    (Sigma, n, F),
    pp.for_all(
        family,
        pp.implies(
            is_sigma_algebra(family),
            pp.for_all((i, E), pp.implies(pp.below(i, n), Sigma(E), family(pp.set_of(s, E(s[i]))))),
            pp.for_all(
                G,
                pp.implies(pp.for_all(s, pp.implies(pp.length(s) == n, ~G(s))), family(G)),
            ),
            family(F),
        ),
    ),
    domain=n >= 0,
    words="the tuples of length n in F form a set of the product σ-algebra",
    run=finite.is_event,
)

is_measurable = pp.define(
    "is_measurable",
    (Sigma, f),
    pp.for_all(c, Sigma(pp.set_of(z, f(z) > c))),
    words="Σ holds the set on which f exceeds any given level",
    run=finite.is_measurable,
    spelled="$1 is $0-measurable",
    floats=BuiltIn("measurable", 1, always),
)


def front(sample: pp.Term, count: pp.Operand) -> pp.Term:
    """The first `count` entries."""
    position = pp.variable("position", pp.INT)
    return pp.tuple_of(count, position, sample[position])


jointly_measurable = pp.define(
    "jointly_measurable",
    (Sigma, n, V),
    is_event(Sigma, n + 1, pp.set_of(s, V(front(s, n), s[n]))),
    domain=n >= 0,
    words="the pairs of n draws s and one more draw in V(s) form an event of length n + 1",
    well_defined=pp.Proof.qed,
)

pp.rule.found_in(is_law, "pacproof.theorems.methods.chance.entry")
