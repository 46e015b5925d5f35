"""What is built from measurable variables is measurable, in any σ-algebra."""

import pacproof as pp
from pacproof.checks.claims.units import Lemma
from pacproof.theorems.foundations.exponential import exp, log
from pacproof.theorems.library.chance.definitions.time import N
from pacproof.theorems.library.chance.events.comparisons import same_variable
from pacproof.theorems.library.chance.ranges import maximum_exceeds, total_as_sum
from pacproof.theorems.library.chance.shorthand import (
    ALGEBRA,
    A,
    G,
    Omega,
    X,
    Xs,
    Y,
    a,
    b,
    c,
    d,
    each,
    event,
    everywhere,
    first,
    i,
    j,
    k,
    last,
    measurable,
    n,
    omega,
    rv,
    summed,
    whenever,
    x,
    y,
)
from pacproof.theorems.library.chance.tactics.events import algebra, have, use
from pacproof.theorems.library.chance.tactics.ranges import over_members
from pacproof.theorems.library.chance.tactics.steps import at_each_outcome
from pacproof.theorems.library.exponential import exp_monotone, log_monotone
from pacproof.theorems.library.families.extremes import max_between
from pacproof.theorems.library.functions.properties import (
    concave_on,
    convex_on,
    lipschitz_on,
    nondecreasing_on,
    nonincreasing_on,
)
from pacproof.theorems.library.laws.algebras import same_members
from pacproof.theorems.library.laws.definitions import is_measurable
from pacproof.theorems.library.laws.measurable import countable_dense_set, excess_is_measurable
from pacproof.theorems.library.powers import power, power_step
from pacproof.theorems.library.products import empty_product, last_factor, product_between
from pacproof.theorems.library.roots import sqrt, sqrt_monotone
from pacproof.theorems.library.series import empty_sum, last_term
from pacproof.theorems.library.sums import total

lower, upper = pp.variables("lower upper", Omega)
phi, S = (
    pp.variable("phi", pp.function_sort(pp.REAL, pp.REAL)),
    pp.variable("S", pp.set_sort(pp.REAL)),
)
_ONE, _BOTH = (ALGEBRA, measurable(x)), (ALGEBRA, measurable(x), measurable(y))


def _level(p: pp.Proof) -> pp.Term:
    """Turns the goal into: the variable exceeds d on an event. Returns that event."""
    p.unfold(is_measurable)
    p.fix("d")
    return p.goal.args[1]


def _as_event(p: pp.Proof, condition: pp.Term, *by: pp.Fact) -> None:
    """The event of the goal is this one, whose shape shows it to be an event."""
    use(p, same_members(G, p.goal.args[1], event(condition)), *by)


@pp.lemma(whenever((G, X), *_ONE, measurable(-x)))
def negative_is_measurable(p: pp.Proof) -> None:
    p.intro()
    _level(p)
    _as_event(p, x < -d)


@pp.lemma(whenever((G, X, Y), *_BOTH, measurable(x - y)))
def difference_is_measurable(p: pp.Proof) -> None:
    p.intro()
    _level(p)
    use(p, excess_is_measurable(G, X, Y, d))
    _as_event(p, x > y + d)


@pp.lemma(whenever((G, X, Y), *_BOTH, measurable(x + y)))
def sum_is_measurable(p: pp.Proof) -> None:
    p.intro()
    use(p, negative_is_measurable(G, Y))
    use(p, difference_is_measurable(G, X, rv(-y)))
    use(p, same_variable(G, rv(x + y), rv(x - -y)))


@pp.lemma(whenever((G, A, X, Y), *_BOTH, G(A), measurable(pp.if_else(A(omega), x, y))))
def cases_are_measurable(p: pp.Proof) -> None:
    p.intro()
    _level(p)
    _as_event(p, (A(omega) & (x > d)) | (~A(omega) & (y > d)))


