"""Drafts a function of a real or a vector from linear pieces and squares."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from pacproof.checks.core.logic.sorts import REAL, Sort
from pacproof.checks.core.logic.terms import Term, number
from pacproof.checks.evaluation.pieces import Line, Pieces
from pacproof.checks.refuter.edges import VECTOR, Atom, Edge, Property, placeholder
from pacproof.checks.refuter.limits import Limit, Slot

if TYPE_CHECKING:
    from pacproof.checks.refuter.drafts import Draft


class Form(NamedTuple):
    lines: int
    caps: int = 0
    has_squares: bool = False


# With no line it is a square alone, whose least value is at 0.
_FORMS = (
    Form(1), Form(2), Form(0, 0, True), Form(1, 1), Form(1, 0, True), Form(2), Form(0, 0, True),
    Form(2, 1), Form(3), Form(1, 2), Form(2, 0, True), Form(2, 2),
)  # fmt: skip
# The forms that can have each property.
SHAPES: dict[str, Callable[[Any], bool]] = {
    "convex": lambda form: not form.caps,
    "concave": lambda form: form.lines <= 1,
    "nondecreasing": lambda form: not form.has_squares,
    "nonincreasing": lambda form: not form.has_squares,
    "lipschitz": lambda form: not form.has_squares,
}
_ZERO = number(0, REAL)


def drafted_function(draft: Draft, domain: Sort, slot: Slot) -> Pieces:
    """It has the properties that the hypotheses name, and may keep within their bounds."""
    pick, path = draft.choices.pick, slot.path
    kinds, on_slopes, on_squares = set(), [], []

    def limit(atom: Atom, bound: Any, value: Term, sign: int) -> Limit:
        edge = Edge(atom, placeholder(REAL), "le", value, (), sign)
        return Limit(edge, bound, draft.floats.of(value) * 1.0, sign)

    for each, bound, _ in draft.limits.instances(slot, Property):
        if each.kind not in SHAPES:
            continue
        kinds.add(each.kind)
        sign = 1 if each.kind in ("concave", "nonincreasing") else -1
        if each.kind == "lipschitz":
            constant = each.atom.formula.args[-1]
            on_slopes += [
                limit(each.atom, bound, constant, 1),
                limit(each.atom, bound, -constant, -1),
            ]
        elif each.kind in ("convex", "concave"):
            on_squares.append(limit(each.atom, bound, _ZERO, sign))
        else:
            on_slopes.append(limit(each.atom, bound, _ZERO, sign))
    forms = [form for form in _FORMS if all(SHAPES[kind](form) for kind in kinds)]
    is_curved = (
        not kinds and slot.variable is not None and draft.plan.needs_a_formula(slot.variable)
    )
    if (is_curved or draft.plan.is_differentiated(slot.variable)) and pick(
        (*path, "is smooth"), (True,) * 4 + (False,)
    ):
        # A kink would mostly break a hypothesis at points that the floats do not look at.
        forms = [form for form in forms if form.lines <= 1 and not form.caps] or forms
    form = pick((*path, "form"), forms)
    size = draft.dimension(slot) if domain is VECTOR else 1

    def spread(name: Any, limits: list[Limit], *, is_even: bool) -> Any:
        if domain is REAL:
            return draft.number(REAL, slot.part(name), limits)
        if "lipschitz" in kinds:
            # Along an axis, where the length of the slope is rational.
            axis = pick((*path, name, "axis"), range(size), 0.7)
            return tuple(
                draft.number(REAL, slot.part(name), limits) if at == axis else 0
                for at in range(size)
            )
        classes = (0 if is_even else min(at, 3) for at in range(size))
        return tuple(draft.number(REAL, slot.part(name, at), limits) for at in classes)

    def line(name: Any) -> Line:
        is_through_zero = pick((*path, name, "is through 0"), (True, False))
        at_zero = 0 if is_through_zero else draft.number(REAL, slot.part(name, "at 0"), [])
        return spread(name, on_slopes, is_even=False), at_zero

    flat: Any = 0 if domain is REAL else (0,) * size
    lines = [line(("line", at)) for at in range(form.lines)] or [(flat, 0)]
    caps = [line(("cap", at)) for at in range(form.caps)]
    if form.has_squares:
        is_even = pick((*path, "is even"), (True, True, False))
        return Pieces(tuple(lines), tuple(caps), spread("squares", on_squares, is_even=is_even))
    for edge in (each for each in slot.constraints if isinstance(each, Edge)):
        is_a_bound = edge.unknown.op == "apply" and edge.unknown.sort is REAL and edge.is_uniform
        if (
            is_a_bound
            and not edge.steps
            and ("convex" if edge.sign > 0 else "concave") not in kinds
        ):
            exact = Edge(edge.atom, edge.unknown, "eq", edge.start, (), 1)
            level = Limit(exact, {}, draft.limits.solved(edge)[0], 1)
            (caps if edge.sign > 0 else lines).append(
                (flat, draft.number(REAL, slot.part("level", edge.sign), [level]))
            )
    return Pieces(tuple(lines), tuple(caps))
