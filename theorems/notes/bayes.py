"""No classifier has a smaller risk than the one that gives each input its likelier label."""

import pacproof as pp
from pacproof.theorems.foundations.probability import discrete, prob
from pacproof.theorems.library.probability import (
    mass,
    prob_additive,
    prob_congruent,
    prob_in_range,
    prob_monotone,
    prob_of_complement,
    prob_of_nothing,
    prob_subadditive,
)
from pacproof.theorems.library.tuples import occurs
from pacproof.theorems.notes.definitions import (
    P,
    bayes_classifier,
    bayes_risk,
    f,
    i,
    mistakes,
    n,
    risk,
    s,
    x,
    z,
)

_best = bayes_classifier(P)


def _listed(point: pp.Term, count: pp.Operand) -> pp.Term:
    """The input is that of one of the first `count` entries of s."""
    return pp.exists(i, pp.below(i, count) & (pp.first(s[i]) == point))


def _wrong(classifier: pp.Term, count: pp.Operand) -> pp.Term:
    return pp.set_of(z, mistakes(classifier)(z) & _listed(pp.first(z), count))


@pp.lemma(pp.for_all((P, f, x), mass(P, pp.pair(x, ~_best(x))) <= mass(P, pp.pair(x, ~f(x)))))
def best_at_one_input(p: pp.Proof) -> None:
    p.intro()
    p.qed(bayes_classifier)


_new = pp.first(s[n])


@pp.lemma(
    pp.for_all(
        (n, P, f, s),
        prob(P, _wrong(f, n + 1))
        == prob(P, _wrong(f, n))
        + pp.if_else(_listed(_new, n), 0, mass(P, pp.pair(_new, ~f(_new)))),
    )
)
def one_more_input(p: pp.Proof) -> None:
    p.intro()
    before, after, added = (
        _wrong(f, n),
        _wrong(f, n + 1),
        pp.set_of(z, z == pp.pair(_new, ~f(_new))),
    )
    with p.show(pp.for_all(z, pp.iff(after(z), before(z) | added(z)))) as parts:
        parts.intro()
        parts.have(pp.iff(added(z), mistakes(f)(z) & (pp.first(z) == _new)), mistakes)
    with p.show(pp.implies(_listed(_new, n), prob(P, after) == prob(P, before))) as old:
        old.intro()
        old.use(prob_congruent(P, after, before))
    with p.show(
        pp.implies(~_listed(_new, n), prob(P, after) == prob(P, before) + prob(P, added))
    ) as new:
        new.intro()
        new.use(prob_additive(P, after, before, added), parts)
    p.qed(old, new)


@pp.lemma(pp.for_all((n, P, f, s), prob(P, _wrong(_best, n)) <= prob(P, _wrong(f, n))))
def best_on_finitely_many_inputs(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.use(prob_of_nothing(P, _wrong(_best, 0)))
    base.qed(prob_in_range(P, _wrong(f, 0)))
    step.fix()
    shorter = step.assume()
    step.intro()
    steps = [step.use(one_more_input(n, P, each, s)) for each in (f, _best)]
    step.algebra(step.goal, *steps, shorter(P, f, s), best_at_one_input(P, f, _new))


@pp.lemma(pp.for_all((P, f), bayes_risk(P) <= risk(P, f)))
def bayes_risk_is_least(p: pp.Proof) -> None:
    p.intro()
    p.unfold(bayes_risk)
    p.contradiction()
    p.obtain("s", discrete(P, risk(P, _best) - risk(P, f)))
    inside, outside = pp.set_of(z, occurs(z, s)), pp.set_of(z, ~occurs(z, s))
    p.use(prob_of_complement(P, inside, outside))
    p.use(prob_subadditive(P, mistakes(_best), _wrong(_best, pp.length(s)), outside), occurs)
    p.use(prob_monotone(P, _wrong(f, pp.length(s)), mistakes(f)))
    p.qed(best_on_finitely_many_inputs(pp.length(s), P, f, s), risk)
