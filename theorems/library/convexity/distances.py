"""Mixtures of two vectors and squared distances, worked out one coordinate at a time."""

from collections.abc import Sequence
from fractions import Fraction

import pacproof as pp
from pacproof.checks.prover.proof import Reason
from pacproof.theorems.library.sums import (
    f,
    g,
    sum_of,
    term_at_most_total,
    total,
    total_at_least,
    total_congruent,
    total_of_constant,
    total_of_sum,
    total_scaled,
)
from pacproof.theorems.library.vectors.definitions import VECTOR, plus, scaled

d, n = pp.nats("d n")
i, j = pp.variables("i j", pp.INT)
c, w = pp.variables("c w", pp.REAL)
a, u, v, x, y = pp.variables("a u v x y", VECTOR)

mixture = pp.define(
    "mixture",
    (d, w, x, y),
    pp.tuple_of(d, i, (1 - w) * x[i] + w * y[i]),
    words="the vector (1 − w)·x + w·y",
)

squared_distance = pp.define(
    "squared_distance",
    (d, x, y),
    sum_of(d, i, (x[i] - y[i]) * (x[i] - y[i])),
    words="the square of the Euclidean distance between the vectors x and y",
)


def mix(share: pp.Operand, start: pp.Term, end: pp.Term) -> pp.Term:
    return mixture(d, share, start, end)


def apart(one: pp.Term, other: pp.Term) -> pp.Term:
    return squared_distance(d, one, other)


def dot(one: pp.Term, other: pp.Term) -> pp.Term:
    """The inner product as a sum from 0, which is how the coordinates of a tuple are numbered."""
    return sum_of(d, i, one[i] * other[i])


def in_space(point: pp.Term) -> pp.Term:
    return pp.length(point) == d


@pp.lemma(
    pp.for_all(
        (d, w, x, y),
        in_space(mix(w, x, y))
        & pp.for_all(i, pp.implies(pp.below(i, d), mix(w, x, y)[i] == (1 - w) * x[i] + w * y[i])),
    )
)
def mixture_entries(p: pp.Proof) -> None:
    p.intro()
    p.qed(mixture)


def entry_of(p: pp.Proof, mixed: pp.Term) -> pp.Fact:
    """Coordinate i of a mixture."""
    return p.use(p.use(mixture_entries(*mixed.args)).parts()[1](i))


def same_vector(
    p: pp.Proof, left: pp.Term, right: pp.Term, mixtures: Sequence[pp.Term], *by: pp.Fact
) -> pp.Fact:
    """Two vectors are equal, by arithmetic on the coordinates of the mixtures in them."""
    with p.show(pp.for_all(i, pp.implies(pp.below(i, d), left[i] == right[i]))) as each:
        each.intro()
        each.algebra(each.goal, *(entry_of(each, mixed) for mixed in mixtures), *by)
    sizes = [p.use(mixture_entries(*mixed.args)).parts()[0] for mixed in mixtures]
    return p.use(pp.extensionality(left, right), each, *sizes)


@pp.lemma(pp.for_all((d, w, x, y), mix(w, x, y) == plus(d, scaled(d, 1 - w, x), scaled(d, w, y))))
def mixture_is_a_sum(p: pp.Proof) -> None:
    p.intro()
    p.use(pp.extensionality(*p.goal.args), mixture, plus, scaled)


@pp.lemma(pp.for_all((n, c, f, g), sum_of(n, i, f(i) + c * g(i)) == total(n, f) + c * total(n, g)))
def total_of_combination(p: pp.Proof) -> None:
    p.intro()
    times = pp.function_of(i, c * g(i))
    p.algebra(p.goal, p.use(total_of_sum(n, f, times)), p.use(total_scaled(n, c, g)))


