"""On the events, the iterated mean of a law is a law: the product measure."""

import pacproof as pp
from pacproof.theorems.library.counting import indicator
from pacproof.theorems.library.laws.algebras import b, by_closure
from pacproof.theorems.library.laws.definitions import (
    SAMPLE,
    F,
    G,
    M,
    Sigma,
    V,
    c,
    front,
    i,
    is_event,
    is_law,
    is_measurable,
    iterated,
    jointly_measurable,
    k,
    measure,
    n,
    sets,
)
from pacproof.theorems.library.laws.dynkin import is_dynkin
from pacproof.theorems.library.laws.events import (
    EVENTS,
    event_induction,
    events_form_algebra,
    front_of_appended,
    in_box,
    is_rectangle,
    of_length,
    one_draw_is_event,
    rectangle_is_event,
    same_event,
    sections_are_members,
    sides_of,
)
from pacproof.theorems.library.laws.iteration import (
    DRAWS,
    iterated_is_mean,
    iterated_monotone,
    iterated_step,
)
from pacproof.theorems.library.laws.means import (
    LAW,
    keeps_affine,
    keeps_combinations,
    keeps_range,
    measure_in_range,
    measure_is_continuous,
    measure_monotone,
    measure_of_difference,
    parts_of_law,
)
from pacproof.theorems.library.laws.measurable import excess_is_measurable
from pacproof.theorems.library.probability import indicator_bounded, indicator_of
from pacproof.theorems.library.samples import EMPTY
from pacproof.theorems.library.tuples import append, append_entries, s, z

chain = pp.variable("chain", pp.function_sort(pp.INT, pp.set_sort(SAMPLE)))
LIMIT = pp.set_of(s, pp.exists(k, chain(k, s)))
_LONGER = is_event(Sigma, n + 1)


def _section(event: pp.Term) -> pp.Term:
    return pp.set_of(z, event(append(s, z)))


def _weights(event: pp.Term) -> pp.Term:
    return pp.function_of(s, measure(M, _section(event)))


def _heavy(event: pp.Term) -> pp.Term:
    return pp.set_of(s, _weights(event)(s) > c)


@pp.lemma(
    pp.for_all(
        (Sigma, M, n, chain, s, c),
        pp.implies(
            LAW,
            pp.for_all(k, _LONGER(chain(k))),
            pp.for_all((k, s), pp.implies(chain(k, s), chain(k + 1, s))),
            pp.length(s) == n,
            pp.iff(_heavy(LIMIT)(s), pp.exists(k, _heavy(chain(k))(s))),
        ),
    )
)
def sections_are_continuous(p: pp.Proof) -> None:
    _, members, *_ = p.intro()
    p.use(parts_of_law(Sigma, M))
    sections = pp.function_of(i, _section(chain(i)))
    with p.show(pp.for_all(k, Sigma(sections(k)))) as each:
        each.fix()
        each.use(sections_are_members(Sigma, n, chain(k), s), members(k))
    p.qed(p.use(measure_is_continuous(Sigma, M, sections, c), each), only=True)


@pp.lemma(
    pp.for_all(
        (Sigma, M, n, F, c), pp.implies(LAW, is_rectangle(Sigma, n + 1, F), EVENTS(_heavy(F)))
    )
)
def rectangle_has_measurable_sections(p: pp.Proof) -> None:
    members, product = sides_of(p, p.intro()[1])
    p.use(parts_of_law(Sigma, M))
    p.use(events_form_algebra(Sigma, n))
    box = pp.all_of(b, in_box(n))
    cases = pp.any_of(pp.all_of(box, measure(M, sets(n)) > c), pp.all_of(~box, c < 0))

    def side(q: pp.Proof, part: pp.Term) -> None:
        position = part.args[1].args[1]
        q.use(one_draw_is_event(Sigma, n, position, sets(position)), members(position))

    by_closure(p, EVENTS, s, cases, side)
    with p.show(of_length(n, pp.iff(_heavy(F)(s), cases))) as same:
        same.intro()
        with same.show(pp.for_all(z, pp.iff(_section(F)(z), box & sets(n, z)))) as each:
            each.fix()
            inside = each.use(product(append(s, z)), append_entries(s, z))
            each.qed(
                inside,
                append_entries(s, z),
                each.have(pp.length(s) == n),
                each.have(n >= 0),
                only=True,
            )
        same.qed(each, pp.extensionality(_section(F), sets(n)), measure_in_range(M, _section(F)))
    p.use(same_event(Sigma, n, _heavy(F), pp.set_of(s, cases)), same)


