"""Limits of sequences."""

import pacproof as pp
from pacproof.theorems.library.calculus.suprema import (
    bounds_above,
    sup,
    sup_between,
    sup_is_approached,
)
from pacproof.theorems.library.limits import eventually

n, m, first = pp.nats("n m first")
u = pp.variable("u", pp.function_sort(pp.INT, pp.REAL))
a, b, c, x, epsilon = pp.variables("a b c x epsilon", pp.REAL)

converges_to = pp.define(
    "converges_to",
    (u, a),
    pp.for_all(epsilon, pp.implies(epsilon > 0, eventually(abs(u(n) - a) < epsilon))),
    words="u(n) tends to a as n grows",
)


@pp.lemma(pp.for_all((u, a, b), pp.implies(converges_to(u, a), converges_to(u, b), a == b)))
def sequence_limit_unique(p: pp.Proof) -> None:
    limits = [each.unfolded(converges_to)(abs(a - b) / 2) for each in p.intro()]
    p.contradiction()
    (one, near_a), (other, near_b) = p.obtain("one", limits[0]), p.obtain("other", limits[1])
    p.qed(near_a(one + other), near_b(one + other))


@pp.lemma(
    pp.for_all(
        (u, a, c), pp.implies(pp.for_all(n, abs(u(n) - a) <= c / (n + 1)), converges_to(u, a))
    )
)
def converges_at_a_rate(p: pp.Proof) -> None:
    (close,) = p.intro()
    p.unfold(converges_to)
    p.intro()
    start = pp.maximum(pp.floor(c / epsilon), 0)
    p.witness(start)
    p.intro()
    p.algebra(p.goal, p.use(close(n)), n + 1 > c / epsilon, n >= 0, epsilon > 0)


@pp.lemma(
    pp.for_all(
        (u, b),
        pp.implies(pp.for_all(n, pp.between(u(n), u(n + 1), b)), pp.exists(a, converges_to(u, a))),
    )
)
def monotone_convergence(p: pp.Proof) -> None:
    """A sequence that rises and is bounded has a limit."""
    (rising,) = p.intro()
    with p.show(pp.for_all((m, n), u(n) <= u(n + m))) as later:
        base, step = later.induction()
        base.intro()
        step.fix()
        shorter = step.assume()
        step.intro()
        step.qed(shorter(n), rising(n + m))
    values = pp.set_of(x, pp.exists(m, x == u(m)))
    with p.show(bounds_above(b, values)) as bounded:
        at, _ = bounded.obtain("at", *bounded.intro())
        bounded.qed(rising(at))
    member = p.have(pp.for_all(n, values(u(n))), only=True)
    p.witness(sup(values))
    p.unfold(converges_to)
    p.intro()
    near = sup_is_approached(values, u(0), b, sup(values) - epsilon)
    _, found = p.obtain("value", near, member(0), bounded)
    at, _ = p.obtain("at", found.parts()[0])
    p.witness(at)
    p.intro()
    p.use(sup_between(values, u(n), b), member(n), bounded)
    p.qed(later(n - at, at))


def in_step(value: pp.Term, sequence: pp.Term, at: pp.Operand) -> pp.Term:
    """The value lies between a term and the next, whichever is larger."""
    ends = sequence(at), sequence(pp.lift(at) + 1)
    return pp.between(pp.minimum(*ends), value, pp.maximum(*ends))


def zigzags(sequence: pp.Term, start: pp.Operand) -> pp.Term:
    return pp.for_all(n, pp.implies(n >= start, in_step(sequence(n + 2), sequence, n)))


@pp.lemma(
    pp.for_all((first, m, u), pp.implies(zigzags(u, first), m >= first, in_step(u(m), u, first)))
)
def zigzag_stays_between(p: pp.Proof) -> None:
    """If each term lies between the two before it, so do all the later ones."""
    turns, _ = p.intro()
    both = in_step(u(first + n), u, first) & in_step(u(first + n + 1), u, first)
    with p.show(pp.for_all(n, both)) as later:
        _, step = later.induction()
        step.intro()
        step.qed(turns(first + n))
    p.qed(later(m - first))


@pp.lemma(pp.for_all(u, pp.implies(zigzags(u, 0), pp.exists(a, pp.for_all(n, in_step(a, u, n))))))
def zigzag_encloses(p: pp.Proof) -> None:
    """Leibniz's criterion, and the principle of nested intervals."""
    (turns,) = p.intro()

    def low(at: pp.Term) -> pp.Term:
        return pp.minimum(u(at), u(at + 1))

    lows = pp.set_of(x, pp.exists(m, x == low(m)))
    p.witness(sup(lows))
    p.intro()
    high = pp.maximum(u(n), u(n + 1))
    with p.show(bounds_above(high, lows)) as bounded:
        at, _ = bounded.obtain("at", *bounded.intro())
        for earlier, later in ((at, n), (n, at)):
            bounded.have(
                pp.implies(earlier <= later, in_step(u(later), u, earlier)),
                zigzag_stays_between(earlier, later, u),
                turns,
            )
    with p.show(lows(low(n))) as member:
        member.witness(n)
    p.use(sup_between(lows, low(n), high), member, bounded)
