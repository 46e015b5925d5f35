"""With a perfect member in F, a minimiser fails with probability at most |F|·exp(−nε)."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.foundations.exponential import exp
from pacproof.theorems.foundations.probability import prob
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.exponential import exp_monotone, exp_positive, power_below_exp
from pacproof.theorems.library.powers import power_of_one
from pacproof.theorems.library.probability import (
    prob_monotone,
    prob_of_complement,
    prob_of_nothing,
    prob_subadditive,
    uniform_union_bound,
)
from pacproof.theorems.library.samples import all_in, prob_all_in, sample_prob_monotone
from pacproof.theorems.library.tuples import occurs
from pacproof.theorems.notes.bounds import realizable_bound
from pacproof.theorems.notes.definitions import (
    A,
    F,
    P,
    best_risk,
    epsilon,
    f,
    failure,
    i,
    is_erm,
    least_risk,
    minimises,
    mistakes,
    n,
    risk,
    s,
    z,
)
from pacproof.theorems.notes.paper import PAPER
from pacproof.theorems.notes.risks import best_risk_is_attained, no_mistakes, risk_in_range
from pacproof.theorems.notes.scopes import (
    ALL_FOUR,
    CONSTANTS,
    NOISELESS,
    TWO_INPUTS,
    WORST_MINIMISER,
)

claim = pp.Claim(
    "notes.realizable",
    source=PAPER.at("PAC bounds, theorem"),
    kind="theorem",
    statement=pp.for_all(
        (P, F, A, n, epsilon),
        pp.implies(
            n >= 1,
            best_risk(P, F) == 0,
            is_erm(A, F, n),
            failure(P, n, A, epsilon) <= realizable_bound(pp.length(F), epsilon, n),
        ),
    ),
    remarks="The notes ask for ε > 0. The proof does not need it.",
    errata=[
        pp.Erratum(
            kind="slip",
            grade="slip",
            place="PAC Bounds, proof of the theorem",
            printed="For every $ε > 0$ the probability is at most $|F|(1 - ε)^n$, "
            r"and that is at most $|F| \exp(-nε)$.",
            repair="Take ε ≤ 1 in this step. No risk exceeds a larger ε, so the theorem stands.",
            repaired_by="notes.realizable",
        )
    ],
)
claim.over(
    carriers=TWO_INPUTS,
    P=NOISELESS,
    F=[CONSTANTS, ALL_FOUR],
    A=WORST_MINIMISER,
    n=[1, 4],
    epsilon=[Fraction(1, 9), Fraction(3, 10)],
)


def _right(classifier: pp.Term) -> pp.Term:
    return pp.set_of(z, ~mistakes(classifier)(z))


def _flawless(classifier: pp.Term) -> pp.Term:
    """The samples on which the classifier makes no mistake."""
    return pp.set_of(s, all_in(s, _right(classifier)))


def _deceptive(classifier: pp.Term) -> pp.Term:
    return pp.set_of(s, (risk(P, classifier) > epsilon) & _flawless(classifier)(s))


@pp.lemma(pp.for_all((n, P, f, epsilon), prob(iid(P, n), _deceptive(f)) <= exp(-n * epsilon)))
def poor_classifier_is_seldom_flawless(p: pp.Proof) -> None:
    p.intro()
    with p.show(pp.implies(risk(P, f) > epsilon, p.goal)) as poor:
        poor.intro()
        poor.use(prob_monotone(iid(P, n), _deceptive(f), _flawless(f)))
        poor.use(prob_of_complement(P, mistakes(f), _right(f)))
        poor.use(power_below_exp(n, risk(P, f)), risk_in_range(P, f))
        poor.algebra(-n * risk(P, f) <= -n * epsilon, n >= 0, risk(P, f) > epsilon)
        poor.qed(prob_all_in(n, P, _right(f)), exp_monotone(-n * risk(P, f), -n * epsilon), risk)
    p.qed(prob_of_nothing(iid(P, n), _deceptive(f)), exp_positive(-n * epsilon))


@claim.proof
def union_over_the_poor_classifiers(p: pp.Proof) -> None:
    *_, learner = p.intro()
    p.unfold(failure, realizable_bound)
    draws = iid(P, n)
    perfect, _ = p.obtain("perfect", best_risk_is_attained(P, F), best_risk, least_risk)
    flawed = pp.set_of(s, ~_flawless(perfect)(s))
    with p.show(
        prob(draws, flawed) == 0, note="The perfect member is almost surely flawless."
    ) as sure:
        sure.use(prob_of_complement(P, mistakes(perfect), _right(perfect)))
        sure.use(prob_of_complement(draws, _flawless(perfect), flawed))
        sure.qed(prob_all_in(n, P, _right(perfect)), power_of_one(n), risk)

    fails = pp.set_of(s, risk(P, A(s)) > epsilon)
    deceived = pp.set_of(s, pp.exists(i, pp.below(i, pp.length(F)) & _deceptive(F[i])(s)))
    either = pp.set_of(s, flawed(s) | deceived(s))
    with p.show(
        pp.for_all(s, pp.implies(pp.length(s) == n, pp.implies(fails(s), either(s)))),
        note="Then the minimiser is flawless too.",
    ) as covered:
        covered.intro()
        member, least = covered.use(learner.unfolded(is_erm, minimises)(s)).parts()
        covered.obtain("i", member.unfolded(occurs))
        covered.qed(least(perfect), no_mistakes(s, perfect), no_mistakes(s, A(s)))
    p.use(sample_prob_monotone(n, P, fails, either), covered)
    p.use(prob_subadditive(draws, either, flawed, deceived))
    events = pp.function_of(i, _deceptive(F[i]))
    p.use(
        uniform_union_bound(pp.length(F), draws, deceived, events, exp(-n * epsilon)),
        poor_classifier_is_seldom_flawless(n, P, epsilon=epsilon),
    )
