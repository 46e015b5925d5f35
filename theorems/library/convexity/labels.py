"""The chance that N draws hit a given subset of K labels is its weight under u^N."""

import pacproof as pp
from pacproof.theorems.foundations.probability import E, P, Z, prob, s, z
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.convexity.differences import difference, u
from pacproof.theorems.library.convexity.distances import j
from pacproof.theorems.library.convexity.families import K, T
from pacproof.theorems.library.convexity.subset_weights import (
    F,
    holding,
    lacking,
    subset_weight,
    weight_is_linear,
    weight_step,
    with_label,
    without_label,
)
from pacproof.theorems.library.powers import power
from pacproof.theorems.library.probability import prob_additive, prob_congruent, prob_of_nothing
from pacproof.theorems.library.samples import all_in, prob_all_in
from pacproof.theorems.library.sums import sum_of, total, total_step
from pacproof.theorems.library.tuples import occurs

N = pp.nat("N")
label = pp.variable("label", pp.function_sort(Z, pp.INT))
MASSES = pp.function_of(j, prob(P, pp.set_of(z, label(z) == j)))
_place = pp.variable("place", pp.INT)


def _is_hit(number: pp.Operand) -> pp.Term:
    return pp.exists(_place, pp.below(_place, pp.length(s)) & (label(s[_place]) == number))


drawn_labels = pp.define(
    "drawn_labels",
    (K, label, s),
    pp.set_of(j, pp.below(j, K) & _is_hit(j)),
    words="the labels below K that the entries of s have",
)


@pp.lemma(
    pp.for_all((K, label, s, j), pp.iff(drawn_labels(K, label, s)(j), pp.below(j, K) & _is_hit(j)))
)
def label_is_drawn(p: pp.Proof) -> None:
    p.intro()
    p.unfold(drawn_labels)


def _labelled(size: pp.Operand, spare: pp.Term) -> pp.Term:
    return pp.set_of(z, pp.any_of(spare(z), pp.below(label(z), size)))


def hitting(family: pp.Term, spare: pp.Term, size: pp.Operand = K) -> pp.Term:
    """Each draw is spare or has a label, and the labels that are drawn form a set of the family."""
    return pp.set_of(
        s, pp.all_of(all_in(s, _labelled(size, spare)), family(drawn_labels(size, label, s)))
    )


def _chance_within(spare: pp.Term) -> pp.Term:
    return pp.function_of(u, power(u + prob(P, spare), N))


@pp.lemma(
    pp.for_all(
        (K, N, P, label, E, F),
        pp.implies(
            pp.for_all(z, pp.implies(E(z), ~pp.below(label(z), K))),
            prob(iid(P, N), hitting(F, E)) == subset_weight(K, MASSES, _chance_within(E), F),
        ),
    )
)
def chance_is_a_weight(p: pp.Proof) -> None:
    """The last label is hit if it may be, but not if it may not: a difference of two chances."""
    draws = iid(P, N)
    base, step = p.induction()
    base.intro()
    none = pp.set_of(j, pp.FALSE)
    with base.show(pp.for_all(s, pp.iff(hitting(F, E, 0)(s), F(none) & all_in(s, E)))) as same:
        same.intro()
        same.use(pp.extensionality(drawn_labels(0, label, s), none), label_is_drawn(0, label, s))
        same.qed(all_in)
    base.qed(
        same,
        subset_weight,
        prob_all_in(N, P, E),
        prob_of_nothing(draws, hitting(F, E, 0)),
        prob_congruent(draws, hitting(F, E, 0), pp.set_of(s, all_in(s, E))),
    )

    step.fix()
    fewer = step.assume()
    (apart,) = step.intro()
    last = pp.set_of(z, label(z) == K)
    more = pp.set_of(z, pp.any_of(E(z), last(z)))
    step.use(prob_additive(P, more, E, last), apart)
    parts = (E, lacking(F, K)), (more, holding(F, K)), (E, holding(F, K))
    for spare, family in parts:
        step.use(fewer(N, P, label, spare, family), apart)
    missed, allowed, unused = (hitting(family, spare) for spare, family in parts)
    whole, hit = hitting(F, E, K + 1), pp.set_of(s, pp.all_of(allowed(s), _is_hit(K)))

    def splits(event: pp.Term, part: pp.Term) -> pp.Term:
        return pp.iff(event(s), part(s) | hit(s)) & ~pp.all_of(part(s), hit(s))

    with step.show(pp.for_all(s, splits(whole, missed) & splits(allowed, unused))) as cases:
        cases.intro()
        now, before = drawn_labels(K + 1, label, s), drawn_labels(K, label, s)
        members = [label_is_drawn(size, label, s) for size in (K, K + 1)]
        for condition, subset in (
            (_is_hit(K), with_label(before, K)),
            (~_is_hit(K), without_label(before, K)),
        ):
            with cases.show(pp.implies(condition, now == subset)) as same:
                same.assume()
                same.use(pp.extensionality(now, subset), *members)
            members.append(same.fact)
        old, wide, new = (
            all_in(s, it) for it in (_labelled(K, E), _labelled(K, more), _labelled(K + 1, E))
        )
        same_draws = cases.have(pp.iff(wide, new), all_in)
        without_last = cases.have(pp.iff(old, new & ~_is_hit(K)), all_in, apart)
        cases.qed(*members[2:], same_draws, without_last, only=True)
    step.use(prob_additive(draws, whole, missed, hit), cases)
    step.use(prob_additive(draws, allowed, unused, hit), cases)
    function = _chance_within(E)
    step.use(
        weight_is_linear(
            K,
            MASSES,
            _chance_within(more),
            function,
            difference(function, MASSES(K)),
            holding(F, K),
        )
    )
    step.qed(weight_step(K, MASSES, function, F))


def with_labels(labels: pp.Term, size: pp.Operand = K) -> pp.Term:
    return pp.set_of(z, pp.all_of(pp.below(label(z), size), labels(label(z))))


def _mass(size: pp.Operand) -> pp.Term:
    return sum_of(size, j, pp.if_else(T(j), MASSES(j), 0))


@pp.lemma(pp.for_all((K, P, label, T), _mass(K) == prob(P, with_labels(T))))
def masses_add_up(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.qed(total, prob_of_nothing(P, with_labels(T, 0)))
    step.fix()
    fewer = step.assume()
    step.intro()
    old, new = with_labels(T), with_labels(T, K + 1)
    step.qed(
        fewer(P, label, T),
        total_step(K, _mass(K).args[1]),
        prob_additive(P, new, old, pp.set_of(z, label(z) == K)),
        prob_congruent(P, new, old),
    )


@pp.lemma(
    pp.for_all(
        s,
        pp.exists(
            label,
            pp.for_all(
                z,
                pp.if_else(
                    occurs(z, s),
                    pp.below(label(z), pp.length(s)) & (s[label(z)] == z),
                    label(z) < 0,
                ),
            ),
        ),
    )
)
def entries_are_labelled(p: pp.Proof) -> None:
    p.intro()
    places = pp.set_of(j, pp.below(j, pp.length(s)) & (s[j] == z))
    p.witness(pp.function_of(z, pp.if_else(occurs(z, s), pp.some(j, places(j)), -1)))
    p.intro()
    p.qed(occurs, pp.choice(places))
