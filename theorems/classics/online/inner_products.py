"""Identities between inner products, which hold coordinate by coordinate."""

import pacproof as pp
from pacproof.theorems.classics.online.rounds import sum_of_combination, throughout
from pacproof.theorems.library.roots import sqrt_squared
from pacproof.theorems.library.series import sum_nonnegative
from pacproof.theorems.library.vectors.definitions import (
    VECTOR,
    inner,
    minus,
    norm,
    plus,
    scaled,
    zero,
)

d = pp.nat("d")
x, place = pp.variable("x", VECTOR), pp.variable("place", pp.INT)
_OPERATIONS = (plus, minus, scaled, zero)
_Product = tuple[pp.Term, pp.Term]


def square(vector: pp.Term) -> pp.Term:
    return inner(d, vector, vector)


def _coordinates(p: pp.Proof, vector: pp.Term) -> list[pp.Fact]:
    """What each operation in the vector's term does to the coordinate at `place`."""
    if vector.op != "call" or not any(vector.data is each for each in _OPERATIONS):
        return []
    opened = pp.opening(vector)
    value = opened.statement.args[1].args[1](place - 1)
    own = p.have(vector[place - 1] == value, opened, p.have(pp.between(1, place, d)), only=True)
    return [own, *(fact for part in vector.args for fact in _coordinates(p, part))]


def expanded(p: pp.Proof, whole: _Product, *parts: tuple[pp.Operand, _Product]) -> pp.Fact:
    """That an inner product is a combination of at most three others."""
    padded = [*parts, *[(0, whole)] * (3 - len(parts))]
    products = [whole, *(product for _, product in padded)]
    openings = [pp.opening(inner(d, *product)) for product in products]
    left, *terms = (opened.statement.args[1].args[2] for opened in openings)
    (a, b, c), (f, g, h) = (factor for factor, _ in padded), terms
    with p.show(
        throughout(d, left(place) == a * f(place) + b * g(place) + c * h(place), place)
    ) as each:
        each.intro()
        vectors = {vector.key: vector for product in products for vector in product}
        each.algebra(each.goal, *(f for v in vectors.values() for f in _coordinates(each, v)))
    combined = sum((factor * inner(d, *product) for factor, product in parts), pp.lift(0, pp.REAL))
    summed = p.use(sum_of_combination(d, left, a, f, b, g, c, h), each)
    return p.algebra(inner(d, *whole) == combined, summed, *openings)


def squared(p: pp.Proof, whole: pp.Term, start: pp.Term, c: pp.Operand, step: pp.Term) -> pp.Fact:
    """The square of a vector that is start + c·step."""
    factor = pp.lift(c, pp.REAL)
    parts = (1, (start, start)), (2 * factor, (start, step)), (factor * factor, (step, step))
    return expanded(p, (whole, whole), *parts)


@pp.lemma(pp.for_all((d, x), (norm(d, x) >= 0) & (norm(d, x) * norm(d, x) == square(x))))
def norm_is_a_root(p: pp.Proof) -> None:
    p.intro()
    terms = pp.opening(square(x)).statement.args[1].args[2]
    with p.show(throughout(d, terms(place) >= 0, place)) as each:
        each.intro()
        each.algebra(each.goal)
    p.use(sum_nonnegative(1, d, terms), each)
    p.unfold(norm)
    p.use(sqrt_squared(square(x)), inner)


@pp.lemma(pp.for_all((d, x), square(x) >= 0))
def square_has_a_root(p: pp.Proof) -> None:
    p.intro()
    p.algebra(p.goal, p.use(norm_is_a_root(d, x)))
