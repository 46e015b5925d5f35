"""At a bounded stopping time a martingale has its first mean, and a supermartingale no more."""

import pacproof as pp
from pacproof.theorems.classics.paper import PAPER
from pacproof.theorems.classics.spaces import REVEALED, SPACE, STAKE, table
from pacproof.theorems.library.chance.definitions.time import N, is_martingale
from pacproof.theorems.library.chance.martingales.stopping import (
    START,
    STOPPED,
    STOPS,
    ordered_by_sure_time,
    stopped_martingale,
    stopped_supermartingale,
)
from pacproof.theorems.library.chance.martingales.ville import SUPERMARTINGALE
from pacproof.theorems.library.chance.shorthand import (
    LAW,
    E,
    F,
    M,
    Sigma,
    Xs,
    first,
    integrable,
    last,
    whenever,
)
from pacproof.theorems.library.chance.tactics.routine import qed, use

_VARIABLES = Sigma, M, F, Xs, N, first, last
_MARTINGALE = is_martingale(Sigma, M, F, Xs, first, last)

claim = pp.Claim(
    "classics.optional-stopping",
    kind="theorem",
    source=PAPER.at("Martingales"),
    statement=whenever(
        _VARIABLES,
        LAW,
        *STOPS,
        pp.all_of(
            pp.implies(_MARTINGALE, integrable(STOPPED) & (E(STOPPED) == START)),
            pp.implies(SUPERMARTINGALE, integrable(STOPPED) & (E(STOPPED) <= START)),
        ),
    ),
).over(
    **SPACE,
    F=[REVEALED],
    X=[STAKE],
    N=[table(lambda a, b: 1 if a > 0 else 2), table(lambda a, b: 2)],
    first=[0, 1],
    last=[2],
)


@claim.proof
def one_step_at_a_time(p: pp.Proof) -> None:
    p.intro()
    for part, lemma in zip(p.split(), (stopped_martingale, stopped_supermartingale), strict=True):
        part.intro()
        use(part, lemma(*_VARIABLES))


@claim.well_defined
def the_first_time_is_in_range(p: pp.Proof) -> None:
    p.intro()
    use(p, ordered_by_sure_time(M, N, first, last))
    qed(p)
