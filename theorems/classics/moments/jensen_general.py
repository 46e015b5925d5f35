"""For φ convex on an interval that holds X, the mean of X is in it, and φ(E X) ≤ E φ(X)."""

import pacproof as pp
from pacproof.theorems.classics.paper import PAPER
from pacproof.theorems.classics.spaces import HEADS, SPACE
from pacproof.theorems.foundations.probability import mean
from pacproof.theorems.library.calculus.convexity import exp_convex, is_interval
from pacproof.theorems.library.chance.events.almost_sure import sure_events_happen
from pacproof.theorems.library.chance.expectation.inequalities import CONVEX, S, jensen_inside, phi
from pacproof.theorems.library.chance.expectation.limits import vanishes_with_mean
from pacproof.theorems.library.chance.shorthand import (
    LAW,
    E,
    M,
    Omega,
    Sigma,
    X,
    a,
    b,
    c,
    mean_is,
    measurable,
    rv,
    surely,
    whenever,
    x,
)
from pacproof.theorems.library.chance.tactics.means import have, qed, take_means, use
from pacproof.theorems.library.chance.tactics.routine import mean_as
from pacproof.theorems.library.chance.tactics.steps import at_each_outcome
from pacproof.theorems.library.coins import COIN
from pacproof.theorems.library.functions.properties import concave_on, convex_on
from pacproof.theorems.library.laws.definitions import is_measurable
from pacproof.theorems.library.laws.discrete import discrete_is_law, every_set_is_algebra

claim = pp.Claim(
    "classics.jensen.general",
    kind="theorem",
    source=PAPER.at("Moments"),
    statement=whenever(
        (Sigma, M, X, phi, S),
        LAW,
        measurable(x, Sigma),
        is_interval(S),
        *CONVEX,
        S(E(x)) & (phi(E(x)) <= E(phi(x))),
    ),
).over(**SPACE, X=[HEADS], phi=[abs, lambda u: u * u], S=[lambda u: u >= 0])
claim.well_defined(qed)


@claim.proof
def inside_or_constant(p: pp.Proof) -> None:
    """If the interval has nothing on one side of the mean, X is constant."""
    _, _, interval, _, inside, *_ = p.intro()
    centre, cases = E(x), []
    for sign in (1, -1):
        with p.show(pp.implies(whenever((a,), S(a), sign * (a - centre) >= 0), p.goal)) as end:
            beyond = at_each_outcome(end.assume()(x))
            have(end, mean_is(sign * (x - centre), 0))
            constant = use(
                end, vanishes_with_mean(Sigma, M, rv(sign * (x - centre)), 0), beyond, inside
            )
            reached = have(end, surely(S(centre)), constant, inside)
            end.obtain("omega", use(end, sure_events_happen(M, reached.statement.args[1])))
            same = take_means(end, phi(centre) <= phi(x), constant)
            qed(end, same)
        cases.append(end)
    with p.show(whenever((a, b), S(a), S(b), pp.between(a, centre, b, "()"), p.goal)) as inner:
        inner.intro()
        qed(
            inner,
            use(inner, jensen_inside(M, X, phi, S, a, b)),
            interval.unfolded(is_interval)(a, b, centre),
        )
    p.qed(*cases, inner, only=True)


@claim.example({Omega: pp.BOOL})
def exp_of_a_fair_sign(p: pp.Proof) -> None:
    """No scope can confirm that a function is convex."""
    toss = pp.variable("toss", pp.BOOL)
    algebra = pp.set_of(pp.variable("C", pp.set_sort(pp.BOOL)), pp.TRUE)
    sign = pp.function_of(toss, pp.if_else(toss, pp.lift(1, pp.REAL), -1))
    p.use(discrete_is_law(algebra, COIN), every_set_is_algebra)
    p.witness(algebra, mean(COIN), sign, *exp_convex.statement.args)
    p.have(p.goal.args[2], is_interval)
    p.have(p.goal.args[1], is_measurable)
    qed(p, exp_convex)


@pp.lemma(
    whenever(
        (Sigma, M, X, phi, S),
        LAW,
        measurable(x, Sigma),
        is_interval(S),
        concave_on(phi, S),
        *CONVEX[1:],
        S(E(x)) & (E(phi(x)) <= phi(E(x))),
    )
)
def for_concave(p: pp.Proof) -> None:
    p.intro()
    mirrored = pp.function_of(c, -phi(c))
    with p.show(convex_on(mirrored, S)) as convex:
        convex.unfold(convex_on)
        concave = have(convex, concave_on(phi, S)).unfolded(concave_on)
        convex.intro()
        u, v, w = (pp.variable(name, pp.REAL) for name in "xyw")
        convex.algebra(convex.goal, use(convex, concave(u, v, w)))
    qed(p, use(p, claim(Sigma, M, X, mirrored, S)), mean_as(p, -phi(x)))
