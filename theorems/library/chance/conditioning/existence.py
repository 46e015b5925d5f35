"""Every integrable variable has a mean given G: the highest level whose split holds the outcome."""

import pacproof as pp
from pacproof.theorems.library.chance.conditioning.best_event import (
    GIVEN,
    at_least_on,
    gain,
    split_exists,
    splits,
    splits_are_nested,
)
from pacproof.theorems.library.chance.conditioning.relations import given_is, on_each_event, within
from pacproof.theorems.library.chance.definitions.means import conditional_mean, is_conditional_mean
from pacproof.theorems.library.chance.events.almost_sure import (
    impossible,
    probability_in_range,
    surely_both,
    surely_monotone,
    surely_not,
)
from pacproof.theorems.library.chance.events.limits import surely_all
from pacproof.theorems.library.chance.expectation.integrable import (
    bounded_between,
    dominated_by_two,
)
from pacproof.theorems.library.chance.expectation.limits import (
    bound_along_events,
    bound_by_mean,
    mean_along_events,
)
from pacproof.theorems.library.chance.expectation.linearity import mean_within_bound
from pacproof.theorems.library.chance.ranges import by_any_margin, choose, supremum_by_levels
from pacproof.theorems.library.chance.shorthand import (
    ALGEBRA,
    LAW,
    MEAN,
    SUBALGEBRA,
    A,
    B,
    E,
    G,
    M,
    Pr,
    Sigma,
    X,
    Y,
    a,
    at_most,
    b,
    c,
    d,
    eta,
    event,
    everywhere,
    i,
    integrable,
    j,
    k,
    measurable,
    n,
    omega,
    on,
    plus,
    rv,
    surely,
    t,
    whenever,
    x,
    y,
)
from pacproof.theorems.library.chance.tactics.means import (
    algebra,
    have,
    mean_as,
    qed,
    take_means,
    use,
)
from pacproof.theorems.library.chance.tactics.steps import let
from pacproof.theorems.library.laws.algebras import same_members
from pacproof.theorems.library.laws.definitions import is_measurable
from pacproof.theorems.library.laws.measurable import countable_dense_set

sides = pp.variable("sides", pp.function_sort(pp.REAL, A.sort))
_SPLIT = pp.for_all(c, splits(sides(c), c))


def _between(level: pp.Operand) -> pp.Term:
    side = sides(level, omega)
    return pp.implies(y > level, side) & pp.implies(y < level, ~side)


@pp.lemma(whenever((a, b), pp.for_all(c, c * a <= b), a == 0))
def no_slope(p: pp.Proof) -> None:
    (bounded_line,) = p.intro()
    p.algebra(p.goal, bounded_line((b + 1) / a))


grid = pp.variable("grid", pp.function_sort(pp.INT, pp.INT, pp.REAL))
_q = grid(i, j)
_DENSE = whenever((a, b), a < b, pp.exists((i, j), pp.between(a, _q, b, "()")))
_MEMBERS = pp.for_all((i, j), G(sides(_q)))


def _passes(level: pp.Operand) -> pp.Term:
    """The outcome is on the upper side at some point of the grid above the level."""
    return pp.exists((i, j), pp.all_of(_q > level, sides(_q, omega)))


def _in_order(low: pp.Term, high: pp.Term) -> pp.Term:
    return pp.implies(low < high, sides(high, omega), sides(low, omega))


_agrees = pp.all_of(_in_order(c, _q), _in_order(_q, c))
_ORDERED = pp.for_all((i, j), _agrees)
_ALWAYS, _NEVER = pp.for_all(k, _passes(k)), pp.for_all(k, ~_passes(k))
_FINITE = pp.all_of(~_ALWAYS, ~_NEVER)


