"""“Growing gap” is consistent and stable."""

import pacproof as pp
from pacproof.theorems.library.counting import count_congruent, count_grows_slowly
from pacproof.theorems.library.permutations import permutation_keeps_entries
from pacproof.theorems.library.roots import sqrt, sqrt_squared
from pacproof.theorems.library.tuples import append, entry_occurs, occurs, occurs_in_append
from pacproof.theorems.scenario.definitions import consistent, stable
from pacproof.theorems.scenario.growing_gap import (
    a,
    b,
    gaps,
    growing_gap,
    omits,
    rank,
    rank_starts_at_the_gap,
    s,
    satisfied_constraints,
    t,
)
from pacproof.theorems.scenario.mex import (
    first_gap_is_mex,
    mex,
    mex_is_first_gap,
    mex_of_same_members,
)
from pacproof.theorems.scenario.paper import PAPER

claim = pp.Claim(
    "scenario.growing-gap-stable",
    statement=consistent(growing_gap, omits) & stable(growing_gap, omits),
    source=PAPER.at("Table 1"),
    kind="proposition",
    remarks="The algorithm is not in the paper. It settles the cell that Table 1 leaves open.",
)
claim.over(carriers={pp.NAT: range(5)})


@pp.lemma(
    pp.for_all(
        (s, t),
        pp.implies(
            pp.for_all(a, pp.iff(occurs(a, s), occurs(a, t))), growing_gap(s) == growing_gap(t)
        ),
    )
)
def only_the_set_matters(p: pp.Proof) -> None:
    p.intro()
    p.use(mex_of_same_members(s, t))
    ranks = p.have(pp.for_all(a, rank(s, a) == rank(t, a)), count_congruent, rank)
    p.qed(pp.extensionality(*p.goal.args), growing_gap, ranks)


@pp.lemma(
    pp.for_all(
        (s, b), pp.implies(rank(s, b) > sqrt(mex(s)), growing_gap(append(s, b)) == growing_gap(s))
    )
)
def late_constraints_change_nothing(p: pp.Proof) -> None:
    """A constraint past the decision moves neither the first gap nor the ranks up to itself."""
    p.intro()
    longer, entries = append(s, b), occurs_in_append(s, b)
    p.have(b != mex(s), rank_starts_at_the_gap(s, mex(s)), sqrt_squared(mex(s)))
    p.use(first_gap_is_mex(longer, mex(s)), mex_is_first_gap(s), entries)
    with p.show(pp.for_all(a, pp.implies(a <= b, rank(longer, a) == rank(s, a)))) as earlier:
        earlier.qed(count_congruent, rank, entries)
    with p.show(pp.for_all(a, pp.iff(growing_gap(longer, a), growing_gap(s, a)))) as same:
        same.unfold(growing_gap)
        same.intro()
        later = [count_grows_slowly(a - b, b, gaps(each)) for each in (s, longer)]
        same.qed(earlier(a), earlier(b), entries(a), later, rank)
    p.use(pp.extensionality(*p.goal.args), same)


@claim.proof
def by_ranks(p: pp.Proof) -> None:
    is_consistent, is_stable = p.split()
    is_consistent.qed(satisfied_constraints, entry_occurs, consistent)

    is_stable.unfold(stable)
    unordered, unchanged = is_stable.split()
    unordered.qed(only_the_set_matters, permutation_keeps_entries)
    unchanged.qed(
        only_the_set_matters,
        late_constraints_change_nothing,
        satisfied_constraints,
        occurs_in_append,
    )
