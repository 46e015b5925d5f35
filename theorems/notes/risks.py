"""Lemmas about the risk, the empirical risk and the best of a finite class."""

import pacproof as pp
from pacproof.theorems.library.counting import count_zero
from pacproof.theorems.library.induction import by_recursion
from pacproof.theorems.library.probability import prob_in_range
from pacproof.theorems.library.samples import all_in, frequency, hits, hits_in_range
from pacproof.theorems.library.tuples import occurs
from pacproof.theorems.notes.definitions import (
    F,
    P,
    best_risk,
    empirical_risk,
    f,
    g,
    i,
    least_risk,
    mistakes,
    n,
    risk,
    s,
    z,
)


@pp.lemma(pp.for_all((s, f), pp.implies(pp.length(s) >= 1, empirical_risk(s, f) >= 0)))
def empirical_risk_is_not_negative(p: pp.Proof) -> None:
    p.intro()
    p.unfold(empirical_risk, frequency)
    p.algebra(p.goal, hits_in_range(s, mistakes(f)), pp.length(s) >= 1)


@pp.lemma(pp.for_all((P, f), pp.between(0, risk(P, f), 1)))
def risk_in_range(p: pp.Proof) -> None:
    p.intro()
    p.qed(risk, prob_in_range(P, mistakes(f)))


@pp.lemma(
    pp.for_all(
        (s, f),
        pp.implies(
            pp.length(s) >= 1,
            pp.iff(empirical_risk(s, f) <= 0, all_in(s, pp.set_of(z, ~mistakes(f)(z)))),
        ),
    )
)
def no_mistakes(p: pp.Proof) -> None:
    p.intro()
    wrong = hits(s, mistakes(f))
    share = p.have(empirical_risk(s, f) == wrong / pp.length(s), empirical_risk, frequency)
    p.algebra(pp.iff(empirical_risk(s, f) <= 0, wrong <= 0), share, pp.length(s) >= 1)
    none = p.use(count_zero(pp.length(s), pp.set_of(i, mistakes(f)(s[i]))))
    sign = p.have(pp.iff(empirical_risk(s, f) <= 0, wrong == 0), hits_in_range(s, mistakes(f)))
    p.qed(sign, none, hits, all_in, only=True)


@pp.lemma(
    pp.for_all((n, P, F, i), pp.implies(pp.below(i, n), least_risk(P, F, n) <= risk(P, F[i])))
)
def least_risk_is_least(p: pp.Proof) -> None:
    by_recursion(p, least_risk)


@pp.lemma(
    pp.for_all(
        (n, P, F),
        pp.implies(n >= 1, pp.exists(i, pp.below(i, n) & (risk(P, F[i]) == least_risk(P, F, n)))),
    )
)
def least_risk_is_attained(p: pp.Proof) -> None:
    by_recursion(p, least_risk, risk_in_range)


@pp.lemma(pp.for_all((P, F, f), pp.implies(occurs(f, F), best_risk(P, F) <= risk(P, f))))
def best_risk_is_least(p: pp.Proof) -> None:
    (member,) = p.intro()
    at, _ = p.obtain("i", member.unfolded(occurs))
    p.qed(least_risk_is_least(pp.length(F), P, F, at), best_risk)


@pp.lemma(
    pp.for_all(
        (P, F),
        pp.implies(pp.length(F) >= 1, pp.exists(g, occurs(g, F) & (risk(P, g) == best_risk(P, F)))),
    )
)
def best_risk_is_attained(p: pp.Proof) -> None:
    p.intro()
    at, _ = p.obtain("i", least_risk_is_attained(pp.length(F), P, F))
    p.witness(F[at])
    p.qed(occurs, best_risk)