@pp.lemma(whenever((M, G, X, sides, c, d), MEAN, ALGEBRA, _SPLIT, surely(_in_order(c, d))))
def two_sides_in_order(p: pp.Proof) -> None:
    *_, split = p.intro()
    with p.show(pp.implies(c < d, p.goal)) as strict:
        strict.assume()
        qed(
            strict,
            use(strict, splits_are_nested(M, G, X, sides(c), sides(d), c, d), split(c), split(d)),
        )
    p.qed(strict, have(p, pp.implies(~(c < d), p.goal)), only=True)


def _sides_are_events(p: pp.Proof, split: pp.Fact) -> None:
    with p.show(_MEMBERS) as members:
        members.intro()
        members.qed(split(_q).parts()[0])


@pp.lemma(whenever((Sigma, M, G, X, sides, grid, c), LAW, SUBALGEBRA, _SPLIT, surely(_ORDERED)))
def sides_in_order(p: pp.Proof) -> None:
    *_, split = p.intro()
    _sides_are_events(p, split)
    p.have(G(sides(c)), split(c).parts()[0])
    with p.show(pp.for_all(i, surely(pp.for_all(j, _agrees)))) as rows:
        rows.fix()
        with rows.show(pp.for_all(j, surely(_agrees))) as cells:
            cells.fix()
            qed(
                cells,
                *(
                    use(cells, two_sides_in_order(M, G, X, sides, *pair))
                    for pair in ((c, _q), (_q, c))
                ),
            )
        use(rows, surely_all(Sigma, M, pp.function_of((j, omega), _agrees)))
    use(p, surely_all(Sigma, M, pp.function_of((i, omega), pp.for_all(j, _agrees))))


@pp.lemma(
    whenever(
        (sides, grid, c, d, omega),
        _DENSE,
        _ORDERED,
        pp.implies(d >= c, _passes(d), sides(c, omega))
        & pp.implies(d < c, ~_passes(d), ~sides(c, omega)),
    )
)
def side_by_grid(p: pp.Proof) -> None:
    dense, ordered = p.intro()
    upper, lower = p.split()
    upper.obtain("j", upper.obtain("i", upper.intro()[1])[1])
    upper.qed(ordered(i, j))
    _, stops = lower.intro()
    lower.obtain("j", lower.obtain("i", dense(d, c))[1])
    lower.qed(ordered(i, j), stops)


def _by_grid(p: pp.Proof, level: pp.Term, other: pp.Term) -> pp.Fact:
    """`side_by_grid` as a fact that holds almost surely."""
    ordered = use(p, sides_in_order(Sigma, M, G, X, sides, grid, level)).statement.args[1]
    instance = side_by_grid(sides, grid, level, other, omega)
    follows = event(instance.statement.args[1])
    with p.show(everywhere(pp.implies(ordered(omega), follows(omega)))) as each_outcome:
        each_outcome.fix()
        each_outcome.assume()
        use(each_outcome, instance)
    return use(p, surely_monotone(M, ordered, follows))


@pp.lemma(whenever((Sigma, M, G, X, sides, grid), *GIVEN, _SPLIT, _DENSE, surely(_FINITE)))
def level_is_finite(p: pp.Proof) -> None:
    """Where it is not, X averages more than every number, or less."""
    *_, split, _ = p.intro()
    _sides_are_events(p, split)
    for extreme, sign in ((_ALWAYS, 1), (_NEVER, -1)):
        with p.show(pp.for_all(t, t * Pr(extreme) <= sign * gain(extreme))) as line:
            line.fix()
            level = t if sign > 0 else -t
            beyond = pp.floor(level) + sign
            placed = _by_grid(line, level, pp.lift(beyond, pp.REAL))
            there = _passes(beyond) if sign > 0 else ~_passes(beyond)
            with line.show(everywhere(pp.implies(extreme, there))) as reached:
                reached.qed(reached.intro()[0](beyond), only=True)
            side = split(level).parts()[1 if sign > 0 else 2](event(extreme))
            algebra(line, line.goal, use(line, side, placed, reached))
        p.use(no_slope(Pr(extreme), sign * gain(extreme)), line)
        use(p, surely_not(M, event(extreme)))
    qed(p)


