"""The Borel sets, the σ-algebra of a random variable, and the join of several σ-algebras."""

import pacproof as pp
from pacproof.theorems.library.chance.definitions.space import (
    BOREL,
    C,
    S,
    T,
    U,
    borel,
    is_random_in,
    is_subalgebra,
    joined,
    sigma_in,
    sigma_of,
)
from pacproof.theorems.library.chance.shorthand import (
    ALGEBRA,
    A,
    B,
    F,
    G,
    H,
    X,
    c,
    each,
    event,
    everywhere,
    first,
    i,
    j,
    last,
    measurable,
    omega,
    whenever,
    x,
)
from pacproof.theorems.library.chance.tactics.events import qed, use
from pacproof.theorems.library.laws.algebras import closed_under_countable_union, same_members
from pacproof.theorems.library.laws.definitions import is_measurable, is_sigma_algebra

family = pp.variable("family", pp.set_sort(G.sort))
f, value = pp.variable("f", pp.function_sort(S, pp.REAL)), pp.variable("value", S)
r, k = pp.variable("r", pp.REAL), pp.nat("k")


@pp.lemma(
    whenever(
        (H, family),
        pp.for_all(A, pp.iff(H(A), whenever((G,), ALGEBRA, family(G), G(A)))),
        is_sigma_algebra(H),
    )
)
def meet_is_algebra(p: pp.Proof) -> None:
    """The sets that are in every σ-algebra of a family."""
    (members,) = p.intro()

    def in_each(q: pp.Proof) -> None:
        inside = members(q.goal.args[1])
        q.suffices(inside.statement.args[1], inside)
        q.intro()

    def in_this(q: pp.Proof, given: pp.Term) -> None:
        q.use(q.have(members(given).statement.args[1], members(given))(G))

    p.unfold(is_sigma_algebra)
    nothing, complement, union = p.split()
    in_each(nothing)
    qed(nothing)
    complement.fix("B")
    complement.assume()
    in_each(complement)
    in_this(complement, B)
    qed(complement)
    sets = union.fix()
    each_is = union.assume()
    in_each(union)
    with union.show(pp.for_all(k, G(sets(k)))) as inside:
        inside.fix()
        inside.use(each_is(k))
        in_this(inside, sets(k))
    use(union, closed_under_countable_union(G, union.goal.args[1], sets))


def _meet_of(p: pp.Proof, symbol: pp.Symbol, bound: pp.Term, condition: pp.Term) -> None:
    instance = meet_is_algebra(p.goal.args[0], pp.set_of(bound, condition))
    with p.show(instance.statement.args[0]) as same:
        same.unfold(symbol)
        same.fix()
        for half in same.split():
            half.assume()
    p.use(instance, same)


_on_reals = pp.variable("T", BOREL.sort)


@pp.lemma(is_sigma_algebra(BOREL))
def borel_is_algebra(p: pp.Proof) -> None:
    _meet_of(p, borel, _on_reals, pp.for_all(c, _on_reals(pp.set_of(r, r > c))))


@pp.lemma(is_measurable(BOREL, pp.function_of(r, r)))
def identity_is_borel(p: pp.Proof) -> None:
    p.unfold(is_measurable, borel)
    p.use(p.intro()[1](c))


@pp.lemma(whenever((G, U), ALGEBRA, is_sigma_algebra(pp.set_of(C, G(event(C(U(omega))))))))
def image_is_algebra(p: pp.Proof) -> None:
    p.intro()
    p.unfold(is_sigma_algebra)
    nothing, complement, union = p.split()
    qed(nothing)
    qed(complement)
    sets = union.fix()
    union.assume()
    pulled = pp.function_of(i, event(sets(i, U(omega))))
    use(union, closed_under_countable_union(G, union.goal.args[1], pulled))


@pp.lemma(whenever((G, X), ALGEBRA, measurable(x), is_random_in(G, BOREL, X)))
def measurable_is_random(p: pp.Proof) -> None:
    _, levels = p.intro()
    p.unfold(is_random_in)
    algebra, preimages = p.split()
    algebra.qed(borel_is_algebra)
    (member,) = preimages.intro()
    image = use(preimages, image_is_algebra(G, X)).statement.args[0]
    use(preimages, member.unfolded(borel)(image), levels.unfolded(is_measurable))


@pp.lemma(whenever((G, T, U, C), is_random_in(G, T, U), T(C), G(event(C(U(omega))))))
def preimage_is_event(p: pp.Proof) -> None:
    p.use(p.intro()[0].unfolded(is_random_in).parts()[1](C))


@pp.lemma(
    whenever((G, T, U, f), is_random_in(G, T, U), is_measurable(T, f), measurable(f(U(omega))))
)
def composition_is_measurable(p: pp.Proof) -> None:
    _, levels = p.intro()
    p.unfold(is_measurable)
    p.fix()
    p.use(
        preimage_is_event(G, T, U, pp.set_of(value, f(value) > c)),
        levels.unfolded(is_measurable)(c),
    )


