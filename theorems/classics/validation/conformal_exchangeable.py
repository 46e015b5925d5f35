"""A new exchangeable score is within the conformal threshold with probability at least 1 − α."""

from fractions import Fraction
from itertools import permutations

import pacproof as pp
from pacproof.theorems.classics.paper import PAPER
from pacproof.theorems.classics.validation.conformal_general import a_miss_is_an_event
from pacproof.theorems.classics.validation.ranks import (
    LEVEL,
    RANK,
    alpha,
    few_scores_exceed,
    n,
    rank_is_in_range,
)
from pacproof.theorems.library.chance.definitions.independence import Xs, exchangeable
from pacproof.theorems.library.chance.definitions.space import (
    BOREL,
    LAW,
    M,
    Omega,
    Pr,
    Sigma,
    i,
    omega,
)
from pacproof.theorems.library.chance.events.generated import borel_is_algebra, identity_is_borel
from pacproof.theorems.library.chance.joint.events import at_positions, law_of_exchanged, together
from pacproof.theorems.library.families.ranks import kth_smallest_between
from pacproof.theorems.library.laws.definitions import front, measure
from pacproof.theorems.library.laws.finite import MeanOf, Unsplit
from pacproof.theorems.library.laws.leave_one_out import few_in_any_order
from pacproof.theorems.library.laws.means import measure_in_range, measure_subadditive, parts_of_law
from pacproof.theorems.library.laws.uniqueness import measure_of_image, preimage
from pacproof.theorems.library.order_statistics import kth_smallest
from pacproof.theorems.library.tuples import is_permutation, pick, pick_entries, positions

_threshold = kth_smallest_between(1, n, pp.function_of(i, Xs(i, omega)), RANK)
_ORDERS = list(permutations(range(3)))

claim = pp.Claim(
    "classics.conformal.exchangeable",
    kind="theorem",
    source=PAPER.at("Validation"),
    statement=pp.for_all(
        (Sigma, M, Xs, n, alpha),
        pp.implies(
            LAW,
            exchangeable(Sigma, M, Xs, 1, n + 1),
            LEVEL,
            Pr(Xs(n + 1, omega) <= _threshold) >= 1 - alpha,
        ),
    ),
    remarks="The first n scores calibrate, and the last is the new one. They may tie, and need "
    "not be independent.",
).over(
    carriers={Omega: range(6)},
    Sigma=[Unsplit()],
    M=[MeanOf(pp.Distribution.uniform(range(6)))],
    X=[lambda i: lambda omega: _ORDERS[omega][i - 1]],
    n=[2],
    alpha=[Fraction(1, 3), Fraction(1, 2), Fraction(2, 3)],
)


@claim.well_defined
def the_threshold_exists(p: pp.Proof) -> None:
    p.qed(rank_is_in_range)


@claim.proof
def by_leaving_one_out(p: pp.Proof) -> None:
    exchanges = p.intro()[1].unfolded(exchangeable)
    x, s = pp.variable("x", pp.REAL), pp.variable("s", pp.tuple_sort(pp.REAL))
    itself, scores = pp.function_of(x, x), pp.function_of(i, Xs(1 + i))
    exceeding = pp.function_of(s, pp.set_of(x, x > kth_smallest(s, itself, RANK)))
    miss, drawn = pp.set_of(s, exceeding(front(s, n), s[n])), together(scores, n + 1)
    missed = preimage(miss, drawn)
    rounded = p.use(rank_is_in_range(n, alpha))
    p.use(parts_of_law(Sigma, M))
    p.use(borel_is_algebra)
    p.use(a_miss_is_an_event(BOREL, itself, n, RANK), identity_is_borel)
    reordered = pp.set_of(omega, miss(pick(drawn(omega), positions)))
    equal = measure(M, reordered) == measure(M, missed)
    with p.show(pp.for_all(positions, pp.implies(is_permutation(positions, n + 1), equal))) as q:
        (permutes,) = q.intro()
        q.use(
            q.use(law_of_exchanged(Sigma, M, BOREL, Xs, 1, n + 1, n + 1, positions), exchanges)(
                miss
            )
        )
        turned = together(at_positions(scores), n + 1)
        with q.show(pp.for_all(omega, pick(drawn(omega), positions) == turned(omega))) as same:
            same.fix()
            entries = pick_entries(drawn(omega), positions), permutes.unfolded(is_permutation)
            same.use(pp.extensionality(*same.goal.args), entries)
        q.use(pp.extensionality(reordered, preimage(miss, turned)), same)
        q.qed([measure_of_image(M, each, miss) for each in (turned, drawn)])
    rare = few_in_any_order(M, drawn, n, exceeding, measure(M, missed), n + 1 - RANK)
    p.algebra(
        measure(M, missed) <= alpha,
        p.use(rare, q, few_scores_exceed(itself, n, alpha)),
        rounded,
        n >= 0,
    )
    covered, everything = p.goal.args[1].args[1], pp.set_of(omega, pp.TRUE)
    with p.show(pp.for_all(omega, covered(omega) | missed(omega))) as cases:
        cases.fix()
        listed = pp.opening(_threshold).statement.args[1].args[0]
        cases.use(pp.extensionality(listed, front(drawn(omega), n)))
        cases.qed(pp.opening(_threshold))
    p.use(p.use(measure_in_range(M, everything)).parts()[1])
    p.use(measure_subadditive(M, everything, covered, missed), cases)
