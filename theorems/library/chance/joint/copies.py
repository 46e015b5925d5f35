"""Independent variables with an independent copy each: any of them may trade places with its copy.

U(0), …, U(n − 1) are the variables, and U(n + i) is the copy of U(i).
"""

import pacproof as pp
from pacproof.theorems.library.chance.definitions.independence import (
    Us,
    independent_in,
    independent_pair,
)
from pacproof.theorems.library.chance.definitions.space import (
    LAW,
    A,
    B,
    M,
    Pr,
    Sigma,
    T,
    i,
    is_random_in,
    omega,
    same_law_in,
    sigma_in,
)
from pacproof.theorems.library.chance.events.generated import own_algebra_is_least
from pacproof.theorems.library.chance.expectation.same_law import same_law_is_symmetric
from pacproof.theorems.library.chance.joint.events import (
    DRAWS,
    EVENTS,
    F,
    apart,
    at_positions,
    below_n,
    joint_law,
    joint_law_of_picked,
    n,
    outcomes,
    picked_are_random,
    together,
    tuples_are_measurable,
    values,
)
from pacproof.theorems.library.laws.algebras import closed_under_intersection
from pacproof.theorems.library.laws.blocks import blocks_are_independent
from pacproof.theorems.library.laws.definitions import is_event, is_sigma_algebra, iterated, measure
from pacproof.theorems.library.laws.events import all_below, event_of_picked, events_form_algebra
from pacproof.theorems.library.laws.means import parts_of_law
from pacproof.theorems.library.laws.reordering import is_arrangement
from pacproof.theorems.library.laws.uniqueness import measure_of_image, preimage
from pacproof.theorems.library.tuples import distinct, pick, pick_entries

traded, chosen, result = pp.variables("traded chosen result", pp.set_sort(pp.INT))
NONE, ALL = pp.set_of(i, pp.FALSE), pp.set_of(i, pp.TRUE)
LONGER, WHOLE = is_event(T, n + n), together(Us, n + n)
COPIES = (
    LAW,
    is_sigma_algebra(T),
    independent_in(Sigma, M, T, Us, 0, n + n - 1),
    below_n(same_law_in(M, T, Us(n + i), Us(i))),
)


def places(copied: pp.Term) -> pp.Term:
    return pp.tuple_of(n, i, pp.if_else(copied(i), n + i, i))


def mixture(copied: pp.Term) -> pp.Term:
    """The n variables, with their copies at the indices of the set."""
    return pp.function_of(omega, pick(WHOLE(omega), places(copied)))


_order = pp.tuple_of(
    n + n, i, pp.if_else(i < n, places(traded)[i], pp.if_else(traded(i - n), i - n, i))
)
TRADED = together(at_positions(Us, _order), n + n)


@pp.lemma(
    pp.for_all(
        (n, chosen), is_arrangement(places(chosen), n + n) & all_below(places(chosen), n + n)
    )
)
def places_are_arranged(p: pp.Proof) -> None:
    p.intro()
    p.qed(is_arrangement, distinct)


@pp.lemma(
    pp.for_all(
        (Sigma, M, T, Us, n, traded), pp.implies(*COPIES, same_law_in(M, LONGER, TRADED, WHOLE))
    )
)
def trading_keeps_the_law(p: pp.Proof) -> None:
    *_, independent, copies = p.intro()
    random, _ = independent.unfolded(independent_in).parts()
    with p.show(is_arrangement(_order, n + n)) as arranged:
        arranged.unfold(is_arrangement, distinct)
        for part in arranged.split():
            part.intro()
    picked = joint_law_of_picked(Sigma, M, T, Us, n + n, n + n, _order, Us)
    with p.show(picked.statement.args[-1].args[-1].args[0].args[-1]) as like:
        like.intro()
        like.use(random(i))
        like.have(
            (_order[i] == i) | ((i < n) & (_order[i] == n + i)) | ((i >= n) & (_order[i] == i - n))
        )
        like.qed(
            copies(i),
            copies(i - n),
            same_law_is_symmetric(M, T, Us(i), Us(i - n)),
            like.have(same_law_in(M, T, Us(i), Us(i)), same_law_in, only=True),
        )
    laws = p.use(picked, like), p.use(joint_law(Sigma, M, T, Us, n + n))
    p.unfold(same_law_in)
    p.intro(C="F")
    p.qed([each(F) for each in laws], [measure_of_image(M, each, F) for each in (TRADED, WHOLE)])


@pp.lemma(
    pp.for_all(
        (Us, n, traded, chosen, result, omega),
        pp.implies(
            below_n(pp.iff(result(i), chosen(i) != traded(i))),
            pick(TRADED(omega), places(chosen)) == mixture(result)(omega),
        ),
    )
)
def mixture_after_trading(p: pp.Proof) -> None:
    (differ,) = p.intro()
    same = pp.extensionality(*p.goal.args)
    entries = [pick_entries(*side.args) for side in p.goal.args]
    with p.show(same.statement.args[0].args[1]) as each:
        each.intro()
        each.have(pp.below(i, n), entries)
        each.have(_order[places(chosen)[i]] == places(result)[i], differ(i))
        each.qed(entries)
    p.use(same, each, entries)


