"""A discrete distribution is a law on any σ-algebra, and its samples are that law's."""

import pacproof as pp
from pacproof.theorems.foundations.probability import (
    P,
    bounded,
    mean,
    mean_linear,
    mean_monotone,
    mean_of_constant,
    prob,
)
from pacproof.theorems.foundations.sampling import iid, no_draws, one_more_draw
from pacproof.theorems.library.boundedness import bounded_probability
from pacproof.theorems.library.laws.algebras import ALGEBRA, by_closure
from pacproof.theorems.library.laws.definitions import (
    INCREASING,
    UNION,
    E,
    F,
    Sigma,
    V,
    c,
    f,
    front,
    g,
    h,
    i,
    is_event,
    is_law,
    is_mean,
    is_sigma_algebra,
    iterated,
    k,
    measure,
    n,
    sets,
)
from pacproof.theorems.library.laws.events import (
    event_of_front,
    events_form_algebra,
    front_of_appended,
    of_length,
    one_draw_is_event,
    same_event,
)
from pacproof.theorems.library.laws.iteration import iterated_step
from pacproof.theorems.library.means import mean_congruent
from pacproof.theorems.library.probability import (
    indicator_bounded,
    indicator_of,
    prob_from_finite_parts,
    prob_monotone,
)
from pacproof.theorems.library.samples import EMPTY, last_draw_bounded, sample_mean_congruent
from pacproof.theorems.library.tuples import Z, append, append_entries, occurs, s, z

EVERY_SET = pp.set_of(E, pp.TRUE)
m = pp.nat("m")


@pp.lemma(is_sigma_algebra(EVERY_SET))
def every_set_is_algebra(p: pp.Proof) -> None:
    p.unfold(is_sigma_algebra)


