"""One of finitely many events occurs with at most the sum of their probabilities."""

import pacproof as pp
from pacproof.theorems.classics.paper import PAPER
from pacproof.theorems.classics.spaces import SPACE, sequence, table
from pacproof.theorems.library.chance.events.almost_sure import probability_in_range, union_bound
from pacproof.theorems.library.chance.events.limits import (
    ARE_EVENTS,
    FINITELY_MANY,
    SOME,
    countable_union_bound,
    finitely_many_occur,
    some_up_to,
)
from pacproof.theorems.library.chance.ranges import partial_sums_within_series
from pacproof.theorems.library.chance.shorthand import (
    LAW,
    As,
    M,
    Pr,
    Sigma,
    first,
    i,
    last,
    omega,
    onwards,
    summed,
    surely,
    whenever,
)
from pacproof.theorems.library.chance.tactics.routine import qed, use
from pacproof.theorems.library.families.limits import series, summable

_chances = pp.function_of(i, Pr(As(i, omega)))
_EVENTS = [sequence(1, table(lambda a, b: a > 0), table(lambda a, b: b > 0), then=set())]

finite = pp.Claim(
    "classics.union-bound",
    kind="theorem",
    source=PAPER.at("Limits"),
    statement=whenever(
        (Sigma, M, As, first, last), LAW, Pr(some_up_to(last)) <= summed(_chances(i))
    ),
).over(**SPACE, A=_EVENTS, first=[1], last=range(4))


@finite.proof
def under_any_mean(p: pp.Proof) -> None:
    p.intro()
    use(p, union_bound(M, As, first, last))


_SUMMABLE = LAW, ARE_EVENTS, summable(first, _chances)


def _partial_sums_are_bounded(p: pp.Proof) -> pp.Term:
    p.intro()
    with p.show(onwards(_chances(i) >= 0)) as signs:
        signs.intro()
        qed(signs, use(signs, probability_in_range(M, As(i))))
    with p.show(pp.for_all(last, summed(_chances(i)) <= series(first, _chances))) as sums:
        sums.fix()
        use(sums, partial_sums_within_series(first, _chances, last))
    return series(first, _chances)


countable = pp.Claim(
    "classics.countable-union",
    title="One of countably many events occurs with at most the sum of their probabilities.",
    kind="theorem",
    source=PAPER.at("Limits"),
    statement=whenever((Sigma, M, As, first), *_SUMMABLE, Pr(SOME) <= series(first, _chances)),
).over(**SPACE, A=_EVENTS, first=[1, 2])
countable.well_defined(qed)


@countable.proof
def by_continuity(p: pp.Proof) -> None:
    use(p, countable_union_bound(Sigma, M, As, first, _partial_sums_are_bounded(p)))


borel_cantelli = pp.Claim(
    "classics.borel-cantelli",
    title="If the probabilities have a finite sum, almost surely only finitely many events occur.",
    kind="theorem",
    source=PAPER.at("Limits"),
    statement=whenever((Sigma, M, As, first), *_SUMMABLE, surely(FINITELY_MANY)),
).over(**SPACE, A=_EVENTS, first=[1, 2])


@borel_cantelli.proof
def late_events_are_rare(p: pp.Proof) -> None:
    use(p, finitely_many_occur(Sigma, M, As, first, _partial_sums_are_bounded(p)))
