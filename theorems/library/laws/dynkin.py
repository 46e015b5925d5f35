"""Dynkin's lemma, which carries a property from simple sets to the σ-algebra that they generate."""

import pacproof as pp
from pacproof.theorems.library.laws.algebras import F, G, same_members
from pacproof.theorems.library.laws.definitions import (
    INCREASING,
    UNION,
    E,
    Sigma,
    i,
    is_sigma_algebra,
    k,
    n,
    sets,
)
from pacproof.theorems.library.tuples import z

Lambda, Pi = pp.variables("Lambda Pi", Sigma.sort)
EVERYTHING, DIFFERENCE = pp.set_of(z, pp.TRUE), pp.set_of(z, E(z) & ~F(z))
NESTED = pp.for_all(z, pp.implies(F(z), E(z)))

is_dynkin = pp.define(
    "is_dynkin",
    (Lambda,),
    Lambda(EVERYTHING)
    & pp.for_all((E, F), pp.implies(Lambda(E), Lambda(F), NESTED, Lambda(DIFFERENCE)))
    & pp.for_all(sets, pp.implies(pp.for_all(k, Lambda(sets(k))), INCREASING, Lambda(UNION))),
    words="Λ holds the whole space, and is closed under nested differences and increasing unions",
)


def _within(smaller: pp.Term, larger: pp.Term) -> pp.Term:
    return pp.for_all(G, pp.implies(smaller(G), larger(G)))


def _meet(left: pp.Term, right: pp.Term) -> pp.Term:
    return pp.set_of(z, pp.all_of(left(z), right(z)))


def _closed_under_meets(family: pp.Term) -> pp.Term:
    return pp.for_all((E, F), pp.implies(family(E), family(F), family(_meet(E, F))))


spanned = pp.define(
    "spanned",
    (Pi, E),
    pp.for_all(Lambda, pp.implies(is_dynkin(Lambda), _within(Pi, Lambda), Lambda(E))),
    words="E is in every Dynkin system that includes Π",
)


@pp.lemma(pp.for_all(Pi, is_dynkin(spanned(Pi))))
def spanned_is_dynkin(p: pp.Proof) -> None:
    p.intro()
    p.unfold(is_dynkin)
    whole, difference, union = p.split()

    def rules(q: pp.Proof) -> list[pp.Fact]:
        q.unfold(spanned)
        return q.intro()[0].unfolded(is_dynkin).parts()

    whole.qed(rules(whole)[0])
    larger, smaller, _ = difference.intro()
    rule = rules(difference)[1]
    for each in (larger, smaller):
        difference.use(each.unfolded(spanned)(Lambda))
    difference.use(rule(E, F))
    members, _ = union.intro()
    rule = rules(union)[2]
    with union.show(pp.for_all(k, Lambda(sets(k)))) as inside:
        inside.fix()
        inside.use(inside.use(members(k)).unfolded(spanned)(Lambda))
    union.use(rule(sets), inside)


_cut = pp.set_of(E, Lambda(_meet(E, G)))


@pp.lemma(pp.for_all((Lambda, G), pp.implies(is_dynkin(Lambda), Lambda(G), is_dynkin(_cut))))
def cut_is_dynkin(p: pp.Proof) -> None:
    _, of_difference, of_union = p.intro()[0].unfolded(is_dynkin).parts()
    p.unfold(is_dynkin)
    whole, difference, union = p.split()
    whole.use(same_members(Lambda, _meet(EVERYTHING, G), G))
    difference.intro()
    larger, smaller = _meet(E, G), _meet(F, G)
    difference.use(of_difference(larger, smaller))
    difference.use(
        same_members(Lambda, _meet(DIFFERENCE, G), _meet(larger, pp.set_of(z, ~smaller(z))))
    )
    union.intro()
    cuts = pp.function_of(i, _meet(sets(i), G))
    union.use(of_union(cuts))
    union.use(same_members(Lambda, _meet(UNION, G), pp.set_of(z, pp.exists(k, cuts(k, z)))))


@pp.lemma(
    pp.for_all(
        (Pi, E, G),
        pp.implies(
            spanned(Pi, E),
            spanned(Pi, G),
            pp.for_all(F, pp.implies(Pi(F), spanned(Pi, _meet(F, G)))),
            spanned(Pi, _meet(E, G)),
        ),
    )
)
def cut_is_spanned(p: pp.Proof) -> None:
    member, *_ = p.intro()
    p.use(cut_is_dynkin(spanned(Pi), G), spanned_is_dynkin(Pi))
    p.use(member.unfolded(spanned)(pp.set_of(F, spanned(Pi, _meet(F, G)))))


