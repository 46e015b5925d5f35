"""Independent variables have the same joint law if each is drawn from an outcome of its own.

So whatever holds of n draws from M holds of them, and they need not share a distribution.
"""

import pacproof as pp
from pacproof.theorems.library.chance.definitions.independence import (
    Cs,
    Us,
    exchangeable_in,
    independent_algebras,
    independent_in,
    is_rearrangement,
)
from pacproof.theorems.library.chance.definitions.space import (
    LAW,
    C,
    M,
    Omega,
    S,
    Sigma,
    T,
    first,
    i,
    is_random_in,
    j,
    last,
    omega,
    same_law_in,
    sigma_in,
)
from pacproof.theorems.library.chance.ranges import same_product
from pacproof.theorems.library.laws.algebras import by_closure, same_members
from pacproof.theorems.library.laws.definitions import is_event, is_sigma_algebra, iterated, measure
from pacproof.theorems.library.laws.events import (
    event_pulled_back,
    events_form_algebra,
    first_positions,
    in_box,
    laws_agree,
    one_draw_is_event,
    sample_has_law,
)
from pacproof.theorems.library.laws.iteration import sample_measure_congruent
from pacproof.theorems.library.laws.means import parts_of_law
from pacproof.theorems.library.laws.products import product_is_law
from pacproof.theorems.library.laws.reordering import (
    first_positions_are_arranged,
    is_arrangement,
    weight_of_box,
    weight_of_box_at,
)
from pacproof.theorems.library.laws.uniqueness import image, measure_of_image, preimage
from pacproof.theorems.library.products import product_between
from pacproof.theorems.library.tuples import distinct, is_permutation, positions

n, K = pp.nats("n K")
Vs = pp.variable("V", Us.sort)
VALUES = pp.tuple_sort(S)
F, values = pp.variable("F", pp.set_sort(VALUES)), pp.variable("values", VALUES)
outcomes, x = pp.variable("outcomes", pp.tuple_sort(Omega)), pp.variable("x", S)

EVENTS, DRAWS = is_event(T, n), iterated(M, n)
BOX = pp.set_of(values, in_box(n, values, Cs))


def below_n(formula: pp.Term, size: pp.Operand = n) -> pp.Term:
    return pp.for_all(i, pp.implies(pp.below(i, size), formula))


def together(family: pp.Term, size: pp.Operand = n) -> pp.Term:
    """The tuple of the first values at one outcome."""
    return pp.function_of(omega, pp.tuple_of(size, i, family(i, omega)))


def apart(family: pp.Term, size: pp.Operand = n) -> pp.Term:
    """The same, with an outcome for each."""
    return pp.function_of(outcomes, pp.tuple_of(size, i, family(i, outcomes[i])))


def at_positions(family: pp.Term, places: pp.Term = positions) -> pp.Term:
    return pp.function_of(i, family(places[i]))


def _measurable(algebra: pp.Term, value: pp.Term) -> pp.Term:
    return pp.for_all(F, pp.implies(EVENTS(F), algebra(preimage(F, value))))


def _by_entries(p: pp.Proof, algebra: pp.Term, value: pp.Term, random: pp.Fact) -> None:
    p.intro()
    point = pp.variable("point", value.sort.args[0])
    entry = pp.set_of(point, C(value(point)[i]))
    with p.show(pp.for_all((i, C), pp.implies(pp.below(i, n), T(C), algebra(entry)))) as each:
        each.intro()
        held = each.use(each.use(random(i)).unfolded(is_random_in).parts()[1](C))
        if point.sort is not Omega:
            held = each.use(one_draw_is_event(Sigma, n, i, held.statement.args[1]))
        each.use(same_members(algebra, entry, held.statement.args[-1]))
    p.use(event_pulled_back(T, n, F, algebra, value), each, events_form_algebra(Sigma, n))


_RANDOM = below_n(is_random_in(Sigma, T, Us(i)))


@pp.lemma(
    pp.for_all(
        (Sigma, T, Us, n),
        pp.implies(
            is_sigma_algebra(Sigma),
            _RANDOM,
            _measurable(Sigma, together(Us)) & _measurable(is_event(Sigma, n), apart(Us)),
        ),
    )
)
def tuples_are_measurable(p: pp.Proof) -> None:
    _, random = p.intro()
    one, many = p.split()
    _by_entries(one, Sigma, together(Us), random)
    _by_entries(many, is_event(Sigma, n), apart(Us), random)


INDEPENDENT = independent_in(Sigma, M, T, Us, 0, K - 1)
ARRANGED = is_arrangement(positions, K), pp.length(positions) == n
_SIDES = below_n(T(Cs(i)))
_picked = at_positions(Us)
_sides = pp.function_of(i, preimage(Cs(i), _picked(i)))


