"""A supermartingale X ≥ 0 ever reaches t with probability at most its first mean over t."""

import pacproof as pp
from pacproof.theorems.classics.paper import PAPER
from pacproof.theorems.classics.spaces import REVEALED, SPACE, STAKE
from pacproof.theorems.library.chance.definitions.time import is_supermartingale_from
from pacproof.theorems.library.chance.events.limits import union_by_parts
from pacproof.theorems.library.chance.martingales.ville import reaches, ville_up_to
from pacproof.theorems.library.chance.shorthand import (
    LAW,
    E,
    F,
    M,
    Pr,
    Sigma,
    Xs,
    first,
    i,
    last,
    omega,
    onwards,
    surely,
    t,
    whenever,
)
from pacproof.theorems.library.chance.tactics.routine import algebra, qed, use

_value = Xs(i, omega)
_bound = E(Xs(first, omega)) / t

claim = pp.Claim(
    "classics.ville",
    kind="theorem",
    source=PAPER.at("Martingales"),
    statement=whenever(
        (Sigma, M, F, Xs, first, t),
        LAW,
        is_supermartingale_from(Sigma, M, F, Xs, first),
        onwards(surely(_value >= 0)),
        t > 0,
        Pr(pp.exists(i, pp.all_of(i >= first, _value >= t))) <= _bound,
    ),
).over(**SPACE, F=[REVEALED], X=[STAKE], first=[0, 1], t=[1, 2, 3, 4])
claim.well_defined(qed)


@claim.proof
def up_to_each_time(p: pp.Proof) -> None:
    process = p.intro()[1].unfolded(is_supermartingale_from)
    with p.show(onwards(Pr(reaches(last)) <= _bound, index=last)) as parts:
        parts.intro()
        algebra(
            parts,
            parts.goal,
            use(parts, ville_up_to(Sigma, M, F, Xs, first, last, t), process(last)),
            t > 0,
        )
    use(p, union_by_parts(Sigma, M, pp.function_of((i, omega), _value >= t), first, _bound))
