"""Almost sure events, and the probabilities of finitely many events, under any mean."""

import pacproof as pp
from pacproof.theorems.library.chance.definitions.space import almost_surely
from pacproof.theorems.library.chance.shorthand import (
    MEAN,
    A,
    As,
    B,
    M,
    Pr,
    each,
    event,
    everywhere,
    first,
    i,
    k,
    last,
    omega,
    summed,
    surely,
    whenever,
)
from pacproof.theorems.library.chance.tactics.ranges import over_members
from pacproof.theorems.library.chance.tactics.steps import qed, use
from pacproof.theorems.library.laws.means import (
    measure_in_range,
    measure_monotone,
    measure_of_difference,
    measure_subadditive,
)
from pacproof.theorems.library.series import empty_sum, last_term

_a, _b = A(omega), B(omega)


@pp.rule.about(Pr(A(omega)))
@pp.lemma(whenever((M, A), MEAN, pp.between(0, Pr(_a), 1)))
def probability_in_range(p: pp.Proof) -> None:
    p.intro()
    p.qed(use(p, measure_in_range(M, A)).parts()[0], only=True)


@pp.lemma(whenever((M, A), MEAN, everywhere(~_a), Pr(_a) == 0))
def impossible(p: pp.Proof) -> None:
    p.intro()
    use(p, use(p, measure_in_range(M, A)).parts()[2])


@pp.lemma(whenever((M, A), MEAN, Pr(~_a) == 1 - Pr(_a)))
def probability_of_complement(p: pp.Proof) -> None:
    p.intro()
    whole, outside = event(pp.TRUE), event(pp.TRUE & ~_a)
    p.use(pp.extensionality(outside, event(~_a)))
    p.qed(measure_of_difference(M, whole, A), measure_in_range(M, whole))


@pp.lemma(whenever((M, A), MEAN, everywhere(_a), surely(_a)))
def surely_of_always(p: pp.Proof) -> None:
    p.intro()
    p.unfold(almost_surely)
    use(p, impossible(M, event(~_a)))


@pp.lemma(whenever((M, A, B), MEAN, surely(pp.implies(_a, _b)), Pr(_a) <= Pr(_b)))
def probability_monotone(p: pp.Proof) -> None:
    _, inside = p.intro()
    covered = use(p, measure_subadditive(M, A, B, event(~pp.implies(_a, _b))))
    qed(p, covered, inside.unfolded(almost_surely))


@pp.lemma(whenever((M, A, B), MEAN, surely(_a), everywhere(pp.implies(_a, _b)), surely(_b)))
def surely_monotone(p: pp.Proof) -> None:
    _, holds, _ = p.intro()
    p.unfold(almost_surely)
    use(p, measure_monotone(M, event(~_b), event(~_a)))
    use(p, probability_in_range(M, event(~_b)))
    qed(p, holds.unfolded(almost_surely))


@pp.lemma(whenever((M, A, B), MEAN, surely(_a), surely(_b), surely(pp.all_of(_a, _b))))
def surely_both(p: pp.Proof) -> None:
    _, *both = p.intro()
    p.unfold(almost_surely)
    fails = event(~pp.all_of(_a, _b))
    use(p, measure_subadditive(M, fails, event(~_a), event(~_b)))
    use(p, probability_in_range(M, fails))
    qed(p, *(fact.unfolded(almost_surely) for fact in both))


@pp.lemma(whenever((M, A, B), MEAN, surely(pp.iff(_a, _b)), Pr(_a) == Pr(_b)))
def probability_congruent(p: pp.Proof) -> None:
    p.intro()
    for smaller, larger in ((A, B), (B, A)):
        use(
            p,
            surely_monotone(
                M, event(pp.iff(_a, _b)), event(pp.implies(smaller(omega), larger(omega)))
            ),
        )
        use(p, probability_monotone(M, smaller, larger))
    qed(p)


@pp.lemma(whenever((M, A), MEAN, Pr(_a) <= 0, surely(~_a)))
def surely_not(p: pp.Proof) -> None:
    p.intro()
    p.unfold(almost_surely)
    use(p, measure_monotone(M, event(~~_a), A))
    use(p, probability_in_range(M, event(~~_a)))
    qed(p)


@pp.lemma(whenever((M, A), MEAN, surely(~_a), Pr(_a) == 0))
def probability_of_unsure(p: pp.Proof) -> None:
    _, fails = p.intro()
    use(p, measure_monotone(M, A, event(~~_a)))
    qed(p, use(p, probability_in_range(M, A)), fails.unfolded(almost_surely))


@pp.lemma(whenever((M, A), MEAN, surely(_a), Pr(_a) == 1))
def probability_of_sure(p: pp.Proof) -> None:
    _, holds = p.intro()
    qed(p, use(p, probability_of_complement(M, A)), holds.unfolded(almost_surely))


@pp.lemma(whenever((M, A), MEAN, surely(_a), pp.exists(omega, _a)))
def sure_events_happen(p: pp.Proof) -> None:
    p.intro()
    p.qed(use(p, probability_of_sure(M, A)), impossible(M, A))


def _some(high: pp.Operand) -> pp.Term:
    return pp.exists(i, pp.all_of(pp.between(first, i, high), As(i, omega)))


@pp.lemma(whenever((M, As, first, last), MEAN, Pr(_some(last)) <= summed(Pr(As(i, omega)))))
def union_bound(p: pp.Proof) -> None:
    p.intro()
    chances = pp.function_of(i, Pr(As(i, omega)))
    with over_members(p, lambda k: Pr(_some(k)) <= summed(chances(i), k)) as (base, step):
        qed(base, use(base, impossible(M, event(_some(k)))), empty_sum(first, k, chances))
        use(step, measure_subadditive(M, event(_some(k)), event(_some(k - 1)), As(k)))
        qed(step, last_term(first, k, chances))


@pp.lemma(
    whenever((M, As, first, last), MEAN, each(surely(As(i, omega))), surely(each(As(i, omega))))
)
def surely_each(p: pp.Proof) -> None:
    _, members = p.intro()

    def all_to(high: pp.Term) -> pp.Term:
        return each(As(i, omega), high=high)

    with over_members(p, lambda k: surely(all_to(k))) as (base, step):
        use(base, surely_of_always(M, event(all_to(k))))
        use(step, members(k))
        both = use(step, surely_both(M, event(all_to(k - 1)), As(k))).statement.args[1]
        grown = step.have(everywhere(pp.implies(both(omega), all_to(k))), only=True)
        use(step, surely_monotone(M, both, event(all_to(k))), grown)