def _is_level(value: pp.Term) -> pp.Term:
    passed = pp.for_all(c, pp.iff(value > c, _passes(c)))
    return pp.implies(_FINITE, passed) & pp.implies(~_FINITE, value == 0)


case, values = pp.variable("case", pp.BOOL), pp.variable("S", pp.set_sort(pp.REAL))


@pp.lemma(
    whenever(
        (case, values),
        pp.implies(case, pp.exists(a, values(a))),
        pp.exists(a, pp.implies(case, values(a)) & pp.implies(~case, a == 0)),
    )
)
def zero_otherwise(p: pp.Proof) -> None:
    p.intro()
    p.obtain("b", p.have(pp.exists(b, pp.implies(case, values(b)))))
    p.witness(pp.if_else(case, b, 0))


@pp.lemma(pp.for_all((sides, grid, omega), pp.exists(a, _is_level(a))))
def level_exists(p: pp.Proof) -> None:
    p.intro()
    held = pp.set_of(t, pp.exists((i, j), (t == _q) & sides(_q, omega)))
    passed = pp.exists(a, pp.for_all(c, pp.iff(a > c, _passes(c))))
    with p.show(pp.implies(_FINITE, passed)) as finite:
        finite.intro()
        top, stops = finite.obtain("top", finite.have(pp.exists(k, ~_passes(k))))
        _, starts = finite.obtain("bottom", finite.have(pp.exists(k, _passes(k))))
        row, column = finite.obtain("row", starts)
        lowest = grid(row, finite.obtain("column", column)[0])
        member, limited = (
            finite.have(held(lowest)),
            finite.have(whenever((c,), held(c), c <= top), stops, only=True),
        )
        _, levels = finite.obtain("a", supremum_by_levels(held, lowest, top), member, limited)
        finite.witness(a)
        finite.fix()
        forth, back = finite.split()
        larger = levels(c)
        forth.assume()
        _, found = forth.obtain("t", forth.have(larger.statement.args[1], larger))
        forth.obtain("j", forth.obtain("i", found.parts()[0])[1])
        forth.witness(i, j)
        back.obtain("j", back.obtain("i", back.assume())[1])
        back.suffices(larger.statement.args[1], larger)
        back.witness(_q)
        back.split()[0].witness(i, j)
    p.use(zero_otherwise(_FINITE, pp.set_of(a, pp.for_all(c, pp.iff(a > c, _passes(c))))), finite)


@pp.lemma(
    whenever(
        (Sigma, M, G, X, sides),
        *GIVEN,
        _SPLIT,
        pp.exists(Y, measurable(y) & pp.for_all(c, surely(_between(c)))),
    )
)
def levels_form_variable(p: pp.Proof) -> None:
    *_, split = p.intro()
    p.obtain("grid", countable_dense_set)
    _sides_are_events(p, split)
    finite = use(p, level_is_finite(Sigma, M, G, X, sides, grid))
    with p.show(everywhere(pp.exists(a, _is_level(a)))) as each_has:
        each_has.fix()
        each_has.qed(level_exists(sides, grid, omega))
    _, levels = choose(p, "Y", each_has)

    def above(q: pp.Proof, level: pp.Term) -> pp.Fact:
        cases = pp.any_of(pp.all_of(_FINITE, _passes(level)), pp.all_of(~_FINITE, level < 0))
        with q.show(everywhere(pp.iff(y > level, cases))) as same:
            same.fix()
            passed, zero = levels(omega).parts()
            same.qed(passed(level), zero, only=True)
        return same.fact

    p.witness(Y)
    determined, placed = p.split()
    determined.unfold(is_measurable)
    determined.fix()
    same = above(determined, c)
    cases = event(same(omega).statement.args[1])
    use(determined, same_members(G, event(y > c), cases))
    placed.fix()
    ordered = use(placed, sides_in_order(Sigma, M, G, X, sides, grid, c))
    both = use(placed, surely_both(M, event(_FINITE), event(_ORDERED))).statement.args[1]
    with placed.show(everywhere(pp.implies(both(omega), _between(c)))) as each_outcome:
        each_outcome.fix()
        each_outcome.assume()
        passed = use(each_outcome, levels(omega).parts()[0])
        for level in (c, y):
            each_outcome.have(passed(level).statement, passed(level))
        facts = [use(each_outcome, side_by_grid(sides, grid, c, level, omega)) for level in (c, y)]
        each_outcome.qed(*facts, passed(c), passed(y), only=True)
    use(placed, surely_monotone(M, both, event(_between(c))), ordered, finite)


