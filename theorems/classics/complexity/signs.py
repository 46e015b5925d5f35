"""Random signs, which the tosses of a fair coin decide."""

import pacproof as pp
from pacproof.theorems.foundations.probability import empirical_mean, i, mean
from pacproof.theorems.library.coins import COIN
from pacproof.theorems.library.laws.definitions import iterated
from pacproof.theorems.library.laws.iteration import iterated_congruent, iterated_step
from pacproof.theorems.library.sums import sum_of, total, total_step
from pacproof.theorems.library.tuples import append, append_entries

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


fair_coin = pp.define(
    "fair_coin", (f,), (f(pp.TRUE) + f(pp.FALSE)) / 2, words="the mean of f over a fair toss"
)
FAIR = fair_coin()
n, g = pp.nat("n"), pp.variable("g", pp.function_sort(tosses.sort, pp.REAL))


@pp.lemma(FAIR == mean(COIN))
def fair_coin_is_the_coin(p: pp.Proof) -> None:
    p.use(pp.extensionality(FAIR, mean(COIN)), mean_of_a_toss, fair_coin)


def flipped(count: pp.Operand, signs: pp.Term = tosses) -> pp.Term:
    return pp.tuple_of(count, i, ~signs[i])


def _of_flipped(count: pp.Operand, function: pp.Term) -> pp.Term:
    return pp.function_of(tosses, function(flipped(count)))


@pp.lemma(pp.for_all((n, g), iterated(FAIR, n, _of_flipped(n, g)) == iterated(FAIR, n, g)))
def signs_are_symmetric(p: pp.Proof) -> None:
    def averaged(function: pp.Term) -> pp.Term:
        return pp.function_of(tosses, FAIR(pp.function_of(toss, function(append(tosses, toss)))))

    base, step = p.induction()
    base.intro()
    with base.show(
        pp.for_all(tosses, pp.implies(pp.length(tosses) == 0, flipped(0) == tosses))
    ) as q:
        q.intro()
        q.use(pp.extensionality(flipped(0), tosses))
    base.use(iterated_congruent(0, FAIR, _of_flipped(0, g), g), q)
    (fewer,) = step.intro()
    whole = _of_flipped(n + 1, g)
    left, right = averaged(whole), _of_flipped(n, averaged(g))
    with step.show(
        pp.for_all(tosses, pp.implies(pp.length(tosses) == n, left(tosses) == right(tosses)))
    ) as q:
        q.intro()
        for side, other in ((pp.TRUE, pp.FALSE), (pp.FALSE, pp.TRUE)):
            ends = append_entries(tosses, side), append_entries(flipped(n), other)
            q.use(
                pp.extensionality(flipped(n + 1, append(tosses, side)), append(flipped(n), other)),
                ends,
            )
        q.unfold(fair_coin)
    step.use(iterated_congruent(n, FAIR, left, right), q)
    step.qed(fewer(averaged(g)), iterated_step(FAIR, n, whole), iterated_step(FAIR, n, g))