def _picked(copied: pp.Term) -> pp.Term:
    return at_positions(Us, places(copied))


def _separately(event: pp.Term, copied: pp.Term) -> pp.Term:
    return preimage(event, apart(_picked(copied)))


@pp.lemma(
    pp.for_all(
        (Sigma, M, T, Us, n, chosen),
        pp.implies(
            *COPIES,
            is_random_in(Sigma, EVENTS, mixture(chosen))
            & pp.for_all(
                F,
                pp.implies(
                    EVENTS(F),
                    Pr(F(mixture(chosen)(omega))) == measure(DRAWS, _separately(F, chosen)),
                ),
            ),
        ),
    )
)
def law_of_mixture(p: pp.Proof) -> None:
    p.intro()
    p.use(parts_of_law(Sigma, M))
    arranged = p.use(places_are_arranged(n, chosen))
    drawn = together(_picked(chosen))
    with p.show(pp.for_all(omega, mixture(chosen)(omega) == drawn(omega))) as same:
        same.fix()
        same.use(pp.extensionality(*same.goal.args), pick_entries(WHOLE(omega), places(chosen)))
    random = p.use(picked_are_random(Sigma, M, T, Us, n + n, n, places(chosen)), arranged)
    measurable, _ = p.use(tuples_are_measurable(Sigma, T, _picked(chosen), n), random).parts()
    picked = joint_law_of_picked(Sigma, M, T, Us, n + n, n, places(chosen), _picked(chosen))
    agree = p.use(picked, arranged, random, same_law_in)
    is_random, law = p.split()
    is_random.unfold(is_random_in)
    closed, events = is_random.split()
    closed.use(events_form_algebra(T, n))
    for q in (events, law):
        q.intro(C="F")
        q.use(pp.extensionality(preimage(F, mixture(chosen)), preimage(F, drawn)), same)
    events.use(measurable(F))
    law.qed(
        agree(F), measure_of_image(M, drawn, F), measure_of_image(DRAWS, apart(_picked(chosen)), F)
    )


_algebras = [sigma_in(EVENTS, mixture(copied)) for copied in (NONE, ALL)]


@pp.lemma(
    pp.for_all((Sigma, M, T, Us, n), pp.implies(*COPIES, independent_pair(Sigma, M, *_algebras)))
)
def copies_are_independent(p: pp.Proof) -> None:
    """All the variables together are independent of all the copies."""
    p.intro()
    p.use(parts_of_law(Sigma, M))
    p.unfold(independent_pair)
    *within, q = p.split()
    members, sides, chances = q.intro(), [], []
    for part, copied, member, event, name in zip(
        within, (NONE, ALL), members, (A, B), ("F", "G"), strict=True
    ):
        part.use(
            own_algebra_is_least(Sigma, EVENTS, mixture(copied)),
            part.use(law_of_mixture(Sigma, M, T, Us, n, copied)),
        )
        side, _ = q.obtain(name, member.unfolded(sigma_in))
        q.use(pp.extensionality(event, preimage(side, mixture(copied))))
        law = q.use(q.use(law_of_mixture(Sigma, M, T, Us, n, copied)).parts()[1](side))
        chances.append(q.have(measure(M, event) == law.statement.args[1]))
        q.use(event_of_picked(T, n + n, side, places(copied)), places_are_arranged(n, copied))
        sides.append(pp.set_of(values, side(pick(values, places(copied)))))
    both, many = pp.set_of(values, sides[0](values) & sides[1](values)), apart(Us, n + n)
    q.use(closed_under_intersection(LONGER, *sides), events_form_algebra(T, n + n))
    q.use(q.use(joint_law(Sigma, M, T, Us, n + n))(both))
    q.use(pp.extensionality(q.goal.args[0].args[1], preimage(both, WHOLE)))
    product = q.use(
        blocks_are_independent(M, n, *(each.statement.args[1].args[1] for each in chances))
    )
    blocks = product.statement.args[0].args[1]
    with q.show(
        pp.for_all(outcomes, pp.iff(preimage(both, many)(outcomes), blocks(outcomes)))
    ) as same:
        same.fix()
        for one, other in zip(
            preimage(both, many)(outcomes).args, blocks(outcomes).args, strict=True
        ):
            same.use(pp.extensionality(one.args[1], other.args[1]), pick_entries(*one.args[1].args))
    q.use(pp.extensionality(preimage(both, many), blocks), same)
    images = measure_of_image(M, WHOLE, both), measure_of_image(iterated(M, n + n), many, both)
    joint = q.have(q.goal.args[0] == product.statement.args[0], images)
    q.algebra(q.goal, joint, product, *chances)
