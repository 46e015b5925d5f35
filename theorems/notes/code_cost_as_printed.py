"""As printed: with the cost c = 2m, not knowing the number of cells loses at most a factor √2."""

import pacproof as pp
from pacproof.theorems.foundations.exponential import log
from pacproof.theorems.library.exponential import confidence_term
from pacproof.theorems.library.roots import sqrt, sqrt_monotone, sqrt_of_product
from pacproof.theorems.notes.code_cost import always, search
from pacproof.theorems.notes.definitions import delta, n
from pacproof.theorems.notes.histograms import m
from pacproof.theorems.notes.paper import PAPER
from pacproof.theorems.notes.penalty_gap import oracle_bound

penalized_bound, bound_for_known_size = oracle_bound(2 * m), oracle_bound(m)

claim = pp.Claim(
    "notes.code-cost.as-printed",
    source=PAPER.at("Closing remark"),
    kind="remark",
    statement=always(penalized_bound <= sqrt(2) * bound_for_known_size),
    remarks=(
        "Both sides are the penalized minimiser's bound. A histogram costs m bits if the number m "
        "of cells is known, and 2m bits if it is not.",
        "A bit is charged 1 here, where log 2 would do. So against the histogram bound, which "
        "charges log 2, the factor approaches √(2/log 2) ≈ 1.6986 for large m. With the cost "
        "2m·log 2 it is at most √2 there too: see notes.code-cost.",
    ),
)
search(claim)

_unknown, _known = penalized_bound.args[0], bound_for_known_size.args[0]


@pp.lemma(always(pp.all_of(_known >= 0, _unknown >= 0, _unknown <= 2 * _known)))
def under_the_roots(p: pp.Proof) -> None:
    p.intro()
    p.use(confidence_term(2, delta))
    p.algebra(p.goal, log(2 / delta) >= 0, m >= 0, n >= 1)


@claim.proof
def compare_the_squares(p: pp.Proof) -> None:
    p.intro()
    squares = p.use(under_the_roots(m, delta, n))
    doubled = sqrt_of_product(2, _known, 2 * _known)
    p.algebra(p.goal, squares, doubled, sqrt_monotone(_unknown, 2 * _known))


@claim.well_defined
def no_root_is_of_a_negative_number(p: pp.Proof) -> None:
    p.intro()
    p.algebra(p.goal, under_the_roots(m, delta, n), m >= 0, n >= 1, delta > 0, delta <= 1)
