"""Whether it matters that a quantifier's variable is another than the declared one of its name."""

from collections.abc import Sequence

from pacproof.checks.core.logic.formulas import conjuncts
from pacproof.checks.core.logic.substitution import substitute
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.language.meaning.kinds import EVENTS, MEAN, Value
from pacproof.checks.language.meaning.scope import Scope
from pacproof.checks.language.tree import Description


def loses_a_link(
    scope: Scope,
    outer: Term,
    inner: Term,
    said: Description,
    used: set[str],
    guards: Sequence[Term] | None,
) -> bool:
    """Whether a definition or a hypothesis is about the declared variable, and not the new one.

    `used` are the names under the quantifier. It has `guards` if it leads the conclusion.
    """
    if outer.op != "var":
        return False
    meanings = (scope.names.get(name) for name in used)
    others = {key for each in meanings if isinstance(each, Value) for key in each.term.free}
    if outer.key in others:
        return True
    if guards is None or outer.sort is not inner.sort:
        return False
    kept = [part for each in guards for part in conjuncts(each)]
    for known in (part for each in scope.hypotheses for part in conjuncts(each)):
        linked = known.free - {outer.key, EVENTS.key, MEAN.key}
        # A quantifier that names its own set replaces the declared range.
        matters = not others.isdisjoint(linked) if linked else not said.within
        if outer.key in known.free and matters:
            again = substitute(known, [outer], [inner])
            if not any(_gives(each, again) for each in kept):
                return True
    return False


def _gives(guard: Term, wanted: Term) -> bool:
    """If that is plain to see, as n ≥ 5 gives n ≥ 1."""
    if guard.same(wanted):
        return True
    if not {guard.op, wanted.op} <= {"le", "lt"}:
        return False
    for side, sign in ((0, 1), (1, -1)):
        mine, theirs = guard.args[side], wanted.args[side]
        if mine.op == theirs.op == "number" and guard.args[1 - side].same(wanted.args[1 - side]):
            gap = sign * (mine.data - theirs.data)
            return bool(gap > 0 or (gap == 0 and guard.op == "lt"))
    return False
