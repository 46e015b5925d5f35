"""Draws at distinct positions, in any order, are a sample: on rectangles, hence on all events."""

import pacproof as pp
from pacproof.theorems.library.laws.algebras import b, by_closure
from pacproof.theorems.library.laws.definitions import (
    F,
    G,
    M,
    Sigma,
    front,
    i,
    is_event,
    iterated,
    k,
    measure,
    n,
    sets,
)
from pacproof.theorems.library.laws.dynkin import is_dynkin
from pacproof.theorems.library.laws.events import (
    EVENTS,
    K,
    all_below,
    event_induction,
    event_of_picked,
    events_form_algebra,
    first_positions,
    front_is_picked,
    in_box,
    is_rectangle,
    rectangle_is_event,
    sides_of,
)
from pacproof.theorems.library.laws.iteration import (
    DRAWS,
    ignores,
    iterated_is_mean,
    one_draw_factors,
    sample_measure_congruent,
)
from pacproof.theorems.library.laws.means import (
    LAW,
    MEAN,
    measure_in_range,
    measure_is_continuous,
    measure_of_difference,
    parts_of_law,
    same_values,
)
from pacproof.theorems.library.laws.products import LIMIT, chain, product_is_law
from pacproof.theorems.library.probability import indicator_bounded, indicator_of
from pacproof.theorems.library.tuples import distinct, pick, pick_entries, positions, s

m, others = pp.nat("m"), pp.variable("others", positions.sort)
MANY = iterated(M, K)

is_arrangement = pp.define(
    "is_arrangement",
    (positions, K),
    all_below(positions, K) & distinct(positions),
    words="some of 0, …, K − 1, in any order and without repeats",
)


def _box_at(places: pp.Term, size: pp.Operand) -> pp.Term:
    return pp.set_of(s, pp.for_all(i, pp.implies(pp.below(i, size), sets(i, s[places[i]]))))


@pp.lemma(
    pp.for_all(
        (M, K, positions, sets, n),
        pp.implies(
            MEAN,
            is_arrangement(positions, K),
            n < pp.length(positions),
            measure(MANY, _box_at(positions, n + 1))
            == measure(M, sets(n)) * measure(MANY, _box_at(positions, n)),
        ),
    )
)
def one_more_side(p: pp.Proof) -> None:
    within, different = p.intro()[1].unfolded(is_arrangement).parts()
    box, place = _box_at(positions, n), positions[n]
    p.use(within(n))
    with p.show(ignores(indicator_of(box), K, place)) as blind:
        blind.intro()
        blind.qed(within, different.unfolded(distinct)(j=n))
    factored = p.use(
        one_draw_factors(K, M, indicator_of(box), place, sets(n)), blind, indicator_bounded(box)
    )
    both = pp.function_of(s, pp.if_else(sets(n, s[place]), indicator_of(box)(s), 0))
    same = p.use(same_values(MANY, indicator_of(_box_at(positions, n + 1)), both))
    p.unfold(measure)
    p.algebra(p.goal, factored.unfolded(measure), same)