@pp.lemma(
    pp.for_all((Sigma, M, n, F), pp.implies(LAW, _LONGER(F), is_measurable(EVENTS, _weights(F))))
)
def sections_are_measurable(p: pp.Proof) -> None:
    """The probability of an event, given all draws but the last, is measurable."""
    p.intro()
    p.use(parts_of_law(Sigma, M))
    p.use(events_form_algebra(Sigma, n))
    p.use(events_form_algebra(Sigma, n + 1))
    good = pp.set_of(G, _LONGER(G) & is_measurable(EVENTS, _weights(G)))

    def level_sets(q: pp.Proof, event: pp.Term, *by: pp.Fact) -> pp.Proof:
        member, measurable = q.split()
        by_closure(member, _LONGER, s, event(s), lambda r, _: r.qed(*by))
        measurable.unfold(is_measurable)
        measurable.fix()
        return measurable

    with p.show(is_dynkin(good)) as system:
        system.unfold(is_dynkin)
        whole, difference, union = system.split()
        q = level_sets(whole, pp.set_of(s, pp.TRUE))
        by_closure(q, EVENTS, s, _heavy(pp.set_of(s, pp.TRUE))(s))

        larger, smaller = difference.fix("larger"), difference.fix("smaller")
        difference.intro()
        rest = pp.set_of(s, larger(s) & ~smaller(s))
        q = level_sets(difference, rest)
        q.use(excess_is_measurable(EVENTS, _weights(larger), _weights(smaller), c))
        apart = pp.set_of(s, _weights(larger)(s) > _weights(smaller)(s) + c)
        with q.show(pp.for_all(s, pp.iff(_heavy(rest)(s), apart(s)))) as same:
            same.fix()
            same.use(measure_of_difference(M, _section(larger), _section(smaller)))
        q.use(same_event(Sigma, n, _heavy(rest), apart), same)

        union.fix("chain")
        members, _ = union.intro()
        q = level_sets(union, LIMIT, members)
        some = pp.exists(k, _heavy(chain(k))(s))
        with q.show(pp.for_all(k, EVENTS(_heavy(chain(k))))) as each:
            each.fix()
            each.qed(each.use(members(k)).parts()[1].unfolded(is_measurable)(c))
        by_closure(q, EVENTS, s, some, lambda r, _: r.qed(each))
        with q.show(of_length(n, pp.iff(_heavy(LIMIT)(s), some))) as same:
            same.intro()
            same.qed(same.use(sections_are_continuous(Sigma, M, n, chain, s, c)), only=True)
        q.use(same_event(Sigma, n, _heavy(LIMIT), pp.set_of(s, some)), same)
    with p.show(pp.for_all(G, pp.implies(is_rectangle(Sigma, n + 1, G), good(G)))) as rectangles:
        rectangles.intro()
        rectangles.use(rectangle_is_event(Sigma, n + 1, G))
        q = level_sets(rectangles, G)
        q.use(rectangle_has_measurable_sections(Sigma, M, n, G, c))
    p.use(event_induction(Sigma, n + 1, good, F), rectangles)


_RISK = pp.function_of(s, measure(M, V(s)))


@pp.lemma(
    pp.for_all(
        (Sigma, M, n, V),
        pp.implies(LAW, jointly_measurable(Sigma, n, V), is_measurable(EVENTS, _RISK)),
    )
)
def risk_is_measurable(p: pp.Proof) -> None:
    _, joint = p.intro()
    pairs = pp.set_of(s, V(front(s, n), s[n]))
    weighed = p.use(sections_are_measurable(Sigma, M, n, pairs), joint.unfolded(jointly_measurable))
    p.unfold(is_measurable)
    p.fix()
    with p.show(of_length(n, _RISK(s) == _weights(pairs)(s))) as same:
        same.intro()
        same.use(
            pp.extensionality(V(s), _section(pairs)), front_of_appended(n, s), append_entries(s)
        )
    risky = pp.set_of(s, _RISK(s) > c)
    p.use(same_event(Sigma, n, risky, _heavy(pairs)), weighed.unfolded(is_measurable)(c), same)


@pp.lemma(pp.for_all((M, n, F), measure(iterated(M, n + 1), F) == DRAWS(_weights(F))))
def measure_by_last_draw(p: pp.Proof) -> None:
    p.intro()
    p.unfold(measure)
    p.use(iterated_step(M, n, indicator_of(F)))


