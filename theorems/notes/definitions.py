"""Examples, classifiers, risks and learners, for labels that are true or false.

A classifier is the set of inputs that it labels true. A finite class is a tuple that lists it,
and a class with costs is a set.
"""

from collections.abc import Callable
from typing import Any

from pacproof import (
    BOOL,
    INT,
    REAL,
    SEEMS_TRUE,
    Context,
    Distribution,
    Truth,
    below,
    define,
    define_recursive,
    distribution_sort,
    first,
    for_all,
    function_of,
    function_sort,
    implies,
    length,
    minimum,
    nat,
    pair,
    pair_sort,
    second,
    set_of,
    set_sort,
    sort_variable,
    tuple_sort,
    variable,
    variables,
)
from pacproof.checks.exact import reals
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

X = sort_variable("X")
EXAMPLE = pair_sort(X, BOOL)
SAMPLE = tuple_sort(EXAMPLE)
CLASSIFIER = set_sort(X)

x, z, s = variable("x", X), variable("z", EXAMPLE), variable("s", SAMPLE)
P = variable("P", distribution_sort(EXAMPLE))
f, g = variables("f g", CLASSIFIER)
F = variable("F", tuple_sort(CLASSIFIER))
A = variable("A", function_sort(SAMPLE, CLASSIFIER))
n, i = nat("n"), variable("i", INT)
epsilon, delta, level = variables("epsilon delta level", REAL)

mistakes = define(
    "mistakes",
    (f,),
    set_of(z, f(first(z)) != second(z)),
    words="the examples (input, label) that the classifier f gets wrong",
)

risk = define(
    "risk",
    (P, f),
    prob(P, mistakes(f)),
    words="the probability that f gets a fresh example wrong",
    run=risk_of,
)

empirical_risk = define(
    "empirical_risk",
    (s, f),
    frequency(s, mistakes(f)),
    words="the share of the sample s that f gets wrong",
    run=lambda s, f: reals.divide(mistakes_in(counts_of(s), f), len(s)),
)

least_risk = define_recursive(
    "least_risk",
    (P, F, n),
    REAL,
    on=n,
    base=1,
    step=lambda least_risk: minimum(least_risk(P, F, n - 1), risk(P, F[n - 1])),
    words="the least risk among the first n classifiers of F",
)

best_risk = define(
    "best_risk",
    (P, F),
    least_risk(P, F, length(F)),
    words="the least risk in the class F",
    run=lambda P, F: min((risk_of(P, f) for f in F), default=1),
)

excess_risk = define(
    "excess_risk",
    (P, F, f),
    risk(P, f) - best_risk(P, F),
    words="how much riskier f is than the best of F",
)

bayes_classifier = define(
    "bayes_classifier",
    (P,),
    set_of(x, prob(P, set_of(z, z == pair(x, True))) > prob(P, set_of(z, z == pair(x, False)))),
    words="the classifier that gives each input its likelier label",
    run=lambda P: {x for x, _ in P.support if P.weight((x, True)) > P.weight((x, False))},
)

bayes_risk = define(
    "bayes_risk",
    (P,),
    risk(P, bayes_classifier(P)),
    words="the least risk of any classifier",
    run=lambda P: sum(
        min(P.weight((x, True)), P.weight((x, False))) for x in {x for x, _ in P.support}
    ),
)


def as_far_as_inputs_go(holds: bool, context: Context) -> Truth:
    """What a check on the listed inputs shows."""
    return holds and (context.domain(X).is_complete or SEEMS_TRUE)


def on_every_sample(
    A: Learner, n: int, holds: Callable[[Counts, Classifier], bool], context: Context
) -> Truth:
    """Whether `holds(counts, A(sample))` for every sample of length n."""
    if n < 0:
        return True
    examples, is_complete = context.domain(EXAMPLE)
    anything = Distribution.uniform(without_repeats(require_hashable(examples)))
    return all(outcomes(anything, n, A, holds).support) and (is_complete or SEEMS_TRUE)


def _minimiser_test(
    F: tuple[Classifier, ...], context: Context
) -> Callable[[Counts, Classifier], bool]:
    inputs = context.domain(X).values

    def labels(f: Classifier) -> tuple[bool, ...]:
        return tuple([bool(f(x)) for x in inputs])

    members = set(map(labels, F))

    def holds(counts: Counts, f: Classifier) -> bool:
        own = mistakes_in(counts, f)
        return labels(f) in members and all(own <= mistakes_in(counts, g) for g in F)

    return holds


def _minimises(F: tuple[Classifier, ...], s: Sample, f: Classifier, *, context: Context) -> Truth:
    return as_far_as_inputs_go(_minimiser_test(F, context)(counts_of(s), f), context)


def _is_erm(A: Learner, F: tuple[Classifier, ...], n: int, *, context: Context) -> Truth:
    return on_every_sample(A, n, _minimiser_test(F, context), context)


minimises = define(
    "minimises",
    (F, s, f),
    occurs(f, F) & for_all(g, implies(occurs(g, F), empirical_risk(s, f) <= empirical_risk(s, g))),
    words="f is in F, and nothing in F has a smaller empirical risk on s",
    run=_minimises,
)

is_erm = define(
    "is_erm",
    (A, F, n),
    for_all(s, implies(length(s) == n, minimises(F, s, A(s)))),
    words="on samples of length n the learner A minimises the empirical risk over F, "
    "breaking ties in any way",
    run=_is_erm,
)

failure = define(
    "failure",
    (P, n, A, level),
    prob(iid(P, n), set_of(s, risk(P, A(s)) > level)),
    domain=n >= 0,
    words="the probability that the learner A, given n examples, has a risk above the level",
    notation="$(0)^$(1)[risk of $2 > $3]",
    latex=r"{$(0)}^{$1}[\text{risk of } $2 > $3]",
    run=lambda P, n, A, level: risk_distribution(P, n, A).probability(lambda r: r > level),
)

expected_risk = define(
    "expected_risk",
    (P, n, A),
    mean(iid(P, n), function_of(s, risk(P, A(s)))),
    domain=n >= 0,
    words="the mean risk of the learner A, given n examples",
    run=lambda P, n, A: risk_distribution(P, n, A).mean(lambda r: r),
)

# Costs may be given to things of any sort: classifiers, code words or indices.
T = sort_variable("T")
_members, _part = variable("F", set_sort(T)), variable("t", tuple_sort(T))
_cost = variable("c", function_sort(T, REAL))


def _meets_kraft(
    members: Callable[[Any], bool], cost: Callable[[Any], reals.Number], *, context: Context
) -> Truth:
    given: object = members
    values, is_complete = (
        (tuple(given), True) if isinstance(given, frozenset) else context.domain(T)
    )
    listed = without_repeats(each for each in values if members(each))
    weight: reals.Number = sum(reals.exp(-cost(each)) for each in listed)
    return weight <= 1 and (is_complete or SEEMS_TRUE)


meets_kraft = define(
    "meets_kraft",
    (_members, _cost),
    for_all(
        _part,
        implies(
            distinct(_part),
            for_all(i, implies(below(i, length(_part)), _members(_part[i]))),
            sum_of(length(_part), i, exp(-_cost(_part[i]))) <= 1,
        ),
    ),
    words="Σ exp(−c(f)) ≤ 1 over every finite part of F, and so over F",
    run=_meets_kraft,
)
