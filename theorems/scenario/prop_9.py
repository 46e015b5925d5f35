"""The range of “strictest” has infinite VC dimension."""

import pacproof as pp
from pacproof.theorems.library.tuples import distinct
from pacproof.theorems.scenario.definitions import finite_vc, range_shatters, vc_at_most
from pacproof.theorems.scenario.paper import PAPER
from pacproof.theorems.scenario.strictest import (
    SET,
    follows_the_strictest,
    i,
    includes,
    is_strictest,
    n,
    on_subsets,
    strictest,
    subsets,
)

size, j, S = pp.nat("size"), pp.variable("j", pp.INT), pp.variable("S", pp.tuple_sort(SET))

claim = pp.Claim(
    "scenario.prop-9",
    kind="proposition",
    source=PAPER.at("Proposition 9"),
    statement=~finite_vc(strictest, includes),
)
claim.over(carriers={SET: subsets(3)}, largest=2, longest=1)


@claim.instances(k=range(6))
def singletons_are_shattered(k: int) -> bool:
    return pp.finite.range_shatters(on_subsets(k), [frozenset({each}) for each in range(k)], 1)


@pp.lemma(
    pp.for_all(
        size,
        pp.exists(
            S,
            (pp.length(S) == size)
            & pp.for_all((i, n), pp.implies(pp.below(i, size), pp.iff(S[i](n), n == i))),
        ),
    )
)
def singletons(p: pp.Proof) -> None:
    """The constraints U({0}), U({1}), … can be listed."""
    p.intro()
    p.witness(pp.tuple_of(size, i, pp.set_of(n, n == i)))


@claim.proof
def by_singletons(p: pp.Proof) -> None:
    d, bound = p.obtain("d", p.assume().unfolded(finite_vc))
    S, _ = p.obtain("S", singletons(d + 1))
    with p.show(distinct(S)) as different:
        different.unfold(distinct)
        different.intro()
        different.have(S[i](pp.natural(i)) & ~S[j](pp.natural(i)))
    with p.show(range_shatters(strictest, includes, S)) as shattered:
        shattered.unfold(range_shatters)
        T = shattered.fix()
        a = pp.set_of(n, T(S[n]))
        sample = pp.tuple_of(1, i, a)
        shattered.witness(sample)
        shattered.intro()
        shattered.use(
            follows_the_strictest(sample, 0),
            is_strictest,
            includes,
            note="on the one constraint U(a), the decision is a",
        )
        shattered.have(S[i](pp.natural(i)) & (a(pp.natural(i)) == T(S[i])))
        shattered.qed(includes)
    p.qed(bound.unfolded(vc_at_most)(S))
