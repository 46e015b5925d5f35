"""On i.i.d. data, each mean loss in [0, 1] is at most its average + 2·complexity + a margin."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.complexity.signs import (
    fair_coin_is_the_coin,
    tosses,
)
from pacproof.theorems.classics.complexity.suprema import (
    supremum,
    supremum_within,
)
from pacproof.theorems.classics.complexity.symmetrization import (
    H,
    best_fit,
    best_fit_in_range,
    complexity_under,
    correlations,
    covers,
    h,
    in_unit_range,
    loss,
    margin,
    margin_exists,
    reorders,
    signed_losses_bounded,
    uniform_bound,
)
from pacproof.theorems.classics.moments.averages import average
from pacproof.theorems.classics.moments.exchange import means_commute, sections_within
from pacproof.theorems.classics.moments.linearity import within
from pacproof.theorems.classics.paper import ATTRIBUTION, PAPER
from pacproof.theorems.foundations.probability import P, Z, bounded, mean, s, z
from pacproof.theorems.foundations.sampling import exchangeable, iid
from pacproof.theorems.library.boundedness import bounded_composition
from pacproof.theorems.library.coins import COIN
from pacproof.theorems.library.laws.blocks import later_draws_do_not_matter
from pacproof.theorems.library.laws.definitions import front
from pacproof.theorems.library.laws.discrete import (
    discrete_is_mean,
    iterated_of_discrete,
    measure_of_discrete_draws,
)
from pacproof.theorems.library.laws.reordering import is_arrangement, others
from pacproof.theorems.library.laws.resampling import arrangement_extends
from pacproof.theorems.library.means import bounded_between, mean_between, mean_congruent, mean_of
from pacproof.theorems.library.probability import chance
from pacproof.theorems.library.samples import sample_prob_monotone
from pacproof.theorems.library.tuples import is_permutation, pick, pick_entries, positions

n, f = pp.nat("n"), pp.variable("f", pp.function_sort(s.sort, pp.REAL))
c, delta = pp.variables("c delta", pp.REAL)

_correlations = correlations()
_fit = pp.function_of(s, mean_of(iid(COIN, n), tosses, supremum(_correlations)))


def _all_is_bounded(p: pp.Proof) -> None:
    _, limited = p.intro()
    limit, _ = p.obtain("c", limited)
    most = n * limit
    sums = signed_losses_bounded(n, loss, limit)
    best = _fit(s).args[1]
    with p.show(pp.for_all(s, bounded(best) & within(most, _fit(s)))) as fits:
        fits.intro()
        with fits.show(pp.for_all(tosses, within(most, best(tosses)))) as one:
            one.intro()
            one.use(supremum_within(_correlations, most), one.use(sums(s, tosses)))
        fits.use(bounded_between(best, -most, most), one)
        fits.use(mean_between(iid(COIN, n), best, -most, most), one)
    p.use(bounded_between(_fit, -most, most), fits)
    p.qed(sums, fits)


rademacher_complexity = pp.define(
    "rademacher_complexity",
    (loss, P, n),
    mean(iid(P, n), _fit) / n,
    domain=(n >= 1) & pp.exists(c, pp.for_all((h, z), within(c, loss(h, z)))),
    words="the mean, over n draws and n random signs, of the largest average of signed losses",
    well_defined=_all_is_bounded,
)

_covered = mean(P, loss(h)) <= average(s, loss(h)) + 2 * rademacher_complexity(loss, P, n) + margin

claim = pp.Claim(
    "classics.rademacher",
    kind="theorem",
    source=PAPER.at("Complexity"),
    statement=pp.for_all(
        (P, loss, n, delta),
        pp.implies(
            in_unit_range,
            n >= 1,
            pp.between(0, delta, 1, "(]"),
            chance(iid(P, n), s, pp.for_all(h, _covered)) >= 1 - delta,
        ),
    ),
    remarks=("H is the class of hypotheses, which may be infinite.", ATTRIBUTION),
).over(
    carriers={Z: range(2), H: range(2)},
    P=[pp.Distribution({0: Fraction(1, 8), 1: Fraction(7, 8)})],
    loss=[lambda h: lambda z: h * z],
    n=[1, 2],
    delta=[Fraction(1, 2)],
)


@pp.lemma(pp.for_all((P, n, f), pp.implies(bounded(f), reorders(mean(P), f))))
def discrete_draws_reorder(p: pp.Proof) -> None:
    """Under a discrete distribution no function needs to be measurable."""
    p.intro()
    _, found = p.obtain("others", arrangement_extends(n, n + n, positions))
    p.have(is_permutation(others, n + n), found, is_permutation, is_arrangement)
    early, picked = (pp.function_of(s, f(part)) for part in (front(s, n), pick(s, positions)))
    with p.show(pp.for_all(s, picked(s) == early(pick(s, others)))) as same:
        same.fix()
        entries = pick_entries(s, positions), pick_entries(s, others)
        same.use(pp.extensionality(pick(s, positions), front(pick(s, others), n)), entries)
    p.use(mean_congruent(iid(P, n + n), picked, pp.function_of(s, early(pick(s, others)))), same)
    for part in (front(s, n), pick(s, positions)):
        whole = p.use(bounded_composition(f, pp.function_of(s, part))).statement.args[0]
        p.use(iterated_of_discrete(n + n, P, whole))
    p.use(exchangeable(P, n + n, early, others))
    p.use(later_draws_do_not_matter(n, mean(P), n, f), discrete_is_mean(P))


@pp.lemma(
    pp.for_all(
        (P, loss, n),
        pp.implies(
            in_unit_range, rademacher_complexity(loss, P, n) == complexity_under(loss, mean(P), n)
        ),
    )
)
def complexity_of_discrete(p: pp.Proof) -> None:
    p.intro()
    p.unfold(rademacher_complexity, complexity_under)
    table, by_signs = pp.function_of(tosses, best_fit()), p.goal.args[1].args[0].args[2]
    with p.show(pp.for_all((tosses, s), within(n, table(tosses, s)))) as small:
        small.intro()
        small.qed(small.use(best_fit_in_range(n, loss, tosses)))
    limited, rows = p.use(sections_within(iid(P, n), table, n), small).parts()
    means = pp.function_of(tosses, mean(iid(P, n), table(tosses)))
    p.use(pp.extensionality(by_signs, means), iterated_of_discrete(n, P), rows)
    p.algebra(
        p.goal,
        p.have(
            p.goal.args[0].args[0] == p.goal.args[1].args[0],
            p.use(means_commute(iid(COIN, n), iid(P, n), table, n), small),
            p.use(iterated_of_discrete(n, COIN, means), limited),
            fair_coin_is_the_coin,
        ),
    )


@claim.proof
def as_for_every_law(p: pp.Proof) -> None:
    p.intro()
    with p.show(pp.for_all(tosses, reorders(mean(P), best_fit()))) as each:
        each.fix()
        each.qed(discrete_draws_reorder(P, n, best_fit()), best_fit_in_range(n, loss, tosses))
    complexity = rademacher_complexity(loss, P, n)
    p.use(complexity_of_discrete(P, loss, n))
    p.use(uniform_bound(mean(P), loss, n, delta, complexity), each, discrete_is_mean(P))
    p.use(measure_of_discrete_draws(n, P, covers(mean(P), complexity)))
    covered = pp.set_of(s, pp.for_all(h, _covered))
    p.use(sample_prob_monotone(n, P, covers(mean(P), complexity), covered), average)


@claim.well_defined
def losses_are_bounded(p: pp.Proof) -> None:
    p.intro()
    with p.show(pp.for_all(h, bounded(loss(h)))) as each:
        each.intro()
        each.use(bounded_between(loss(h), 0, 1))
    with p.show(pp.exists(c, pp.for_all((h, z), within(c, loss(h, z))))) as jointly:
        jointly.witness(1)
    p.use(margin_exists(n, delta))
    _, on_each_sample = p.split()
    on_each_sample.intro()
    on_each_sample.qed(each.fact(h), jointly)
