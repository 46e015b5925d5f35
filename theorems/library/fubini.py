"""Two independent draws: it does not matter which of them is averaged first.

This holds on rectangles, hence on finitely many rows, and those carry almost all the mass.
"""

from pacproof import (
    FALSE,
    INT,
    REAL,
    Operand,
    Proof,
    Term,
    below,
    between,
    define,
    distribution_sort,
    exists,
    extensionality,
    for_all,
    function_of,
    function_sort,
    if_else,
    iff,
    implies,
    lemma,
    length,
    nat,
    opening,
    set_of,
    set_sort,
    sort_variable,
    variable,
    variables,
)
from pacproof.theorems.foundations.probability import (
    P,
    Z,
    bounded,
    discrete,
    mean,
    prob,
)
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

Y = sort_variable("Y")
Q, y = variable("Q", distribution_sort(Y)), variable("y", Y)
F, G, H = variables("F G H", function_sort(Z, set_sort(Y)))
K = variable("K", function_sort(Y, set_sort(Z)))
rows, columns = variable("rows", set_sort(Z)), variable("columns", set_sort(Y))
n, i, c = nat("n"), variable("i", INT), variable("c", REAL)


def _sections(relation: Term) -> Term:
    return function_of(z, prob(Q, relation(z)))


def _relation(condition: Term) -> Term:
    return function_of(z, set_of(y, condition))


def _transposed(relation: Term) -> Term:
    return function_of(y, set_of(z, relation(z, y)))


joint = define(
    "joint",
    (P, Q, F),
    mean(P, _sections(F)),
    words="the probability of F(z, y), for z drawn from P and then y from Q",
)


@lemma(for_all((Q, F), bounded(_sections(F))))
def sections_bounded(p: Proof) -> None:
    p.intro()
    p.use(bounded_between(_sections(F), 0, 1), prob_in_range(Q))


@lemma(
    for_all((P, Q, F, c), implies(for_all(z, prob(Q, F(z)) <= c), between(0, joint(P, Q, F), c)))
)
def joint_at_most(p: Proof) -> None:
    p.intro()
    p.unfold(joint)
    p.use(mean_between(P, _sections(F), 0, c), prob_in_range(Q))


@lemma(
    for_all(
        (P, Q, F, G, H),
        implies(
            for_all((z, y), iff(F(z, y), G(z, y) | H(z, y)) & ~(G(z, y) & H(z, y))),
            joint(P, Q, F) == joint(P, Q, G) + joint(P, Q, H),
        ),
    )
)
def joint_additive(p: Proof) -> None:
    p.intro()
    p.unfold(joint)
    added = function_of(z, prob(Q, G(z)) + prob(Q, H(z)))
    with p.show(for_all(z, prob(Q, F(z)) == added(z))) as each:
        each.intro()
        each.use(prob_additive(Q, F(z), G(z), H(z)))
    p.use(mean_congruent(P, _sections(F), added), each)
    p.use(
        mean_of_sum(P, _sections(G), _sections(H)), sections_bounded(Q, G), sections_bounded(Q, H)
    )


@lemma(
    for_all(
        (P, Q, F, rows, columns),
        implies(
            for_all((z, y), iff(F(z, y), rows(z) & columns(y))),
            joint(P, Q, F) == prob(Q, columns) * prob(P, rows),
        ),
    )
)
def joint_of_rectangle(p: Proof) -> None:
    p.intro()
    width = prob(Q, columns)
    scaled = function_of(z, width * indicator(rows(z)))
    with p.show(for_all(z, prob(Q, F(z)) == scaled(z))) as each:
        each.intro()
        cases = each.have(
            prob(Q, F(z)) == if_else(rows(z), width, 0),
            prob_congruent(Q, F(z), columns),
            prob_of_nothing(Q, F(z)),
        )
        each.algebra(each.goal, cases)
    same = p.use(mean_congruent(P, _sections(F), scaled), each)
    factored = p.use(mean_scaled(P, width, indicator_of(rows)), indicator_bounded(rows))
    p.algebra(p.goal, same, factored, opening(joint(P, Q, F)), opening(prob(P, rows)))


def _listed(count: Operand) -> Term:
    return exists(i, below(i, count) & (s[i] == z))


def _commutes(relation: Term) -> Term:
    return joint(P, Q, relation) == joint(Q, P, _transposed(relation))


def _split(p: Proof, whole: Term, part: Term, rest: Term) -> None:
    p.use(joint_additive(P, Q, whole, part, rest))
    p.use(joint_additive(Q, P, *map(_transposed, (whole, part, rest))))


@lemma(
    for_all(
        (P, Q, F, rows, columns),
        implies(for_all((z, y), iff(F(z, y), rows(z) & columns(y))), _commutes(F)),
    )
)
def rectangles_commute(p: Proof) -> None:
    p.intro()
    p.algebra(
        p.goal,
        p.use(joint_of_rectangle(P, Q, F, rows, columns)),
        p.use(joint_of_rectangle(Q, P, _transposed(F), columns, rows)),
    )


@lemma(
    for_all((n, P, Q, F, s), implies(for_all((z, y), implies(F(z, y), _listed(n))), _commutes(F)))
)
def finitely_many_rows_commute(p: Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.use(rectangles_commute(P, Q, F, set_of(z, FALSE), set_of(y, FALSE)))
    step.fix()
    fewer = step.assume()
    step.intro()
    last, earlier = _relation(F(z, y) & (z == s[n])), _relation(F(z, y) & (z != s[n]))
    step.use(fewer(P, Q, earlier, s))
    step.use(rectangles_commute(P, Q, last, set_of(z, z == s[n]), F(s[n])))
    _split(step, F, earlier, last)


@lemma(for_all((P, Q, F), joint(P, Q, F) >= joint(Q, P, _transposed(F))))
def joint_at_least_transposed(p: Proof) -> None:
    p.intro()
    p.contradiction()
    gap = joint(Q, P, _transposed(F)) - joint(P, Q, F)
    p.obtain("s", discrete(P, gap))
    most, rest = _relation(F(z, y) & occurs(z, s)), _relation(F(z, y) & ~occurs(z, s))
    p.use(finitely_many_rows_commute(length(s), P, Q, most, s), occurs)
    _split(p, F, most, rest)
    unlisted = set_of(z, ~occurs(z, s))
    p.use(prob_of_complement(P, set_of(z, occurs(z, s)), unlisted))
    with p.show(for_all(y, prob(P, _transposed(rest)(y)) <= prob(P, unlisted))) as light:
        light.intro()
        light.use(prob_monotone(P, _transposed(rest)(y), unlisted))
    p.use(joint_at_most(Q, P, _transposed(rest), prob(P, unlisted)), light)
    p.use(joint_at_most(P, Q, rest, 1), prob_in_range(Q))


@lemma(
    for_all(
        (P, Q, G, K),
        implies(
            for_all((z, y), iff(G(z, y), K(y, z))),
            joint(P, Q, G) == joint(Q, P, K),
        ),
    )
)
def fubini(p: Proof) -> None:
    """Fubini's theorem for an event. K is G with its arguments exchanged."""
    p.intro()
    for one, other, relation, mirror, a, b in ((P, Q, G, K, z, y), (Q, P, K, G, y, z)):
        turned = function_of(b, set_of(a, relation(a, b)))
        with p.show(for_all(b, turned(b) == mirror(b))) as same:
            same.fix()
            same.use(extensionality(turned(b), mirror(b)))
        p.use(extensionality(turned, mirror), same)
        p.use(joint_at_least_transposed(one, other, relation))