class Combination:
    """A linear combination of sums over the coordinates, whose sign follows from its terms'."""

    def __init__(self, p: pp.Proof, *parts: tuple[pp.Operand, pp.Term]) -> None:
        self.terms = pp.function_of(i, Fraction(0))
        self.value = pp.lift(0, pp.REAL)
        self._p, self._facts = p, [p.use(total_of_constant(d, 0))]
        for factor, summed in parts:
            self.value = self.value + factor * summed
            if summed.data is squared_distance:
                self._facts.append(pp.opening(summed))
                summed = self._facts[-1].statement.args[1]
            self._facts.append(p.use(total_of_combination(d, factor, self.terms, summed.args[1])))
            self.terms = pp.function_of(i, self.terms(i) + factor * summed.args[1](i))

    def is_zero(self, *known: pp.Term | pp.Fact) -> pp.Fact:
        """It uses the coordinates of the mixtures given, and any facts about coordinate i."""
        with self._p.show(pp.for_all(i, pp.implies(pp.below(i, d), self.terms(i) == 0))) as each:
            each.intro()
            entries = (
                entry_of(each, it) if isinstance(it, pp.Term) else each.use(it(i)) for it in known
            )
            each.algebra(each.goal, *entries)
        nothing = pp.function_of(i, Fraction(0))
        summed = self._p.use(total_congruent(d, self.terms, nothing), each)
        return self._p.algebra(self.value == 0, summed, *self._facts)

    def each_term(self) -> pp.Proof:
        """The subproof that `is_nonnegative` needs."""
        each = self._p.show(pp.for_all(i, pp.implies(pp.below(i, d), self.terms(i) >= 0)))
        each.intro()
        return each

    def is_nonnegative(self, each: Reason) -> pp.Fact:
        summed = self._p.use(total_at_least(d, self.terms, 0), each)
        return self._p.algebra(self.value >= 0, summed, *self._facts)


@pp.lemma(pp.for_all((c, w), pp.implies(c >= 0, w * w * c >= 0)))
def square_is_nonnegative(p: pp.Proof) -> None:
    given = p.intro()
    p.algebra(p.goal, *given)


_squares = pp.function_of(i, (x[i] - y[i]) * (x[i] - y[i]))


@pp.lemma(
    pp.for_all(
        (d, x, y),
        pp.all_of(
            apart(x, y) >= 0,
            apart(x, y) == apart(y, x),
            pp.implies(in_space(x), in_space(y), pp.iff(apart(x, y) == 0, x == y)),
        ),
    )
)
def distance_is_definite(p: pp.Proof) -> None:
    p.intro()
    Combination(p, (1, apart(x, y)), (-1, apart(y, x))).is_zero()
    Combination(p, (1, apart(x, x))).is_zero()
    with p.show(pp.for_all(i, _squares(i) >= 0)) as signs:
        signs.intro()
        signs.algebra(signs.goal)
    p.algebra(
        apart(x, y) >= 0, pp.opening(apart(x, y)), p.use(total_at_least(d, _squares, 0), signs)
    )
    with p.show(pp.for_all(i, pp.implies(pp.below(i, d), apart(x, y) == 0, x[i] == y[i]))) as each:
        *_, none = each.intro()
        term = each.use(term_at_most_total(d, _squares, i), signs)
        each.algebra(each.goal, term, none, pp.opening(apart(x, y)))
    p.qed(each, pp.extensionality(x, y))


@pp.lemma(
    pp.for_all(
        (d, w, x, y, a),
        apart(mix(w, x, y), a)
        == (1 - w) * apart(x, a) + w * apart(y, a) - w * (1 - w) * apart(x, y),
    )
)
def distance_of_mixture(p: pp.Proof) -> None:
    p.intro()
    parts = (-1, apart(mix(w, x, y), a)), (1 - w, apart(x, a)), (w, apart(y, a))
    p.algebra(p.goal, Combination(p, *parts, (-w * (1 - w), apart(x, y))).is_zero(mix(w, x, y)))


@pp.lemma(pp.for_all((d, w, x, y, a), dot(a, mix(w, x, y)) == (1 - w) * dot(a, x) + w * dot(a, y)))
def dot_of_mixture(p: pp.Proof) -> None:
    p.intro()
    parts = (-1, dot(a, mix(w, x, y))), (1 - w, dot(a, x)), (w, dot(a, y))
    p.algebra(p.goal, Combination(p, *parts).is_zero(mix(w, x, y)))


@pp.lemma(
    pp.for_all(
        (d, w, x, y, u, v),
        pp.implies(
            w >= 0, w * (1 - w) * apart(x, y) <= w * apart(u, v) + 2 * apart(u, x) + 2 * apart(v, y)
        ),
    )
)
def distance_is_continuous(p: pp.Proof) -> None:
    """If u is near x and v near y, then they are not much closer together than x and y."""
    p.intro()
    parts = (w, apart(u, v)), (2, apart(u, x)), (2, apart(v, y)), (-w * (1 - w), apart(x, y))
    slack = Combination(p, *parts)
    with slack.each_term() as each:
        one, other, gap = u[i] - x[i], v[i] - y[i], x[i] - y[i]
        first, second = one - other + w * gap, one + other
        rest = (one - other) * (one - other) * w
        each.algebra(slack.terms(i) == first * first * 1 + second * second * 1 + rest)
        for root, factor in (first, 1), (second, 1), (one - other, w):
            each.use(square_is_nonnegative(factor, root))
    p.algebra(p.goal, slack.is_nonnegative(each))
