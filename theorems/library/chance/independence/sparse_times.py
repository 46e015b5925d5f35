"""Times that grow by a factor near 1: sums along them are small, and they control all times."""

import pacproof as pp
from pacproof.theorems.library.chance.ranges import sums_grow
from pacproof.theorems.library.chance.shorthand import (
    a,
    b,
    first,
    i,
    j,
    k,
    last,
    n,
    onwards,
    summed,
    whenever,
)
from pacproof.theorems.library.chance.tactics.ranges import over_members
from pacproof.theorems.library.chance.tactics.steps import algebra, have, qed, use
from pacproof.theorems.library.series import empty_sum, last_term

epsilon, r, mu = pp.variables("epsilon r mu", pp.REAL)
times = pp.variable("times", pp.function_sort(pp.INT, pp.INT))
f = pp.variable("f", pp.function_sort(pp.INT, pp.REAL))

grown = pp.define_recursive(
    "grown",
    (epsilon, first, n),
    pp.INT,
    on=n,
    base=first,
    step=lambda earlier: pp.floor((1 + epsilon) * earlier(epsilon, first, n - 1)) + 1,
    words="the integer reached from first in n steps, each to just above 1 + ε times the last",
)

SMALL = pp.between(0, epsilon, 1, "(]")
_steps = pp.between((1 + epsilon) * times(i), times(i + 1), (1 + 2 * epsilon) * times(i))
SPARSE = onwards(pp.all_of(times(i) >= first + i, _steps), 0)


@pp.lemma(whenever((epsilon, first), SMALL, epsilon * first >= 1, pp.exists(times, SPARSE)))
def sparse_times_exist(p: pp.Proof) -> None:
    p.intro()
    p.witness(grown(epsilon, first))
    now, later = grown(epsilon, first, n), grown(epsilon, first, n + 1)

    def one_step(q: pp.Proof) -> pp.Fact:
        rounded = q.have(
            pp.between((1 + epsilon) * now, later, (1 + epsilon) * now + 1, "(]"), pp.opening(later)
        )
        wanted = (later >= now + 1) & pp.between(
            (1 + epsilon) * now, later, (1 + 2 * epsilon) * now
        )
        return algebra(q, wanted, rounded, SMALL, epsilon * first >= 1, now >= first)

    with p.show(pp.for_all(n, now >= first + n)) as large:
        base, step = large.induction()
        base.qed(grown)
        step.intro()
        one_step(step)
    p.fix("n")
    p.use(large(n))
    one_step(p)


def _potential(time: pp.Operand) -> pp.Term:
    return r * time / (time + r)


@pp.lemma(
    whenever(
        (epsilon, r, a, b),
        SMALL,
        r >= 0,
        a > 0,
        b >= (1 + epsilon) * a,
        epsilon * (pp.minimum(r, a) ** 2 / a) <= 8 * (_potential(b) - _potential(a)),
    )
)
def potential_rises(p: pp.Proof) -> None:
    given = p.intro()
    near = (1 + epsilon) * a
    middle = r**2 * a / (a + r) ** 2
    facts = (
        algebra(p, _potential(near) <= _potential(b), *given),
        algebra(
            p,
            _potential(near) - _potential(a) == epsilon * (r**2 * a / ((a + r) * (near + r))),
            *given[:3],
        ),
        algebra(p, middle <= 2 * (r**2 * a / ((a + r) * (near + r))), *given[:3]),
        algebra(p, pp.minimum(r, a) ** 2 / a <= 4 * middle, *given[1:3]),
    )
    low, high, top, bottom, ratio, size = pp.variables("low high top bottom ratio size", pp.REAL)
    chain = pp.implies(
        low <= high,
        low - bottom == epsilon * ratio,
        top <= 2 * ratio,
        size <= 4 * top,
        epsilon > 0,
        epsilon * size <= 8 * (high - bottom),
    )
    general = algebra(p, pp.for_all((low, high, top, bottom, ratio, size), chain))
    values = (
        _potential(near),
        _potential(b),
        middle,
        _potential(a),
        r**2 * a / ((a + r) * (near + r)),
        pp.minimum(r, a) ** 2 / a,
    )
    use(p, general(*values), *facts)


def clipped_square(value: pp.Term, time: pp.Term) -> pp.Term:
    return pp.minimum(value, time) ** 2 / time


