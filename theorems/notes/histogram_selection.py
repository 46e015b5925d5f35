"""Penalized minimisation over histograms of every size does nearly as well as the best size."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.foundations.exponential import exp, log
from pacproof.theorems.library.exponential import confidence_term
from pacproof.theorems.library.powers import power_positive
from pacproof.theorems.library.probability import prob_monotone
from pacproof.theorems.library.roots import sqrt_monotone
from pacproof.theorems.library.samples import all_in
from pacproof.theorems.library.sums import total_congruent
from pacproof.theorems.library.tuples import distinct
from pacproof.theorems.notes import histogram_code
from pacproof.theorems.notes.bounds import occam_bound
from pacproof.theorems.notes.costs import is_penalized_erm, penalized_risk, penalty, t
from pacproof.theorems.notes.definitions import (
    A,
    P,
    best_risk,
    delta,
    empirical_risk,
    f,
    failure,
    g,
    i,
    meets_kraft,
    mistakes,
    n,
    risk,
    s,
    x,
)
from pacproof.theorems.notes.deviations import draws
from pacproof.theorems.notes.histogram_class import class_of_histograms, number_of_histograms
from pacproof.theorems.notes.histograms import histograms, is_histogram, is_partition, j, m, y
from pacproof.theorems.notes.learners import (
    Classifier,
    Example,
    PenalizedMinimiser,
    risk_distribution,
    risk_of,
    worst_first,
)
from pacproof.theorems.notes.paper import PAPER
from pacproof.theorems.notes.partitions import cell
from pacproof.theorems.notes.penalized_erm import one_rival
from pacproof.theorems.notes.penalty_gap import oracle_bound
from pacproof.theorems.notes.risks import (
    best_risk_is_attained,
    empirical_risk_is_not_negative,
    no_mistakes,
)
from pacproof.theorems.notes.scopes import ALL_FOUR, NOISELESS, NOISY, TWO_INPUTS

k = pp.nat("k")


def _has_cells(classifier: pp.Term, count: pp.Term) -> pp.Term:
    return (count >= 1) & is_histogram(cell(count), classifier)


def _score(classifier: pp.Term, count: pp.Term) -> pp.Term:
    return empirical_risk(s, classifier) + occam_bound(2 * count, delta, n)


_beats_all = pp.for_all((k, g), pp.implies(_has_cells(g, k), _score(A(s), m) <= _score(g, k)))

selects_histogram = pp.define(
    "selects_histogram",
    (A, cell, delta, n),
    pp.for_all(s, pp.implies(pp.length(s) == n, pp.exists(m, _has_cells(A(s), m) & _beats_all))),
    words="on samples of length n the learner A minimises the empirical risk plus the penalty for "
    "the cost 2m, over all m and all histograms on cell(m), breaking ties in any way",
)

_are_partitions = pp.for_all(k, pp.implies(k >= 1, is_partition(cell(k), k)))
_setting = (n >= 1, pp.between(0, delta, 1, "(]"))
_histograms = histograms(cell(m), m)
_promised = best_risk(P, _histograms) + oracle_bound(2 * m)

claim = pp.Claim(
    "notes.histogram-selection",
    source=PAPER.at("Closing algorithm"),
    kind="corollary",
    statement=pp.for_all(
        (P, cell, n, delta, A, m),
        pp.implies(
            *_setting,
            m >= 1,
            _are_partitions,
            selects_histogram(A, cell, delta, n),
            failure(P, n, A, _promised) <= delta,
        ),
    ),
    remarks="There is one partition cell(m) for each number m ≥ 1 of cells. The notes give the "
    "algorithm and its costs; the bound is the penalized minimiser's, at those costs. The learner "
    "does not know m, so m may be the one that makes the bound least.",
)


def own_cell_from_two(cells: int, x: int) -> int:
    return x if cells >= 2 else 0


def _cost_of(f: Classifier) -> int:
    return 2 if f(0) == f(1) else 4


def _worst_selection(P: pp.Distribution[Example], n: int, delta: Fraction) -> PenalizedMinimiser:
    return PenalizedMinimiser(worst_first(P, ALL_FOUR), lambda f: penalty(_cost_of(f), delta, n))


claim.over(
    carriers=TWO_INPUTS,
    P=NOISY,
    cell=[own_cell_from_two],
    n=[2],
    delta=[Fraction(9, 10)],
    A=pp.Described(
        "the penalized minimiser that breaks ties towards the highest risk",
        lambda P, n, delta: [_worst_selection(P, n, delta)],
    ),
    m=[2],
    largest=2,
)


@claim.instances(P=NOISELESS, n=[60], delta=[Fraction(9, 10)])
def longer_samples_by_symmetry(P: pp.Distribution[Example], n: int, delta: Fraction) -> bool:
    confidence = pp.reals.log(2 / delta)
    level = min(
        risk_of(P, f) + pp.reals.sqrt(pp.reals.divide(2 * (_cost_of(f) + confidence), n))
        for f in ALL_FOUR
    )
    risks = risk_distribution(P, n, _worst_selection(P, n, delta))
    return risks.probability(lambda r: r > level) <= delta


# A classifier may be a histogram for several m. It is charged for the least.
def _is_fewest(count: pp.Term) -> pp.Term:
    return _has_cells(f, count) & pp.for_all(j, pp.implies(_has_cells(f, j), count <= j))


fewest_cells = pp.define(
    "fewest_cells",
    (cell, f),
    pp.some(i, _is_fewest(i)),
    words="the least m for which f is a histogram on cell(m)",
)


@pp.lemma(
    pp.for_all(
        (k, cell, f, m), pp.implies(m <= k, _has_cells(f, m), _is_fewest(fewest_cells(cell, f)))
    )
)
def fewest_cells_exist(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    step.fix()
    fewer = step.assume()
    step.intro()
    chosen = step.have(
        pp.implies(_is_fewest(m), step.goal),
        pp.choice(pp.set_of(i, _is_fewest(i))),
        fewest_cells,
        only=True,
    )
    step.qed(chosen, fewer(cell, f))


_every = pp.set_of(f, pp.exists(m, _has_cells(f, m)))
_cost = pp.function_of(f, pp.lift(2 * fewest_cells(cell, f), pp.REAL))


@pp.lemma(pp.for_all((cell, f), pp.implies(_every(f), _is_fewest(fewest_cells(cell, f)))))
def each_has_its_fewest(p: pp.Proof) -> None:
    p.obtain("m", p.intro()[0])
    p.qed(p.use(fewest_cells_exist(m, cell, f, m)))


labels_of = pp.define(
    "labels_of",
    (cell, f),
    pp.tuple_of(
        fewest_cells(cell, f), j, pp.exists(y, (cell(fewest_cells(cell, f), y) == j) & f(y))
    ),
    words="the label that f gives to each cell, of the fewest that it needs",
)


@pp.lemma(
    pp.for_all(
        (cell, f),
        pp.implies(
            _are_partitions,
            _every(f),
            pp.all_of(
                pp.length(labels_of(cell, f)) == fewest_cells(cell, f),
                fewest_cells(cell, f) >= 1,
                pp.for_all(x, f(x) == labels_of(cell, f)[cell(fewest_cells(cell, f), x)]),
            ),
        ),
    )
)
def labels_give_the_histogram(p: pp.Proof) -> None:
    partitions, _ = p.intro()
    positive, constant, _ = p.use(each_has_its_fewest(cell, f)).parts()
    p.have(fewest_cells(cell, f) >= 1, positive)
    inside = p.use(partitions(fewest_cells(cell, f))).unfolded(is_partition)
    size, _, entries = p.split()
    size.qed(labels_of)
    entries.intro()
    entries.unfold(labels_of)
    entries.qed(inside(x), constant.unfolded(is_histogram))


@pp.lemma(pp.for_all(cell, pp.implies(_are_partitions, meets_kraft(_every, _cost))))
def costs_meet_kraft(p: pp.Proof) -> None:
    """Different histograms have different labels, and those have a code of 2m bits."""
    p.intro()
    p.unfold(meets_kraft)
    unrepeated, members = p.intro()
    size = pp.length(t)
    words = pp.tuple_of(size, i, labels_of(cell, t[i]))
    with p.show(distinct(words)) as different:
        different.unfold(distinct)
        different.intro()
        known = [
            different.use(labels_give_the_histogram(cell, t[at]), members(at)) for at in (i, j)
        ]
        different.qed(known, unrepeated.unfolded(distinct)(i, j), pp.extensionality(t[i], t[j]))
    cells = pp.length(words[i])
    weights = exp(-pp.lift(2 * cells, pp.REAL)), exp(-_cost(t[i]))
    is_sized = (cells >= 1) & (weights[0] == weights[1])
    with p.show(pp.for_all(i, pp.implies(pp.below(i, size), is_sized))) as sized:
        sized.intro()
        sized.qed(sized.use(labels_give_the_histogram(cell, t[i]), members(i)).parts()[:2])
    in_bits = histogram_code.claim.parts()[2].unfolded(meets_kraft)
    p.use(in_bits(words), different, sized)
    p.use(total_congruent(size, *(pp.function_of(i, each) for each in weights)), sized)


@pp.lemma(
    pp.for_all(
        (m, k, delta, n),
        pp.implies(
            *_setting,
            m <= k,
            (occam_bound(2 * m, delta, n) <= occam_bound(2 * k, delta, n))
            & (oracle_bound(2 * m) <= oracle_bound(2 * k)),
        ),
    )
)
def more_cells_cost_more(p: pp.Proof) -> None:
    p.intro()
    p.unfold(occam_bound)
    signs = [p.use(confidence_term(top, delta)).parts()[0] for top in (1, 2)]
    for part in p.split():
        low, high = (side.args[0] for side in part.goal.args)
        part.algebra(pp.between(0, low, high), *signs, m >= 0, m <= k, n >= 1)
        part.qed(sqrt_monotone(low, high))


@pp.lemma(
    pp.for_all(
        (cell, n, delta, A),
        pp.implies(
            *_setting,
            selects_histogram(A, cell, delta, n),
            is_penalized_erm(A, _every, _cost, delta, n),
        ),
    )
)
def selection_is_penalized_erm(p: pp.Proof) -> None:
    *_, selects = p.intro()
    p.unfold(is_penalized_erm, penalized_risk)
    p.intro()
    _, chosen = p.obtain("m", selects.unfolded(selects_histogram)(s))
    member, least = p.split()
    member.qed(chosen)
    least.intro()
    *own, fewest = least.use(fewest_cells_exist(m, cell, A(s), m), chosen).parts()
    least.use(more_cells_cost_more(fewest_cells(cell, A(s)), m, delta, n), fewest(m), own, chosen)
    *rival, _ = least.use(each_has_its_fewest(cell, g)).parts()
    least.use(chosen.parts()[-1](fewest_cells(cell, g), g), rival)


@claim.proof
def a_penalized_minimiser(p: pp.Proof) -> None:
    partitions = p.intro()[3]
    kraft = p.use(costs_meet_kraft(cell))
    p.use(selection_is_penalized_erm(cell, n, delta, A))
    size = number_of_histograms(m, cell(m)), power_positive(m, 2)
    p.obtain("f", best_risk_is_attained(P, _histograms), size)
    p.use(class_of_histograms(cell(m), m, f), partitions(m))
    *rival, fewest = p.use(fewest_cells_exist(m, cell, f, m)).parts()
    p.use(more_cells_cost_more(fewest_cells(cell, f), m, delta, n), fewest(m), rival)
    rare = p.use(one_rival(P, _every, _cost, n, delta, A, f), kraft)
    levels = _promised, risk(P, f) + oracle_bound(_cost(f))
    p.use(prob_monotone(draws, *(pp.set_of(s, risk(P, A(s)) > level) for level in levels)))
    p.qed(rare, failure)


@claim.well_defined
def no_cost_is_negative(p: pp.Proof) -> None:
    p.intro()
    _, bound = p.split()
    bound.intro()
    bound.use(confidence_term(2, delta))
    bound.algebra(bound.goal, log(2 / delta) >= 0, delta > 0, m >= 0, n >= 1)


@claim.example()
def one_example_is_fitted_by_one_cell(p: pp.Proof) -> None:
    label = pp.set_of(x, pp.second(s[0]))
    one_cell = pp.function_of((i, x), 0)
    p.witness(pp.some(P, pp.TRUE), one_cell, 1, 1, pp.function_of(s, label), 1)
    *_, partitions, selects = p.split()
    partitions.qed(is_partition)
    selects.unfold(selects_histogram)
    selects.intro()
    selects.witness(1)
    selects.have(empirical_risk(s, label) <= 0, no_mistakes(s, label), all_in, mistakes)
    *_, is_constant, best = selects.split()
    is_constant.qed(is_histogram)
    best.intro()
    best.qed(empirical_risk_is_not_negative(s, g), more_cells_cost_more(1, k, 1, 1))
