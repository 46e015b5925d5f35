"""The facts about sums and maxima over a range that the proofs about chance need."""

import pacproof as pp
from pacproof.checks.core.logic.substitution import open_binder
from pacproof.theorems.foundations.exponential import exp, exp_of_sum
from pacproof.theorems.library.calculus.suprema import least_bound_exists
from pacproof.theorems.library.chance.shorthand import (
    c,
    d,
    each,
    eta,
    first,
    i,
    j,
    k,
    last,
    n,
    onwards,
    summed,
    t,
    whenever,
)
from pacproof.theorems.library.chance.tactics.ranges import over_members
from pacproof.theorems.library.chance.tactics.steps import let, qed, use
from pacproof.theorems.library.exponential import exp_of_zero
from pacproof.theorems.library.families.extremes import larger, largest_up_to, max_between
from pacproof.theorems.library.families.limits import converges, series, summable
from pacproof.theorems.library.powers import power, power_step
from pacproof.theorems.library.products import empty_product, last_factor, product_between
from pacproof.theorems.library.series import (
    empty_sum,
    last_term,
    sum_between,
    sum_in_two_parts,
    sum_nonnegative,
)
from pacproof.theorems.library.sums import total, total_congruent

f, g, h = pp.variables("f g h", pp.function_sort(pp.INT, pp.REAL))
a, b = pp.variables("a b", pp.REAL)


@pp.lemma(pp.for_all((n, f), total(n, f) == sum_between(0, n - 1, f)))
def total_as_sum(p: pp.Proof) -> None:
    p.intro()
    p.unfold(sum_between)
    p.qed(total_congruent(n, f, pp.function_of(i, f(0 + i))))


@pp.lemma(
    whenever(
        (first, last, f, a, g, b, h),
        each(f(i) == a * g(i) + b * h(i)),
        summed(f(i)) == a * summed(g(i)) + b * summed(h(i)),
    )
)
def sum_of_combination(p: pp.Proof) -> None:
    (terms,) = p.intro()

    def claim(high: pp.Term) -> pp.Term:
        return summed(f(i), high) == a * summed(g(i), high) + b * summed(h(i), high)

    with over_members(p, claim) as (base, step):
        base.algebra(base.goal, *(use(base, empty_sum(first, k, u)) for u in (f, g, h)))
        grown = (use(step, last_term(first, k, u)) for u in (f, g, h))
        step.algebra(step.goal, claim(k - 1), use(step, terms(k)), *grown)


@pp.lemma(
    whenever((first, last, f, a, g), each(f(i) == a * g(i)), summed(f(i)) == a * summed(g(i)))
)
def sum_of_multiples(p: pp.Proof) -> None:
    p.intro()
    qed(p, use(p, sum_of_combination(first, last, f, a, g, 0, g)))


@pp.lemma(whenever((first, last, c), first - 1 <= last, summed(c) == (last - first + 1) * c))
def sum_of_constant(p: pp.Proof) -> None:
    p.intro()

    def claim(high: pp.Term) -> pp.Term:
        return pp.implies(first - 1 <= high, summed(c, high) == (high - first + 1) * c)

    constant = pp.function_of(i, c)
    with over_members(p, claim) as (base, step):
        base.algebra(base.goal, use(base, empty_sum(first, k, constant)), k <= first - 1)
        step.algebra(step.goal, claim(k - 1), first <= k, use(step, last_term(first, k, constant)))


@pp.lemma(
    whenever((first, last, f, j), each(f(i) >= 0), pp.between(first, j, last), f(j) <= summed(f(i)))
)
def term_within_sum(p: pp.Proof) -> None:
    signs, *_ = p.intro()
    with over_members(p, lambda k: pp.implies(j <= k, f(j) <= summed(f(i), k))) as (base, step):
        qed(base)
        qed(step, use(step, sum_nonnegative(first, k - 1, f)), last_term(first, k, f), signs(k))


@pp.lemma(
    whenever((first, last, f, j), each(f(i) >= 0), j <= last, summed(f(i), j) <= summed(f(i)))
)
def sums_grow(p: pp.Proof) -> None:
    signs, _ = p.intro()
    with over_members(p, lambda k: pp.implies(j <= k, summed(f(i), j) <= summed(f(i), k))) as cases:
        base, step = cases
        qed(base, empty_sum(first, j, f), empty_sum(first, k, f))
        qed(step, last_term(first, k, f), signs(k))


