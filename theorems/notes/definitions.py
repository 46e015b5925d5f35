"""Examples, classifiers, risks and learners, for labels that are true or false.

A classifier is the set of inputs that it labels true. A finite class is a tuple that lists it,
and a class with costs is a set.
"""

from collections.abc import Callable
from typing import Any

import pacproof as pp
from pacproof.theorems.foundations.exponential import exp
from pacproof.theorems.foundations.probability import mean, prob
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.repeats import require_hashable, without_repeats
from pacproof.theorems.library.samples import frequency
from pacproof.theorems.library.sums import sum_of
from pacproof.theorems.library.tuples import distinct, occurs
from pacproof.theorems.notes.learners import (
    Classifier,
    Counts,
    Learner,
    Sample,
    counts_of,
    mistakes_in,
    outcomes,
    risk_distribution,
    risk_of,
)

X = pp.sort_variable("X")
EXAMPLE = pp.pair_sort(X, pp.BOOL)
SAMPLE = pp.tuple_sort(EXAMPLE)
CLASSIFIER = pp.set_sort(X)

x, z, s = pp.variable("x", X), pp.variable("z", EXAMPLE), pp.variable("s", SAMPLE)
P = pp.variable("P", pp.distribution_sort(EXAMPLE))
f, g = pp.variables("f g", CLASSIFIER)
F = pp.variable("F", pp.tuple_sort(CLASSIFIER))
A = pp.variable("A", pp.function_sort(SAMPLE, CLASSIFIER))
n, i = pp.nat("n"), pp.variable("i", pp.INT)
epsilon, delta, level = pp.variables("epsilon delta level", pp.REAL)

mistakes = pp.define(
    "mistakes",
    (f,),
    pp.set_of(z, f(pp.first(z)) != pp.second(z)),
    words="the examples (input, label) that the classifier f gets wrong",
)

risk = pp.define(
    "risk",
    (P, f),
    prob(P, mistakes(f)),
    words="the probability that f gets a fresh example wrong",
    run=risk_of,
)

empirical_risk = pp.define(
    "empirical_risk",
    (s, f),
    frequency(s, mistakes(f)),
    words="the share of the sample s that f gets wrong",
    run=lambda s, f: pp.reals.divide(mistakes_in(counts_of(s), f), len(s)),
)

least_risk = pp.define_recursive(
    "least_risk",
    (P, F, n),
    pp.REAL,
    on=n,
    base=1,
    step=lambda least_risk: pp.minimum(least_risk(P, F, n - 1), risk(P, F[n - 1])),
    words="the least risk among the first n classifiers of F",
)

best_risk = pp.define(
    "best_risk",
    (P, F),
    least_risk(P, F, pp.length(F)),
    words="the least risk in the class F",
    run=lambda P, F: min((risk_of(P, f) for f in F), default=1),
)

excess_risk = pp.define(
    "excess_risk",
    (P, F, f),
    risk(P, f) - best_risk(P, F),
    words="how much riskier f is than the best of F",
)

bayes_classifier = pp.define(
    "bayes_classifier",
    (P,),
    pp.set_of(
        x,
        prob(P, pp.set_of(z, z == pp.pair(x, True)))
        > prob(P, pp.set_of(z, z == pp.pair(x, False))),
    ),
    words="the classifier that gives each input its likelier label",
    run=lambda P: {x for x, _ in P.support if P.weight((x, True)) > P.weight((x, False))},
)

bayes_risk = pp.define(
    "bayes_risk",
    (P,),
    risk(P, bayes_classifier(P)),
    words="the least risk of any classifier",
    run=lambda P: sum(
        min(P.weight((x, True)), P.weight((x, False))) for x in {x for x, _ in P.support}
    ),
)


def as_far_as_inputs_go(holds: bool, context: pp.Context) -> pp.Truth:
    """What a check on the listed inputs shows."""
    return holds and (context.domain(X).is_complete or pp.SEEMS_TRUE)


