"""On the usual grid, for any distribution, the risk tends to the Bayes risk in probability."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.library.calculus.suprema import inf, inf_between, inf_is_approached
from pacproof.theorems.library.chance.definitions.space import BOREL, is_random_in
from pacproof.theorems.library.chance.events.generated import measurable_is_random
from pacproof.theorems.library.laws.algebras import holds_all_and_nothing, same_members
from pacproof.theorems.library.laws.definitions import (
    is_event,
    is_law,
    is_mean,
    is_sigma_algebra,
    iterated,
    measure,
)
from pacproof.theorems.library.laws.discrete import (
    point_mass,
    point_mass_is_law,
)
from pacproof.theorems.library.laws.events import (
    events_form_algebra,
    other_lengths_are_events,
)
from pacproof.theorems.library.laws.iteration import sample_measure_monotone
from pacproof.theorems.library.laws.means import (
    measure_in_range,
    measure_monotone,
    measure_of_difference,
    measure_subadditive,
    parts_of_law,
)
from pacproof.theorems.library.laws.pairs import product_algebra, product_is_algebra
from pacproof.theorems.library.laws.replay import replayed
from pacproof.theorems.library.laws.uniqueness import (
    image,
    image_is_law,
    measure_of_image,
    preimage,
)
from pacproof.theorems.library.limits import eventually
from pacproof.theorems.library.powers import first_powers, power, power_monotone
from pacproof.theorems.library.roots import sqrt, sqrt_squared
from pacproof.theorems.library.rounding import floor_bounds
from pacproof.theorems.library.vectors.definitions import VECTOR
from pacproof.theorems.notes import definitions as plain
from pacproof.theorems.notes import partitions
from pacproof.theorems.notes.approximation import (
    T,
    approached_form_algebra,
    is_approached,
    level_sets_are_approached,
    null_sets_are_approached,
    varies_little,
)
from pacproof.theorems.notes.definitions import delta, epsilon, level, mistakes, n
from pacproof.theorems.notes.grid import (
    BOREL_SETS,
    cells_are_numbered,
    cells_are_small,
    coordinates_are_measurable,
    d,
    f,
    grid,
    histograms_are_borel,
    i,
    in_cube,
    x,
    y,
)
from pacproof.theorems.notes.histogram_class import histogram_votes_by_majority
from pacproof.theorems.notes.histogram_consistency import the_vote_follows_any_histogram
from pacproof.theorems.notes.histograms import (
    histogram,
    is_histogram,
    is_majority,
    is_partition,
    votes_by_majority,
)
from pacproof.theorems.notes.learners import Histogram, risk_distribution
from pacproof.theorems.notes.paper import PAPER
from pacproof.theorems.notes.partitions import are_majority_votes, are_partitions, few_cells, m, r

_M = pp.variable("M", pp.function_sort(pp.function_sort(plain.EXAMPLE, pp.REAL), pp.REAL))
_RISKS = pp.set_of(r, pp.exists(plain.f, T(plain.f) & (r == measure(_M, mistakes(plain.f)))))
_INPUTS = is_sigma_algebra(T) & is_mean(_M)


def _risks_have_an_infimum(p: pp.Proof) -> None:
    p.intro()
    nothing = pp.set_of(plain.x, pp.FALSE)
    p.use(holds_all_and_nothing(T, pp.FALSE))
    some, lowest = p.split()
    some.witness(measure(_M, mistakes(nothing)), nothing)
    lowest.witness(0)
    wrong = mistakes(lowest.obtain("f", lowest.intro(x="risk")[0])[0])
    lowest.use(lowest.use(measure_in_range(_M, wrong)).parts()[0])


bayes_risk_under = pp.define(
    "bayes_risk_under",
    (T, _M),
    inf(_RISKS),
    domain=_INPUTS,
    words="the Bayes risk: the infimum of the risks, under M, of the classifiers that are in T",
    well_defined=_risks_have_an_infimum,
)

_bayes, _own = bayes_risk_under(T, _M), measure(_M, mistakes(plain.f))


@pp.lemma(
    pp.for_all(
        (T, _M),
        pp.implies(
            _INPUTS,
            pp.for_all(plain.f, pp.implies(T(plain.f), _bayes <= _own))
            & pp.for_all(
                level, pp.implies(_bayes < level, pp.exists(plain.f, T(plain.f) & (_own < level)))
            ),
        ),
    )
)
def bayes_risk_is_greatest_bound(p: pp.Proof) -> None:
    p.intro()
    p.unfold(bayes_risk_under)
    with p.show(pp.for_all(r, pp.implies(_RISKS(r), r >= 0))) as signs:
        signs.obtain("f", signs.intro()[0])
        signs.use(signs.use(measure_in_range(_M, mistakes(plain.f))).parts()[0])
    lower, approached = p.split()
    lower.intro()
    lower.use(inf_between(_RISKS, _own, 0), signs)
    approached.intro()
    approached.use(holds_all_and_nothing(T, pp.FALSE))
    some = measure(_M, mistakes(pp.set_of(plain.x, pp.FALSE)))
    approached.qed(approached.use(inf_is_approached(_RISKS, some, 0, level), signs), only=True)


def _rarely(mean: pp.Term, condition: pp.Term, sample: pp.Term) -> pp.Term:
    rare = eventually(measure(iterated(mean, n), pp.set_of(sample, condition)) <= delta)
    tolerances = epsilon > 0, pp.between(0, delta, 1, "(]")
    return pp.for_all((epsilon, delta), pp.implies(*tolerances, rare))


def _some_histogram_reaches(mean: pp.Term, cells: pp.Term, target: pp.Term) -> pp.Term:
    g = pp.variable("g", pp.set_sort(cells.sort.args[1].args[0]))
    good = is_histogram(cells(n), g) & (measure(mean, mistakes(g)) <= target + epsilon)
    return pp.for_all(epsilon, pp.implies(epsilon > 0, eventually(pp.exists(g, good))))


@pp.lemma(
    pp.for_all(
        (_M, partitions.cell, m, partitions.A, level),
        pp.implies(
            is_mean(_M),
            are_partitions(partitions.cell),
            few_cells,
            are_majority_votes(partitions.A, partitions.cell),
            _some_histogram_reaches(_M, partitions.cell, level),
            _rarely(_M, measure(_M, mistakes(partitions.A(n, plain.s))) > level + epsilon, plain.s),
        ),
    )
)
def the_vote_follows_under_any_mean(p: pp.Proof) -> None:
    for _ in range(5):
        p.fix()
    reaches = p.assume().parts()[-1].unfolded(measure)
    p.unfold(measure)
    values = _M, partitions.cell, m, partitions.A, level
    p.use(replayed(p, the_vote_follows_any_histogram, *values), reaches)


EXAMPLE = pp.pair_sort(VECTOR, pp.BOOL)
z, s = pp.variable("z", EXAMPLE), pp.variable("s", pp.tuple_sort(EXAMPLE))
M = pp.variable("M", pp.function_sort(pp.function_sort(EXAMPLE, pp.REAL), pp.REAL))
N = pp.variable("N", pp.function_sort(pp.function_sort(VECTOR, pp.REAL), pp.REAL))
A = pp.variable("A", pp.function_sort(pp.INT, s.sort, f.sort))
k = pp.variable("k", m.sort)
E = pp.variable("E", pp.set_sort(pp.REAL))

_LABELS = pp.set_of(pp.variable("labels", pp.set_sort(pp.BOOL)), pp.TRUE)
_EXAMPLES = product_algebra(BOREL_SETS, _LABELS)
_CELLS = pp.function_of(i, grid(k(i), d))
_GRIDS = pp.for_all(n, (k(n) >= 1) & (m(n) == power(k(n), d)))
_MANY_CELLS = pp.for_all(r, eventually(m(n) > r))
_CUBE, _OUTSIDE = in_cube(d), pp.set_of(x, ~in_cube(d, x))


@pp.lemma(
    pp.for_all(
        (d, k, m, i),
        pp.implies(
            _GRIDS,
            _MANY_CELLS,
            pp.below(i, d),
            varies_little(pp.function_of(x, x[i]), _CUBE, _CELLS),
        ),
    )
)
def many_cells_are_small(p: pp.Proof) -> None:
    grids, many, *_ = p.intro()
    start, late = p.obtain("fine", many(power(1 / r, d)))
    p.witness(start)
    p.intro()
    sized = p.use(grids(n))
    wide = p.algebra(k(n) > 1 / r, sized, p.use(late(n)), power_monotone(d, k(n), 1 / r), d >= 0)
    p.algebra(p.goal, wide, p.use(cells_are_small(d, k(n), x, y, i)), r > 0)


@pp.lemma(
    pp.for_all(
        (N, d, k, m, f),
        pp.implies(
            is_law(BOREL_SETS, N),
            measure(N, _OUTSIDE) <= 0,
            _GRIDS,
            _MANY_CELLS,
            BOREL_SETS(f),
            is_approached(N, _CELLS, f),
        ),
    )
)
def borel_sets_are_approached(p: pp.Proof) -> None:
    """The approached sets form a σ-algebra in which each coordinate is measurable."""
    *_, borel = p.intro()
    p.use(parts_of_law(BOREL_SETS, N))
    good = p.use(approached_form_algebra(BOREL_SETS, N, _CELLS)).statement.args[0]
    least = borel.unfolded(is_event)(good)
    _, slabs, others = least.statement.args[0].args
    with p.show(slabs) as q:
        q.intro()
        coordinate = pp.function_of(x, x[i])
        q.use(coordinates_are_measurable(d, i))
        steady = q.use(many_cells_are_small(d, k, m, i))
        q.use(level_sets_are_approached(BOREL_SETS, N, _CELLS, _CUBE, coordinate), steady)
        q.use(q.use(measurable_is_random(good, coordinate)).unfolded(is_random_in).parts()[1](E))
    with p.show(others) as null:
        null.intro(G="other")
        other = pp.variable("other", f.sort)
        null.use(other_lengths_are_events(BOREL, d, other))
        null.use(measure_monotone(N, other, _OUTSIDE), in_cube)
        null.use(null_sets_are_approached(N, _CELLS, other))
    p.use(least, q, null)


_BAYES, _risk = bayes_risk_under(BOREL_SETS, M), measure(M, mistakes(A(n, s)))
_INPUT = pp.function_of(z, pp.first(z))
_DISTRIBUTION = is_law(_EXAMPLES, M), measure(M, preimage(_CUBE, _INPUT)) == 1


@pp.lemma(
    pp.for_all(
        (M, d, k, m),
        pp.implies(*_DISTRIBUTION, _GRIDS, _MANY_CELLS, _some_histogram_reaches(M, _CELLS, _BAYES)),
    )
)
def histograms_reach_the_bayes_risk(p: pp.Proof) -> None:
    p.intro()
    p.use(parts_of_law(_EXAMPLES, M))
    p.use(events_form_algebra(BOREL, d))
    inputs, everything = image(M, _INPUT), pp.set_of(z, pp.TRUE)
    with p.show(pp.for_all(f, pp.implies(BOREL_SETS(f), _EXAMPLES(preimage(f, _INPUT))))) as q:
        q.intro()
        any_label = pp.set_of(pp.variable("label", pp.BOOL), pp.TRUE)
        box = q.use(product_is_algebra(BOREL_SETS, _LABELS).parts()[1](f, any_label))
        q.use(same_members(_EXAMPLES, preimage(f, _INPUT), box.statement.args[2]))
    p.use(image_is_law(_EXAMPLES, M, BOREL_SETS, _INPUT), q)
    p.use(p.use(measure_in_range(M, everything)).parts()[0])
    rest = p.use(measure_of_difference(M, everything, preimage(_CUBE, _INPUT)))
    p.use(measure_monotone(M, preimage(_OUTSIDE, _INPUT), rest.statement.args[0].args[1]))
    p.use(measure_of_image(M, _INPUT, _OUTSIDE))
    _, nearly = p.use(bayes_risk_is_greatest_bound(BOREL_SETS, M)).parts()
    p.obtain("f", nearly(_BAYES + epsilon / 2))
    approached = p.use(borel_sets_are_approached(inputs, d, k, m, f)).unfolded(is_approached)
    start, late = p.obtain("fine", approached(epsilon / 2))
    p.witness(start)
    p.intro()
    g, _ = p.obtain("g", late(n))
    p.witness(g)
    changed = pp.set_of(x, g(x) != f(x))
    p.use(measure_subadditive(M, mistakes(g), mistakes(f), preimage(changed, _INPUT)), mistakes)
    p.qed(measure_of_image(M, _INPUT, changed))


claim = pp.Claim(
    "notes.histogram-consistency.grid",
    source=PAPER.at("Histogram limit, grid"),
    kind="theorem",
    statement=pp.for_all(
        (d, M, k, m, A),
        pp.implies(
            *_DISTRIBUTION,
            _GRIDS,
            _MANY_CELLS,
            few_cells,
            are_majority_votes(A, _CELLS),
            _rarely(M, abs(_risk - _BAYES) > epsilon, s),
        ),
    ),
    remarks=(
        "M is any distribution of an input in [0, 1]^d and a label, on the Borel sets. The Bayes "
        "risk is the infimum over all Borel classifiers, and the convergence is in probability.",
        "For n examples, each side is cut into k(n) parts, which gives m(n) cells, and the learner "
        "A(n) may break ties in any way.",
    ),
)


@claim.instances(k=[2, 3], n=[4, 16])
def a_noisy_threshold_is_learnt(k: int, n: int) -> bool:
    """The labels flip at 1/2 and are wrong a quarter of the time, so the Bayes risk is 1/4."""
    inputs = (Fraction(1, 4),), (Fraction(3, 4),)
    weights = {
        (point, label): Fraction(3 if label == (point == inputs[1]) else 1, 8)
        for point in inputs
        for label in (False, True)
    }
    cells = {point: pp.evaluate(grid(k, 1, x), {x: point}) for point in inputs}
    risks = risk_distribution(pp.Distribution(weights), n, Histogram(cells.__getitem__))
    return risks.probability(lambda risk: risk != Fraction(1, 4)) <= 2 * Fraction(15, 16) ** n


@claim.proof
def both_errors_vanish(p: pp.Proof) -> None:
    _, _, grids, _, _, votes, *_ = p.intro()
    p.use(parts_of_law(_EXAMPLES, M))
    with p.show(are_partitions(_CELLS)) as numbered:
        numbered.fix()
        numbered.unfold(is_partition)
        numbered.fix()
        numbered.use(grids(n))
        numbered.use(cells_are_numbered(d, k(n), x))
    reach = p.use(histograms_reach_the_bayes_risk(M, d, k, m))
    follows = p.use(the_vote_follows_under_any_mean(M, _CELLS, m, A, _BAYES), numbered, reach)
    start, late = p.obtain("large", follows(epsilon, delta))
    p.witness(start)
    p.intro()
    lowest, _ = p.use(
        bayes_risk_is_greatest_bound(BOREL_SETS, M), events_form_algebra(BOREL, d)
    ).parts()
    far, high = pp.set_of(s, abs(_risk - _BAYES) > epsilon), pp.set_of(s, _risk > _BAYES + epsilon)
    with p.show(pp.for_all(s, pp.implies(pp.length(s) == n, pp.implies(far(s), high(s))))) as above:
        above.intro()
        vote = above.use(above.use(votes(n)).unfolded(votes_by_majority)(s))
        above.use(histograms_are_borel(d, k(n), A(n, s)), vote.unfolded(is_majority).parts()[0])
        above.use(lowest(A(n, s)))
    p.use(sample_measure_monotone(n, M, far, high), above)
    p.use(late(n))


@claim.well_defined
def the_bayes_risk_exists(p: pp.Proof) -> None:
    p.intro()
    p.qed(parts_of_law(_EXAMPLES, M), events_form_algebra(BOREL, d))


@claim.example()
def root_n_cells_on_the_interval(p: pp.Proof) -> None:
    sides = pp.function_of(i, pp.floor(sqrt(i)) + 1)
    example = pp.pair(pp.tuple_of(1, i, pp.lift(0, pp.REAL)), True)
    p.witness(1, point_mass(example), sides, sides, pp.function_of(i, histogram(grid(sides(i), 1))))
    hypotheses, tolerances = p.split()
    tolerances.witness(1, 1)
    law, inside, grids, many, few, votes = hypotheses.split()
    algebra = law.goal.args[0]
    law.use(point_mass_is_law(algebra, example), product_is_algebra(is_event(BOREL, 1), _LABELS))
    inside.unfold(measure, in_cube)

    def root(q: pp.Proof) -> list[pp.Fact]:
        return [q.use(sqrt_squared(n)), floor_bounds(sqrt(n))]

    grids.fix()
    grids.qed(root(grids), first_powers(sides(n)))
    for q, least in ((many, r * r), (few, 1 + 4 / (r * r))):
        q.intro()
        start, _ = q.obtain(
            "start", q.have(pp.exists(n, n == pp.maximum(0, pp.floor(least) + 1)), only=True)
        )
        q.witness(start)
        q.intro()
        q.algebra(q.goal, *root(q), n > least, *([r > 0] if q is few else []))
    votes.intro()
    votes.use(histogram_votes_by_majority(grid(sides(n), 1), n))
