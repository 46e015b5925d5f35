"""The searches behind the steps `auto` and `apply`."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Rejected, Theorem
from pacproof.checks.core.logic.formulas import all_of
from pacproof.checks.core.logic.symbols import Symbol, expand, is_explicit
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto import backward
from pacproof.checks.prover.auto.effort import USUAL_STEPS, Exhausted
from pacproof.checks.prover.auto.instances import Instances
from pacproof.checks.prover.auto.lemma_stock import Stock
from pacproof.checks.prover.auto.prover import Prover
from pacproof.checks.prover.auto.resources import Resources
from pacproof.checks.prover.auto.sequents import Facts
from pacproof.checks.prover.facts import Fact
from pacproof.checks.prover.schemas import Instance, Schema, conjuncts, split

_MOST_INSTANCES = 4


class Given(NamedTuple):
    """What a step has to work with."""

    facts: Facts
    lemmas: tuple[Fact, ...]
    symbols: tuple[Symbol, ...]
    stock: Stock

    @contextmanager
    def prover(self, steps: float, *, is_confined: bool = False) -> Iterator[Prover]:
        """The cited lemmas come first. A confined search has, beside them, only the routine."""
        stock = replace(self.stock, near=lambda: [*self.lemmas, *self.stock.near_ones])
        only = self.lemmas if is_confined else None
        prover = Prover(stock, opening=self.symbols, only=only, steps=steps)
        with closing(prover.guide):
            yield prover


def found(goal: Term, given: Given, steps: float = USUAL_STEPS) -> Theorem:
    """With hints, it looks no further unless it has to. That makes a pasted proof quick."""
    if given.lemmas:
        with suppress(Rejected), given.prover(steps / 2, is_confined=True) as prover:
            return prover.search(goal, given.facts)
    with given.prover(steps) as prover:
        return prover.search(goal, given.facts)


def lemmas_behind(theorem: Theorem, facts: Facts) -> list[str]:
    given = frozenset().union(*(rules.derivation(fact).borrowed for fact in facts))
    return sorted(id for id, _ in rules.derivation(theorem).borrowed - given)


def worth_citing(ids: Sequence[str], goal: Term, given: Given) -> list[str]:
    """Without the lemmas on linearity and boundedness, which every search applies unasked."""
    resources = Resources(given.stock, (), None)
    if not ids or resources.is_numeric(goal, *(fact.statement for fact in given.facts)):
        return list(ids)
    if resources.rulebook.of_kind("attack"):
        # Its methods cite the lemmas themselves.
        return []
    return [id for id in ids if id not in resources.routine]


def applied(lemma: Fact, goal: Term, given: Given) -> Theorem:
    """`rest ⇒ goal`, where `rest` is what the lemma assumes and no routine step proves."""
    schema = Schema(lemma)
    outcomes = []
    with suppress(Exhausted), given.prover(USUAL_STEPS / 2) as prover:
        for instance in islice(_instances(schema, goal, given, prover), _MOST_INSTANCES):
            with suppress(Rejected), prover.effort.share(0.6):
                outcomes.append(_reduced(instance, goal, given, prover))
                if not outcomes[-1][0]:
                    break
    if not outcomes:
        names = ", ".join(f"{binder.hint}=…" for binder in schema.binders[:2])
        raise Rejected(
            f"no instance of {lemma.name or 'the fact'} was found that gives `{goal}`; it says "
            f"`{lemma.statement}`" + (f"; you can give values, as in ({names})" if names else "")
        )
    return min(outcomes, key=lambda outcome: outcome[0])[1]


def _instances(schema: Schema, goal: Term, given: Given, prover: Prover) -> Iterator[Instance]:
    facts = [part for fact in given.facts for part in conjuncts(fact.statement)]
    opened = expand(goal, [symbol for symbol in given.symbols if is_explicit(symbol)])
    near = Instances(prover.effort)
    near.add([goal, opened], 0)
    near.add(facts, 0.2)
    candidates = [
        *schema.concluding(goal, facts),
        *schema.concluding(opened, facts),
        *schema.concluding(opened, facts, is_lenient=True),
        *(instance for _, instance in near.of(schema)),
        *([] if schema.binders else [Instance(schema, schema.nothing_known)]),
    ]
    usable = (c for c in candidates if not schema.lacks_a_sort(c.found))
    return iter({c.formula.key: c for c in usable if c.formula.op != "forall"}.values())


def _reduced(instance: Instance, goal: Term, given: Given, prover: Prover) -> tuple[int, Theorem]:
    needed = backward.conditions(instance.formula)
    assumed = tuple(map(rules.assume, needed))
    conclusion = backward.detached(instance.derive(), assumed, prover.prove)
    theorem = prover.at_level(0, goal, (conclusion, *given.facts, *assumed))
    proved, left = [], []
    for condition in needed:
        try:
            proved.append(_routinely(condition, given, prover))
        except Rejected:
            left.append(condition)
    rest = all_of(*left)
    for hypothesis in (*proved, *(split(rules.assume(rest)) if left else ())):
        theorem = rules.detach(rules.discharge(hypothesis.statement, theorem), hypothesis)
    return len(left), rules.discharge(rest, theorem)


def _routinely(condition: Term, given: Given, prover: Prover) -> Theorem:
    with suppress(Rejected), prover.effort.share(0.3):
        return prover.at_level(0, condition, given.facts)
    with given.prover(USUAL_STEPS / 8, is_confined=True) as cited:
        return cited.search(condition, given.facts, depth=1)