_largest = max_between(first, last, f)


@pp.lemma(
    whenever(
        (first, last, f),
        first <= last,
        each(f(i) <= _largest) & pp.exists(i, pp.between(first, i, last) & (f(i) == _largest)),
    )
)
def maximum_is_attained(p: pp.Proof) -> None:
    p.intro()
    shifted = pp.function_of(i, f(first + i))
    top = largest_up_to(n, shifted)
    attained = pp.exists(i, pp.between(first, i, first + n) & (f(i) == top))
    with p.show(pp.for_all(n, each(f(i) <= top, high=first + n) & attained)) as all_lengths:
        base, step = all_lengths.induction()
        base.have(largest_up_to(0, shifted) == f(first), largest_up_to)
        _, witness = base.split()
        witness.witness(first)
        _, earlier = step.intro()
        step.obtain("j", earlier)
        step.have(
            largest_up_to(n + 1, shifted) == pp.maximum(top, f(first + n + 1)),
            largest_up_to,
            larger,
        )
        _, witness = step.split()
        witness.witness(pp.if_else(top <= f(first + n + 1), first + n + 1, j))
    p.unfold(max_between)
    bounds, reached = p.use(all_lengths(last - first)).parts()
    for part, fact in zip(p.split(), (bounds, reached), strict=True):
        part.qed(fact, only=True)


@pp.lemma(
    whenever(
        (first, last, f, c),
        first <= last,
        pp.iff(_largest > c, pp.exists(i, pp.all_of(pp.between(first, i, last), f(i) > c))),
    )
)
def maximum_exceeds(p: pp.Proof) -> None:
    p.intro()
    p.qed(p.use(maximum_is_attained(first, last, f)), only=True)


@pp.lemma(whenever((a, b), whenever((eta,), eta > 0, a <= b + eta), a <= b))
def no_margin(p: pp.Proof) -> None:
    p.qed(p.intro()[0]((a - b) / 2))


def by_any_margin(p: pp.Proof) -> None:
    """Turns a goal a ≤ b into a ≤ b + η, for a fixed η > 0."""
    step = no_margin(*p.goal.args)
    p.suffices(step.statement.args[0], step)
    p.intro()


@pp.lemma(
    whenever(
        (first, f, c, eta),
        pp.for_all(last, summed(f(i)) <= c),
        eta > 0,
        pp.exists(j, pp.all_of(j >= first, onwards(summed(f(i), low=j) <= eta, j, last))),
    )
)
def tails_are_small(p: pp.Proof) -> None:
    """They start where the partial sums come near their least bound."""
    limited, _ = p.intro()
    sums = pp.set_of(b, pp.exists(last, (last >= first) & (b == summed(f(i)))))
    least = least_bound_exists(sums, summed(f(i), first), c)
    with p.show(least.statement.args[0]) as is_bounded:
        member, above = is_bounded.split()
        member.witness(first)
        above.qed(limited, only=True)
    above_all, below_bounds = p.obtain("a", least, is_bounded)[1].parts()
    near = pp.exists(k, (k >= first) & (summed(f(i), k) > a - eta))
    p.obtain("k", p.have(near, below_bounds(a - eta), p.have(eta > 0), only=True))
    p.witness(k + 1)
    _, tail = p.split()
    tail.intro()
    with tail.show(sums(summed(f(i)))) as member:
        member.witness(last)
    qed(tail, use(tail, above_all(summed(f(i))), member), sum_in_two_parts(first, last, k, f))


@pp.lemma(
    whenever(
        (first, f, last), summable(first, f), onwards(f(i) >= 0), summed(f(i)) <= series(first, f)
    )
)
def partial_sums_within_series(p: pp.Proof) -> None:
    converging, _ = p.intro()
    p.obtain("a", converging.unfolded(summable, converges))
    p.unfold(series)
    chosen = p.goal.args[1]
    p.use(pp.choice(chosen.args[0])(a))
    let(p, b, chosen)
    limit = p.have(chosen.args[0](b))
    by_any_margin(p)
    start, near = p.obtain("start", limit.unfolded(limit.statement.data)(eta))
    far = pp.maximum(pp.maximum(first, last), start)
    p.qed(use(p, sums_grow(first, far, f, last)), near(far), p.have(b == chosen), only=True)