@pp.lemma(
    pp.for_all(
        (Sigma, M, T, Us, K, n, positions, Cs),
        pp.implies(
            LAW,
            INDEPENDENT,
            *ARRANGED,
            _SIDES,
            measure(M, preimage(BOX, together(_picked)))
            == product_between(0, n - 1, pp.function_of(i, measure(M, _sides(i)))),
        ),
    )
)
def some_are_independent(p: pp.Proof) -> None:
    """The product rule holds of any of the variables, in any order."""
    _, independent, arranged, _, sides = p.intro()
    p.use(parts_of_law(Sigma, M))
    random, algebras = independent.unfolded(independent_in).parts()
    within, _ = arranged.unfolded(is_arrangement).parts()
    asked = pp.function_of(j, pp.set_of(x, below_n(pp.implies(positions[i] == j, Cs(i, x)))))
    spread = pp.function_of(j, preimage(asked(j), Us(j)))
    own = sigma_in(T, Us(j))(spread(j))
    with p.show(pp.for_all(j, pp.implies(pp.between(0, j, K - 1), own))) as members:
        members.intro()
        members.use(members.use(random(j)).unfolded(is_random_in).parts()[0])
        by_closure(members, T, x, asked(j, x), lambda q, _: q.qed(sides))
        members.unfold(sigma_in)
        members.witness(asked(j))
    rule = p.use(algebras.unfolded(independent_algebras).parts()[1](spread), members)
    every, some = rule.statement.args[0].args[1], preimage(BOX, together(_picked))
    with p.show(pp.for_all(omega, pp.iff(every(omega), some(omega)))) as same:
        same.fix()
        forth, _ = same.split()
        given, *_ = forth.intro()
        forth.qed(given(positions[i]), within(i))
    p.use(pp.extensionality(every, some), same)
    whole = p.use(weight_of_box(K, M, spread)).statement.args[0].args[1]
    part = p.use(weight_of_box_at(n, M, K, positions, _sides)).statement.args[0].args[1]
    with p.show(pp.for_all(outcomes, pp.iff(whole(outcomes), part(outcomes)))) as same:
        same.fix()
        forth, _ = same.split()
        given, *_ = forth.intro()
        forth.qed(given(positions[i]), within(i))
    p.use(pp.extensionality(whole, part), same)


LIKE = below_n(is_random_in(Sigma, T, Vs(i)) & same_law_in(M, T, _picked(i), Vs(i)))


@pp.lemma(
    pp.for_all(
        (Sigma, M, T, Us, K, n, positions),
        pp.implies(INDEPENDENT, *ARRANGED, below_n(is_random_in(Sigma, T, _picked(i)))),
    )
)
def picked_are_random(p: pp.Proof) -> None:
    independent, arranged, *_ = p.intro()
    within, _ = arranged.unfolded(is_arrangement).parts()
    p.use(independent.unfolded(independent_in).parts()[0](positions[i]), within(i))


def _agree(one: pp.Term, other: pp.Term) -> pp.Term:
    return pp.for_all(F, pp.implies(EVENTS(F), measure(one, F) == measure(other, F)))


@pp.lemma(
    pp.for_all(
        (Sigma, M, T, Us, K, n, positions, Vs),
        pp.implies(
            LAW,
            is_sigma_algebra(T),
            INDEPENDENT,
            *ARRANGED,
            LIKE,
            _agree(image(M, together(_picked)), image(DRAWS, apart(Vs))),
        ),
    )
)
def joint_law_of_picked(p: pp.Proof) -> None:
    """Any n of the variables, in any order, are like n separate draws with their distributions."""
    for _ in range(8):
        p.fix()
    like = p.assume().parts()[-1]
    p.use(parts_of_law(Sigma, M))
    p.use(product_is_law(n, Sigma, M))
    random = p.use(picked_are_random(Sigma, M, T, Us, K, n, positions))
    one, many = together(_picked), apart(Vs)
    p.use(
        sample_has_law(Sigma, M, T, n, one),
        p.use(tuples_are_measurable(Sigma, T, _picked, n), random),
    )
    p.use(
        sample_has_law(is_event(Sigma, n), DRAWS, T, n, many),
        p.use(tuples_are_measurable(Sigma, T, Vs, n)),
    )
    laws = image(M, one), image(DRAWS, many)
    with p.show(
        pp.for_all(Cs, pp.implies(_SIDES, measure(laws[0], BOX) == measure(laws[1], BOX)))
    ) as q:
        (sides,) = q.intro()
        own = pp.function_of(i, preimage(Cs(i), Vs(i)))
        factors = [pp.function_of(i, measure(M, each(i))) for each in (_sides, own)]
        with q.show(below_n(factors[0](i) == factors[1](i))) as each:
            each.intro()
            each.use(each.use(like(i)).parts()[1].unfolded(same_law_in)(Cs(i)), sides(i))
        q.use(same_product(0, n - 1, factors[0], 0, factors[1]), each)
        q.use(some_are_independent(Sigma, M, T, Us, K, n, positions, Cs))
        box = q.use(weight_of_box(n, M, own)).statement.args[0].args[1]
        q.use(sample_measure_congruent(n, M, box, preimage(BOX, many)))
        q.qed(measure_of_image(M, one, BOX), measure_of_image(DRAWS, many, BOX))
    p.use(laws_agree(T, n, *laws), q)


