"""Changes of variable, for a bound that is tight where no derivative reaches."""

from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Rejected, Theorem
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.analysis.field import Atom, Poly
from pacproof.checks.prover.auto.analysis.ranges import range_of
from pacproof.checks.prover.auto.analysis.regions import Region
from pacproof.checks.prover.auto.derived_rules import above, real


def by_reciprocal(region: Region, poly: Poly, x: Atom, *, strict: bool) -> Theorem:
    """Brings an infinite end of the range to 0, for a bound that is tight in the limit."""
    goal = above(region.field.term(poly), strict=strict)
    low, high = range_of(region, x)
    if low is not None and high is not None:
        raise Rejected("the range is finite")
    side, end = (1, low) if high is None else (-1, high)
    if end is None or side * end < 1:
        return region.on_both_sides(
            x.term, real(side), goal, lambda half: half.positive(poly, strict=strict)
        )
    y = region.work.new_variable()
    return _substituted(region, goal, (x.term == side / y) & (y > 0), y, side / x.term)


def by_root(region: Region, poly: Poly, root: Atom, *, strict: bool) -> Theorem:
    """Takes the root of a linear term for the variable, since it has no derivative at 0."""
    assert root.argument is not None
    field = region.field
    x = min(root.variables, key=lambda each: each.index, default=None)
    if x is None or (line := field.line(root.argument.top, x)) is None or not line[1].is_constant():
        raise Rejected(f"`{root.term}` is not the root of a linear term")
    y, (offset, slope) = region.work.new_variable(), map(field.term, line)
    assumed = (x.term == (y * y - offset) / slope) & (y >= 0)
    return _substituted(region, above(field.term(poly), strict=strict), assumed, y, root.term)


def _substituted(region: Region, goal: Term, assumed: Term, y: Term, value: Term) -> Theorem:
    """`assumed` gives the old variable by y, and y's sign. It holds where y has the value."""
    both = rules.assume(assumed)
    inner = region.rewritten(rules.conjunct(both, 0), rules.conjunct(both, 1))
    instance = rules.specialize(
        rules.generalize(y, rules.discharge(assumed, inner.prove(goal))), value
    )
    return rules.detach(instance, region.prove(instance.statement.args[0]))
