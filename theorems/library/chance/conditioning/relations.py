"""What the relations "the mean of X given G is Y" and "is at most Y" allow."""

from collections.abc import Iterator
from contextlib import contextmanager

import pacproof as pp
from pacproof.checks.claims.units import Lemma
from pacproof.theorems.library.chance.definitions.means import (
    conditional_at_most,
    is_conditional_mean,
)
from pacproof.theorems.library.chance.definitions.space import is_subalgebra
from pacproof.theorems.library.chance.expectation.limits import bound_by_mean, no_mean_is_null
from pacproof.theorems.library.chance.expectation.linearity import mean_is_expectation
from pacproof.theorems.library.chance.shorthand import (
    ALGEBRA,
    LAW,
    MEAN,
    SUBALGEBRA,
    A,
    E,
    G,
    H,
    M,
    Sigma,
    V,
    W,
    X,
    Y,
    a,
    b,
    c,
    event,
    everywhere,
    integrable,
    measurable,
    omega,
    on,
    rv,
    surely,
    w,
    whenever,
    x,
    y,
)
from pacproof.theorems.library.chance.tactics.means import (
    algebra,
    qed,
    take_means,
    use,
)

_v = V(omega)
_on_x, _on_y = E(on(A(omega), x)), E(on(A(omega), y))
_KNOWN = MEAN, measurable(y), integrable(x), integrable(y)


def given_at_most(value: pp.Operand, bound: pp.Operand, algebra: pp.Term = G) -> pp.Term:
    return conditional_at_most(M, algebra, rv(value), rv(bound))


def given_is(value: pp.Operand, mean: pp.Operand, algebra: pp.Term = G) -> pp.Term:
    return is_conditional_mean(M, algebra, rv(value), rv(mean))


def _on_event(p: pp.Proof) -> None:
    _, relation, _ = p.intro()
    use(p, relation.unfolded(relation.statement.data).parts()[3](A, _on_x, _on_y))


@pp.lemma(whenever((M, G, X, Y, A), MEAN, given_at_most(x, y), G(A), _on_x <= _on_y))
def at_most_on_event(p: pp.Proof) -> None:
    _on_event(p)


@pp.lemma(whenever((M, G, X, Y, A), MEAN, given_is(x, y), G(A), _on_x == _on_y))
def equal_on_event(p: pp.Proof) -> None:
    _on_event(p)


def _from_events(p: pp.Proof) -> None:
    *_, compared = p.intro()
    p.unfold(p.goal.data)
    *_, events = p.split()
    events.intro()
    use(events, compared(A))
    qed(
        events,
        *(use(events, mean_is_expectation(M, rv(on(A(omega), u)), m)) for u, m in ((x, a), (y, b))),
    )


@pp.lemma(
    whenever((M, G, X, Y), *_KNOWN, whenever((A,), G(A), _on_x <= _on_y), given_at_most(x, y))
)
def at_most_from_events(p: pp.Proof) -> None:
    _from_events(p)


@pp.lemma(whenever((M, G, X, Y), *_KNOWN, whenever((A,), G(A), _on_x == _on_y), given_is(x, y)))
def equal_from_events(p: pp.Proof) -> None:
    _from_events(p)


@contextmanager
def on_each_event(p: pp.Proof) -> Iterator[pp.Proof]:
    """Proves either relation from a subproof that compares the means on an event A of G."""
    lemma = at_most_from_events if p.goal.data is conditional_at_most else equal_from_events
    instance = lemma(*p.goal.args)
    with p.show(instance.statement.args[0].args[-1]) as q:
        q.intro()
        yield q
    use(p, instance)


def within(value: pp.Operand) -> pp.Term:
    return on(A(omega), value)


@pp.lemma(whenever((M, G, X, Y), MEAN, ALGEBRA, given_at_most(x, y), E(x) <= E(y)))
def at_most_in_mean(p: pp.Proof) -> None:
    p.intro()
    use(p, at_most_on_event(M, G, X, Y, event(pp.TRUE)))
    qed(p, *(take_means(p, on(pp.TRUE, u) == u) for u in (x, y)))


@pp.lemma(whenever((M, G, X, Y), MEAN, ALGEBRA, given_is(x, y), E(x) == E(y)))
def equal_in_mean(p: pp.Proof) -> None:
    p.intro()
    use(p, equal_on_event(M, G, X, Y, event(pp.TRUE)))
    qed(p, *(take_means(p, on(pp.TRUE, u) == u) for u in (x, y)))


@pp.lemma(whenever((M, G, X), MEAN, measurable(x), integrable(x), given_is(x, x)))
def known_is_own_mean(p: pp.Proof) -> None:
    p.intro()
    use(p, equal_from_events(M, G, X, X))


@pp.lemma(whenever((M, G, X, Y), MEAN, given_is(x, y), given_at_most(x, y)))
def equal_is_at_most(p: pp.Proof) -> None:
    p.intro()
    with on_each_event(p) as q:
        qed(q, use(q, equal_on_event(M, G, X, Y, A)))


@pp.lemma(
    whenever(
        (M, G, W, V, X, Y),
        MEAN,
        given_at_most(x, y),
        measurable(_v),
        integrable(w),
        integrable(_v),
        surely(w - _v <= x - y),
        given_at_most(w, _v),
    )
)
def at_most_by_comparison(p: pp.Proof) -> None:
    p.intro()
    with on_each_event(p) as q:
        use(q, at_most_on_event(M, G, X, Y, A))
        qed(q, take_means(q, within(w) - within(_v) <= within(x) - within(y)))