@pp.lemma(
    whenever(
        (first, last, f, j, g),
        first <= j,
        each(f(i) == pp.if_else(i < j, 1, g(i))),
        product_between(first, last, f) == product_between(j, last, g),
    )
)
def same_product(p: pp.Proof) -> None:
    """Factors of 1 at the start may be left out."""
    _, factors = p.intro()
    with over_members(
        p, lambda k: product_between(first, k, f) == product_between(j, k, g)
    ) as cases:
        base, step = cases
        qed(base, empty_product(first, k, f), empty_product(j, k, g))
        none = empty_product(j, k, g), empty_product(j, k - 1, g)
        grown = use(step, last_factor(first, k, f)), last_factor(j, k, g), use(step, factors(k))
        earlier = product_between(first, k - 1, f) == product_between(j, k - 1, g)
        step.algebra(step.goal, *grown, *none, earlier)


@pp.lemma(whenever((n, a, b), abs(a) <= b, abs(power(a, n)) <= power(b, n)))
def power_within(p: pp.Proof) -> None:
    base, step = p.induction()
    base.qed(power)
    lesser, within = step.intro()
    grown = (step.use(power_step(n, each_one)) for each_one in (a, b))
    step.algebra(step.goal, step.use(lesser(a, b)), within, *grown)


_Key, _Value = pp.sort_variable("K"), pp.sort_variable("V")
key, value = pp.variable("key", _Key), pp.variable("value", _Value)
fits = pp.variable("fits", pp.function_sort(_Key, _Value, pp.BOOL))
pick = pp.variable("pick", pp.function_sort(_Key, _Value))


@pp.lemma(
    whenever(
        (fits,),
        pp.for_all(key, pp.exists(value, fits(key, value))),
        pp.exists(pick, pp.for_all(key, fits(key, pick(key)))),
    )
)
def choice_function(p: pp.Proof) -> None:
    (some,) = p.intro()
    p.witness(pp.function_of(key, pp.some(value, fits(key, value))))
    p.fix()
    p.obtain("value", some(key))
    p.use(pp.choice(fits(key))(value))


def choose(p: pp.Proof, name: str, each_has: pp.Proof) -> tuple[pp.Term, pp.Fact]:
    """From a proof of ∀ x. ∃ y. …, names a function that gives such a y for each x."""
    outer = each_has.fact.statement
    index = pp.variable("chosen_for", outer.data)
    inner = open_binder(outer, index)
    result = pp.variable("chosen_one", inner.data)
    relation = pp.function_of((index, result), open_binder(inner, result))
    return p.obtain(name, choice_function(relation), each_has)


reals = pp.variable("S", pp.set_sort(pp.REAL))


@pp.lemma(
    whenever(
        (reals, a, b),
        reals(a),
        whenever((c,), reals(c), c <= b),
        pp.exists(d, pp.for_all(c, pp.iff(d > c, pp.exists(t, reals(t) & (t > c))))),
    )
)
def supremum_by_levels(p: pp.Proof) -> None:
    p.intro()
    above_all, below_bounds = p.obtain("d", least_bound_exists(reals, a, b))[1].parts()
    p.witness(d)
    p.fix()
    forth, back = p.split()
    forth.qed(below_bounds(c), only=True)
    back.qed(above_all, only=True)


@pp.lemma(
    pp.for_all(
        (first, last, f),
        product_between(first, last, pp.function_of(i, exp(f(i)))) == exp(summed(f(i))),
    )
)
def product_of_exponentials(p: pp.Proof) -> None:
    p.intro()
    powers = pp.function_of(i, exp(f(i)))
    with over_members(p, lambda k: product_between(first, k, powers) == exp(summed(f(i), k))) as (
        base,
        step,
    ):
        qed(base, empty_product(first, k, powers), empty_sum(first, k, f), exp_of_zero)
        qed(
            step,
            last_factor(first, k, powers),
            last_term(first, k, f),
            exp_of_sum(summed(f(i), k - 1), f(k)),
        )