@pp.lemma(
    whenever((G, A, X), *_ONE, whenever((lower, omega), A(lower), X(lower) <= x, A(omega)), G(A))
)
def rising_is_event(p: pp.Proof) -> None:
    """It is where X is above a rational that has it, or at least the least value that has it."""
    *_, rises = p.intro()
    grid, dense = p.obtain("grid", countable_dense_set)
    is_least = A(upper) & whenever((lower,), A(lower), X(upper) <= X(lower))
    p.obtain(
        "upper",
        p.have(pp.exists(upper, pp.implies(pp.exists(upper, is_least), is_least)), only=True),
    )
    least = p.have(pp.implies(pp.exists(upper, is_least), is_least))
    passed = pp.exists(lower, A(lower) & (X(lower) <= grid(i, j)))
    above = pp.exists((i, j), pp.all_of(passed, x > grid(i, j)))
    covered = pp.any_of(above, pp.all_of(A(upper), X(upper) <= x))
    with p.show(everywhere(pp.iff(A(omega), covered))) as same:
        same.fix()
        forth, back = same.split()
        back.qed(rises, only=True)
        inside = forth.assume()
        with forth.show(whenever((lower,), A(lower), X(lower) < x, above)) as not_least:
            not_least.intro()
            not_least.obtain("j", not_least.obtain("i", dense(X(lower), x))[1])
            not_least.witness(i, j)
            reached, _ = not_least.split()
            reached.witness(lower)
        forth.qed(not_least, least, inside, only=True)
    have(p, G(event(covered)))
    p.use(same_members(G, A, event(covered)), same)


@pp.lemma(
    whenever(
        (G, X, Y), *_ONE, whenever((lower, omega), X(lower) <= x, Y(lower) <= y), measurable(y)
    )
)
def rising_is_measurable(p: pp.Proof) -> None:
    p.intro()
    use(p, rising_is_event(G, _level(p), X))


def _rises(p: pp.Proof, argument: pp.Term, *by: pp.Fact) -> None:
    """The variable of the goal rises with the argument, by algebra from these facts."""
    value, inner = p.goal.args[1], rv(argument)
    with p.show(
        whenever((lower, omega), inner(lower) <= argument, value(lower) <= value(omega))
    ) as rises:
        rises.fix()
        rises.fix()
        algebra(rises, rises.goal, *by)
    use(p, rising_is_measurable(G, inner, value))


@pp.lemma(whenever((G, X), *_ONE, measurable(x**2)))
def square_is_measurable(p: pp.Proof) -> None:
    p.intro()
    use(p, negative_is_measurable(G, X))
    use(p, cases_are_measurable(G, event(x >= 0), X, rv(-x)))
    _rises(p, pp.if_else(x >= 0, x, -x))


@pp.lemma(whenever((G, X, Y), *_BOTH, measurable(x * y)))
def product_is_measurable(p: pp.Proof) -> None:
    p.intro()
    for operation in (sum_is_measurable, difference_is_measurable):
        use(p, square_is_measurable(G, use(p, operation(G, X, Y)).statement.args[1]))
    use(p, difference_is_measurable(G, rv((x + y) ** 2), rv((x - y) ** 2)))
    _rises(p, (x + y) ** 2 - (x - y) ** 2)


@pp.lemma(whenever((G, X, Y), *_BOTH, everywhere(y != 0), measurable(x / y)))
def quotient_is_measurable(p: pp.Proof) -> None:
    *_, nonzero = p.intro()
    use(p, square_is_measurable(G, Y))
    use(p, negative_is_measurable(G, rv(y**2)))
    with p.show(measurable(1 / y**2)) as inverse:
        _rises(inverse, -(y**2), nonzero)
    use(p, product_is_measurable(G, X, Y))
    use(p, product_is_measurable(G, rv(x * y), rv(1 / y**2)))
    algebra(p, everywhere(x / y == x * y * (1 / y**2)), nonzero)
    use(p, same_variable(G, rv(x / y), rv(x * y * (1 / y**2))))


@pp.lemma(whenever((G, X), *_ONE, measurable(exp(x))))
def exp_is_measurable(p: pp.Proof) -> None:
    p.intro()
    _rises(p, x, exp_monotone(X(lower), x))


@pp.lemma(whenever((G, X), *_ONE, everywhere(x > 0), measurable(log(x))))
def log_is_measurable(p: pp.Proof) -> None:
    _rises(p, x, p.intro()[2], log_monotone(X(lower), x))