@pp.lemma(whenever((G, X), is_random_in(G, BOREL, X), measurable(x)))
def random_is_measurable(p: pp.Proof) -> None:
    p.intro()
    p.use(composition_is_measurable(G, BOREL, X, pp.function_of(r, r)), identity_is_borel)


def _is_preimage(members: pp.Term, of: pp.Term) -> pp.Term:
    return T(of) & everywhere(pp.iff(members(omega), of(U(omega))))


@pp.lemma(whenever((T, U), is_sigma_algebra(T), is_sigma_algebra(sigma_in(T, U))))
def preimages_form_algebra(p: pp.Proof) -> None:
    p.intro()
    p.unfold(is_sigma_algebra, sigma_in)
    nothing, complement, union = p.split()
    nothing.witness(pp.set_of(value, pp.FALSE))
    qed(nothing)
    complement.obtain("C", complement.intro()[0])
    complement.witness(pp.set_of(value, ~C(value)))
    qed(complement)
    sets = union.fix()
    members = union.assume()
    chosen = pp.function_of(i, pp.some(C, _is_preimage(sets(i), C)))
    with union.show(pp.for_all(k, _is_preimage(sets(k), chosen(k)))) as picked:
        picked.fix()
        picked.obtain("C", members(k))
        use(picked, pp.choice(pp.set_of(C, _is_preimage(sets(k), C)))(C))
    named = pp.variable("named", chosen.sort)
    with union.show(pp.exists(named, pp.for_all(k, _is_preimage(sets(k), named(k))))) as some:
        some.witness(chosen)
        some.qed(picked, only=True)
    _, fits = union.obtain("named", some)
    whole = pp.set_of(value, pp.exists(k, named(k, value)))
    union.witness(whole)
    inside, same = union.split()
    use(inside, closed_under_countable_union(T, whole, named))
    same.qed(fits, only=True)


@pp.lemma(whenever((T, U), is_sigma_algebra(T), is_random_in(sigma_in(T, U), T, U)))
def random_in_own_algebra(p: pp.Proof) -> None:
    p.intro()
    p.unfold(is_random_in, sigma_in)
    _, preimages = p.split()
    preimages.intro()
    preimages.witness(C)


@pp.lemma(whenever((G, T, U), is_random_in(G, T, U), is_subalgebra(G, sigma_in(T, U))))
def own_algebra_is_least(p: pp.Proof) -> None:
    (random,) = p.intro()
    p.unfold(is_subalgebra)
    algebra, within = p.split()
    algebra.use(preimages_form_algebra(T, U), random.unfolded(is_random_in).parts()[0])
    within.obtain("C", within.intro()[0].unfolded(sigma_in))
    use(within, preimage_is_event(G, T, U, C))
    use(within, same_members(G, A, event(C(U(omega)))))


@pp.lemma(whenever((G, H, T, U), is_subalgebra(G, H), is_random_in(H, T, U), is_random_in(G, T, U)))
def random_in_larger(p: pp.Proof) -> None:
    _, random = p.intro()
    p.unfold(is_random_in)
    algebra, preimages = p.split()
    algebra.qed(random.unfolded(is_random_in).parts()[0])
    preimages.intro()
    use(preimages, preimage_is_event(H, T, U, C))
    qed(preimages)


@pp.lemma(pp.for_all(X, is_sigma_algebra(sigma_of(X)) & measurable(x, sigma_of(X))))
def measurable_in_own_algebra(p: pp.Proof) -> None:
    p.intro()
    p.unfold(sigma_of)
    p.use(preimages_form_algebra(BOREL, X), borel_is_algebra)
    p.use(random_in_own_algebra(BOREL, X), borel_is_algebra)
    p.use(random_is_measurable(sigma_in(BOREL, X), X))


@pp.lemma(whenever((G, X), ALGEBRA, measurable(x), is_subalgebra(G, sigma_of(X))))
def algebra_of_measurable(p: pp.Proof) -> None:
    p.intro()
    p.unfold(sigma_of)
    p.use(measurable_is_random(G, X))
    p.use(own_algebra_is_least(G, BOREL, X))


_join = joined(F, first, last)


@pp.lemma(pp.for_all((F, first, last), is_sigma_algebra(_join)))
def join_is_algebra(p: pp.Proof) -> None:
    p.intro()
    _meet_of(p, joined, G, each(whenever((B,), F(i, B), G(B))))


@pp.lemma(
    whenever(
        (F, first, last, j),
        is_sigma_algebra(F(j)),
        pp.between(first, j, last),
        is_subalgebra(_join, F(j)),
    )
)
def join_includes(p: pp.Proof) -> None:
    p.intro()
    p.unfold(is_subalgebra, joined)
    _, within = p.split()
    use(within, within.intro()[2](j, A))


@pp.lemma(
    whenever((G, F, first, last), ALGEBRA, each(is_subalgebra(G, F(i))), is_subalgebra(G, _join))
)
def join_is_least(p: pp.Proof) -> None:
    p.intro()
    p.unfold(is_subalgebra)
    algebra, within = p.split()
    algebra.qed(join_is_algebra(F, first, last))
    use(within, within.intro()[0].unfolded(joined)(G))
