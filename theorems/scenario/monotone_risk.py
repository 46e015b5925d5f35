"""A consistent, stable, monotone algorithm has expected risk at most d/(N + 1), and is PAC."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.foundations.probability import bounded, mean, mean_of_constant, prob
from pacproof.theorems.foundations.sampling import exchangeable, iid, one_more_draw
from pacproof.theorems.library.counting import count_as_total
from pacproof.theorems.library.enumeration import counted_are_listed
from pacproof.theorems.library.means import bounded_between, mean_congruent, mean_of_total
from pacproof.theorems.library.probability import (
    indicator_bounded,
    indicator_of,
    markov,
    prob_in_range,
)
from pacproof.theorems.library.samples import (
    last_draw_bounded,
    sample_mean_congruent,
    sample_mean_monotone,
    sample_prob_monotone,
)
from pacproof.theorems.library.splicing import moved_to_the_end, without_entries, without_last
from pacproof.theorems.library.sums import sum_of, total_at_least
from pacproof.theorems.library.tuples import append, append_entries, pick
from pacproof.theorems.scenario.closure import (
    HYPOTHESES,
    constant_is_monotone,
    essential,
    few_are_essential,
    j,
)
from pacproof.theorems.scenario.definitions import (
    A,
    N,
    P,
    Z,
    beta,
    d,
    epsilon,
    failure,
    pac,
    risk,
    s,
    satisfies,
    z,
)
from pacproof.theorems.scenario.paper import PAPER
from pacproof.theorems.scenario.small_algorithms import (
    ALGORITHMS,
    SORTS,
    always,
    constant,
    membership,
)

_RISK = pp.function_of(s, risk(satisfies, P, A(s)))
EXPECTED_RISK = mean(iid(P, N), _RISK)

claim = pp.Claim(
    "scenario.monotone-risk",
    statement=pp.for_all(
        (A, satisfies, d),
        pp.implies(
            *HYPOTHESES,
            pp.for_all((P, N), pp.implies(N >= 1, EXPECTED_RISK <= d / (N + 1)))
            & pac(A, satisfies),
        ),
    ),
    source=PAPER.at("after Conjecture 18"),
    kind="theorem",
    remarks=[
        "This is not in the paper. It shows that Conjecture 18 holds for stable algorithms that "
        "are monotone, where d bounds the dVC dimension.",
        "Among N + 1 samples, those that the decision on the others violates form a shattered "
        "set. By symmetry the last is one of them with probability at most d/(N + 1).",
    ],
)
claim.over(
    carriers={Z: range(2), pp.REAL: [Fraction(1, 2)]},
    A=ALGORITHMS,
    satisfies=[membership],
    d=range(3),
)


def _essential_at(position: pp.Operand) -> pp.Term:
    return pp.set_of(s, essential(A, satisfies, s, position))


def _chance(position: pp.Operand) -> pp.Term:
    """That of N + 1 draws, the decision on the others violates the one at this position."""
    return prob(iid(P, N + 1), _essential_at(position))


@pp.lemma(pp.for_all((A, satisfies, P), bounded(_RISK) & pp.for_all(s, _RISK(s) >= 0)))
def risk_is_bounded(p: pp.Proof) -> None:
    p.intro()
    with p.show(pp.for_all(s, pp.between(0, _RISK(s), 1))) as in_range:
        in_range.intro()
        in_range.qed(risk, prob_in_range(P, pp.set_of(z, ~satisfies(A(s), z))))
    p.use(bounded_between(_RISK, 0, 1), in_range)
    p.qed(in_range)


@pp.lemma(pp.for_all((A, satisfies, P, N), _chance(N) == EXPECTED_RISK))
def risk_is_a_last_draw(p: pp.Proof) -> None:
    """The expected risk is the chance that the decision violates one more draw."""
    p.intro()
    last = indicator_of(_essential_at(N))
    is_bounded = p.use(indicator_bounded(_essential_at(N)))
    drawn = pp.function_of(z, last(append(s, z)))
    given_the_rest = pp.function_of(s, mean(P, drawn))
    agree = pp.for_all(s, pp.implies(pp.length(s) == N, given_the_rest(s) == _RISK(s)))
    same = p.have(agree, without_last, append_entries, mean_congruent, risk, prob, essential)
    p.use(last_draw_bounded(P, last), is_bounded)
    p.use(sample_mean_congruent(N, P, given_the_rest, _RISK), same, risk_is_bounded)
    p.unfold(prob)
    p.use(one_more_draw(P, N, last), is_bounded)


@pp.lemma(
    pp.for_all((A, satisfies, P, N, j), pp.implies(pp.below(j, N + 1), _chance(j) >= _chance(N)))
)
def no_position_is_special(p: pp.Proof) -> None:
    p.intro()
    cycle, _ = p.obtain("cycle", moved_to_the_end(N + 1, j))
    moved = pp.set_of(s, essential(A, satisfies, pick(s, cycle), N))
    covered = sample_prob_monotone(N + 1, P, moved, _essential_at(j))
    p.use(covered, without_last, append_entries, without_entries, essential)
    with p.show(prob(iid(P, N + 1), moved) == _chance(N)) as symmetry:
        symmetry.unfold(prob)
        last = indicator_of(_essential_at(N))
        symmetry.use(exchangeable(P, N + 1, last, cycle), indicator_bounded(_essential_at(N)))


@pp.lemma(
    pp.for_all(
        (A, satisfies, d, P, N), pp.implies(*HYPOTHESES, N >= 1, sum_of(N + 1, j, _chance(j)) <= d)
    )
)
def few_are_essential_on_average(p: pp.Proof) -> None:
    p.intro()
    indicators = pp.function_of(j, indicator_of(_essential_at(j)))
    number = pp.function_of(s, sum_of(N + 1, j, indicators(j, s)))
    limit = pp.function_of(s, d * Fraction(1))
    with p.show(pp.for_all(s, pp.implies(pp.length(s) == N + 1, number(s) <= d))) as few:
        few.intro()
        positions = pp.set_of(j, essential(A, satisfies, s, j))
        listed, _ = few.obtain("kept", counted_are_listed(N + 1, positions))
        few.qed(count_as_total(N + 1, positions), few_are_essential(A, satisfies, d, s, listed))
    each = p.show(pp.for_all(j, bounded(indicators(j)))).auto(indicator_bounded)
    p.use(mean_of_total(N + 1, iid(P, N + 1), indicators), each)
    p.use(sample_mean_monotone(N + 1, P, number, limit), few, bounded_between(limit, d, d))
    p.unfold(prob)
    p.qed(mean_of_constant(iid(P, N + 1), d * Fraction(1)))


@claim.proof
def by_leaving_one_out(p: pp.Proof) -> None:
    p.intro()
    expected, is_pac = p.split()
    expected.intro()
    expected.use(risk_is_a_last_draw(A, satisfies, P, N))
    each = expected.use(
        total_at_least(N + 1, pp.function_of(j, _chance(j)), EXPECTED_RISK),
        no_position_is_special,
        note="by symmetry",
    )
    together = expected.use(few_are_essential_on_average(A, satisfies, d, P, N))
    expected.algebra(expected.goal, each, together, N >= 1)

    is_pac.unfold(pac)
    is_pac.intro()
    needed = d / (epsilon * beta)
    is_pac.witness(pp.floor(needed) + 1)
    is_pac.intro()
    fails = pp.set_of(s, _RISK(s) > epsilon)
    is_pac.use(
        markov(iid(P, N), fails, _RISK, epsilon), risk_is_bounded, note="Markov's inequality"
    )
    is_pac.qed(failure, expected)


@claim.well_defined
def the_mean_exists(p: pp.Proof) -> None:
    p.intro()
    p.qed(risk_is_bounded(A, satisfies, P))


@claim.example(SORTS)
def a_constant_algorithm(p: pp.Proof) -> None:
    for part in p.split():
        part.witness(constant, always, 0)
        part.qed(constant_is_monotone)