@pp.lemma(pp.for_all((m, sets, k, z), pp.implies(INCREASING, sets(k, z), sets(k + m, z))))
def stays_inside(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    step.fix()
    earlier = step.assume()
    grows, _ = step.intro()
    step.qed(step.use(earlier(sets, k, z)), grows(k + m, z))


def _caught(count: pp.Operand, stage: pp.Operand) -> pp.Term:
    return pp.for_all(i, pp.implies(pp.below(i, count), UNION(s[i]), sets(stage, s[i])))


@pp.lemma(pp.for_all((n, sets, s), pp.implies(INCREASING, pp.exists(m, _caught(n, m)))))
def finitely_many_are_caught(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.witness(0)
    step.fix()
    fewer = step.assume()
    step.intro()
    _, caught = step.obtain("m", fewer(sets, s))
    step.obtain("k", step.have(pp.exists(k, pp.implies(UNION(s[n]), sets(k, s[n]))), only=True))
    step.witness(k + m)
    step.intro()
    step.qed(caught(i), stays_inside(k, sets, m, s[i]), stays_inside(m, sets, k, s[i]))


@pp.lemma(pp.for_all((P, E), measure(mean(P), E) == prob(P, E)))
def measure_of_discrete(p: pp.Proof) -> None:
    p.intro()
    p.unfold(measure, prob)


@pp.lemma(pp.for_all(P, is_mean(mean(P))))
def discrete_is_mean(p: pp.Proof) -> None:
    """It does not use that P is discrete, so what is proved through it covers any distribution."""
    p.intro()
    p.unfold(is_mean)
    axioms = mean_of_constant(P, c), mean_linear(P, f, g, c), mean_monotone(P, f, g)
    for part, axiom in zip(p.split(), axioms, strict=True):
        part.intro()
        part.use(axiom)


@pp.lemma(pp.for_all((Sigma, P), pp.implies(ALGEBRA, is_law(Sigma, mean(P)))))
def discrete_is_law(p: pp.Proof) -> None:
    p.intro()
    p.use(discrete_is_mean(P))
    p.unfold(is_law)
    continuous = p.split()[-1]
    *_, limited = continuous.intro()
    listed = pp.set_of(z, UNION(z) & occurs(z, s))
    with continuous.show(pp.for_all(s, prob(P, listed) <= c)) as finite:
        finite.fix()
        finite.obtain("m", finitely_many_are_caught(pp.length(s), sets, s))
        finite.use(prob_monotone(P, listed, sets(m)), occurs)
        finite.qed(limited(m), measure_of_discrete(P, sets(m)))
    continuous.use(prob_from_finite_parts(P, UNION, c), finite)
    continuous.qed(measure_of_discrete(P, UNION))


@pp.lemma(
    pp.for_all((n, P, h), pp.implies(bounded(h), iterated(mean(P), n, h) == mean(iid(P, n), h)))
)
def iterated_of_discrete(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.qed(no_draws(P, h, EMPTY), iterated)
    step.fix()
    fewer = step.assume()
    step.intro()
    averaged = pp.function_of(s, mean(P, pp.function_of(z, h(append(s, z)))))
    step.use(fewer(P, averaged), last_draw_bounded(P, h))
    step.qed(iterated_step(mean(P), n, h), one_more_draw(P, n, h))


@pp.lemma(pp.for_all((n, P, F), measure(iterated(mean(P), n), F) == prob(iid(P, n), F)))
def measure_of_discrete_draws(p: pp.Proof) -> None:
    p.intro()
    p.unfold(measure, prob)
    p.use(iterated_of_discrete(n, P, indicator_of(F)), indicator_bounded(F))


_new = pp.set_of(s, V(front(s, n), s[n]))
_risks = pp.function_of(s, prob(P, V(s)))


@pp.lemma(pp.for_all((n, P, V), prob(iid(P, n + 1), _new) == mean(iid(P, n), _risks)))
def last_draw_is_new(p: pp.Proof) -> None:
    p.intro()
    averaged = pp.function_of(s, mean(P, pp.function_of(z, indicator_of(_new)(append(s, z)))))
    with p.show(of_length(n, averaged(s) == _risks(s))) as same:
        same.intro()
        same.unfold(prob)
        ends = front_of_appended(n, s), append_entries(s)
        same.use(mean_congruent(P, *(side.args[1] for side in same.goal.args)), ends)
    p.use(indicator_bounded(_new))
    p.use(last_draw_bounded(P, indicator_of(_new)))
    p.use(bounded_probability(pp.function_of(s, P), V))
    p.use(sample_mean_congruent(n, P, averaged, _risks), same)
    p.qed(one_more_draw(P, n, indicator_of(_new)), pp.opening(prob(iid(P, n + 1), _new)))


def point_mass(point: pp.Term) -> pp.Term:
    test = pp.variable("test", pp.function_sort(point.sort, pp.REAL))
    return pp.function_of(test, test(point))


@pp.lemma(pp.for_all(z, is_mean(point_mass(z))))
def point_mass_is_mean(p: pp.Proof) -> None:
    p.fix("point")
    p.unfold(is_mean)


@pp.lemma(pp.for_all((Sigma, z), pp.implies(ALGEBRA, is_law(Sigma, point_mass(z)))))
def point_mass_is_law(p: pp.Proof) -> None:
    p.intro()
    p.use(point_mass_is_mean(z))
    p.unfold(is_law, measure)
    continuous = p.split()[-1]
    *_, limited = continuous.intro()
    continuous.qed(limited, limited(0), only=True)


listing = pp.variable("listing", pp.function_sort(pp.INT, Z))


@pp.lemma(
    pp.for_all(
        (n, listing, F),
        pp.implies(pp.for_all(z, pp.exists(i, listing(i) == z)), is_event(EVERY_SET, n, F)),
    )
)
def countable_sets_are_events(p: pp.Proof) -> None:
    """Over a countable set, with every set in Σ, measurability asks nothing."""
    base, step = p.induction()
    base.intro()
    base.use(events_form_algebra(EVERY_SET, 0))
    by_closure(base, is_event(EVERY_SET, 0), s, F(EMPTY))
    with base.show(of_length(0, pp.iff(F(s), F(EMPTY)))) as same:
        same.intro()
        same.use(pp.extensionality(s, EMPTY))
    base.use(same_event(EVERY_SET, 0, F, pp.set_of(s, F(EMPTY))), same)
    step.fix()
    shorter = step.assume()
    (listed,) = step.intro()
    step.use(events_form_algebra(EVERY_SET, n + 1))
    cases = pp.exists(i, (s[n] == listing(i)) & F(append(front(s, n), listing(i))))

    def atom(q: pp.Proof, part: pp.Term) -> None:
        if part.op == "eq":
            q.use(one_draw_is_event(EVERY_SET, n + 1, n, pp.set_of(z, z == part.args[1])))
        else:
            ended = pp.set_of(s, F(append(s, part.args[1].args[1])))
            q.use(shorter(listing, ended))
            q.use(event_of_front(EVERY_SET, n, n + 1, ended))

    by_closure(step, is_event(EVERY_SET, n + 1), s, cases, atom)
    with step.show(of_length(n + 1, pp.iff(F(s), cases))) as same:
        same.intro()
        rebuilt = append(front(s, n), s[n])
        same.use(pp.extensionality(s, rebuilt), append_entries(front(s, n), s[n]))
        same.obtain("i", listed(s[n]))
    step.use(same_event(EVERY_SET, n + 1, F, pp.set_of(s, cases)), same)


EVERY_SET_OF_INTEGERS = pp.set_of(pp.variable("E", pp.set_sort(pp.INT)), pp.TRUE)
_integers = pp.variable("F", pp.set_sort(pp.tuple_sort(pp.INT)))


@pp.lemma(pp.for_all((n, _integers), is_event(EVERY_SET_OF_INTEGERS, n, _integers)))
def sets_of_integers_are_events(p: pp.Proof) -> None:
    p.intro()
    p.use(countable_sets_are_events(n, pp.function_of(i, i), _integers))
