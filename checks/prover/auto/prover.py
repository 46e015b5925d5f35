"""The order in which the prover tries its methods, from the cheapest to the dearest."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Rejected, Theorem
from pacproof.checks.core.logic.sorts import INT
from pacproof.checks.core.logic.substitution import subterms
from pacproof.checks.core.logic.symbols import Symbol, symbols_in
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto import induction
from pacproof.checks.prover.auto.clock import Clock
from pacproof.checks.prover.auto.cores import is_fragile
from pacproof.checks.prover.auto.effort import USUAL_STEPS, Effort, Exhausted
from pacproof.checks.prover.auto.lemma_stock import Stock
from pacproof.checks.prover.auto.method import Nearest
from pacproof.checks.prover.auto.problem import Attack, Problem
from pacproof.checks.prover.auto.resources import Resources
from pacproof.checks.prover.auto.rulebook import Rulebook
from pacproof.checks.prover.auto.sequents import Facts, assumptions, decomposed, introduced
from pacproof.checks.prover.auto.solving import Guide
from pacproof.checks.prover.facts import Fact
from pacproof.checks.prover.premises import repeated_among
from pacproof.checks.prover.schemas import variables_in

_MOST_COUNTERS = 3
_STEPS_FOR_A_KNOWN_SUM = 1_200_000
# How many times over a goal may have its definitions opened.
_OPENINGS = 2


class Prover:
    """One search. It remembers what it has proved and what it has failed at."""

    def __init__(
        self,
        stock: Stock,
        *,
        opening: Sequence[Symbol] = (),
        only: Sequence[Fact] | None = None,
        steps: float = USUAL_STEPS,
        clock: Clock | None = None,
    ) -> None:
        self.effort = Effort(steps)
        self.guide = Guide(clock, self.effort)
        self.resources = Resources(stock, tuple(opening), only)
        # What the last proof needed beyond instances of lemmas, in words.
        self.method = ""
        self.tried: dict[str, None] = {}
        # The standard theorem that came nearest to a goal that was not proved.
        self.nearest: Nearest | None = None
        self._outcomes: dict[Hashable, Theorem | None] = {}

    @property
    def rulebook(self) -> Rulebook:
        return self.resources.rulebook

    def spend(self, steps: int) -> None:
        self.guide.clock.check()
        self.effort.spend(steps)

    def search(self, goal: Term, facts: Sequence[Theorem] = (), *, depth: int = 3) -> Theorem:
        """Everything, up to this level. Raises `Rejected` if it finds no proof."""
        self.method = ""
        try:
            return introduced(goal, (), facts, partial(self._escalate, depth))
        except (Rejected, Exhausted, RecursionError):
            raise Rejected(f"no proof of `{goal}` was found") from None

    def at_level(self, level: int, goal: Term, facts: Facts) -> Theorem:
        """Without induction. Level 0 is for side conditions."""
        return decomposed(goal, (), facts, partial(self.leaf, level, _OPENINGS))

    def prove(self, goal: Term, facts: Sequence[Theorem] = (), rounds: int = 2) -> Theorem:
        def leaf(goal: Term, facts: Facts) -> Theorem:
            problem = Problem(self, goal, facts)
            return repeated_among(goal, facts) or self._once(
                ("rounds", rounds), goal, facts, partial(problem.by_arithmetic, rounds)
            )

        return decomposed(goal, (), facts, leaf)

    def _by_induction(self, goal: Term, facts: Facts, n: Term, level: int) -> Theorem:
        case = partial(self.leaf, level, _OPENINGS)
        is_numeric = self.resources.is_numeric(goal, *(fact.statement for fact in facts))
        self.tried[f"induction on {n}"] = None
        theorem = induction.by_induction(
            goal,
            facts,
            n,
            prove=lambda goal, facts: decomposed(goal, (), facts, case),
            check=partial(self.prove, rounds=int(is_numeric)),
            extra_cases=(0, 1, 4) if is_numeric else (0,),
        )
        self.method = f"induction on {n}"
        return theorem

    def leaf(self, level: int, openings: int, goal: Term, facts: Facts) -> Theorem:
        if (theorem := repeated_among(goal, facts)) is not None:
            return theorem
        attacks = Problem(self, goal, facts).plan(level, openings)
        for name, steps, tactic in attacks:
            with suppress(Rejected):
                attack = partial(self._sturdily, partial(self._within, steps, tactic), attacks)
                return self._once(name, goal, facts, attack)
        raise Rejected("no method applies")

    def _sturdily(self, tactic: Callable[[], Theorem], later: Iterator[Attack]) -> Theorem:
        """A proof that the second solver may not confirm is kept if no later attack does better."""
        theorem = tactic()
        with suppress(Rejected), self.effort.share(0.3):
            if is_fragile(theorem, self.guide):
                for _, steps, other in later:
                    with suppress(Rejected):
                        if not is_fragile(better := self._within(steps, other), self.guide):
                            return better
        return theorem

    def _within(self, steps: int, tactic: Callable[[], Theorem]) -> Theorem:
        with self.effort.share(1, steps):
            return tactic()

    def _once(
        self, name: Hashable, goal: Term, facts: Facts, tactic: Callable[[], Theorem]
    ) -> Theorem:
        given = (each for fact in facts for each in (fact.statement, *assumptions(fact)))
        problem = (goal.key, frozenset(formula.key for formula in given))
        if problem not in self._outcomes and (name, problem) not in self._outcomes:
            # Until it is proved it counts as failed, which also stops a circular attempt.
            self._outcomes[name, problem] = None
            try:
                self._outcomes[problem] = tactic()
            except Exhausted:
                del self._outcomes[name, problem]
                raise
        if (theorem := self._outcomes.get(problem)) is None:
            raise Rejected("it has failed before")
        return theorem

    def _escalate(self, depth: int, goal: Term, facts: Facts) -> Theorem:
        if not depth:
            return self.at_level(0, goal, facts)
        share, is_first = self.resources.structure_of([goal, *(f.statement for f in facts)])
        steps = share * self.effort.left
        if is_first:
            if self.resources.is_numeric(goal, *(fact.statement for fact in facts)):
                # A sum that a lemma gives outright needs none of the dearer machinery.
                with suppress(Rejected), self.effort.share(0.5, _STEPS_FOR_A_KNOWN_SUM):
                    return self.prove(goal, facts)
            with suppress(Rejected), self.effort.extra(steps):
                return self._by_structure(goal, facts)
            return self._by_levels(depth, goal, facts)
        with suppress(Rejected, Exhausted):
            return self._by_levels(depth, goal, facts)
        with self.effort.extra(steps):
            return self._by_structure(goal, facts)

    def _by_structure(self, goal: Term, facts: Facts) -> Theorem:
        # Imported only now, since an easy goal about numbers never gets this far.
        from pacproof.checks.prover.auto.structure.moves import by_structure

        self.tried["the structure of the statement"] = None
        return by_structure(self, goal, facts)

    def _by_levels(self, depth: int, goal: Term, facts: Facts) -> Theorem:
        for level in range(1, depth + 1):
            with suppress(Rejected), self.effort.share(1 if level == depth else 0.6):
                return self.at_level(level, goal, facts)
            if level < 3:
                with suppress(Rejected), self.effort.share(0.5):
                    return self._inductively(level, goal, facts)
        raise Rejected("no level gives the goal")

    def _inductively(self, level: int, goal: Term, facts: Facts) -> Theorem:
        for n in self._counters(level, goal, facts):
            with suppress(Rejected), self.effort.share(0.7):
                return self._by_induction(goal, facts, n, level)
        if goal.op != "and":
            raise Rejected("induction did not give the goal")
        return rules.conjoin(tuple(self._part(level, part, facts) for part in goal.args))

    def _part(self, level: int, goal: Term, facts: Facts) -> Theorem:
        with suppress(Rejected):
            return self.at_level(level, goal, facts)
        return introduced(goal, facts, (), partial(self._inductively, level))

    def _counters(self, level: int, goal: Term, facts: Facts) -> list[Term]:
        """The integer variables that a recursion or a quantifier counts up to."""
        formulas = [*(fact.statement for fact in facts), goal]
        if level > 1 and self.resources.is_numeric(*formulas):
            return []
        counting = [part for formula in formulas for part in _counting(formula)]
        integers = {v.key: v for f in formulas for v in variables_in(f) if v.sort is INT}
        chosen = [v for v in integers.values() if any(v.key in part.free for part in counting)]
        return chosen[:_MOST_COUNTERS]


def _counting(formula: Term) -> Iterator[Term]:
    for part in subterms(formula):
        if part.op in ("forall", "exists") and part.data is INT:
            yield part
        elif part.op == "call":
            symbols = symbols_in(part.data(*part.data.parameters))
            if any(symbol.itself is not None or symbol.body is None for symbol in symbols):
                yield from part.args
