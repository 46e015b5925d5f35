"""Functions whose differences up to some order are nonnegative, and one that bounds a power."""

import pacproof as pp
from pacproof.checks.prover.proof import Reason
from pacproof.theorems.library.calculus.derivatives import (
    chain_rule,
    derivative_congruent,
    derivative_of_constant,
    derivative_of_difference,
    derivative_of_identity,
    derivative_of_sum,
    has_derivative,
)
from pacproof.theorems.library.calculus.monotonicity import increasing

r, n, d = pp.nats("r n d")
i = pp.variable("i", pp.INT)
f, g = pp.variables("f g", pp.function_sort(pp.REAL, pp.REAL))
c, t, u, step, top, end = pp.variables("c t u step top end", pp.REAL)
_point = pp.variable("point", pp.REAL)


def difference(function: pp.Term, by: pp.Operand) -> pp.Term:
    return pp.function_of(_point, function(_point + by) - function(_point))


def up_to(limit: pp.Operand, condition: pp.Term) -> pp.Term:
    """The condition holds for every u from 0 to the limit."""
    return pp.for_all(u, pp.implies(pp.between(0, u, limit), condition))


rises = pp.define_recursive(
    "rises",
    (r, g, top),
    pp.BOOL,
    on=r,
    base=up_to(top, g(u) >= 0),
    step=lambda rises: (
        up_to(top, g(u) >= 0)
        & pp.for_all(step, pp.implies(step >= 0, rises(r - 1, difference(g, step), top - step)))
    ),
    words="from 0 to the top, g and its differences of the orders up to r are nonnegative",
)


@pp.lemma(pp.for_all((r, g, top), pp.implies(rises(r, g, top), up_to(top, g(u) >= 0))))
def rising_is_nonnegative(p: pp.Proof) -> None:
    p.intro()
    p.qed(pp.opening(rises(r, g, top)))


@pp.lemma(
    pp.for_all(
        (r, g, top, step),
        pp.implies(rises(r + 1, g, top), step >= 0, rises(r, difference(g, step), top - step)),
    )
)
def difference_rises(p: pp.Proof) -> None:
    p.intro()
    p.qed(pp.opening(rises(r + 1, g, top)))


def by_differences(p: pp.Proof, *by: Reason) -> pp.Proof:
    """For a goal of an order above 0: shows the sign, and leaves one difference to the caller."""
    order, function, limit = p.goal.args
    lower = rises(order.args[0], difference(function, step), limit - step)
    differences = pp.for_all(step, pp.implies(step >= 0, lower))
    p.suffices(pp.all_of(up_to(limit, function(u) >= 0), differences), pp.opening(p.goal))
    sign, rest = p.split()
    sign.intro()
    sign.qed(*by)
    rest.intro()
    return rest


@pp.lemma(
    pp.for_all(
        (r, f, g, top, end, c),
        pp.implies(
            rises(r, g, top), c >= 0, end + c <= top, up_to(end, f(u) == g(u + c)), rises(r, f, end)
        ),
    )
)
def shifted_rises(p: pp.Proof) -> None:
    base, more = p.induction()
    base.intro()
    base.suffices(up_to(end, f(u) >= 0), pp.opening(base.goal))
    base.intro()
    base.qed(rising_is_nonnegative(0, g, top, u + c))
    more.fix()
    lower = more.assume()
    *_, same = more.intro()
    q = by_differences(more, rising_is_nonnegative(r + 1, g, top, u + c), same(u))
    q.use(difference_rises(r, g, top, step))
    mine, theirs = difference(f, step), difference(g, step)
    with q.show(up_to(end - step, mine(u) == theirs(u + c))) as alike:
        alike.intro()
        alike.qed(same(u), same(u + step))
    q.use(lower(mine, theirs, top - step, end - step, c), alike)


_derivative = pp.for_all(u, has_derivative(g, u, c * f(u)))


@pp.lemma(
    pp.for_all(
        (f, g, top, c, step),
        pp.implies(
            _derivative,
            c >= 0,
            up_to(top, f(u) >= 0),
            step >= 0,
            up_to(top - step, g(u + step) >= g(u)),
        ),
    )
)
def slope_gives_differences(p: pp.Proof) -> None:
    derivative, _, signs, *_ = p.intro()
    with p.show(pp.for_all(t, pp.implies(pp.between(0, t, top), c * f(t) >= 0))) as slopes:
        slopes.intro()
        slopes.algebra(slopes.goal, slopes.use(signs(t)), c >= 0)
    p.use(increasing(g, pp.function_of(t, c * f(t)), u, u + step), derivative, slopes)


@pp.lemma(
    pp.for_all(
        (f, g, c, step, u),
        pp.implies(_derivative, has_derivative(difference(g, step), u, c * difference(f, step)(u))),
    )
)
def derivative_of_a_step(p: pp.Proof) -> None:
    (derivative,) = p.intro()
    moved, constant, identity = (pp.function_of(t, it) for it in (t + step, step, t))
    p.use(
        derivative_of_sum(identity, constant, u, 1, 0),
        derivative_of_identity(u),
        derivative_of_constant(step, u),
    )
    outer = c * f(u + step)
    chained = p.use(
        chain_rule(moved, g, u, pp.lift(1, pp.REAL) + 0, outer), derivative(u + step)
    ).statement
    found = p.use(
        derivative_of_difference(chained.args[0], g, u, chained.args[2], c * f(u)), derivative(u)
    )
    restated(p, found)


def restated(p: pp.Proof, found: pp.Fact, *by: pp.Fact) -> pp.Fact:
    """The derivative in the goal, from one of the same function and arithmetic on its value."""
    (function, point, value), (wanted, _, wanted_value) = found.statement.args, p.goal.args
    p.algebra(value == wanted_value, *by)
    return p.use(derivative_congruent(function, wanted, point, value, wanted_value))


@pp.lemma(
    pp.for_all(
        (r, f, g, top, c),
        pp.implies(
            _derivative, c >= 0, rises(r, f, top), up_to(top, g(u) >= 0), rises(r + 1, g, top)
        ),
    )
)
def integral_rises(p: pp.Proof) -> None:
    base, more = p.induction()
    base.intro()
    q = by_differences(base)
    signs = q.use(slope_gives_differences(f, g, top, c, step), rising_is_nonnegative(0, f, top))
    q.qed(signs, pp.opening(q.goal))
    more.fix()
    lower = more.assume()
    more.intro()
    q = by_differences(more)
    signs = q.use(slope_gives_differences(f, g, top, c, step), rising_is_nonnegative(r + 1, f, top))
    q.use(difference_rises(r, f, top, step))
    q.use(
        lower(difference(f, step), difference(g, step), top - step, c),
        signs,
        derivative_of_a_step(f, g, c, step),
    )
