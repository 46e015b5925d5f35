"""Whether a goal fails in an example of the facts, so that no effort need go into proving it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice, product
from random import Random
from typing import Any, NamedTuple

from pacproof.checks.core.errors import Undecided
from pacproof.checks.core.logic.sorts import INT, REAL
from pacproof.checks.core.logic.substitution import subterms
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.evaluation.rough import Unreadable
from pacproof.checks.prover.auto.structure.context import Context
from pacproof.checks.prover.auto.structure.worlds import World

_MOST_WORLDS, _MOST_SEEDS, _MOST_WORK = 6, 14, 120_000
_MOST_EXAMPLES, _MOST_CHOICES = 10, 40
_INTEGERS = range(-1, 6)
_REALS = (0.3, 0.8, 2.5, -0.6, 0.04)


class Example(NamedTuple):
    world: World
    fixed: dict[str, Any]

    def value(self, term: Term) -> Any:
        self.world.fixed = self.fixed
        return self.world.value(term)


def seems_false(context: Context, *goals: Term) -> bool:
    with suppress(Unreadable):
        return any(each.value(goal) is False for each in _examples(context) for goal in goals)
    return False


def _examples(context: Context) -> list[Example]:
    def work() -> list[Example]:
        facts = [fact.statement for fact in context.own]
        with suppress(Unreadable):
            if context.parent is None:
                return list(islice(_settled(context, facts), _MOST_WORLDS))
            return _narrowed(_examples(context.parent), facts if context.assumes_more else ())
        return []

    return context.once("examples", work, [])


def _settled(context: Context, facts: list[Term]) -> Iterator[Example]:
    spent = 0
    for seed in range(_MOST_SEEDS):
        world = World(seed)
        with suppress(ArithmeticError, ValueError, Undecided):
            if world.settle(facts):
                yield Example(world, {})
        context.spend(world.work)
        if (spent := spent + world.work) > _MOST_WORK:
            return


def _narrowed(examples: list[Example], facts: Sequence[Term]) -> list[Example]:
    """Those that meet more facts, with values for the variables that the proof has introduced."""
    if not (examples and facts):
        return examples
    variables = (part for part in subterms(*facts) if part.op == "var" and part.data[-1] == "_")
    new = [v for v in variables if v.key not in examples[0].fixed and v.sort in (INT, REAL)]
    choices = list(product(*(_INTEGERS if v.sort is INT else _REALS for v in new[:3])))
    found, random = [], Random(0)
    for world, fixed in examples:
        chosen = random.sample(choices, min(len(choices), _MOST_CHOICES))
        each = (dict(zip((v.key for v in new), values, strict=False)) for values in chosen)
        extended = (Example(world, fixed | more) for more in each)
        found.append(list(islice((e for e in extended if all(map(e.value, facts))), 3)))
    return [own[at] for at in range(3) for own in found if at < len(own)][:_MOST_EXAMPLES]
