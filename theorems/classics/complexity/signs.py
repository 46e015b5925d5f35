"""Random signs, which the tosses of a fair coin decide."""

import pacproof as pp
from pacproof.theorems.foundations.probability import empirical_mean, i, mean
from pacproof.theorems.library.coins import COIN
from pacproof.theorems.library.sums import sum_of, total, total_step

toss, tosses = pp.variable("toss", pp.BOOL), pp.variable("sigma", pp.tuple_sort(pp.BOOL))
f = pp.variable("f", pp.function_sort(pp.BOOL, pp.REAL))


def signed_sum(
    count: pp.Operand, position: pp.Term, value: pp.Term, signs: pp.Term = tosses
) -> pp.Term:
    """The sum of the values, each with the sign that its toss gives it."""
    return sum_of(count, position, pp.if_else(signs[position], value, -value))


@pp.lemma(pp.for_all(f, mean(COIN, f) == (f(pp.TRUE) + f(pp.FALSE)) / 2))
def mean_of_a_toss(p: pp.Proof) -> None:
    p.intro()
    faces = COIN.args[0]
    values = pp.function_of(i, f(faces[i]))
    two = p.have(pp.length(faces) == 2)
    both = p.have(
        total(pp.length(faces), values) == f(pp.TRUE) + f(pp.FALSE),
        total_step(1, values),
        total_step(0, values),
        pp.opening(total(0, values)),
    )
    p.algebra(p.goal, p.use(empirical_mean(faces, f)), both, two)
