"""Finds a finite range outside of which the hypotheses cannot hold."""

from bisect import bisect_left, bisect_right
from itertools import takewhile

from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Rejected
from pacproof.checks.core.logic.definedness import definedness
from pacproof.checks.core.logic.formulas import all_of, between, implies
from pacproof.checks.core.logic.terms import TRUE
from pacproof.checks.refuter.points import count_up_to
from pacproof.checks.tools.ask.question import Question

MAX_POINTS = 100_000


def largest_size(question: Question) -> int | None:
    """A bound on all the variables, which are integers, that the kernel derives.

    Only the first hypotheses count, those that always have a value. Where one of them fails,
    nothing later is read, so the statement is both defined and true.
    """
    parts = (
        part for each in question.hypotheses for part in (each.args if each.op == "and" else [each])
    )
    guards = list(takewhile(lambda part: definedness(part) is TRUE, parts))
    variables = question.variables.values()
    is_mentioned = all(any(each.key in guard.free for guard in guards) for each in variables)
    if not variables or not is_mentioned or "real" in question.kinds.values():
        return None

    def is_bound(size: int) -> bool:
        within = all_of(*(between(-size, each, size) for each in variables))
        try:
            rules.solve(question.closed(implies(all_of(*guards), within)), ())
        except Rejected:
            return False
        return True

    count = bisect_right(
        range(MAX_POINTS), MAX_POINTS, key=lambda size: count_up_to(question.kinds, size)
    )
    # Whatever the solver misses, the search ends on a size that it has shown to be a bound.
    return bisect_left(range(count - 1), True, key=is_bound) if is_bound(count - 1) else None
