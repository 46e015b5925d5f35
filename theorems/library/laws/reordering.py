"""Draws at distinct positions, in any order, are a sample: on rectangles, hence on all events."""

import pacproof as pp
from pacproof.theorems.foundations.probability import bounded
from pacproof.theorems.library.laws.definitions import (
    F,
    G,
    M,
    Sigma,
    front,
    h,
    i,
    is_event,
    is_measurable,
    iterated,
    measure,
    n,
    sets,
)
from pacproof.theorems.library.laws.events import (
    BOX,
    EVENTS,
    K,
    all_below,
    event_of_picked,
    first_positions,
    front_is_picked,
    laws_agree,
    sample_has_law,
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
    parts_of_law,
    same_values,
)
from pacproof.theorems.library.laws.products import draws_have_law, product_is_law
from pacproof.theorems.library.laws.uniqueness import (
    image,
    image_is_mean,
    means_agree,
    measure_of_image,
)
from pacproof.theorems.library.probability import indicator_bounded, indicator_of
from pacproof.theorems.library.products import empty_product, last_factor, product_between
from pacproof.theorems.library.tuples import distinct, pick, pick_entries, positions, s

m, others = pp.nat("m"), pp.variable("others", positions.sort)
MANY = iterated(M, K)

is_arrangement = pp.define(
    "is_arrangement",
    (positions, K),
    all_below(positions, K) & distinct(positions),
    words="some of 0, …, K − 1, in any order and without repeats",
)


def box_at(places: pp.Term, size: pp.Operand) -> pp.Term:
    return pp.set_of(s, pp.for_all(i, pp.implies(pp.below(i, size), sets(i, s[places[i]]))))


@pp.lemma(
    pp.for_all(
        (M, K, positions, sets, n),
        pp.implies(
            MEAN,
            is_arrangement(positions, K),
            n < pp.length(positions),
            measure(MANY, box_at(positions, n + 1))
            == measure(M, sets(n)) * measure(MANY, box_at(positions, n)),
        ),
    )
)
def one_more_side(p: pp.Proof) -> None:
    within, different = p.intro()[1].unfolded(is_arrangement).parts()
    box, place = box_at(positions, n), positions[n]
    p.use(within(n))
    with p.show(ignores(indicator_of(box), K, place)) as blind:
        blind.intro()
        blind.qed(within, different.unfolded(distinct)(j=n))
    factored = p.use(
        one_draw_factors(K, M, indicator_of(box), place, sets(n)), blind, indicator_bounded(box)
    )
    both = pp.function_of(s, pp.if_else(sets(n, s[place]), indicator_of(box)(s), 0))
    same = p.use(same_values(MANY, indicator_of(box_at(positions, n + 1)), both))
    p.unfold(measure)
    p.algebra(p.goal, factored.unfolded(measure), same)


_WEIGHTS = pp.function_of(i, measure(M, sets(i)))


@pp.lemma(
    pp.for_all(
        (n, M, K, positions, sets),
        pp.implies(
            MEAN,
            is_arrangement(positions, K),
            n <= pp.length(positions),
            measure(MANY, box_at(positions, n)) == product_between(0, n - 1, _WEIGHTS),
        ),
    )
)
def weight_of_box_at(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    ranges = base.use(measure_in_range(MANY, box_at(positions, 0)), iterated_is_mean(K, M))
    base.use(ranges.parts()[1])
    base.use(empty_product(*base.goal.args[1].args))
    fewer, *_ = step.intro()
    step.algebra(
        step.goal,
        step.use(fewer(M, K, positions, sets)),
        step.use(one_more_side(M, K, positions, sets, n)),
        step.use(last_factor(0, n, _WEIGHTS)),
    )


@pp.lemma(pp.for_all((n, K), pp.implies(n <= K, is_arrangement(first_positions(n), K))))
def first_positions_are_arranged(p: pp.Proof) -> None:
    p.intro()
    p.qed(is_arrangement, distinct)


@pp.lemma(
    pp.for_all(
        (n, M, sets), pp.implies(MEAN, measure(DRAWS, BOX) == product_between(0, n - 1, _WEIGHTS))
    )
)
def weight_of_box(p: pp.Proof) -> None:
    p.intro()
    p.use(weight_of_box_at(n, M, n, first_positions(n), sets), first_positions_are_arranged(n, n))
    p.use(sample_measure_congruent(n, M, BOX, box_at(first_positions(n), n)))


_PICKING = pp.function_of(s, pick(s, positions))
_ARRANGED = is_arrangement(positions, K), pp.length(positions) == n


def _picked(function: pp.Term) -> pp.Term:
    return pp.function_of(s, function(pick(s, positions)))


@pp.lemma(
    pp.for_all(
        (Sigma, M, K, n, positions, F),
        pp.implies(LAW, *_ARRANGED, EVENTS(F), measure(MANY, _picked(F)) == measure(DRAWS, F)),
    )
)
def measure_of_picked(p: pp.Proof) -> None:
    """An event has the same probability on n distinct ones of K draws, in any order, as on n."""
    within, _ = p.intro()[1].unfolded(is_arrangement).parts()
    p.use(parts_of_law(Sigma, M))
    p.use(product_is_law(K, Sigma, M))
    p.use(draws_have_law(n, Sigma, M))
    longer, picked = is_event(Sigma, K), image(MANY, _PICKING)
    with p.show(pp.for_all(G, pp.implies(EVENTS(G), longer(_picked(G))))) as measurable:
        measurable.intro()
        measurable.use(event_of_picked(Sigma, K, G, positions), within)
    p.use(sample_has_law(longer, MANY, Sigma, n, _PICKING), measurable, pick)
    with p.show(pp.for_all(sets, measure(picked, BOX) == measure(DRAWS, BOX))) as boxes:
        boxes.fix()
        boxes.use(weight_of_box(n, M, sets))
        boxes.use(weight_of_box_at(n, M, K, positions, sets))
        with boxes.show(pp.for_all(s, pp.iff(_picked(BOX)(s), box_at(positions, n)(s)))) as same:
            same.fix()
            same.qed(pick_entries(s, positions))
        boxes.use(pp.extensionality(_picked(BOX), box_at(positions, n)), same)
        boxes.qed(measure_of_image(MANY, _PICKING, BOX))
    p.use(p.use(laws_agree(Sigma, n, picked, DRAWS), boxes)(F))
    p.qed(measure_of_image(MANY, _PICKING, F))


@pp.lemma(
    pp.for_all(
        (Sigma, M, K, n, positions, h),
        pp.implies(
            LAW, *_ARRANGED, is_measurable(EVENTS, h), bounded(h), MANY(_picked(h)) == DRAWS(h)
        ),
    )
)
def mean_of_picked(p: pp.Proof) -> None:
    p.intro()
    p.use(parts_of_law(Sigma, M))
    picked = image(MANY, _PICKING)
    with p.show(pp.for_all(F, pp.implies(EVENTS(F), measure(picked, F) == measure(DRAWS, F)))) as q:
        q.intro()
        q.use(measure_of_picked(Sigma, M, K, n, positions, F))
        q.qed(measure_of_image(MANY, _PICKING, F))
    p.use(image_is_mean(MANY, _PICKING), iterated_is_mean(K, M))
    p.use(means_agree(EVENTS, picked, DRAWS, h), q, iterated_is_mean(n, M))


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