_FROM_BELOW = LAW, SUBALGEBRA, integrable(x), measurable(y), pp.for_all(c, at_least_on(y > c, c))
_gap = E(within(y)) - E(within(x))


@pp.lemma(
    whenever(
        (n, Sigma, M, G, X, Y, eta, a, A),
        *_FROM_BELOW,
        eta > 0,
        G(A),
        everywhere(pp.implies(A(omega), pp.between(a, y, a + n * eta, "(]"))),
        integrable(within(y)) & (_gap <= eta * Pr(A(omega))),
    )
)
def slices_stay_below(p: pp.Proof) -> None:
    """On each slice of height η, Y exceeds the average of X by at most η."""
    base, step = p.induction()
    base.intro()
    qed(
        base,
        mean_as(base, within(y), pp.lift(0, pp.REAL)),
        take_means(base, within(x) == 0),
        use(base, impossible(M, A)),
    )
    fewer, *_, averages, _, _, _ = step.intro()
    level = a + n * eta
    low, high = A(omega) & (y <= level), A(omega) & (y > level)
    algebra(step, a + (n + 1) * eta == level + eta)
    lower = use(step, fewer(Sigma, M, G, X, Y, eta, a, event(low)))
    top = use(step, averages(level, event(high)))
    use(step, bounded_between(M, rv(on(high, y)), -abs(level) - eta, abs(level) + eta))
    facts = (
        mean_as(step, within(y), on(low, y) + on(high, y)),
        take_means(step, on(high, y) <= on(high, level + eta)),
        take_means(step, within(x) == on(low, x) + on(high, x)),
        take_means(step, within(1) == on(low, 1) + on(high, 1)),
    )
    algebra(step, step.goal, integrable(within(y)), lower, top, *facts)


@pp.lemma(
    whenever(
        (Sigma, M, G, X, Y, A, b),
        *_FROM_BELOW,
        G(A),
        everywhere(pp.implies(A(omega), abs(y) <= b)),
        integrable(within(y)) & (_gap <= 0),
    )
)
def bounded_part_stays_below(p: pp.Proof) -> None:
    p.intro()
    use(p, bounded_between(M, rv(within(y)), -abs(b), abs(b)))
    finite, below = p.split()
    qed(finite)
    by_any_margin(below)
    height = 2 * abs(b) + 1
    let(below, k, pp.floor(height / eta) + 1)
    algebra(below, (k >= 0) & (k * eta >= height), k > height / eta, eta > 0)
    slices = use(below, slices_stay_below(k, Sigma, M, G, X, Y, eta, -abs(b) - 1, A))
    algebra(below, below.goal, slices, use(below, probability_in_range(M, A)), eta > 0)


def _growing(p: pp.Proof, condition: pp.Term, wanted: pp.Term) -> tuple[pp.Term, pp.Fact]:
    """The events where the condition holds and |Y| ≤ n, and that they cover what is wanted."""
    low = pp.function_of((i, omega), pp.all_of(condition, abs(y) <= i))
    with p.show(everywhere(pp.implies(wanted, pp.exists(n, low(n, omega))))) as covers:
        covers.intro()
        covers.witness(pp.floor(abs(y)) + 1)
    return low, covers.fact