@pp.lemma(whenever((G, X), *_ONE, everywhere(x >= 0), measurable(sqrt(x))))
def root_is_measurable(p: pp.Proof) -> None:
    _rises(p, x, p.intro()[2], sqrt_monotone(X(lower), x))


@pp.lemma(whenever((G, X), *_ONE, measurable(pp.floor(x))))
def floor_is_measurable(p: pp.Proof) -> None:
    p.intro()
    use(p, rising_is_measurable(G, X, rv(pp.floor(x))))


@pp.lemma(whenever((n, G, X), *_ONE, measurable(power(x, n))))
def power_is_measurable(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    use(base, same_variable(G, rv(power(x, 0)), rv(1)), at_each_outcome(pp.opening(power(x, 0))))
    lesser, *_ = step.intro()
    use(step, lesser(G, X))
    use(step, product_is_measurable(G, X, rv(power(x, n))))
    grown = at_each_outcome(use(step, power_step(n, x)))
    use(step, same_variable(G, rv(power(x, n + 1)), rv(x * power(x, n))), grown)


_WITHIN = everywhere(S(x))


@pp.lemma(whenever((G, X, phi, S), *_ONE, nondecreasing_on(phi, S), _WITHIN, measurable(phi(x))))
def nondecreasing_is_measurable(p: pp.Proof) -> None:
    *_, shape, within = p.intro()
    _rises(p, x, within, shape.unfolded(nondecreasing_on)(X(lower), x))


@pp.lemma(whenever((G, X, phi, S), *_ONE, nonincreasing_on(phi, S), _WITHIN, measurable(phi(x))))
def nonincreasing_is_measurable(p: pp.Proof) -> None:
    *_, shape, within = p.intro()
    use(p, negative_is_measurable(G, X))
    _rises(p, -x, within, shape.unfolded(nonincreasing_on)(x, X(lower)))


@pp.lemma(whenever((G, X, phi, S, c), *_ONE, lipschitz_on(phi, S, c), _WITHIN, measurable(phi(x))))
def lipschitz_is_measurable(p: pp.Proof) -> None:
    *_, shape, within = p.intro()
    with p.show(measurable(phi(x) + c * x)) as tilted:
        _rises(tilted, x, within, shape.unfolded(lipschitz_on)(x, X(lower)))
    use(p, product_is_measurable(G, rv(c), X))
    use(p, difference_is_measurable(G, rv(phi(x) + c * x), rv(c * x)))
    use(p, same_variable(G, rv(phi(x)), rv(phi(x) + c * x - c * x)))


@pp.lemma(
    whenever(
        (phi, S, a, b, c, d),
        convex_on(phi, S),
        S(a),
        S(b),
        pp.between(a, c, b),
        phi(a) <= d,
        phi(b) <= d,
        phi(c) <= d,
    )
)
def convex_between(p: pp.Proof) -> None:
    convex, *facts = p.intro()
    share = pp.variable("share", pp.REAL)
    is_share = pp.between(0, share, 1) & ((1 - share) * a + share * b == c)
    with p.show(pp.exists(share, is_share)) as found:
        found.witness(pp.if_else(a < b, (c - a) / (b - a), 0))
        found.algebra(found.goal, *facts)
    _, mixes = p.obtain("share", found)
    chord = p.have(
        phi(c) <= (1 - share) * phi(a) + share * phi(b), convex.unfolded(convex_on)(a, b, share)
    )
    p.algebra(p.goal, chord, mixes.parts()[0], mixes.parts()[1], phi(a) <= d, phi(b) <= d)


@pp.lemma(whenever((G, X, phi, S), *_ONE, convex_on(phi, S), _WITHIN, measurable(phi(x))))
def convex_is_measurable(p: pp.Proof) -> None:
    """It is at most a level on an interval."""
    *_, within = p.intro()
    _level(p)
    after = pp.exists(lower, (phi(X(lower)) <= d) & (X(lower) <= x))
    before = pp.exists(upper, (phi(X(upper)) <= d) & (x <= X(upper)))
    use(p, negative_is_measurable(G, X))
    use(p, rising_is_event(G, event(after), X))
    use(p, rising_is_event(G, event(before), rv(-x)))
    with p.show(everywhere(pp.implies(after, before, phi(x) <= d))) as between:
        for name, fact in zip(("lower", "upper"), between.intro(), strict=True):
            between.obtain(name, fact)
        use(between, convex_between(phi, S, X(lower), X(upper), x, d), within(lower), within(upper))
    with p.show(everywhere(pp.iff(phi(x) > d, ~pp.all_of(after, before)))) as same:
        same.fix()
        same.qed(between(omega), only=True)
    outside = event(~pp.all_of(after, before))
    have(p, G(outside))
    p.use(same_members(G, p.goal.args[1], outside), same)


@pp.lemma(whenever((G, X, phi, S), *_ONE, concave_on(phi, S), _WITHIN, measurable(phi(x))))
def concave_is_measurable(p: pp.Proof) -> None:
    *_, shape, _ = p.intro()
    mirrored = pp.function_of(a, -phi(a))
    with p.show(convex_on(mirrored, S)) as convex:
        convex.unfold(convex_on)
        points = [convex.fix() for _ in range(3)]
        convex.algebra(convex.goal, shape.unfolded(concave_on)(*points))
    use(p, convex_is_measurable(G, X, mirrored, S))
    use(p, negative_is_measurable(G, rv(-phi(x))))
    use(p, same_variable(G, rv(phi(x)), rv(-mirrored(x))))


_MEMBERS, _terms = each(measurable(Xs(i, omega))), pp.function_of(i, Xs(i, omega))


def _accumulates(p: pp.Proof, symbol: pp.Symbol, empty: int, *lemmas: Lemma) -> None:
    none, one_more, operation = lemmas
    p.intro()
    with over_members(p, lambda k: measurable(symbol(first, k, _terms))) as (base, step):
        whole = rv(symbol(first, k, _terms))
        use(base, same_variable(G, whole, rv(empty)), at_each_outcome(none(first, k, _terms)))
        both = use(step, operation(G, rv(symbol(first, k - 1, _terms)), Xs(k))).statement.args[1]
        use(step, same_variable(G, whole, both), at_each_outcome(one_more(first, k, _terms)))


@pp.lemma(whenever((G, Xs, first, last), ALGEBRA, _MEMBERS, measurable(summed(_terms(i)))))
def total_is_measurable(p: pp.Proof) -> None:
    _accumulates(p, summed(0).data, 0, empty_sum, last_term, sum_is_measurable)


@pp.lemma(
    whenever(
        (G, Xs, first, last), ALGEBRA, _MEMBERS, measurable(product_between(first, last, _terms))
    )
)
def long_product_is_measurable(p: pp.Proof) -> None:
    _accumulates(p, product_between, 1, empty_product, last_factor, product_is_measurable)


@pp.lemma(
    whenever(
        (n, G, Xs), ALGEBRA, each(measurable(Xs(i, omega)), 0, n - 1), measurable(total(n, _terms))
    )
)
def initial_total_is_measurable(p: pp.Proof) -> None:
    p.intro()
    use(p, total_is_measurable(G, Xs, 0, n - 1))
    same = at_each_outcome(use(p, total_as_sum(n, _terms)))
    use(p, same_variable(G, rv(total(n, _terms)), rv(summed(_terms(i), n - 1, 0))), same)


@pp.lemma(
    whenever(
        (G, Xs, first, last),
        ALGEBRA,
        _MEMBERS,
        first <= last,
        measurable(max_between(first, last, _terms)),
    )
)
def maximum_is_measurable(p: pp.Proof) -> None:
    p.intro()
    _level(p)
    exceeds = at_each_outcome(use(p, maximum_exceeds(first, last, _terms, d)))
    _as_event(p, pp.exists(i, pp.all_of(pp.between(first, i, last), _terms(i) > d)), exceeds)


@pp.lemma(
    whenever(
        (G, Xs, N),
        ALGEBRA,
        measurable(N(omega)),
        pp.for_all(i, measurable(on_value := pp.if_else(N(omega) == i, Xs(i, omega), 0))),
        measurable(Xs(N(omega), omega)),
    )
)
def chosen_is_measurable(p: pp.Proof) -> None:
    """The member at a random index. Each need be measurable only where it is chosen."""
    p.intro()
    _level(p)
    _as_event(p, pp.exists(i, pp.all_of(N(omega) == i, on_value > d)))
