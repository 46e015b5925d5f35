"""No classifier has a smaller risk than the one that gives each input its likelier label."""

from pacproof import (
    Operand,
    Proof,
    Term,
    below,
    exists,
    first,
    for_all,
    if_else,
    iff,
    implies,
    lemma,
    length,
    pair,
    set_of,
)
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


def _listed(point: Term, count: Operand) -> Term:
    """The input is that of one of the first `count` entries of s."""
    return exists(i, below(i, count) & (first(s[i]) == point))


def _wrong(classifier: Term, count: Operand) -> Term:
    return set_of(z, mistakes(classifier)(z) & _listed(first(z), count))


@lemma(for_all((P, f, x), mass(P, pair(x, ~_best(x))) <= mass(P, pair(x, ~f(x)))))
def best_at_one_input(p: Proof) -> None:
    p.intro()
    p.qed(bayes_classifier)


_new = first(s[n])


@lemma(
    for_all(
        (n, P, f, s),
        prob(P, _wrong(f, n + 1))
        == prob(P, _wrong(f, n)) + if_else(_listed(_new, n), 0, mass(P, pair(_new, ~f(_new)))),
    )
)
def one_more_input(p: Proof) -> None:
    p.intro()
    before, after, added = _wrong(f, n), _wrong(f, n + 1), set_of(z, z == pair(_new, ~f(_new)))
    with p.show(for_all(z, iff(after(z), before(z) | added(z)))) as parts:
        parts.intro()
        parts.have(iff(added(z), mistakes(f)(z) & (first(z) == _new)), mistakes)
    with p.show(implies(_listed(_new, n), prob(P, after) == prob(P, before))) as old:
        old.intro()
        old.use(prob_congruent(P, after, before))
    with p.show(
        implies(~_listed(_new, n), prob(P, after) == prob(P, before) + prob(P, added))
    ) as new:
        new.intro()
        new.use(prob_additive(P, after, before, added), parts)
    p.qed(old, new)


@lemma(for_all((n, P, f, s), prob(P, _wrong(_best, n)) <= prob(P, _wrong(f, n))))
def best_on_finitely_many_inputs(p: Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.use(prob_of_nothing(P, _wrong(_best, 0)))
    base.qed(prob_in_range(P, _wrong(f, 0)))
    step.fix()
    shorter = step.assume()
    step.intro()
    steps = [step.use(one_more_input(n, P, each, s)) for each in (f, _best)]
    step.algebra(step.goal, *steps, shorter(P, f, s), best_at_one_input(P, f, _new))


@lemma(for_all((P, f), bayes_risk(P) <= risk(P, f)))
def bayes_risk_is_least(p: Proof) -> None:
    p.intro()
    p.unfold(bayes_risk)
    p.contradiction()
    p.obtain("s", discrete(P, risk(P, _best) - risk(P, f)))
    inside, outside = set_of(z, occurs(z, s)), set_of(z, ~occurs(z, s))
    p.use(prob_of_complement(P, inside, outside))
    p.use(prob_subadditive(P, mistakes(_best), _wrong(_best, length(s)), outside), occurs)
    p.use(prob_monotone(P, _wrong(f, length(s)), mistakes(f)))
    p.qed(best_on_finitely_many_inputs(length(s), P, f, s), risk)