@pp.lemma(whenever((Sigma, M, G, X, Y), *_FROM_BELOW, integrable(plus(y))))
def level_is_integrable_above(p: pp.Proof) -> None:
    p.intro()
    low, covers = _growing(p, y > 0, plus(y) > 0)
    with p.show(pp.for_all(n, at_most(on(low(n, omega), plus(y)), E(abs(x))))) as parts:
        parts.fix()
        part = low(n, omega)
        below = use(parts, bounded_part_stays_below(Sigma, M, G, X, Y, low(n), n))
        small = take_means(parts, on(part, x) <= abs(x))
        use(
            parts,
            bound_by_mean(M, rv(on(part, plus(y))), rv(on(part, y)), E(on(part, y)), E(abs(x))),
            below,
            small,
        )
    use(p, bound_along_events(Sigma, M, low, rv(plus(y)), E(abs(x))), covers)
    qed(p, use(p, mean_within_bound(M, rv(plus(y)), E(abs(x)))))


@pp.lemma(whenever((Sigma, M, G, X, Y, A), *_FROM_BELOW, integrable(y), G(A), _gap <= 0))
def level_stays_below(p: pp.Proof) -> None:
    p.intro()
    excess = within(y) - within(x)
    low, covers = _growing(p, A(omega), excess != 0)
    with p.show(pp.for_all(n, E(on(low(n, omega), excess)) <= 0)) as parts:
        parts.fix()
        part = low(n, omega)
        below = use(parts, bounded_part_stays_below(Sigma, M, G, X, Y, low(n), n))
        qed(parts, below, take_means(parts, on(part, excess) == on(part, y) - on(part, x)))
    qed(p, use(p, mean_along_events(Sigma, M, low, rv(excess), 0), covers), mean_as(p, excess))


@pp.lemma(whenever((Sigma, M, G, X), *GIVEN, pp.exists(Y, given_is(x, y))))
def mean_given_exists(p: pp.Proof) -> None:
    p.intro()
    with p.show(pp.for_all(c, pp.exists(B, splits(B, c)))) as each_has:
        each_has.fix()
        use(each_has, split_exists(Sigma, M, G, X, c))
    _, split = choose(p, "sides", each_has)
    _, placed = p.obtain("Y", use(p, levels_form_variable(Sigma, M, G, X, sides)))[1].parts()
    with p.show(pp.for_all(c, at_least_on(y > c, c))) as from_below:
        *_, inside = from_below.intro()
        use(from_below, split(c).parts()[1](A), inside, placed(c))
    with p.show(pp.for_all(c, at_least_on(-y > c, c, -x))) as from_above:
        *_, inside = from_above.intro()
        below = use(from_above, split(-c).parts()[2](A), inside, placed(-c))
        algebra(
            from_above, from_above.goal, below, take_means(from_above, within(-x) == -within(x))
        )
    pairs = (X, Y), (rv(-x), rv(-y))
    for pair in pairs:
        use(p, level_is_integrable_above(Sigma, M, G, *pair))
    use(p, dominated_by_two(M, Y, rv(plus(y)), rv(plus(-y))))
    p.witness(Y)
    with on_each_event(p) as q:
        gaps = [use(q, level_stays_below(Sigma, M, G, *pair, A)) for pair in pairs]
        qed(q, *gaps, *(take_means(q, within(-u) == -within(u)) for u in (x, y)))


@pp.lemma(
    whenever(
        (Sigma, M, G, X),
        *GIVEN,
        pp.all_of(
            given_is(x, _given := conditional_mean(Sigma, M, G, X)(omega)),
            measurable(_given),
            integrable(_given),
        ),
    )
)
def conditional_mean_is_mean(p: pp.Proof) -> None:
    p.intro()
    p.obtain("Y", use(p, mean_given_exists(Sigma, M, G, X)))
    with p.show(p.goal.args[0]) as chosen:
        chosen.unfold(conditional_mean)
        chosen.use(pp.choice(is_conditional_mean(M, G, X))(Y))
    qed(p)
