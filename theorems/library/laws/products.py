"""On the events, the iterated mean of a law is a law: the product measure."""

import pacproof as pp
from pacproof.theorems.library.counting import indicator
from pacproof.theorems.library.laws.algebras import ALGEBRA, holds_all_and_nothing, same_members
from pacproof.theorems.library.laws.definitions import (
    SAMPLE,
    E,
    F,
    M,
    Sigma,
    V,
    c,
    front,
    h,
    i,
    is_event,
    is_law,
    is_measurable,
    iterated,
    jointly_measurable,
    k,
    measure,
    n,
)
from pacproof.theorems.library.laws.events import (
    EVENTS,
    draws_only,
    event_pulled_back,
    events_form_algebra,
    front_of_appended,
    of_length,
    one_draw_is_event,
    same_event,
)
from pacproof.theorems.library.laws.iteration import (
    DRAWS,
    averaged,
    iterated_congruent,
    iterated_is_mean,
    iterated_step,
    sample_measure_congruent,
)
from pacproof.theorems.library.laws.means import LAW, measure_in_range, parts_of_law, same_values
from pacproof.theorems.library.laws.pairs import (
    pair_is_law,
    product_algebra,
    product_is_algebra,
    product_mean,
    row,
    row_weights_are_measurable,
)
from pacproof.theorems.library.laws.uniqueness import image, image_is_law, preimage
from pacproof.theorems.library.probability import indicator_of
from pacproof.theorems.library.samples import EMPTY
from pacproof.theorems.library.tuples import Z, append, append_entries, s, z

chain = pp.variable("chain", pp.function_sort(pp.INT, pp.set_sort(SAMPLE)))
LIMIT = pp.set_of(s, pp.exists(k, chain(k, s)))
x = pp.variable("x", pp.pair_sort(SAMPLE, Z))
_LONGER, _PAIRS = is_event(Sigma, n + 1), product_algebra(EVENTS, Sigma)
_APPENDED = pp.function_of(x, append(front(pp.first(x), n), pp.second(x)))


@pp.lemma(
    pp.for_all((Sigma, n, F), pp.implies(ALGEBRA, _LONGER(F), _PAIRS(preimage(F, _APPENDED))))
)
def appending_is_measurable(p: pp.Proof) -> None:
    p.intro()
    closed, rectangles = product_is_algebra(EVENTS, Sigma).parts()
    p.use(events_form_algebra(Sigma, n))
    ends = append_entries(front(pp.first(x), n), pp.second(x))
    entry = pp.set_of(x, E(_APPENDED(x)[i]))
    with p.show(
        pp.for_all((i, E), pp.implies(pp.below(i, n + 1), Sigma(E), _PAIRS(entry)))
    ) as each:
        each.intro()
        each.use(holds_all_and_nothing(EVENTS, pp.TRUE))
        each.use(holds_all_and_nothing(Sigma, pp.TRUE))
        earlier = pp.set_of(s, E(s[i])), pp.set_of(z, pp.TRUE)
        for case, sides in ((i < n, earlier), (i == n, (pp.set_of(s, pp.TRUE), E))):
            with each.show(pp.implies(case, each.goal)) as q:
                q.assume()
                box = q.use(rectangles(*sides), one_draw_is_event(Sigma, n, i, E)).statement.args[2]
                with q.show(pp.for_all(x, pp.iff(entry(x), box(x)))) as same:
                    same.fix()
                    same.qed(ends)
                q.use(same_members(_PAIRS, entry, box), same)
    with p.show(pp.for_all(x, pp.length(_APPENDED(x)) == n + 1)) as lengths:
        lengths.fix()
        lengths.qed(ends)
    p.use(event_pulled_back(Sigma, n + 1, F, _PAIRS, _APPENDED), closed, each, lengths)


_RISK = pp.function_of(s, measure(M, V(s)))


