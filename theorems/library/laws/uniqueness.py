"""A law is fixed by what it gives to simple sets, and a mean by what it gives to level sets."""

import pacproof as pp
from pacproof.theorems.foundations.probability import bounded
from pacproof.theorems.library.boundedness import bounded_composition
from pacproof.theorems.library.laws.algebras import by_closure
from pacproof.theorems.library.laws.definitions import (
    UNION,
    E,
    M,
    Sigma,
    c,
    f,
    i,
    is_law,
    is_mean,
    is_measurable,
    is_sigma_algebra,
    k,
    measure,
    n,
    sets,
)
from pacproof.theorems.library.laws.dynkin import is_dynkin
from pacproof.theorems.library.laws.means import (
    LAW,
    MEAN,
    keeps_range,
    mean_at_most_combination,
    measure_in_range,
    measure_is_continuous,
    measure_of_difference,
    parts_of_law,
)
from pacproof.theorems.library.means import bounded_between
from pacproof.theorems.library.probability import indicator_bounded, indicator_of
from pacproof.theorems.library.sums import sum_of, total, total_congruent, total_step
from pacproof.theorems.library.tuples import Z, z

N = pp.variable("N", M.sort)
eta, length = pp.variables("eta length", pp.REAL)

Y = pp.sort_variable("Y")
y, U = pp.variable("y", Y), pp.variable("U", pp.function_sort(Z, Y))
T, C = pp.variable("T", pp.set_sort(pp.set_sort(Y))), pp.variable("C", pp.set_sort(Y))


def image(mean: pp.Term, value: pp.Term) -> pp.Term:
    """The distribution of a function's value."""
    source, target = value.sort.args
    test, point = pp.variable("test", pp.function_sort(target, pp.REAL)), pp.variable("at", source)
    return pp.function_of(test, mean(pp.function_of(point, test(value(point)))))


def preimage(members: pp.Term, value: pp.Term) -> pp.Term:
    point = pp.variable("at", value.sort.args[0])
    return pp.set_of(point, members(value(point)))


_GOOD = pp.set_of(C, Sigma(preimage(C, U)))


@pp.lemma(pp.for_all((Sigma, U), pp.implies(is_sigma_algebra(Sigma), is_sigma_algebra(_GOOD))))
def preimages_form_algebra(p: pp.Proof) -> None:
    p.intro()
    p.unfold(is_sigma_algebra)
    for part in p.split():
        part.intro()
        by_closure(part, Sigma, z, part.goal.args[1](z))


@pp.lemma(pp.for_all((M, U, C), measure(image(M, U), C) == measure(M, preimage(C, U))))
def measure_of_image(p: pp.Proof) -> None:
    p.intro()
    p.unfold(measure)


@pp.lemma(pp.for_all((M, U), pp.implies(MEAN, is_mean(image(M, U)))))
def image_is_mean(p: pp.Proof) -> None:
    constant, linear, monotone = p.intro()[0].unfolded(is_mean).parts()
    p.unfold(is_mean)
    first, *others = p.split()
    first.qed(constant(first.fix()))
    for part, rule in zip(others, (linear, monotone), strict=True):
        tests = [part.fix("one"), part.fix("other")]
        factor = [part.fix()] if rule is linear else []
        part.intro()
        pulled = [part.use(bounded_composition(test, U)).statement.args[0] for test in tests]
        part.use(rule(*pulled, *factor))


@pp.lemma(
    pp.for_all(
        (Sigma, M, T, U),
        pp.implies(
            LAW,
            is_sigma_algebra(T),
            pp.for_all(C, pp.implies(T(C), Sigma(preimage(C, U)))),
            is_law(T, image(M, U)),
        ),
    )
)
def image_is_law(p: pp.Proof) -> None:
    law, _, measurable = p.intro()
    p.use(parts_of_law(Sigma, M))
    p.use(image_is_mean(M, U))
    p.unfold(is_law)
    continuous = p.split()[-1]
    chain = continuous.fix("chain")
    members, grows, limited = continuous.intro()
    pulled = pp.function_of(i, preimage(chain(i), U))
    with continuous.show(pp.for_all(k, Sigma(pulled(k)) & (measure(M, pulled(k)) <= c))) as each:
        each.fix()
        each.qed(members(k), measurable(chain(k)), limited(k), measure_of_image(M, U, chain(k)))
    continuous.use(law.unfolded(is_law).parts()[2](pulled, c), each, grows)
    continuous.qed(measure_of_image(M, U, continuous.goal.args[0].args[1]))


def agreement(algebra: pp.Term, one: pp.Term, other: pp.Term) -> pp.Term:
    """The members of the σ-algebra to which the two give the same probability."""
    member = pp.variable("member", algebra.sort.args[0])
    return pp.set_of(member, algebra(member) & (measure(one, member) == measure(other, member)))


@pp.lemma(
    pp.for_all((Sigma, M, N), pp.implies(LAW, is_law(Sigma, N), is_dynkin(agreement(Sigma, M, N))))
)
def agreement_is_dynkin(p: pp.Proof) -> None:
    p.intro()
    for mean in (M, N):
        p.use(parts_of_law(Sigma, mean))
    p.unfold(is_dynkin)
    whole, difference, union = p.split()
    by_closure(whole, Sigma, z, pp.TRUE)
    larger, smaller = difference.fix("larger"), difference.fix("smaller")
    difference.intro()
    by_closure(difference, Sigma, z, larger(z) & ~smaller(z))
    members, _ = union.intro()
    by_closure(union, Sigma, z, UNION(z))
    continuous = []
    for mean in (M, N):
        whole.use(whole.use(measure_in_range(mean, pp.set_of(z, pp.TRUE))).parts()[1])
        difference.use(measure_of_difference(mean, larger, smaller))
        for level in (measure(M, UNION), measure(N, UNION)):
            continuous.append(union.use(measure_is_continuous(Sigma, mean, sets, level)))
    union.have(measure(M, UNION) == measure(N, UNION), continuous, members, only=True)


