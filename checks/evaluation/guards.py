"""Reads the limits that a quantifier's own guards put on its variable."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from pacproof.checks.logic.definedness import definedness
from pacproof.checks.logic.sorts import INT
from pacproof.checks.logic.substitution import shift
from pacproof.checks.logic.terms import TRUE, Term


@dataclass
class Limits:
    """Terms, as seen from outside the quantifier. A value beyond any of them does not matter."""

    low: list[Term] = field(default_factory=list)
    high: list[Term] = field(default_factory=list)
    equal: list[Term] = field(default_factory=list)
    member: list[Term] = field(default_factory=list)
    length: list[Term] = field(default_factory=list)


def _conjuncts(formula: Term) -> Iterator[Term]:
    if formula.op == "and":
        for part in formula.args:
            yield from _conjuncts(part)
    else:
        yield formula


def _guards(op: str, body: Term, depth: int) -> Iterator[tuple[Term, int]]:
    """Each formula that must hold for a value to matter, with the binders above it."""
    if body.op == op:
        yield from _guards(op, body.args[0], depth + 1)
    elif op == "forall" and body.op == "implies":
        yield from ((guard, depth) for guard in _conjuncts(body.args[0]))
        yield from _guards(op, body.args[1], depth)
    elif op == "exists" and body.op == "and":
        for part in body.args:
            yield from _guards(op, part, depth)
    elif op == "exists":
        yield body, depth


@cache
def limits_of(binder: Term) -> Limits:
    limits = Limits()
    for guard, depth in _guards(binder.op, binder.args[0], 0):
        if definedness(guard) is not TRUE:
            break  # It may be undefined at the values that a later guard would rule out.
        if guard.op not in ("eq", "le", "lt", "apply"):
            continue
        variable = Term("bound", (), depth, binder.data)
        for side in (0, 1):
            mine, other = guard.args[side], guard.args[1 - side]
            if any(index <= depth for index, _ in other.loose):
                continue
            limit = shift(other, -1 - depth)
            if guard.op == "eq" and mine.op == "length" and mine.args[0] is variable:
                limits.length.append(limit)
            elif mine is not variable:
                continue
            elif guard.op == "eq":
                limits.equal.append(limit)
            elif guard.op == "apply" and side == 1:
                limits.member.append(limit)
            elif guard.op != "apply" and binder.data is INT:
                gap = int(guard.op == "lt")
                (limits.low if side else limits.high).append(limit + gap if side else limit - gap)
    return limits