@pp.lemma(pp.for_all((Pi, E), pp.implies(Pi(E), spanned(Pi, E))))
def generators_are_spanned(p: pp.Proof) -> None:
    p.intro()
    p.unfold(spanned)
    p.intro()


@pp.lemma(pp.for_all(Pi, pp.implies(_closed_under_meets(Pi), _closed_under_meets(spanned(Pi)))))
def spanned_has_meets(p: pp.Proof) -> None:
    meets, *_ = p.intro()
    with p.show(pp.for_all(G, pp.implies(Pi(G), spanned(Pi, _meet(G, F))))) as with_generator:
        with_generator.intro()
        other = pp.variable("other", E.sort)
        simple = pp.for_all(other, pp.implies(Pi(other), spanned(Pi, _meet(other, G))))
        with with_generator.show(simple) as both:
            both.intro()
            both.use(generators_are_spanned(Pi, _meet(other, G)), both.use(meets(other, G)))
        with_generator.use(generators_are_spanned(Pi, G))
        with_generator.use(cut_is_spanned(Pi, F, G), both)
        with_generator.use(same_members(spanned(Pi), _meet(G, F), _meet(F, G)))
    p.use(cut_is_spanned(Pi, E, F), with_generator)


@pp.lemma(
    pp.for_all(
        Lambda, pp.implies(is_dynkin(Lambda), _closed_under_meets(Lambda), is_sigma_algebra(Lambda))
    )
)
def dynkin_with_meets_is_algebra(p: pp.Proof) -> None:
    system, meets = p.intro()
    whole, of_difference, of_union = system.unfolded(is_dynkin).parts()
    with p.show(pp.for_all(E, pp.implies(Lambda(E), Lambda(pp.set_of(z, ~E(z)))))) as complement:
        complement.intro()
        complement.use(of_difference(EVERYTHING, E), whole)
        complement.use(same_members(Lambda, pp.set_of(z, ~E(z)), pp.set_of(z, pp.TRUE & ~E(z))))
    p.use(complement(EVERYTHING), whole)
    p.use(same_members(Lambda, pp.set_of(z, pp.FALSE), pp.set_of(z, ~pp.TRUE)))
    p.unfold(is_sigma_algebra)
    _, complements, union = p.split()
    complements.qed(complement)
    (members,) = union.intro()
    early = pp.function_of(n, pp.set_of(z, pp.exists(i, pp.below(i, n) & sets(i, z))))
    with union.show(pp.for_all(n, Lambda(early(n)))) as finite:
        base, step = finite.induction()
        base.use(same_members(Lambda, early(0), pp.set_of(z, pp.FALSE)))
        step.intro()
        step.use(members(n))
        outside = [pp.set_of(z, ~each(z)) for each in (early(n), sets(n))]
        step.use(complement(early(n)))
        step.use(complement(sets(n)))
        step.use(meets(*outside))
        step.use(complement(_meet(*outside)))
        step.use(same_members(Lambda, early(n + 1), pp.set_of(z, ~_meet(*outside)(z))))
    union.use(of_union(early), finite)
    reached = pp.set_of(z, pp.exists(k, early(k, z)))
    with union.show(pp.for_all(z, pp.iff(UNION(z), reached(z)))) as same:
        same.fix()
        forth, _ = same.split()
        forth.obtain("k", forth.assume())
        forth.witness(k + 1, k)
    union.use(same_members(Lambda, UNION, reached), same)


@pp.lemma(
    pp.for_all(
        (Pi, Lambda),
        pp.implies(
            _closed_under_meets(Pi),
            is_dynkin(Lambda),
            _within(Pi, Lambda),
            pp.exists(Sigma, is_sigma_algebra(Sigma) & _within(Pi, Sigma) & _within(Sigma, Lambda)),
        ),
    )
)
def dynkin(p: pp.Proof) -> None:
    """A Dynkin system includes the σ-algebra of any part that is closed under intersection."""
    p.intro()
    p.witness(spanned(Pi))
    algebra, includes, least = p.split()
    meets = algebra.use(spanned_has_meets(Pi))
    algebra.use(dynkin_with_meets_is_algebra(spanned(Pi)), spanned_is_dynkin(Pi), meets)
    includes.intro()
    includes.use(generators_are_spanned(Pi, G))
    least.use(least.intro()[0].unfolded(spanned)(Lambda))
