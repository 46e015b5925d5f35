"""A sum of independent sub-Gaussian variables is sub-Gaussian, and the variance proxies add."""

from typing import Any

import pacproof as pp
from pacproof.theorems.classics.paper import PAPER
from pacproof.theorems.classics.spaces import SIGNS, SPACE, sequence
from pacproof.theorems.foundations.exponential import exp
from pacproof.theorems.library.chance.definitions.named import is_sub_gaussian
from pacproof.theorems.library.chance.independence.families import INDEPENDENT
from pacproof.theorems.library.chance.ranges import sum_of_combination
from pacproof.theorems.library.chance.shorthand import (
    LAW,
    E,
    M,
    Pr,
    Sigma,
    Xs,
    each,
    first,
    i,
    integrable,
    last,
    omega,
    rv,
    summed,
    t,
    v,
    whenever,
)
from pacproof.theorems.library.chance.tactics.routine import qed, use
from pacproof.theorems.library.chance.tactics.steps import at_each_outcome
from pacproof.theorems.library.chance.tails.sub_gaussian import (
    centred_is_light,
    light,
    shifted_is_sub_gaussian,
    sum_is_light,
    upper_tail,
)

proxies = pp.variable("s", pp.function_sort(pp.INT, pp.REAL))
_term = Xs(i, omega)
_sum = summed(_term)
_LIGHT = LAW, INDEPENDENT, each(is_sub_gaussian(M, Xs(i), proxies(i))), summed(proxies(i)) <= v
_SCOPE: dict[str, Any] = SPACE | {
    "X": [SIGNS],
    "s": [sequence(1, then=1)],
    "first": [1],
    "last": [1, 2],
    "v": [1, 2],
}

total = pp.Claim(
    "classics.sub-gaussian-sum",
    kind="theorem",
    source=PAPER.at("Concentration"),
    statement=whenever(
        (Sigma, M, Xs, proxies, first, last, v), *_LIGHT, is_sub_gaussian(M, rv(_sum), v)
    ),
).over(**_SCOPE)


@total.proof
def by_the_exponential_supermartingale(p: pp.Proof) -> None:
    p.intro()
    centred, means = pp.function_of(i, _term - E(_term)), pp.function_of(i, E(_term))
    with p.show(each(light(centred(i), proxies(i)))) as members:
        members.intro()
        qed(members, use(members, centred_is_light(M, Xs(i), proxies(i))))
    use(p, sum_is_light(Sigma, M, pp.function_of((i, omega), centred(i)), proxies, first, last, v))
    split = use(p, sum_of_combination(first, last, pp.function_of(i, _term), 1, centred, 1, means))
    use(
        p,
        shifted_is_sub_gaussian(M, rv(_sum), rv(summed(centred(i))), summed(means(i)), v),
        at_each_outcome(split),
    )


tail = pp.Claim(
    "classics.sub-gaussian-tail",
    title="A sum of independent sub-Gaussian variables has a Gaussian tail.",
    kind="theorem",
    source=PAPER.at("Concentration"),
    statement=whenever(
        (Sigma, M, Xs, proxies, first, last, v, t),
        *_LIGHT,
        v > 0,
        t >= 0,
        integrable(_sum) & (Pr(_sum - E(_sum) >= t) <= exp(-(t**2) / (2 * v))),
    ),
).over(**_SCOPE, t=[0, 1, 2])
tail.well_defined(qed)


@tail.proof
def by_chernoffs_method(p: pp.Proof) -> None:
    p.intro()
    use(p, total(Sigma, M, Xs, proxies, first, last, v))
    use(p, centred_is_light(M, rv(_sum), v))
    qed(p, use(p, upper_tail(M, rv(_sum - E(_sum)), v, t)))