@pp.lemma(pp.for_all((n, Sigma, M), pp.implies(LAW, is_law(EVENTS, DRAWS))))
def product_is_law(p: pp.Proof) -> None:
    """Sections are close to their limit on events that grow to everything."""

    def continuity(q: pp.Proof, size: pp.Operand) -> tuple[pp.Proof, list[pp.Fact]]:
        q.use(parts_of_law(Sigma, M))
        q.use(events_form_algebra(Sigma, size))
        q.use(iterated_is_mean(size, M))
        q.unfold(is_law)
        continuous = q.split()[-1]
        continuous.fix("chain")
        return continuous, continuous.intro()

    base, step = p.induction()
    base.intro()
    q, (_, _, limited) = continuity(base, 0)
    q.unfold(measure)
    with q.show(pp.for_all(k, indicator(chain(k, EMPTY)) <= c)) as each:
        each.fix()
        each.qed(limited(k).unfolded(measure), iterated)
    q.qed(each, each(0), pp.opening(iterated(M, 0, indicator_of(LIMIT))), only=True)

    step.fix()
    fewer = step.assume()
    step.intro()
    step.use(fewer(Sigma, M))
    step.use(parts_of_law(EVENTS, DRAWS))
    q, (members, grows, limited) = continuity(step, n + 1)
    q.contradiction()
    gap = (measure(iterated(M, n + 1), LIMIT) - c) / 2
    whole = _weights(LIMIT)
    far = pp.function_of(i, pp.set_of(s, whole(s) > _weights(chain(i))(s) + gap))
    close = pp.function_of(i, pp.set_of(s, (pp.length(s) != n) | ~far(i, s)))
    by_closure(q, _LONGER, s, LIMIT(s))
    q.use(sections_are_measurable(Sigma, M, n, LIMIT))
    with q.show(pp.for_all(k, EVENTS(close(k)))) as events:
        events.fix()
        events.use(sections_are_measurable(Sigma, M, n, chain(k)), members(k))
        events.use(excess_is_measurable(EVENTS, whole, _weights(chain(k)), gap))
        by_closure(events, EVENTS, s, ~far(k, s))
        events.use(same_event(Sigma, n, close(k), pp.set_of(s, ~far(k, s))))
    with q.show(pp.for_all((k, s), pp.implies(close(k, s), close(k + 1, s)))) as nested:
        nested.intro()
        nested.use(measure_monotone(M, _section(chain(k)), _section(chain(k + 1))), grows(k))
    with q.show(pp.for_all(s, pp.exists(k, close(k, s)))) as covers:
        covers.fix()
        with covers.show(pp.implies(pp.length(s) == n, covers.goal)) as right_length:
            right_length.assume()
            near = right_length.use(sections_are_continuous(Sigma, M, n, chain, s, whole(s) - gap))
            right_length.qed(near, right_length.have(gap > 0), only=True)
        with covers.show(pp.implies(pp.length(s) != n, covers.goal)) as other_length:
            other_length.assume()
            other_length.witness(0)
        covers.qed(right_length, other_length, only=True)
    everything = pp.set_of(s, pp.exists(k, close(k, s)))
    q.have(
        measure(DRAWS, everything) == 1,
        q.use(measure_in_range(DRAWS, everything)),
        covers,
        only=True,
    )
    continuous = q.use(measure_is_continuous(EVENTS, DRAWS, close, 1 - gap), events, nested)
    q.obtain("k", q.have(continuous.statement.args[1], continuous))
    part = _weights(chain(k))
    slack = pp.function_of(s, -1 * indicator(close(k, s)) + (1 + gap))
    ceiling = pp.function_of(s, 1 * part(s) + slack(s))
    ranges = []
    for event in (LIMIT, chain(k)):
        with q.show(pp.for_all(s, pp.between(0, _weights(event)(s), 1))) as in_range:
            in_range.fix()
            in_range.use(in_range.use(measure_in_range(M, _section(event))).parts()[0])
        q.use(keeps_range(DRAWS, _weights(event), 0, 1), in_range)
        q.use(measure_by_last_draw(M, n, event))
        ranges.append(in_range)
    q.use(
        keeps_affine(DRAWS, slack, -1, indicator_of(close(k)), 1 + gap), indicator_bounded(close(k))
    )
    q.use(keeps_combinations(DRAWS, ceiling, 1, part, slack))
    q.use(iterated_monotone(n, M, whole, ceiling), ranges)
    q.qed(limited(k), pp.opening(measure(DRAWS, close(k))))