@pp.lemma(
    whenever(
        (M, G, W, V, X, Y),
        MEAN,
        given_is(x, y),
        measurable(_v),
        integrable(w),
        integrable(_v),
        surely(w - _v == x - y),
        given_is(w, _v),
    )
)
def equal_by_comparison(p: pp.Proof) -> None:
    p.intro()
    with on_each_event(p) as q:
        use(q, equal_on_event(M, G, X, Y, A))
        qed(q, take_means(q, within(w) - within(_v) == within(x) - within(y)))


def _adds(p: pp.Proof, lemma: Lemma) -> None:
    p.intro()
    with on_each_event(p) as q:
        use(q, lemma(M, G, X, Y, A))
        use(q, lemma(M, G, W, V, A))
        qed(
            q,
            *(take_means(q, within(u + r) == within(u) + within(r)) for u, r in ((x, w), (y, _v))),
        )


@pp.lemma(
    whenever(
        (M, G, X, Y, W, V),
        MEAN,
        ALGEBRA,
        given_at_most(x, y),
        given_at_most(w, _v),
        given_at_most(x + w, y + _v),
    )
)
def bounds_given_add(p: pp.Proof) -> None:
    _adds(p, at_most_on_event)


@pp.lemma(
    whenever(
        (M, G, X, Y, W, V), MEAN, ALGEBRA, given_is(x, y), given_is(w, _v), given_is(x + w, y + _v)
    )
)
def means_given_add(p: pp.Proof) -> None:
    _adds(p, equal_on_event)


@pp.lemma(whenever((M, G, X, Y, c), MEAN, ALGEBRA, given_is(x, y), given_is(c * x, c * y)))
def mean_given_scaled(p: pp.Proof) -> None:
    p.intro()
    with on_each_event(p) as q:
        scaled = []
        for u in (x, y):
            algebra(q, everywhere(within(c * u) == c * within(u)))
            scaled.append(take_means(q, within(c * u) == c * within(u)))
        algebra(q, q.goal, *scaled, use(q, equal_on_event(M, G, X, Y, A)))


@pp.lemma(whenever((M, G, X, Y), MEAN, ALGEBRA, given_is(x, y), given_is(-x, -y)))
def mean_given_negated(p: pp.Proof) -> None:
    p.intro()
    use(p, mean_given_scaled(M, G, X, Y, -1))
    use(p, equal_by_comparison(M, G, rv(-x), rv(-y), rv(-1 * x), rv(-1 * y)))


@pp.lemma(whenever((M, G, X, Y), MEAN, given_at_most(x, y), given_at_most(-x, -y), given_is(x, y)))
def equal_from_both_sides(p: pp.Proof) -> None:
    p.intro()
    with on_each_event(p) as q:
        use(q, at_most_on_event(M, G, X, Y, A))
        use(q, at_most_on_event(M, G, rv(-x), rv(-y), A))
        qed(q, *(take_means(q, within(-u) == -within(u)) for u in (x, y)))


@pp.lemma(
    whenever(
        (M, G, H, X, Y, W),
        MEAN,
        is_subalgebra(G, H),
        given_is(x, y),
        given_is(y, w, H),
        given_is(x, w, H),
    )
)
def tower(p: pp.Proof) -> None:
    p.intro()
    with on_each_event(p) as q:
        qed(q, use(q, equal_on_event(M, G, X, Y, A)), use(q, equal_on_event(M, H, Y, W, A)))


@pp.lemma(
    whenever(
        (Sigma, M, G, W, X, Y),
        LAW,
        SUBALGEBRA,
        given_at_most(x, y),
        measurable(w),
        surely(w <= x),
        surely(w <= y),
    )
)
def known_lower_bound(p: pp.Proof) -> None:
    """On the event where W exceeds Y, the excess has no mean."""
    p.intro()
    over = event(w > y)
    use(p, at_most_on_event(M, G, X, Y, over))
    larger = on(w > y, x) - on(w > y, y)
    use(p, bound_by_mean(M, rv(on(w > y, w - y)), rv(larger), E(on(w > y, x)) - E(on(w > y, y)), 0))
    qed(p, use(p, no_mean_is_null(Sigma, M, rv(on(w > y, w - y)))))


@pp.lemma(
    whenever(
        (Sigma, M, G, X, W, Y), LAW, SUBALGEBRA, given_is(x, w), given_at_most(x, y), surely(w <= y)
    )
)
def mean_given_within_bound(p: pp.Proof) -> None:
    p.intro()
    with p.show(given_at_most(w, y)) as smaller, on_each_event(smaller) as q:
        qed(q, use(q, equal_on_event(M, G, X, W, A)), use(q, at_most_on_event(M, G, X, Y, A)))
    use(p, known_lower_bound(Sigma, M, G, W, W, Y))


@pp.lemma(
    whenever(
        (Sigma, M, G, X, W, Y), LAW, SUBALGEBRA, given_is(x, w), given_is(x, y), surely(w == y)
    )
)
def mean_given_is_unique(p: pp.Proof) -> None:
    p.intro()
    for one, other in ((W, Y), (Y, W)):
        use(p, equal_is_at_most(M, G, X, other))
        use(p, mean_given_within_bound(Sigma, M, G, X, one, other))
    qed(p)
