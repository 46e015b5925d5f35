"""Two independent draws: it does not matter which of them is averaged first.

This holds on rectangles, hence on finitely many rows, and those carry almost all the mass.
"""

import pacproof as pp
from pacproof.theorems.foundations.probability import P, Z, bounded, discrete, mean, prob
from pacproof.theorems.library.counting import indicator
from pacproof.theorems.library.means import (
    bounded_between,
    mean_between,
    mean_congruent,
    mean_of_sum,
    mean_scaled,
)
from pacproof.theorems.library.probability import (
    indicator_bounded,
    indicator_of,
    prob_additive,
    prob_congruent,
    prob_in_range,
    prob_monotone,
    prob_of_complement,
    prob_of_nothing,
)
from pacproof.theorems.library.tuples import occurs, s, z

Y = pp.sort_variable("Y")
Q, y = pp.variable("Q", pp.distribution_sort(Y)), pp.variable("y", Y)
F, G, H = pp.variables("F G H", pp.function_sort(Z, pp.set_sort(Y)))
K = pp.variable("K", pp.function_sort(Y, pp.set_sort(Z)))
rows, columns = pp.variable("rows", pp.set_sort(Z)), pp.variable("columns", pp.set_sort(Y))
n, i, c = pp.nat("n"), pp.variable("i", pp.INT), pp.variable("c", pp.REAL)


def _sections(relation: pp.Term) -> pp.Term:
    return pp.function_of(z, prob(Q, relation(z)))


def _relation(condition: pp.Term) -> pp.Term:
    return pp.function_of(z, pp.set_of(y, condition))


def _transposed(relation: pp.Term) -> pp.Term:
    return pp.function_of(y, pp.set_of(z, relation(z, y)))


def _is_defined(p: pp.Proof) -> None:
    p.qed(sections_bounded)


joint = pp.define(
    "joint",
    (P, Q, F),
    mean(P, _sections(F)),
    words="the probability of F(z, y), for z drawn from P and then y from Q",
    well_defined=_is_defined,
)


@pp.lemma(pp.for_all((Q, F), bounded(_sections(F))))
def sections_bounded(p: pp.Proof) -> None:
    p.intro()
    p.use(bounded_between(_sections(F), 0, 1), prob_in_range(Q))


@pp.lemma(
    pp.for_all(
        (P, Q, F, c),
        pp.implies(pp.for_all(z, prob(Q, F(z)) <= c), pp.between(0, joint(P, Q, F), c)),
    )
)
def joint_at_most(p: pp.Proof) -> None:
    p.intro()
    p.unfold(joint)
    p.use(mean_between(P, _sections(F), 0, c), prob_in_range(Q))


@pp.lemma(
    pp.for_all(
        (P, Q, F, G, H),
        pp.implies(
            pp.for_all((z, y), pp.iff(F(z, y), G(z, y) | H(z, y)) & ~(G(z, y) & H(z, y))),
            joint(P, Q, F) == joint(P, Q, G) + joint(P, Q, H),
        ),
    )
)
def joint_additive(p: pp.Proof) -> None:
    p.intro()
    p.unfold(joint)
    added = pp.function_of(z, prob(Q, G(z)) + prob(Q, H(z)))
    each = p.have(pp.for_all(z, prob(Q, F(z)) == added(z)), prob_additive)
    p.use(mean_congruent(P, _sections(F), added), each)
    p.use(mean_of_sum(P, _sections(G), _sections(H)), sections_bounded)


@pp.lemma(
    pp.for_all(
        (P, Q, F, rows, columns),
        pp.implies(
            pp.for_all((z, y), pp.iff(F(z, y), rows(z) & columns(y))),
            joint(P, Q, F) == prob(Q, columns) * prob(P, rows),
        ),
    )
)
def joint_of_rectangle(p: pp.Proof) -> None:
    p.intro()
    width = prob(Q, columns)
    scaled = pp.function_of(z, width * indicator(rows(z)))
    each = p.have(pp.for_all(z, prob(Q, F(z)) == scaled(z)), prob_congruent, prob_of_nothing)
    same = p.use(mean_congruent(P, _sections(F), scaled), each)
    factored = p.use(mean_scaled(P, width, indicator_of(rows)), indicator_bounded(rows))
    p.algebra(p.goal, same, factored, pp.opening(joint(P, Q, F)), pp.opening(prob(P, rows)))