@pp.lemma(
    whenever(
        (epsilon, first, times, r, last),
        SMALL,
        first >= 1,
        SPARSE,
        r >= 0,
        summed(clipped_square(r, times(i)), low=0) <= 8 / epsilon * r,
    )
)
def clipped_squares_are_summable(p: pp.Proof) -> None:
    """They telescope against r·t/(t + r), which stays between 0 and r."""
    *_, sparse, _ = p.intro()
    terms = pp.function_of(i, clipped_square(r, times(i)))

    def claim(high: pp.Term) -> pp.Term:
        return pp.implies(
            high >= -1, epsilon * summed(terms(i), high, 0) <= 8 * _potential(times(high + 1))
        )

    with over_members(p, claim, 0) as (base, step):
        positive = have(base, pp.implies(k >= -1, times(k + 1) > 0), sparse(k + 1))
        algebra(base, base.goal, positive, use(base, empty_sum(0, k, terms)), r >= 0)
        rise = use(step, potential_rises(epsilon, r, times(k), times(k + 1)), sparse(k))
        before = step.have(epsilon * summed(terms(i), k - 1, 0) <= 8 * _potential(times(k)))
        grows = use(step, last_term(0, k, terms))
        qed(
            step,
            algebra(
                step,
                epsilon * summed(terms(i), k, 0)
                == epsilon * summed(terms(i), k - 1, 0) + epsilon * terms(k),
                grows,
            ),
            rise,
            before,
        )
    positive = have(p, pp.implies(last >= -1, times(last + 1) > 0), sparse(last + 1))
    capped = algebra(p, pp.implies(last >= -1, _potential(times(last + 1)) <= r), positive, r >= 0)
    limited = have(p, epsilon * summed(terms(i), low=0) <= 8 * r, capped, empty_sum(0, last, terms))
    algebra(p, p.goal, limited, epsilon > 0)


@pp.lemma(
    whenever(
        (n, times, j, k),
        pp.between(times(j), k, times(j + n), "[)"),
        pp.exists(i, (i >= j) & pp.between(times(i), k, times(i + 1), "[)")),
    )
)
def between_two_times(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.witness(j)
    fewer, *_ = step.intro()
    with step.show(pp.implies(times(j + n) <= k, step.goal)) as late:
        late.assume()
        late.witness(j + n)
    step.qed(late, fewer(times, j, k))


def near_mean(time: pp.Term, margin: pp.Operand) -> pp.Term:
    return abs(summed(f(i), time, 1) - time * mu) <= time * margin


@pp.lemma(
    whenever(
        (epsilon, first, times, f, mu, j, k),
        SMALL,
        first >= 1,
        SPARSE,
        pp.for_all(i, f(i) >= 0),
        mu >= 0,
        j >= 0,
        onwards(near_mean(times(last), 2 * epsilon), j, last),
        k >= times(j),
        near_mean(k, epsilon * (2 * mu + 6)),
    )
)
def all_times_are_near(p: pp.Proof) -> None:
    """A sum of terms that are not negative lies between those at the two times around it."""
    _, _, sparse, signs, _, _, near, _ = p.intro()
    p.have(k >= 1, sparse(j))
    p.obtain("last", between_two_times(k, times, j, k), sparse(j + k))
    early, late = times(last), times(last + 1)
    middle = summed(f(i), k, 1)
    grow = use(p, sums_grow(1, k, f, early), signs), use(p, sums_grow(1, late, f, k), signs)
    steps = use(p, sparse(last)).parts()[1].parts()[1]
    known = SMALL, mu >= 0, early <= k, k <= late, early >= 1
    wide = algebra(p, late <= (1 + 2 * epsilon) * k, steps, *known)
    top = algebra(
        p,
        late * (mu + 2 * epsilon) <= (1 + 2 * epsilon) * k * (mu + 2 * epsilon),
        wide,
        SMALL,
        mu >= 0,
    )
    expanded = (1 + 2 * epsilon) * k * (mu + 2 * epsilon) <= k * mu + k * (epsilon * (2 * mu + 6))
    ends = algebra(p, summed(f(i), late, 1) <= late * (mu + 2 * epsilon), use(p, near(last + 1)))
    facts = grow[1], top, ends, algebra(p, expanded, SMALL, k >= 1)
    upper = p.have(middle <= k * mu + k * (epsilon * (2 * mu + 6)), *facts, only=True)
    close = algebra(p, (k - early) * mu <= 2 * epsilon * k * mu, steps, *known)
    lower = algebra(
        p,
        middle >= k * mu - k * (epsilon * (2 * mu + 6)),
        grow[0],
        close,
        use(p, near(last)),
        SMALL,
        early <= k,
        k >= 1,
    )
    algebra(p, p.goal, upper, lower)
