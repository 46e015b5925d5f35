"""“Mex” is stable and consistent."""

import pacproof as pp
from pacproof.theorems.library.permutations import permutation_keeps_entries
from pacproof.theorems.library.tuples import append, entry_occurs, occurs_in_append, pick
from pacproof.theorems.scenario.definitions import consistent, i, order, stable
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
    reordered.intro()
    reordered.use(mex_of_same_members(pick(s, order), s), permutation_keeps_entries(s, order))

    extended.intro()
    longer, members = append(s, z), occurs_in_append(s, z)
    changes, stays = extended.split()
    changes.assume()
    changes.qed(mex_is_first_gap(longer).parts()[0], members(z))
    stays.assume()
    stays.use(
        first_gap_is_mex(longer, mex(s)),
        mex_is_first_gap(s),
        members,
        note="a satisfied constraint leaves the first gap open",
    )

    is_consistent.unfold(consistent, avoids)
    is_consistent.intro()
    is_consistent.qed(mex_is_first_gap(s).parts()[0], entry_occurs(s, i))
