"""A consistent algorithm of finite dVC dimension is PAC."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.foundations.probability import empirical, prob
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.counting import (
    count,
    count_monotone,
    count_of_complement,
    count_of_interval,
    count_of_union,
    count_zero,
)
from pacproof.theorems.library.empirical import entries_carry_everything, prob_of_empirical
from pacproof.theorems.library.enumeration import few_entries_are_shared
from pacproof.theorems.library.powers import power_of_one
from pacproof.theorems.library.probability import prob_in_range
from pacproof.theorems.library.samples import all_in, prob_all_in, sample_prob_monotone
from pacproof.theorems.library.tuples import distinct, occurs
from pacproof.theorems.scenario import half_circle_dimension, half_circle_stable
from pacproof.theorems.scenario.definitions import (
    A,
    N,
    X,
    Z,
    consistent,
    epsilon,
    failure,
    finite_dvc,
    pac,
    risk,
    satisfies,
)
from pacproof.theorems.scenario.half_circle import (
    DECISION,
    POINT,
    a,
    beats,
    circle,
    contains,
    half_circle,
    i,
    leads,
    n,
    s,
    satisfied_points,
    with_a_leader,
    z,
)
from pacproof.theorems.scenario.paper import PAPER

claim = pp.Claim(
    "scenario.conj-18",
    statement=pp.for_all(
        (A, satisfies),
        pp.implies(consistent(A, satisfies), finite_dvc(A, satisfies), pac(A, satisfies)),
    ),
    source=PAPER.at("Conjecture 18"),
    kind="conjecture",
    expect="refuted",
    remarks=[
        "The counterexample is the algorithm half circle. For every N there is a distribution on "
        "which its risk after N samples exceeds 1/4 with probability 1.",
        "It is stable (scenario.half-circle-stable), and the bound on its dVC dimension uses "
        "nonempty samples alone (scenario.half-circle-dimension).",
        "That the conjecture is false is not new: the authors are reported to retract it in the "
        "journal version (IEEE Control Systems Letters 9, 186–191), which we have not opened.",
        "What remains true is in scenario.monotone-compression, scenario.monotone-risk and "
        "scenario.monotone-risk.general.",
    ],
    errata=[
        pp.Erratum(
            kind="mistake",
            grade="false",
            place="Conjecture 18",
            printed="It is conjectured that finite dVC dimension makes a consistent algorithm PAC.",
            why="The algorithm “half circle” is consistent and stable, has dVC dimension 1, and is "
            "not PAC. Its constraints are points on circles. If a sample from one circle lies in "
            "the half turn that starts at a sampled point, the decision satisfies that half "
            "circle; otherwise it satisfies the sampled points alone. "
            "Of any two points, one lies in the half circle "
            "of the other, so no pair is shattered. Yet about half of the circle stays violated "
            "until half of it has been sampled, and a circle can have as many points as we like.",
            counterexample={
                "the constraints": "the $2n + 1$ equally spaced points of a circle, for every $n$; "
                "the half circle of a point also holds all the circles with fewer points",
                "the sample size": "any $N$",
                "the distribution": "uniform on one circle, with $n = N + 1$",
                "the risk": r"at least $\frac{n}{2n + 1} > \frac{1}{4}$, with probability 1",
            },
            repair="The conjecture holds for stable algorithms that are monotone, in that whatever "
            "is satisfied stays satisfied when a sample is added, provided that the distributions "
            "are discrete (scenario.monotone-risk) or violation is measurable. That it "
            "is false is not new: the authors are reported to say so themselves in the journal "
            "version.",
            repaired_by="scenario.monotone-risk.general",
        )
    ],
)

M = 2 * n + 1
_UNIFORM, _ON_THE_CIRCLE = empirical(circle(n)), pp.set_of(z, occurs(z, circle(n)))
_VIOLATED = pp.set_of(i, ~contains(half_circle(s), circle(n)[i]))
_ALWAYS_FAILS = failure(half_circle, contains, _UNIFORM, epsilon, N) == 1


@claim.instances(
    size=range(1, 4), samples=pp.Described("at most size + 1", lambda size: range(size + 2))
)
def half_circle_always_fails(size: int, samples: int) -> bool:
    return bool(pp.evaluate(_ALWAYS_FAILS, {n: size, N: samples, epsilon: Fraction(1, 4)}))


@pp.lemma(
    pp.for_all(
        n,
        (pp.length(circle(n)) == M)
        & distinct(circle(n))
        & pp.for_all(i, pp.implies(pp.below(i, M), circle(n)[i] == pp.pair(n, i))),
    )
)
def circle_entries(p: pp.Proof) -> None:
    p.intro()
    p.qed(circle, distinct)


@pp.lemma(
    pp.for_all((n, s, a), pp.implies(leads(a, s), occurs(a, circle(n)), count(M, _VIOLATED) >= n))
)
def a_leader_violates_half(p: pp.Proof) -> None:
    """The n points in the half turn before the leader are violated."""
    _, on_the_circle = p.intro()
    size, _, entry = p.use(circle_entries(n)).parts()
    at, _ = p.obtain("k", on_the_circle.unfolded(occurs))
    p.have(pp.below(at, M) & (a == pp.pair(n, at)), size, entry(at))
    # The half turn may wrap round, so it is two intervals.
    ends = (pp.maximum(0, at - n), at), (at + n + 1, M)
    near, far = (pp.set_of(i, pp.between(low, i, high, "[)")) for low, high in ends)
    behind = pp.set_of(i, near(i) | far(i))
    with p.show(pp.for_all(i, pp.implies(pp.below(i, M), behind(i), _VIOLATED(i)))) as violated:
        violated.intro()
        violated.qed(with_a_leader(s, a, pp.pair(n, i)), entry(i), beats)
    p.use(count_monotone(M, behind, _VIOLATED), violated)
    p.qed(
        [count_of_interval(M, low, high) for low, high in ends],
        count_of_union(M, near, far),
        count_zero(M, pp.set_of(i, pp.all_of(near(i), far(i)))),
    )


@pp.lemma(
    pp.for_all(
        (n, s),
        pp.implies(all_in(s, _ON_THE_CIRCLE), pp.length(s) <= n + 1, count(M, _VIOLATED) >= n),
    )
)
def half_is_violated(p: pp.Proof) -> None:
    drawn, _ = p.intro()
    size, no_repeat, _ = p.use(circle_entries(n)).parts()
    with p.show(pp.for_all(a, pp.implies(leads(a, s), p.goal))) as led:
        (leader,) = led.intro()
        at, _ = led.obtain("k", leader.unfolded(leads).parts()[0].unfolded(occurs))
        led.use(a_leader_violates_half(n, s, a), drawn.unfolded(all_in)(at))
    sampled = pp.set_of(i, occurs(circle(n)[i], s))
    with p.show(pp.implies(pp.for_all(a, ~leads(a, s)), p.goal), note="only the sample") as unled:
        unled.assume()
        unled.use(count_monotone(M, pp.set_of(i, ~sampled(i)), _VIOLATED), satisfied_points(s))
        unled.qed(
            few_entries_are_shared(circle(n), s), count_of_complement(M, sampled), size, no_repeat
        )
    p.qed(led, unled, only=True)


@pp.lemma(pp.for_all((n, N, epsilon), pp.implies(N <= n + 1, epsilon < n / M, _ALWAYS_FAILS)))
def fails_for_certain(p: pp.Proof) -> None:
    """Under the uniform distribution on 2n + 1 points, n + 1 samples leave risk n/(2n + 1)."""
    _, small = p.intro()
    size = p.use(circle_entries(n)).parts()[0]
    drawn = pp.set_of(s, all_in(s, _ON_THE_CIRCLE))
    fails = pp.set_of(s, risk(contains, _UNIFORM, half_circle(s)) > epsilon)

    with p.show(pp.for_all(s, pp.implies(pp.length(s) == N, drawn(s), fails(s)))) as risky:
        risky.intro()
        risky.unfold(risk)
        event = pp.set_of(z, ~contains(half_circle(s), z))
        counted = risky.use(prob_of_empirical(circle(n), event), size)
        many = risky.have(count(pp.length(circle(n)), _VIOLATED) >= n, half_is_violated(n, s), size)
        risky.algebra(risky.goal, counted, many, size, small, n >= 0)

    p.use(entries_carry_everything(circle(n)), size)
    p.have(
        prob(iid(_UNIFORM, N), drawn) == 1,
        prob_all_in(N, _UNIFORM, _ON_THE_CIRCLE),
        power_of_one(N),
    )
    p.use(sample_prob_monotone(N, _UNIFORM, drawn, fails), risky)
    p.unfold(failure)
    p.qed(prob_in_range(iid(_UNIFORM, N), fails))


@claim.refutation({Z: POINT, X: DECISION})
def by_half_circle(p: pp.Proof) -> None:
    conjecture = p.assume()
    is_consistent, _ = half_circle_stable.claim.parts()
    with p.show(finite_dvc(half_circle, contains)) as finite:
        finite.unfold(finite_dvc)
        finite.witness(1)
        finite.qed(half_circle_dimension.claim.parts()[1], note="from nonempty samples alone")
    is_pac = p.use(conjecture(half_circle, contains), is_consistent, finite)
    quarter = Fraction(1, 4)
    m, enough = p.obtain("m", is_pac.unfolded(pac)(quarter, quarter))
    half = m + 1
    small = p.algebra(quarter < half / (2 * half + 1), m >= 0)
    p.use(fails_for_certain(half, m, quarter), small, note="the circle grows with the sample")
    p.qed(enough(empirical(circle(half)), m))