def _listed(count: pp.Operand) -> pp.Term:
    return pp.exists(i, pp.below(i, count) & (s[i] == z))


def _commutes(relation: pp.Term) -> pp.Term:
    return joint(P, Q, relation) == joint(Q, P, _transposed(relation))


def _split(p: pp.Proof, whole: pp.Term, part: pp.Term, rest: pp.Term) -> None:
    p.use(joint_additive(P, Q, whole, part, rest))
    p.use(joint_additive(Q, P, *map(_transposed, (whole, part, rest))))


@pp.lemma(
    pp.for_all(
        (P, Q, F, rows, columns),
        pp.implies(pp.for_all((z, y), pp.iff(F(z, y), rows(z) & columns(y))), _commutes(F)),
    )
)
def rectangles_commute(p: pp.Proof) -> None:
    p.intro()
    p.algebra(
        p.goal,
        p.use(joint_of_rectangle(P, Q, F, rows, columns)),
        p.use(joint_of_rectangle(Q, P, _transposed(F), columns, rows)),
    )


@pp.lemma(
    pp.for_all(
        (n, P, Q, F, s),
        pp.implies(pp.for_all((z, y), pp.implies(F(z, y), _listed(n))), _commutes(F)),
    )
)
def finitely_many_rows_commute(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.use(rectangles_commute(P, Q, F, pp.set_of(z, pp.FALSE), pp.set_of(y, pp.FALSE)))
    fewer, *_ = step.intro()
    last, earlier = _relation(F(z, y) & (z == s[n])), _relation(F(z, y) & (z != s[n]))
    step.use(fewer(P, Q, earlier, s))
    step.use(rectangles_commute(P, Q, last, pp.set_of(z, z == s[n]), F(s[n])))
    _split(step, F, earlier, last)


@pp.lemma(pp.for_all((P, Q, F), joint(P, Q, F) >= joint(Q, P, _transposed(F))))
def joint_at_least_transposed(p: pp.Proof) -> None:
    p.intro()
    p.contradiction()
    gap = joint(Q, P, _transposed(F)) - joint(P, Q, F)
    p.obtain("s", discrete(P, gap))
    most, rest = _relation(F(z, y) & occurs(z, s)), _relation(F(z, y) & ~occurs(z, s))
    p.use(finitely_many_rows_commute(pp.length(s), P, Q, most, s), occurs)
    _split(p, F, most, rest)
    unlisted = pp.set_of(z, ~occurs(z, s))
    p.use(prob_of_complement(P, pp.set_of(z, occurs(z, s)), unlisted))
    light = p.have(pp.for_all(y, prob(P, _transposed(rest)(y)) <= prob(P, unlisted)), prob_monotone)
    p.use(joint_at_most(Q, P, _transposed(rest), prob(P, unlisted)), light)
    p.use(joint_at_most(P, Q, rest, 1), prob_in_range(Q))


@pp.lemma(
    pp.for_all(
        (P, Q, G, K),
        pp.implies(
            pp.for_all((z, y), pp.iff(G(z, y), K(y, z))),
            joint(P, Q, G) == joint(Q, P, K),
        ),
    )
)
def fubini(p: pp.Proof) -> None:
    """Fubini's theorem for an event. K is G with its arguments exchanged."""
    p.intro()
    for one, other, relation, mirror, a, b in ((P, Q, G, K, z, y), (Q, P, K, G, y, z)):
        turned = pp.function_of(b, pp.set_of(a, relation(a, b)))
        with p.show(pp.for_all(b, turned(b) == mirror(b))) as same:
            same.fix()
            same.use(pp.extensionality(turned(b), mirror(b)))
        p.use(pp.extensionality(turned, mirror), same)
        p.use(joint_at_least_transposed(one, other, relation))