@pp.lemma(
    pp.for_all(
        (Sigma, M, T, Us, n),
        pp.implies(
            LAW,
            is_sigma_algebra(T),
            independent_in(Sigma, M, T, Us, 0, n - 1),
            _agree(image(M, together(Us)), image(DRAWS, apart(Us))),
        ),
    )
)
def joint_law(p: pp.Proof) -> None:
    for _ in range(5):
        p.fix()
    random, _ = p.assume().parts()[-1].unfolded(independent_in).parts()
    order = first_positions(n)
    picked = joint_law_of_picked(Sigma, M, T, Us, n, n, order, Us)
    with p.show(picked.statement.args[-1].args[-1].args[0].args[-1]) as like:
        like.intro()
        like.have(order[i] == i)
        like.qed(random(i), same_law_in)
    agree = p.use(picked, like, first_positions_are_arranged(n, n))
    with p.show(
        pp.for_all(omega, together(at_positions(Us, order))(omega) == together(Us)(omega))
    ) as same:
        same.fix()
        same.use(pp.extensionality(*same.goal.args))
    p.intro()
    pulled = [preimage(F, together(each)) for each in (at_positions(Us, order), Us)]
    p.use(pp.extensionality(*pulled), same)
    p.qed(
        agree(F), [measure_of_image(M, together(each), F) for each in (at_positions(Us, order), Us)]
    )


_listed = pp.function_of(i, Us(first + i))
_turned = at_positions(_listed)


@pp.lemma(
    pp.for_all(
        (Sigma, M, T, Us, first, last, n, positions),
        pp.implies(
            LAW,
            is_sigma_algebra(T),
            exchangeable_in(Sigma, M, T, Us, first, last),
            n == last - first + 1,
            is_permutation(positions, n),
            _agree(image(M, together(_turned)), image(M, together(_listed))),
        ),
    )
)
def law_of_exchanged(p: pp.Proof) -> None:
    """What the definition says of products of sets holds of every event."""
    for _ in range(8):
        p.fix()
    _, _, exchangeable, _, permutes = p.assume().parts()
    random, any_order = exchangeable.unfolded(exchangeable_in).parts()
    _, within, different = permutes.unfolded(is_permutation).parts()
    p.use(parts_of_law(Sigma, M))
    for family in (_turned, _listed):
        measurable = p.use(tuples_are_measurable(Sigma, T, family, n), random, within)
        p.use(sample_has_law(Sigma, M, T, n, together(family)), measurable)
    order = pp.function_of(j, first + positions[j - first])
    with p.show(is_rearrangement(order, first, last)) as rearranges:
        rearranges.unfold(is_rearrangement)
        stays, injective = rearranges.split()
        stays.intro()
        stays.qed(within(i - first))
        injective.intro()
        unequal = different.unfolded(distinct)
        injective.qed(
            unequal(i - first, j - first),
            unequal(j - first, i - first),
            permutes.unfolded(is_permutation).parts()[0],
        )
    laws = [image(M, together(family)) for family in (_turned, _listed)]
    with p.show(
        pp.for_all(Cs, pp.implies(_SIDES, measure(laws[0], BOX) == measure(laws[1], BOX)))
    ) as q:
        (sides,) = q.intro()
        equal = q.use(any_order(order, pp.function_of(j, Cs(j - first))), sides)
        for side, family in zip(equal.statement.args, (_turned, _listed), strict=True):
            box = preimage(BOX, together(family))
            with q.show(pp.for_all(omega, pp.iff(side.args[1](omega), box(omega)))) as same:
                same.fix()
                for part, index in zip(same.split(), (first + i, i - first), strict=True):
                    part.qed(part.intro()[0](index))
            q.use(pp.extensionality(side.args[1], box), same)
            q.use(measure_of_image(M, together(family), BOX))
    p.use(laws_agree(T, n, *laws), q)
