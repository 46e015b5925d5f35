"""A decision on a few samples that violates few of the others has a small risk."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.bounds import violations_bound
from pacproof.theorems.classics.paper import PAPER
from pacproof.theorems.classics.validation.clopper_pearson import at_most_so_many_errors
from pacproof.theorems.classics.validation.measurability import (
    exceeds,
    measures_obey_the_union_bound,
    picked_decision_is_measurable,
    transfer_by_levels,
    violation_is_an_event,
)
from pacproof.theorems.foundations.probability import mean_of_constant, prob
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.binomial_tails import binomial_tail
from pacproof.theorems.library.binomials import binomial, binomial_positive
from pacproof.theorems.library.conditioning import prob_by_two_samples, prob_of_reordered
from pacproof.theorems.library.counting import count, count_monotone, count_of
from pacproof.theorems.library.fubini import sections_bounded
from pacproof.theorems.library.held_out import R, moved_to_the_front
from pacproof.theorems.library.laws.algebras import (
    closed_under_complement,
    closed_under_guards,
    same_members,
)
from pacproof.theorems.library.laws.definitions import (
    M,
    Sigma,
    front,
    is_event,
    is_law,
    iterated,
    measure,
)
from pacproof.theorems.library.laws.events import events_form_algebra
from pacproof.theorems.library.laws.finite import MeanOf
from pacproof.theorems.library.laws.iteration import iterated_is_mean
from pacproof.theorems.library.laws.means import measure_monotone, parts_of_law
from pacproof.theorems.library.laws.measurable import count_is_measurable
from pacproof.theorems.library.laws.reordering import is_arrangement
from pacproof.theorems.library.laws.resampling import arrangement_counts_no_more
from pacproof.theorems.library.means import bounded_constant
from pacproof.theorems.library.probability import prob_monotone
from pacproof.theorems.library.samples import hits, sample_mean_monotone, sample_prob_monotone
from pacproof.theorems.library.splicing import join, join_entries
from pacproof.theorems.library.subsamples import some_selection, union_over_subsamples
from pacproof.theorems.library.tuples import (
    distinct,
    i,
    is_permutation,
    is_selection,
    j,
    occurs,
    pick,
    pick_entries,
    t,
)
from pacproof.theorems.scenario import laws
from pacproof.theorems.scenario.definitions import A, N, P, Z, beta, kept, s, satisfies
from pacproof.theorems.scenario.laws import VIOLATED, law_risk, measurable
from pacproof.theorems.scenario.small_algorithms import membership, only_the_first, up_to_largest

k, r = pp.nats("k r")
epsilon = pp.variable("epsilon", pp.function_sort(pp.INT, pp.INT, pp.REAL))
levels = pp.variable("levels", pp.function_sort(pp.INT, pp.REAL))
_size, _part = pp.length(kept), pick(s, kept)
_spare = N - _size


def _others(members: pp.Term) -> pp.Term:
    """How many of the draws that are not kept are in the set."""
    return count_of(N, j, ~occurs(j, kept) & members(s[j]))


_misleads = pp.exists(
    r,
    pp.all_of(
        r < _spare,
        _others(VIOLATED(_part)) <= r,
        law_risk(satisfies, M, A(_part)) > epsilon(_size, r),
    ),
)
_misled = pp.set_of(s, some_selection(N, pp.set_of(kept, _misleads)))
_ALLOWED = pp.for_all(
    (k, r),
    pp.implies(
        k + r < N,
        epsilon(k, r) < 1,
        (epsilon(k, r) >= 0) & (violations_bound(k, r, epsilon(k, r), N) <= beta),
    ),
)

claim = pp.Claim(
    "classics.subsample.violations",
    kind="theorem",
    source=PAPER.at("Scenarios"),
    statement=pp.for_all(
        (Sigma, A, satisfies, M, N, beta, epsilon),
        pp.implies(
            is_law(Sigma, M),
            pp.for_all(k, pp.implies(k < N, measurable(Sigma, A, satisfies, k))),
            beta >= 0,
            _ALLOWED,
            measure(iterated(M, N), _misled) <= beta,
        ),
    ),
    remarks=(
        "ε(k, r) is the risk that is reported for a decision on k samples that violates at most r"
        " of the others. `pacproof bound subsample-violations` gives the least that is allowed.",
        "Nothing is asked of the algorithm. The bound holds for all subsamples at once, so the"
        " samples to discard may be chosen after the costs are seen. Choosing among m algorithms"
        " needs β/m for each.",
    ),
)
claim.over(
    carriers={Z: range(2)},
    Sigma=laws.ALGEBRAS,
    A=[up_to_largest, only_the_first],
    satisfies=[membership],
    M=[*laws.MEANS, MeanOf(pp.Distribution({0: Fraction(1, 10), 1: Fraction(9, 10)}))],
    N=[2],
    beta=[Fraction(9, 10)],
    epsilon=[lambda k: lambda r: Fraction(4, 5)],
)


def _too_few(seen: pp.Term, members: pp.Term) -> pp.Term:
    return pp.exists(r, pp.all_of(r <= _spare, seen <= r, prob(P, members) > levels(r)))


_understated = pp.set_of(s, _too_few(_others(R(_part)), R(_part)))
_tails_fit = pp.for_all(
    r,
    pp.implies(
        r <= _spare,
        levels(r) < 1,
        (levels(r) >= 0) & (binomial_tail(_spare, r + 1, levels(r)) <= beta),
    ),
)


@pp.lemma(
    pp.for_all(
        (N, P, kept, R, levels, beta),
        pp.implies(
            is_selection(kept, N), beta >= 0, _tails_fit, prob(iid(P, N), _understated) <= beta
        ),
    )
)
def other_draws_are_a_test_set(p: pp.Proof) -> None:
    p.intro()
    order, found = p.obtain("order", moved_to_the_front(N, kept))
    fewer, permutes, kept_first = found.parts()
    size, in_range, differ = permutes.unfolded(is_permutation).parts()
    p.have(pp.between(0, _size, N) & (pp.length(order) == N), fewer, size)

    def end(sample: pp.Term) -> pp.Term:
        return pp.tuple_of(_spare, i, sample[_size + i])

    rest, start = end(order), front(s, _size)
    p.have(is_arrangement(rest, N), is_arrangement, distinct, in_range, differ)
    ends = pp.set_of(s, _too_few(hits(end(s), R(start)), R(start)))
    moved = pp.set_of(s, ends(pick(s, order)))
    with p.show(pp.for_all(s, pp.implies(_understated(s), moved(s)))) as same:
        same.intro()
        same.use(pp.extensionality(front(pick(s, order), _size), _part), pick, kept_first)
        counted = pp.set_of(j, ~occurs(j, kept) & R(_part, s[j]))
        tested = end(pick(s, order))
        seen, listed = pp.set_of(i, R(_part, tested[i])), pp.set_of(i, counted(rest[i]))
        with same.show(pp.for_all(i, pp.implies(pp.below(i, _spare), seen(i), listed(i)))) as each:
            each.intro()
            each.qed(kept_first(_size + i), pick_entries(s, order))
        same.use(count_monotone(_spare, seen, listed), each)
        same.use(arrangement_counts_no_more(_spare, N, rest, counted))
        same.have(hits(tested, R(_part)) == count(_spare, seen), hits)
    p.use(sample_prob_monotone(N, P, _understated, moved), same)
    p.use(prob_of_reordered(P, N, ends, order))
    completing = pp.set_of(t, ends(join(s, t)))
    given = pp.function_of(s, prob(iid(P, _spare), completing))
    with p.show(pp.for_all(s, pp.implies(pp.length(s) == _size, given(s) <= beta))) as rare:
        rare.intro()
        inside = pp.set_of(t, _too_few(hits(t, R(s)), R(s)))
        with rare.show(
            pp.for_all(t, pp.implies(pp.length(t) == _spare, completing(t), inside(t)))
        ) as each:
            each.intro()
            entries = each.use(join_entries(s, t))
            each.use(pp.extensionality(front(join(s, t), _size), s), entries)
            each.use(pp.extensionality(end(join(s, t)), t), entries)
        rare.use(sample_prob_monotone(_spare, P, completing, inside), each)
        rare.use(at_most_so_many_errors(P, R(s), _spare, beta, levels))
    p.use(
        sample_mean_monotone(_size, P, given, pp.function_of(s, beta)),
        rare,
        sections_bounded(iid(P, _spare), pp.function_of(s, completing)),
        bounded_constant(beta).at_sorts({Z: s.sort}),
    )
    p.qed(prob_by_two_samples(P, _size, _spare, ends), mean_of_constant(iid(P, _size), beta))


_few_are_violated = pp.set_of(s, _others(VIOLATED(_part)) <= i)


@pp.lemma(
    pp.for_all(
        (Sigma, A, satisfies, N, kept, i),
        pp.implies(
            measurable(Sigma, A, satisfies, _size),
            is_selection(kept, N),
            is_event(Sigma, N, _few_are_violated),
        ),
    )
)
def few_violations_are_an_event(p: pp.Proof) -> None:
    joint, selects = p.intro()
    events = is_event(Sigma, N)
    sets = pp.function_of(j, pp.set_of(s, ~occurs(j, kept) & VIOLATED(_part, s[j])))
    p.use(events_form_algebra(Sigma, N))
    with p.show(pp.for_all(j, pp.implies(pp.below(j, N), events(sets(j))))) as each:
        each.intro()
        each.use(
            violation_is_an_event(Sigma, N, VIOLATED, kept, j),
            joint.unfolded(measurable),
            selects.unfolded(is_selection),
        )
        each.use(closed_under_guards(events, ~occurs(j, kept), pp.set_of(s, VIOLATED(_part, s[j]))))
    many = _others(VIOLATED(_part)) > i * Fraction(1)
    p.use(count_is_measurable(N, events, sets, i * Fraction(1)), each)
    p.use(closed_under_complement(events, pp.set_of(s, many)))
    p.use(same_members(events, _few_are_violated, pp.set_of(s, ~many)))


_share = beta / (N * binomial(N, _size))


@pp.lemma(
    pp.for_all(
        (Sigma, A, satisfies, M, N, beta, epsilon, kept),
        pp.implies(
            is_law(Sigma, M),
            measurable(Sigma, A, satisfies, _size),
            beta >= 0,
            _ALLOWED,
            _size < N,
            is_selection(kept, N),
            measure(iterated(M, N), pp.set_of(s, _misleads)) <= _share,
        ),
    )
)
def one_subsample_rarely_misleads(p: pp.Proof) -> None:
    _, joint, _, allowed, *_ = p.intro()
    ways = p.use(binomial_positive(N, _size))
    p.algebra(_share >= 0, ways, N >= 1, beta >= 0)
    reported = pp.function_of(i, pp.if_else(i < _spare, epsilon(_size, i), 1))
    tail = binomial_tail(_spare, r + 1, epsilon(_size, r))
    with p.show(
        pp.for_all(r, pp.implies(r < _spare, epsilon(_size, r) < 1, tail <= _share))
    ) as small:
        small.intro()
        bound = small.use(allowed(_size, r)).unfolded(violations_bound)
        small.algebra(small.goal, bound, ways, N >= 1)
    violated, gates = pp.function_of(s, VIOLATED(_part)), pp.function_of(i, _few_are_violated)
    discrete = pp.set_of(s, exceeds(prob(P, violated(s)), _spare, gates, reported))
    with p.show(pp.for_all(P, prob(iid(P, N), discrete) <= _share)) as each:
        each.intro()
        rare = each.use(
            other_draws_are_a_test_set(N, P, kept, VIOLATED, reported, _share),
            small,
            allowed(_size),
        )
        each.use(prob_monotone(iid(P, N), discrete, rare.statement.args[0].args[1]))
    p.use(picked_decision_is_measurable(Sigma, N, VIOLATED, kept), joint.unfolded(measurable))
    p.use(
        transfer_by_levels(Sigma, M, N, violated, _spare, gates, reported, _share),
        each,
        few_violations_are_an_event(Sigma, A, satisfies, N, kept),
    )
    general = pp.set_of(s, exceeds(measure(M, violated(s)), _spare, gates, reported))
    with p.show(pp.for_all(s, pp.implies(_misleads, general(s)))) as inside:
        inside.fix()
        inside.obtain("r", inside.assume())
        inside.witness(r)
        inside.qed(law_risk)
    p.use(
        measure_monotone(iterated(M, N), pp.set_of(s, _misleads), general),
        inside,
        iterated_is_mean(N, M),
        parts_of_law(Sigma, M),
    )


@claim.proof
def by_a_union_over_the_subsamples(p: pp.Proof) -> None:
    _, joint, *_ = p.intro()
    chances, events = measure(iterated(M, N)), pp.function_of(kept, pp.set_of(s, _misleads))
    p.use(
        measures_obey_the_union_bound(iterated(M, N)),
        iterated_is_mean(N, M),
        parts_of_law(Sigma, M),
    )
    proper = (_size < N) & is_selection(kept, N)
    with p.show(pp.for_all(kept, pp.implies(proper, chances(events(kept)) <= _share))) as each:
        each.intro()
        each.use(
            one_subsample_rarely_misleads(Sigma, A, satisfies, M, N, beta, epsilon, kept),
            joint(_size),
        )
    p.use(union_over_subsamples(N, chances, _misled, events, beta), some_selection, each)


claim.well_defined(pp.Proof.qed)
