"""“Mex” is stable and consistent."""

import pacproof as pp
from pacproof.theorems.library.permutations import permutation_keeps_entries
from pacproof.theorems.library.tuples import append, entry_occurs, occurs_in_append
from pacproof.theorems.scenario.definitions import consistent, stable
from pacproof.theorems.scenario.exclusions import avoids
from pacproof.theorems.scenario.mex import (
    first_gap_is_mex,
    mex,
    mex_is_first_gap,
    mex_of_same_members,
    s,
)
from pacproof.theorems.scenario.paper import PAPER

z = pp.variable("z", pp.NAT)

claim = pp.Claim(
    "scenario.mex-stable",
    kind="remark",
    source=PAPER.at("§3.5"),
    statement=stable(mex, avoids) & consistent(mex, avoids),
)
claim.over(carriers={pp.NAT: range(5)})


@claim.proof
def by_the_first_gap(p: pp.Proof) -> None:
    is_stable, is_consistent = p.split()
    is_stable.unfold(stable, avoids)
    reordered, extended = is_stable.split()
    reordered.qed(mex_of_same_members, permutation_keeps_entries)

    extended.intro()
    longer, members = append(s, z), occurs_in_append(s, z)
    changes, stays = extended.split()
    changes.qed(mex_is_first_gap, members)
    stays.assume()
    stays.use(
        first_gap_is_mex(longer, mex(s)),
        mex_is_first_gap,
        members,
        note="a satisfied constraint leaves the first gap open",
    )

    is_consistent.qed(entry_occurs, mex_is_first_gap, consistent, avoids)
