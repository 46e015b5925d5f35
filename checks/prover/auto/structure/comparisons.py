"""Compares a sum, a maximum or a mean at two functions, by a lemma that compares them pointwise."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from pacproof.checks.core.logic.substitution import bind, open_binder, rebuild
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.structure.context import Context
from pacproof.checks.prover.auto.structure.laws import at_match, left_side
from pacproof.checks.prover.auto.structure.steps import Step, discharged, generalized
from pacproof.checks.prover.marks import Kind
from pacproof.checks.prover.matching import Match, Pattern, filled, match
from pacproof.checks.prover.schemas import Schema


class Pointwise:
    """`inside` is the context of a typical `point` at which the call looks at its function."""

    def __init__(self, context: Context, call: Term, schema: Schema, found: Match) -> None:
        self._context, self._call, self._schema, self._found = context, call, schema, found
        sides = schema.conclusion.term.args
        self.op = schema.conclusion.term.op
        self._place = next(
            at for at, (f, g) in enumerate(zip(*(s.args for s in sides), strict=True)) if f is not g
        )
        last = schema.conclusion.scope - 1
        self._functions = [last - side.args[self._place].data for side in sides]
        self.function = call.args[self._place]
        hypothesis = next(
            each
            for each in schema.conditions
            if each.term.op == "forall" and each.unknowns >= set(self._functions)
        )
        typical = filled(hypothesis, self._with(self.function, self.function))
        self.inside, self.point = context.fixing(typical.data)
        self._guards: list[Term] = []
        formula = open_binder(typical, self.point)
        while formula.op == "implies":
            self._guards.append(formula.args[0])
            self.inside, formula = self.inside.assuming(formula.args[0]), formula.args[1]

    def _with(self, *functions: Term) -> Match:
        found = self._found.copy()
        found.values.update(zip(self._functions, functions, strict=True))
        return found

    @property
    def body(self) -> Term:
        return self.function(self.point)

    def at(self, body: Term) -> Term:
        """The call, with another term in the point for its function."""
        args = list(self._call.args)
        args[self._place] = bind("lambda", self.point, body)
        return rebuild(self._call, tuple(args))

    def lifted(self, step: Step) -> Step | None:
        """From a comparison at the typical point, the same comparison of the calls."""
        functions = [bind("lambda", self.point, side) for side in step.statement.args]
        for guard in reversed(self._guards):
            step = discharged(guard, step)
        step = generalized(self.point, step)

        def check(formula: Term) -> Step | None:
            return step if formula.same(step.statement) else self._context.check(formula)

        return at_match(self._schema, self._with(*functions), check)


def _is_at_every_point(condition: Pattern) -> bool:
    """A lemma that compares two variables almost surely has no typical point."""
    return condition.term.op == "forall" and len(condition.unknowns) > 1


def pointwise(context: Context, call: Term, op: str) -> Pointwise | None:
    kind: Kind = "congruent" if op == "eq" else "monotone"

    def options() -> Iterator[Pointwise]:
        schemas = (
            each
            for each in context.laws.about(kind, call)
            if each.conclusion.term.op == op and any(map(_is_at_every_point, each.conditions))
        )
        for schema in sorted(schemas, key=lambda each: -left_side(each).term.depth):
            if (found := match(left_side(schema), call, schema.nothing_known)) is not None:
                yield Pointwise(context, call, schema, found)

    return next(options(), None)


def range_of(call: Term) -> tuple[str, ...]:
    """What the calls of one symbol have in common if they differ only in their functions."""
    return call.data.key, call.args[-1].sort.key, *(arg.key for arg in call.args[:-1])


Prove = Callable[[Context, Term], Step | None]