@pp.lemma(
    pp.for_all(
        (Sigma, M, n, V),
        pp.implies(LAW, jointly_measurable(Sigma, n, V), is_measurable(EVENTS, _RISK)),
    )
)
def risk_is_measurable(p: pp.Proof) -> None:
    _, joint = p.intro()
    p.use(parts_of_law(Sigma, M))
    violated = pp.set_of(s, V(front(s, n), s[n]))
    p.use(appending_is_measurable(Sigma, n, violated), joint.unfolded(jointly_measurable))
    pairs = preimage(violated, _APPENDED)
    weighed = p.use(
        row_weights_are_measurable(EVENTS, Sigma, M, pairs), events_form_algebra(Sigma, n)
    )
    p.unfold(is_measurable)
    p.fix()
    with p.show(of_length(n, _RISK(s) == measure(M, row(pairs, s)))) as same:
        same.intro()
        whole = same.have(front(s, n) == s, front_of_appended(n, s, z))
        with same.show(pp.for_all(z, pp.iff(V(s, z), row(pairs, s)(z)))) as each:
            each.fix()
            each.qed(whole, front_of_appended(n, s, z), append_entries(s, z))
        same.use(pp.extensionality(V(s), row(pairs, s)), each)
    risky, heavy = pp.set_of(s, _RISK(s) > c), pp.set_of(s, measure(M, row(pairs, s)) > c)
    p.use(same_event(Sigma, n, risky, heavy), weighed.unfolded(is_measurable)(c), same)


_BY_PAIRS = image(product_mean(DRAWS, M), _APPENDED)


@pp.lemma(pp.for_all((M, n), iterated(M, n + 1) == _BY_PAIRS))
def one_more_factor(p: pp.Proof) -> None:
    p.intro()
    with p.show(pp.for_all(h, iterated(M, n + 1, h) == _BY_PAIRS(h))) as each:
        each.fix()
        each.unfold(product_mean)
        rows = each.goal.args[1].args[2]
        with each.show(of_length(n, averaged(h)(s) == rows(s))) as same:
            same.intro()
            same.have(front(s, n) == s, front_of_appended(n, s, z))
            same.use(same_values(M, averaged(h)(s).args[1], rows(s).args[1]))
        each.use(iterated_congruent(n, M, averaged(h), rows), same)
        each.qed(iterated_step(M, n, h))
    p.use(pp.extensionality(*p.goal.args), each)


@pp.lemma(pp.for_all((n, Sigma, M), pp.implies(LAW, is_law(EVENTS, DRAWS))))
def product_is_law(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.use(parts_of_law(Sigma, M))
    base.use(events_form_algebra(Sigma, 0))
    base.use(iterated_is_mean(0, M))
    base.unfold(is_law)
    q = base.split()[-1]
    q.fix("chain")
    *_, limited = q.intro()
    q.unfold(measure)
    with q.show(pp.for_all(k, indicator(chain(k, EMPTY)) <= c)) as each:
        each.fix()
        each.qed(limited(k).unfolded(measure), iterated)
    q.qed(each, each(0), pp.opening(iterated(M, 0, indicator_of(LIMIT))), only=True)

    fewer, _ = step.intro()
    step.use(fewer(Sigma, M))
    step.use(parts_of_law(Sigma, M))
    step.use(pair_is_law(EVENTS, DRAWS, Sigma, M))
    step.use(events_form_algebra(Sigma, n + 1))
    pushed = image_is_law(_PAIRS, product_mean(DRAWS, M), _LONGER, _APPENDED)
    step.use(pushed, appending_is_measurable(Sigma, n))
    step.qed(one_more_factor(M, n))


@pp.lemma(pp.for_all((n, Sigma, M), pp.implies(LAW, draws_only(DRAWS))))
def draws_have_law(p: pp.Proof) -> None:
    p.intro()
    p.use(product_is_law(n, Sigma, M))
    p.use(parts_of_law(EVENTS, DRAWS))
    nothing = pp.set_of(s, pp.FALSE)
    p.use(sample_measure_congruent(n, M, p.goal.args[1].args[0].args[1], nothing))
    p.use(p.use(measure_in_range(DRAWS, nothing)).parts()[2])
