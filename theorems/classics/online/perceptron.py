"""The perceptron errs at most R²/γ² times on examples of norm at most R with a margin γ."""

import pacproof as pp
from pacproof.theorems.classics.online.inner_products import (
    d,
    expanded,
    norm_is_a_root,
    square,
    square_has_a_root,
    squared,
)
from pacproof.theorems.classics.online.rounds import paid_by_potential, summed, t, throughout
from pacproof.theorems.classics.paper import ATTRIBUTION, PAPER
from pacproof.theorems.library.counting import indicator
from pacproof.theorems.library.series import sum_nonnegative
from pacproof.theorems.library.vectors.definitions import VECTOR, inner, norm, plus, scaled, zero

T = pp.nat("T")
u, v = pp.variables("u v", VECTOR)
x, w = pp.variables("x w", pp.function_sort(pp.INT, VECTOR))
y = pp.variable("y", pp.function_sort(pp.INT, pp.REAL))
R, gamma = pp.variables("R gamma", pp.REAL)

_errs = y(t) * inner(d, w(t), x(t)) <= 0
_corrected = plus(d, w(t), scaled(d, y(t), x(t)))
_mistakes = pp.function_of(t, indicator(_errs))

claim = pp.Claim(
    "classics.perceptron",
    kind="theorem",
    source=PAPER.at("Online learning"),
    statement=pp.for_all(
        (d, T, R, gamma, u, x, y, w),
        pp.implies(
            gamma > 0,
            pp.length(u) == d,
            norm(d, u) == 1,
            throughout(T, (pp.length(x(t)) == d) & (pp.length(w(t)) == d)),
            throughout(T, (norm(d, x(t)) <= R) & ((y(t) == 1) | (y(t) == -1))),
            throughout(T, y(t) * inner(d, u, x(t)) >= gamma),
            w(1) == zero(d),
            throughout(T, w(t + 1) == pp.if_else(_errs, _corrected, w(t))),
            summed(T, _mistakes(t)) <= R**2 / gamma**2,
        ),
    ),
    remarks=("A score of 0 counts as a mistake.", ATTRIBUTION),
).over(
    d=[2],
    T=[3],
    R=[5],
    gamma=[3],
    u=[(1, 0)],
    x=[{1: (3, 4), 2: (-3, 4), 3: (3, 0)}],
    y=[{1: 1, 2: -1, 3: 1}],
    w=[{1: (0, 0), 2: (3, 4), 3: (6, 0), 4: (6, 0)}],
)


@pp.lemma(
    pp.for_all((d, u, v), pp.implies(square(u) == 1, inner(d, u, v) * inner(d, u, v) <= square(v)))
)
def shadow_is_shorter(p: pp.Proof) -> None:
    (unit,) = p.intro()
    along = inner(d, u, v)
    rest = plus(d, v, scaled(d, -along, u))
    p.algebra(
        p.goal,
        squared(p, rest, v, -along, u),
        expanded(p, (v, u), (1, (u, v))),
        p.use(square_has_a_root(d, rest)),
        unit,
    )


@claim.proof
def progress_outruns_length(p: pp.Proof) -> None:
    """Each mistake adds at least γ to ⟨u, w⟩, and at most R² to the square of w."""
    _, _, unit, _, examples, margins, _, updates = p.intro()
    behind, size = pp.function_of(t, -inner(d, u, w(t))), pp.function_of(t, square(w(t)))
    gains = gamma * _mistakes(t) <= behind(t) - behind(t + 1) + 0
    grows = -(R**2) * _mistakes(t) <= size(t) - size(t + 1) + 0
    with p.show(throughout(T, gains & grows)) as each:
        each.intro()
        example, margin, update = (each.use(fact(t)) for fact in (examples, margins, updates))
        after = [
            each.have(
                of(w(t + 1)) == pp.if_else(_errs, of(_corrected), of(w(t))), update, only=True
            )
            for of in (lambda vector: inner(d, u, vector), square)
        ]
        moved = expanded(each, (u, _corrected), (1, (u, w(t))), (y(t), (u, x(t))))
        each.algebra(gains, after[0], moved, margin)
        short = each.algebra(square(x(t)) <= R**2, example, each.use(norm_is_a_root(d, x(t))))
        each.algebra(grows, after[1], squared(each, _corrected, w(t), y(t), x(t)), short, example)
    for start in (u, zero(d)):
        expanded(p, (start, zero(d)))
    p.algebra(square(u) == 1, unit, p.use(norm_is_a_root(d, u)))
    errors, along = summed(T, _mistakes(t)), inner(d, u, w(T + 1))
    far = p.algebra(
        pp.between(0, gamma * errors, along),
        p.use(paid_by_potential(T, gamma, _mistakes, behind, 0), each),
        behind(1) == 0,
        p.use(sum_nonnegative(1, T, _mistakes)),
        gamma > 0,
    )
    near = p.algebra(
        along * along <= R**2 * errors,
        p.use(paid_by_potential(T, -(R**2), _mistakes, size, 0), each),
        size(1) == 0,
        p.use(shadow_is_shorter(d, u, w(T + 1))),
    )
    p.algebra(p.goal, far, near, gamma > 0)


@claim.well_defined
def norms_exist(p: pp.Proof) -> None:
    p.intro()
    p.algebra((gamma == 0) | (gamma**2 != 0))
    p.qed(square_has_a_root)