def on_every_sample(
    A: Learner, n: int, holds: Callable[[Counts, Classifier], bool], context: pp.Context
) -> pp.Truth:
    """Whether `holds(counts, A(sample))` for every sample of length n."""
    if n < 0:
        return True
    examples, is_complete = context.domain(EXAMPLE)
    anything = pp.Distribution.uniform(without_repeats(require_hashable(examples)))
    return all(outcomes(anything, n, A, holds).support) and (is_complete or pp.SEEMS_TRUE)


def _minimiser_test(
    F: tuple[Classifier, ...], context: pp.Context
) -> Callable[[Counts, Classifier], bool]:
    inputs = context.domain(X).values

    def labels(f: Classifier) -> tuple[bool, ...]:
        return tuple([bool(f(x)) for x in inputs])

    members = set(map(labels, F))

    def holds(counts: Counts, f: Classifier) -> bool:
        own = mistakes_in(counts, f)
        return labels(f) in members and all(own <= mistakes_in(counts, g) for g in F)

    return holds


def _minimises(
    F: tuple[Classifier, ...], s: Sample, f: Classifier, *, context: pp.Context
) -> pp.Truth:
    return as_far_as_inputs_go(_minimiser_test(F, context)(counts_of(s), f), context)


def _is_erm(A: Learner, F: tuple[Classifier, ...], n: int, *, context: pp.Context) -> pp.Truth:
    return on_every_sample(A, n, _minimiser_test(F, context), context)


minimises = pp.define(
    "minimises",
    (F, s, f),
    occurs(f, F)
    & pp.for_all(g, pp.implies(occurs(g, F), empirical_risk(s, f) <= empirical_risk(s, g))),
    words="f is in F, and nothing in F has a smaller empirical risk on s",
    run=_minimises,
)

is_erm = pp.define(
    "is_erm",
    (A, F, n),
    pp.for_all(s, pp.implies(pp.length(s) == n, minimises(F, s, A(s)))),
    words="on samples of length n the learner A minimises the empirical risk over F, "
    "breaking ties in any way",
    run=_is_erm,
)

failure = pp.define(
    "failure",
    (P, n, A, level),
    prob(iid(P, n), pp.set_of(s, risk(P, A(s)) > level)),
    domain=n >= 0,
    words="the probability that the learner A, given n examples, has a risk above the level",
    notation="$(0)^$(1)[risk of $2 > $3]",
    latex=r"{$(0)}^{$1}[\text{risk of } $2 > $3]",
    run=lambda P, n, A, level: risk_distribution(P, n, A).probability(lambda r: r > level),
    well_defined=pp.Proof.qed,
)

expected_risk = pp.define(
    "expected_risk",
    (P, n, A),
    mean(iid(P, n), pp.function_of(s, risk(P, A(s)))),
    domain=n >= 0,
    words="the mean risk of the learner A, given n examples",
    run=lambda P, n, A: risk_distribution(P, n, A).mean(lambda r: r),
    well_defined=pp.Proof.auto,
)

# Costs may be given to things of any sort: classifiers, code words or indices.
T = pp.sort_variable("T")
_members, _part = pp.variable("F", pp.set_sort(T)), pp.variable("t", pp.tuple_sort(T))
_cost = pp.variable("c", pp.function_sort(T, pp.REAL))


def _meets_kraft(
    members: Callable[[Any], bool], cost: Callable[[Any], pp.reals.Number], *, context: pp.Context
) -> pp.Truth:
    given: object = members
    values, is_complete = (
        (tuple(given), True) if isinstance(given, frozenset) else context.domain(T)
    )
    listed = without_repeats(each for each in values if members(each))
    weight: pp.reals.Number = sum(pp.reals.exp(-cost(each)) for each in listed)
    return weight <= 1 and (is_complete or pp.SEEMS_TRUE)


meets_kraft = pp.define(
    "meets_kraft",
    (_members, _cost),
    pp.for_all(
        _part,
        pp.implies(
            distinct(_part),
            pp.for_all(i, pp.implies(pp.below(i, pp.length(_part)), _members(_part[i]))),
            sum_of(pp.length(_part), i, exp(-_cost(_part[i]))) <= 1,
        ),
    ),
    words="Σ exp(−c(f)) ≤ 1 over every finite part of F, and so over F",
    run=_meets_kraft,
)
