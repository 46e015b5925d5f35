"""“Disc” is stable and consistent."""

import pacproof as pp
from pacproof.theorems.library.permutations import permutation_keeps_entries
from pacproof.theorems.library.plane import maximises
from pacproof.theorems.library.tuples import append, entry_occurs, occurs, occurs_in_append
from pacproof.theorems.scenario import disc_optimum
from pacproof.theorems.scenario.definitions import consistent, stable
from pacproof.theorems.scenario.disc import (
    CODE,
    ENCODING,
    SOME_CONSTRAINTS,
    disc,
    in_feasible,
    meets,
    region,
    s,
    z,
)
from pacproof.theorems.scenario.paper import PAPER

t = pp.variable("t", pp.tuple_sort(CODE))

claim = pp.Claim(
    "scenario.disc-stable",
    kind="remark",
    source=PAPER.at("§3.4"),
    statement=stable(disc, meets) & consistent(disc, meets),
    remarks=ENCODING,
)
claim.over(carriers={CODE: SOME_CONSTRAINTS}, longest=2)


@pp.lemma(pp.for_all((s, z), pp.implies(occurs(z, s), region(z)(disc(s)))))
def decision_meets_sample(p: pp.Proof) -> None:
    p.qed(disc_optimum.claim, in_feasible, maximises)


@pp.lemma(
    pp.for_all(
        (s, t),
        pp.implies(
            pp.for_all(z, pp.implies(occurs(z, s), occurs(z, t))),
            pp.for_all(z, pp.implies(occurs(z, t), region(z)(disc(s)))),
            disc(t) == disc(s),
        ),
    )
)
def satisfied_constraints_change_nothing(p: pp.Proof) -> None:
    """A maximiser that stays feasible under more constraints stays the maximiser."""
    more, satisfied = p.intro()
    p.qed(disc_optimum.claim, in_feasible, maximises, satisfied, more)


@claim.proof
def by_uniqueness(p: pp.Proof) -> None:
    p.unfold(stable, consistent, meets)
    is_stable, is_consistent = p.split()
    reordered, extended = is_stable.split()
    reordered.qed(
        satisfied_constraints_change_nothing, permutation_keeps_entries, decision_meets_sample
    )
    extended.intro()
    entries = occurs_in_append(s, z)
    unchanged, satisfied = extended.split()
    unchanged.qed(decision_meets_sample(append(s, z), z), entries(z))
    satisfied.qed(satisfied_constraints_change_nothing, decision_meets_sample, entries)
    is_consistent.qed(decision_meets_sample, entry_occurs)
