"""The total variation is the least bound on the difference between two probabilities."""

import pacproof as pp
from pacproof.theorems.library.calculus.suprema import least_bound_exists
from pacproof.theorems.library.chance.definitions.space import C, T
from pacproof.theorems.library.divergences.definitions import (
    IS_VARIATION,
    LAWS,
    P,
    Q,
    c,
    differ_by_at_most,
    total_variation,
    x,
)
from pacproof.theorems.library.laws.algebras import holds_all_and_nothing
from pacproof.theorems.library.laws.definitions import measure
from pacproof.theorems.library.laws.means import measure_in_range, parts_of_law

TV, _IS_LEAST = total_variation(T, P, Q), pp.set_of(c, IS_VARIATION)


def _gap(members: pp.Term) -> pp.Term:
    return abs(measure(P, members) - measure(Q, members))


@pp.lemma(pp.for_all((T, P, Q), pp.implies(LAWS, _IS_LEAST(TV) & pp.between(0, TV, 1))))
def variation_is_least_bound(p: pp.Proof) -> None:
    p.intro()
    for mean in (P, Q):
        p.use(parts_of_law(T, mean))
    nothing, gaps = pp.set_of(x, pp.FALSE), pp.set_of(c, pp.exists(C, T(C) & (c == _gap(C))))
    p.use(holds_all_and_nothing(T, pp.FALSE))
    with p.show(differ_by_at_most(1)) as small:
        small.intro()
        small.qed([small.use(measure_in_range(mean, C)).parts()[0] for mean in (P, Q)])
    least, found = p.obtain("least", least_bound_exists(gaps, _gap(nothing), 1), small)
    above, below = found.parts()
    with p.show(_IS_LEAST(least)) as is_least:
        upper, lower = is_least.split()
        upper.intro()
        upper.qed(above(_gap(C)))
        lower.qed(below(lower.fix()))
    bound, smallest = p.use(pp.choice(_IS_LEAST)(least), is_least).parts()
    p.unfold(total_variation)
    p.qed(bound, smallest, bound(nothing), p.use(smallest(1), small))


@pp.lemma(pp.for_all((T, P, Q), pp.implies(LAWS, total_variation(T, Q, P) == TV)))
def variation_is_symmetric(p: pp.Proof) -> None:
    p.intro()
    one, other = (p.use(variation_is_least_bound(T, *laws)).parts() for laws in ((P, Q), (Q, P)))
    p.qed(one[0], other[0], one[1](total_variation(T, Q, P)), other[1](TV), only=True)