@pp.lemma(
    pp.for_all(
        (n, M, K, positions, m, others, sets),
        pp.implies(
            MEAN,
            is_arrangement(positions, K),
            is_arrangement(others, m),
            n <= pp.length(positions),
            n <= pp.length(others),
            measure(MANY, _box_at(positions, n)) == measure(iterated(M, m), _box_at(others, n)),
        ),
    )
)
def boxes_weigh_the_same(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    for size, places in ((K, positions), (m, others)):
        ranges = measure_in_range(iterated(M, size), _box_at(places, 0))
        base.use(base.use(ranges, iterated_is_mean(size, M)).parts()[1])
    step.fix()
    fewer = step.assume()
    step.intro()
    step.algebra(
        step.goal,
        step.use(fewer(M, K, positions, m, others, sets)),
        step.use(one_more_side(M, K, positions, sets, n)),
        step.use(one_more_side(M, m, others, sets, n)),
    )


@pp.lemma(pp.for_all((n, K), pp.implies(n <= K, is_arrangement(first_positions(n), K))))
def first_positions_are_arranged(p: pp.Proof) -> None:
    p.intro()
    p.qed(is_arrangement, distinct)


def _picked(event: pp.Term) -> pp.Term:
    return pp.set_of(s, event(pick(s, positions)))


def _agree(event: pp.Term) -> pp.Term:
    return measure(MANY, _picked(event)) == measure(DRAWS, event)


_ARRANGED = is_arrangement(positions, K), pp.length(positions) == n


@pp.lemma(
    pp.for_all(
        (Sigma, M, K, n, positions, F),
        pp.implies(MEAN, *_ARRANGED, is_rectangle(Sigma, n, F), _agree(F)),
    )
)
def rectangle_of_picked(p: pp.Proof) -> None:
    _, product = sides_of(p, p.intro()[-1])
    natural = first_positions(n)
    p.use(first_positions_are_arranged(n, n))
    p.use(boxes_weigh_the_same(n, M, K, positions, n, natural, sets))
    with p.show(pp.for_all(s, pp.iff(_picked(F)(s), b & _box_at(positions, n)(s)))) as same:
        same.fix()
        entries = pick_entries(s, positions)
        same.qed(same.use(product(pick(s, positions)), entries), entries)
    with p.show(pp.implies(b, p.goal)) as full:
        full.assume()
        full.use(sample_measure_congruent(K, M, _picked(F), _box_at(positions, n)), same)
        box = pp.set_of(s, in_box(n))
        full.use(sample_measure_congruent(n, M, F, box))
        full.use(sample_measure_congruent(n, M, box, _box_at(natural, n)))
    with p.show(pp.implies(~b, p.goal)) as empty:
        empty.assume()
        nothing = pp.set_of(s, pp.FALSE)
        for size, event in ((K, _picked(F)), (n, F)):
            empty.use(sample_measure_congruent(size, M, event, nothing), same)
            ranges = measure_in_range(iterated(M, size), nothing)
            empty.use(empty.use(ranges, iterated_is_mean(size, M)).parts()[2])


@pp.lemma(
    pp.for_all((Sigma, M, K, n, positions, F), pp.implies(LAW, *_ARRANGED, EVENTS(F), _agree(F)))
)
def measure_of_picked(p: pp.Proof) -> None:
    """An event has the same probability on n distinct ones of K draws, in any order, as on n."""
    within, _ = p.intro()[1].unfolded(is_arrangement).parts()
    p.use(parts_of_law(Sigma, M))
    p.use(events_form_algebra(Sigma, n))
    for size in (K, n):
        p.use(iterated_is_mean(size, M))
        p.use(product_is_law(size, Sigma, M))
    good = pp.set_of(G, EVENTS(G) & _agree(G))
    with p.show(is_dynkin(good)) as system:
        system.unfold(is_dynkin)
        whole, difference, union = system.split()
        everything = pp.set_of(s, pp.TRUE)
        by_closure(whole, EVENTS, s, pp.TRUE)
        for draws in (MANY, DRAWS):
            whole.use(whole.use(measure_in_range(draws, everything)).parts()[1])

        larger, smaller = difference.fix("larger"), difference.fix("smaller")
        difference.intro()
        by_closure(difference, EVENTS, s, larger(s) & ~smaller(s))
        difference.use(measure_of_difference(DRAWS, larger, smaller))
        difference.use(measure_of_difference(MANY, _picked(larger), _picked(smaller)))

        union.fix("chain")
        members, _ = union.intro()
        by_closure(union, EVENTS, s, LIMIT(s))
        picked = pp.function_of(i, _picked(chain(i)))
        with union.show(pp.for_all(k, is_event(Sigma, K, picked(k)))) as events:
            events.fix()
            events.use(members(k))
            events.use(event_of_picked(Sigma, K, chain(k), positions), within)
        continuous = []
        for level in _agree(LIMIT).args:
            continuous += [
                union.use(measure_is_continuous(EVENTS, DRAWS, chain, level)),
                union.use(measure_is_continuous(is_event(Sigma, K), MANY, picked, level), events),
            ]
        union.have(_agree(LIMIT), continuous, members, only=True)
    with p.show(pp.for_all(G, pp.implies(is_rectangle(Sigma, n, G), good(G)))) as rectangles:
        rectangles.intro()
        rectangles.use(rectangle_is_event(Sigma, n, G))
        rectangles.use(rectangle_of_picked(Sigma, M, K, n, positions, G))
    p.use(event_induction(Sigma, n, good, F), rectangles)


@pp.lemma(
    pp.for_all(
        (Sigma, M, K, n, F),
        pp.implies(
            LAW,
            EVENTS(F),
            n <= K,
            measure(MANY, pp.set_of(s, F(front(s, n)))) == measure(DRAWS, F),
        ),
    )
)
def measure_of_front(p: pp.Proof) -> None:
    p.intro()
    p.use(first_positions_are_arranged(n, K))
    p.use(measure_of_picked(Sigma, M, K, n, first_positions(n), F))
    picked = pp.set_of(s, F(pick(s, first_positions(n))))
    p.use(sample_measure_congruent(K, M, pp.set_of(s, F(front(s, n))), picked), front_is_picked(n))