@pp.lemma(pp.for_all((eta, length), pp.implies(eta > 0, pp.exists(n, length <= n * eta))))
def enough_steps(p: pp.Proof) -> None:
    p.intro()
    steps = pp.maximum(0, pp.floor(length / eta) + 1)
    p.obtain("n", p.have(pp.exists(n, n == steps), only=True))
    p.witness(n)
    p.algebra(p.goal, n >= length / eta, eta > 0)


def level_set(function: pp.Term, low: pp.Operand, step: pp.Term) -> pp.Term:
    point = pp.variable("at", function.sort.args[0])
    return pp.set_of(point, function(point) > low + (step + 1) * eta)


def staircase(mean: pp.Term, function: pp.Term, low: pp.Operand, count: pp.Operand) -> pp.Term:
    """The mean of the function, rounded down to `low` plus a multiple of η."""
    return low + eta * sum_of(count, i, measure(mean, level_set(function, low, i)))


def _slice(start: pp.Operand, count: pp.Operand) -> pp.Term:
    return pp.function_of(z, c + pp.maximum(0, pp.minimum(f(z) - start, count * eta)))


@pp.lemma(
    pp.for_all(
        (n, M, f, c, eta),
        pp.implies(
            MEAN,
            eta > 0,
            pp.all_of(
                bounded(_slice(c + eta, n)),
                bounded(_slice(c, n)),
                pp.between(M(_slice(c + eta, n)), staircase(M, f, c, n), M(_slice(c, n))),
            ),
        ),
    )
)
def staircase_between_slices(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    for start in (c, c + eta):
        base.use(keeps_range(M, _slice(start, 0), c, c))
    levels = staircase(M, f, c, 0).args[1].args[1].args[1]
    base.algebra(staircase(M, f, c, 0) == c, base.have(total(0, levels) == 0, total))
    fewer, *_ = step.intro()
    earlier, top = step.use(fewer(M, f, c, eta)), level_set(f, c, n)
    step.use(indicator_bounded(top))
    for start in (c, c + eta):
        step.use(bounded_between(_slice(start, n + 1), c, c + abs((n + 1) * eta)))
    moves = [
        mean_at_most_combination(
            step,
            M,
            _slice(start, smaller),
            (1, _slice(start, larger)),
            (slope, indicator_of(top)),
            by=lambda *_: (eta > 0, n >= 0),
        )
        for start, smaller, larger, slope in ((c + eta, n + 1, n, eta), (c, n, n + 1, -eta))
    ]
    sums = step.use(total_step(n, levels)), pp.opening(measure(M, top))
    step.algebra(step.goal.args[2], earlier, *moves, *sums)


@pp.lemma(
    pp.for_all(
        (n, M, f, c, eta),
        pp.implies(
            MEAN,
            eta > 0,
            pp.for_all(z, pp.between(c, f(z), c + n * eta)),
            pp.between(staircase(M, f, c, n), M(f), staircase(M, f, c, n) + eta),
        ),
    )
)
def mean_by_levels(p: pp.Proof) -> None:
    *_, inside = p.intro()
    slices = p.use(staircase_between_slices(n, M, f, c, eta))
    p.use(bounded_between(f, c, c + n * eta))
    ends = [
        mean_at_most_combination(
            p, M, smaller, (1, larger), plus=slack, by=lambda _, at: (inside(at), eta > 0)
        )
        for smaller, larger, slack in ((_slice(c, n), f, 0), (f, _slice(c + eta, n), eta))
    ]
    p.algebra(p.goal, slices, *ends)


AGREE = pp.for_all(E, pp.implies(Sigma(E), measure(M, E) == measure(N, E)))


@pp.lemma(
    pp.for_all(
        (Sigma, M, N, f),
        pp.implies(MEAN, is_mean(N), AGREE, is_measurable(Sigma, f), bounded(f), M(f) == N(f)),
    )
)
def means_agree(p: pp.Proof) -> None:
    """Two means that agree on the sets of Σ agree on its bounded measurable functions."""
    _, _, agree, measurable, limited = p.intro()
    p.contradiction()
    p.obtain("c", limited.unfolded(bounded))
    p.obtain("eta", p.have(pp.exists(eta, eta == abs(M(f) - N(f)) / 2), only=True))
    p.obtain("n", enough_steps(eta, 2 * c))
    mine, theirs = (pp.function_of(i, measure(mean, level_set(f, -c, i))) for mean in (M, N))
    with p.show(pp.for_all(i, mine(i) == theirs(i))) as same:
        same.fix()
        same.use(agree(level_set(f, -c, i)), measurable.unfolded(is_measurable)(-c + (i + 1) * eta))
    sums = total(n, mine) == total(n, theirs)
    equal = p.have(sums, total_congruent(n, mine, theirs), same, p.have(n >= 0), only=True)
    p.algebra(
        pp.FALSE,
        *(p.use(mean_by_levels(n, mean, f, -c, eta)) for mean in (M, N)),
        equal,
        (eta > 0) & (eta == abs(M(f) - N(f)) / 2),
    )
