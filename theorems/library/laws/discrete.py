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
from pacproof.theorems.library.laws.algebras import ALGEBRA
from pacproof.theorems.library.laws.definitions import (
    INCREASING,
    UNION,
    E,
    Sigma,
    c,
    f,
    g,
    h,
    i,
    is_law,
    is_mean,
    is_sigma_algebra,
    iterated,
    k,
    measure,
    n,
    sets,
)
from pacproof.theorems.library.laws.iteration import iterated_step
from pacproof.theorems.library.probability import prob_from_finite_parts, prob_monotone
from pacproof.theorems.library.samples import EMPTY, last_draw_bounded
from pacproof.theorems.library.tuples import append, occurs, s, z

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


@pp.lemma(pp.for_all((Sigma, P), pp.implies(ALGEBRA, is_law(Sigma, mean(P)))))
def discrete_is_law(p: pp.Proof) -> None:
    p.intro()
    p.unfold(is_law)
    _, averages, continuous = p.split()
    averages.unfold(is_mean)
    axioms = mean_of_constant(P, c), mean_linear(P, f, g, c), mean_monotone(P, f, g)
    for part, axiom in zip(averages.split(), axioms, strict=True):
        part.intro()
        part.use(axiom)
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
