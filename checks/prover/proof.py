"""Structured proofs: a goal, the facts in force, and the steps that close the gap."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeAlias

from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Rejected, Theorem
from pacproof.checks.core.logic.coercion import Operand, lift
from pacproof.checks.core.logic.formulas import (
    implies,
    is_over_naturals,
    variable_for,
)
from pacproof.checks.core.logic.sorts import INT, REAL
from pacproof.checks.core.logic.substitution import open_binder
from pacproof.checks.core.logic.symbols import Symbol, expand
from pacproof.checks.core.logic.terms import TRUE, Term
from pacproof.checks.prover import tautologies
from pacproof.checks.prover.algebra import by_algebra, by_arithmetic
from pacproof.checks.prover.attempts import UNPROVED, Progress
from pacproof.checks.prover.facts import Fact, Source
from pacproof.checks.prover.premises import conclude

if TYPE_CHECKING:
    from pacproof.checks.prover.auto.finding import Given

# What justifies a step: facts, definitions to open, or lists of them.
Reason: TypeAlias = "Source | Symbol | Sequence[Reason]"

_RELATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "=": operator.eq, "==": operator.eq, "<=": operator.le, "≤": operator.le, "<": operator.lt,
    ">=": operator.ge, "≥": operator.ge, ">": operator.gt,
}  # fmt: skip


class Line(NamedTuple):
    depth: int
    action: str
    formula: Term | None
    by: tuple[str, ...]
    note: str
    symbols: tuple[Symbol, ...] = ()


def _flatten(reasons: Sequence[Reason]) -> Iterator[Fact | Symbol]:
    for reason in reasons:
        if isinstance(reason, Source):
            yield reason.fact
        elif isinstance(reason, Symbol):
            yield reason
        elif isinstance(reason, list | tuple):
            yield from _flatten(reason)
        else:
            raise Rejected(f"`{reason}` is not a fact or a definition; prove it first, with have")


def _names(reasons: Sequence[Reason]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(each.name for each in _flatten(reasons) if each.name))


def _is_quantified(formula: Term) -> bool:
    if formula.op in ("forall", "exists"):
        return True
    return formula.op != "lambda" and formula.height > 0 and any(map(_is_quantified, formula.args))


class Proof(Source):
    """Each step sees every assumption and every earlier fact without a quantifier.

    Other facts must be cited. With `only=True` a step sees nothing but what it cites.
    """

    def __init__(
        self, goal: Term, parent: Proof | None = None, *, progress: Progress | None = None
    ) -> None:
        self.goal = goal
        self._progress: Progress = parent._progress if parent else progress or Progress()
        self.lines: list[Line] = parent.lines if parent else []
        self._parent = parent
        self._depth: int = parent._depth + 1 if parent else 0
        self._known: list[Fact] = []
        # The quantified facts, which only a search sees uncited.
        self._aside: list[Fact] = []
        self._variables: set[str] = set(goal.free)
        # What this proof has fixed or obtained, for a step that is text.
        self._named: list[Term] = []
        self._subject: Term = parent._subject if parent else goal
        # Each turns a theorem of a later goal into one of the goal before it.
        self._unwind: list[Callable[[Theorem], Theorem]] = []
        self._from_cases: Callable[[], Theorem] | None = None
        self._result: Fact | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if kind is None and self._result is None:
            self.qed()

    def __repr__(self) -> str:
        if self._result is not None:
            return f"closed: {self._result.statement}"
        facts = dict.fromkeys(str(fact.statement) for fact in self._in_force())
        return "\n".join([*facts, f"⊢ {self.goal}"])

    @property
    def fact(self) -> Fact:
        return self._result or self.qed()

    def term(self, text: Operand | str) -> Term:
        """A formula or a value, in the names of the statement and of what the proof has named."""
        if not isinstance(text, str):
            return lift(text)
        # Importing the reader would slow down every proof that is written in terms.
        from pacproof.checks.language.steps import term_of

        subject = self._progress.stock.subject
        named = [each for proof in self._chain() for each in proof._named]
        return term_of(text, self._subject if subject is None else subject, named)

    # Steps that work on the goal.

    def intro(self, **rename: str) -> list[Fact]:
        """Fix each leading ∀ under its own name and assume each hypothesis. Returns those."""
        hypotheses: list[Fact] = []
        while self.goal.op in ("forall", "implies"):
            if self.goal.op == "forall":
                self.fix(rename.get(self.goal.hint))
            else:
                hypotheses += self.assume().parts()
        return hypotheses

    def fix(self, name: str | None = None) -> Term:
        """Take an arbitrary value for the first ∀."""
        binder = self._goal_of_form("forall", "fix")
        fixed = self._new_variable(binder, name or binder.hint)
        self._reduce(open_binder(binder, fixed), partial(rules.generalize, fixed))
        self._record("fix", fixed)
        if is_over_naturals(binder):
            self._suppose()
        return fixed

    def assume(self) -> Fact:
        """Assume the hypothesis of an implication, or what a negation denies."""
        if self.goal.op == "not":
            self._reduce_by(tautologies.denial(self.goal.args[0]))
        self._record("assume", self._goal_of_form("implies", "assume").args[0])
        return self._suppose()

    def contradiction(self) -> Fact:
        """Assume that the goal is false. The new goal is `false`."""
        if self.goal.op != "not":
            self._reduce_by(tautologies.absurdity(self.goal))
        return self.assume()

    def witness(self, *values: Operand | str) -> None:
        """Give values for the leading ∃s."""
        for value in values:
            binder = self._goal_of_form("exists", "witness")
            term = lift(self.term(value), binder.data)
            self._reduce(open_binder(binder, term), partial(rules.exhibit, binder, term))
            self._record("take", term)
            if is_over_naturals(binder):
                guard = self._derive(self.goal.args[0], ())
                self._reduce(self.goal.args[1], partial(_conjoined, guard))

    def unfold(self, *symbols: Symbol) -> None:
        """Open these definitions everywhere in the goal."""
        back = partial(rules.restate, statement=self.goal, symbols=symbols)
        self._reduce(expand(self.goal, symbols), back)
        self._record("unfold", None, symbols)

    def suffices(self, formula: Term | str, *by: Reason, note: str = "") -> None:
        """Replace the goal by a formula from which it follows."""
        formula = self.term(formula)
        step = self._derive(implies(formula, self.goal), by)
        self._reduce(formula, partial(rules.detach, step))
        self._record("suffices", formula, by, note)

    def induction(self) -> tuple[Proof, Proof]:
        """The base and the step for a goal ∀ n ∈ ℕ. φ(n). The other variables may vary in φ."""
        goal = self.goal
        base, step = (Proof(case, self) for case in rules.induction_cases(goal))
        self._from_cases = lambda: rules.induct(goal, base.fact.theorem, step.fact.theorem)
        self._record("induction", goal)
        return base, step

    def split(self) -> list[Proof]:
        """A subproof for each conjunct of the goal, or for each direction of an equivalence."""
        if self.goal.op == "eq":
            self._reduce_by(tautologies.equivalence(*self.goal.args))
        parts = [Proof(part, self) for part in self._goal_of_form("and", "split").args]
        self._from_cases = lambda: rules.conjoin(tuple(part.fact.theorem for part in parts))
        return parts

    def qed(self, *by: Reason, only: bool = False, note: str = "") -> Fact:
        """Close the goal. Leaving a `with` block, or the proof's function, does this too."""
        self._require_open()
        if self._from_cases is not None:
            return self._close(self._from_cases())
        theorem = self._derive(self.goal, by, only)
        if self.goal is not TRUE:
            self._record("conclude", self.goal, by, note)
        return self._close(theorem)

    def auto(self, *hints: Reason) -> Fact:
        """Close the goal by search. The hints are tried first: lemmas, facts and definitions."""
        self._require_open()
        return self._close(self._search("conclude", self.goal, hints))

    def apply(self, lemma: Source, *by: Reason, note: str = "") -> None:
        """Use the instance that gives the goal. What it assumes beyond routine is the new goal."""
        from pacproof.checks.prover.auto.finding import applied

        self._require_open()
        self.intro()
        cited = next(_flatten([lemma]))
        if not isinstance(cited, Fact):
            raise Rejected(f"apply needs a lemma or a fact, and {cited} is a definition")
        goal, given = self.goal, self._given(by)
        step = self._step(goal, by, lambda: applied(cited, goal, given))
        self._record("conclude", goal, (lemma, *by), note)
        self._reduce_by(rules.discharge(TRUE, step) if step.statement.same(goal) else step)

    def gap(self, note: str = "") -> Fact:
        """Leave the goal open. The rest is still checked, and the verdict is `unknown`."""
        self._require_open()
        self._record("gap:", self.goal, note=note)
        facts = tuple(fact.theorem for fact in self._in_force())
        return self._close(self._progress.leave_open("a gap is left", self.goal, facts))

    # Steps that add facts.

    def have(self, formula: Term | str, *by: Reason, only: bool = False, note: str = "") -> Fact:
        return self._learn(self._derive(self.term(formula), by, only), by, note)

    def algebra(self, formula: Term | str, *by: Source | Term | str, note: str = "") -> Fact:
        """A nonlinear step over the reals, from the cited facts alone.

        A cited formula, such as `n >= 1`, is first proved from the facts in force.
        """
        cited = [each.fact for each in by if isinstance(each, Source)]
        derived = self._derive_all([self.term(e) for e in by if isinstance(e, Term | str)], ())
        goal = self.term(formula)
        theorem = self._step(goal, cited, lambda: by_algebra(goal, [*cited, *derived]))
        return self._learn(theorem, cited, note)

    def calc(self, first: Operand | str, *links: tuple[Any, ...], note: str = "") -> Fact:
        """A chain such as `calc(a, ("<=", b, lemma), ("=", c))`, which gives `a <= c`.

        Each link is a relation, a term and any hints, and is proved as by `auto`.
        """
        formulas, whole = _chain_of(self.term(first), links, self.term)
        proved = [
            self._search("have", formula, link[2:])
            for formula, link in zip(formulas, links, strict=True)
        ]
        if whole.op == "eq" and whole.args[0].sort not in (INT, REAL):
            return self._learn(rules.solve(whole, tuple(proved)), (), note)
        return self._learn(by_arithmetic(whole, proved), (), note)

    def show(self, formula: Term | str, note: str = "") -> Proof:
        """A subproof, for a `with` block. Afterwards it can be cited as a fact."""
        formula = self.term(formula)
        self._record("show", formula, note=note)
        return Proof(formula, self)

    def use(self, source: Source, *by: Reason, note: str = "") -> Fact:
        """The conclusion of an instantiated fact, once its hypotheses are proved."""
        return self._learn(self._detached(source.fact, by), (source, *by), note)

    def obtain(self, name: str, source: Source, *by: Reason) -> tuple[Term, Fact]:
        """Name something that a fact, after its hypotheses, says exists."""
        existence = self._detached(source.fact, by)
        binder = existence.statement
        if binder.op != "exists":
            raise Rejected(f"obtain needs a fact that starts with ∃, not `{binder}`")
        named = self._new_variable(binder, name)
        self._unwind.append(partial(rules.name_witness, existence, named))
        found = Fact(rules.assume(open_binder(binder, named)))
        if is_over_naturals(binder):
            guard, found = found.parts()
            self._known.append(guard)
        if found.statement.op != "exists":
            self._known.append(found)
        self._record(f"obtain {named} with", found.statement, (source, *by))
        return named, found

    def _chain(self) -> list[Proof]:
        return [*self._parent._chain(), self] if self._parent else [self]

    def _derive(self, formula: Term, by: Sequence[Reason], only: bool = False) -> Theorem:
        reasons = list(_flatten(by))
        known = [] if only else [fact for proof in self._chain() for fact in proof._known]
        cited = [reason for reason in reasons if isinstance(reason, Fact)]
        symbols = [reason for reason in reasons if isinstance(reason, Symbol)]
        goal = lift(formula)
        if not only:
            aside = (fact for proof in self._chain() for fact in proof._aside)
            known += [fact for fact in aside if fact.statement.same(goal)]
        return self._step(goal, by, lambda: conclude(goal, [*cited, *known], symbols))

    def _search(self, action: str, goal: Term, hints: Sequence[Reason]) -> Theorem:
        # Importing the prover would slow down every command that runs no search.
        from pacproof.checks.prover.auto.finding import found, lemmas_behind, worth_citing

        given = self._given(hints)
        problem = (len(self.lines), goal.key, *(fact.statement.key for fact in given.facts))
        search = partial(
            self._progress.searched, (problem, _names(hints)), partial(found, goal, given)
        )
        theorem = self._step(goal, hints, search, is_search=True)
        used = [id for id in lemmas_behind(theorem, given.facts) if id != UNPROVED]
        needed = worth_citing(used, goal, given)
        is_news = not set(needed) <= set(_names(hints))
        note = f"found by search; to paste:\n{given.stock.pasted(needed)}" if is_news else ""
        self.lines.append(Line(self._depth, action, goal, tuple(used), note))
        return theorem

    def _step(
        self, goal: Term, by: Sequence[Reason], run: Callable[[], Theorem], is_search: bool = False
    ) -> Theorem:
        try:
            return run()
        except Rejected as rejection:
            if not self._progress.goes_on:
                raise
            facts = self._given(by).facts
            return self._progress.leave_open(str(rejection), goal, facts, was_searched=is_search)

    def _in_force(self) -> list[Fact]:
        return [fact for proof in self._chain() for fact in (*proof._known, *proof._aside)]

    def _given(self, by: Sequence[Reason]) -> Given:
        from pacproof.checks.prover.auto.finding import Given

        reasons = list(_flatten(by))
        cited = [reason for reason in reasons if isinstance(reason, Fact)]
        facts = [*self._in_force(), *(fact for fact in cited if not fact.is_general)]
        return Given(
            tuple(dict.fromkeys(fact.theorem for fact in facts)),
            tuple(fact for fact in cited if fact.is_general),
            tuple(reason for reason in reasons if isinstance(reason, Symbol)),
            self._progress.stock,
        )

    def _close(self, theorem: Theorem) -> Fact:
        for step in reversed(self._unwind):
            theorem = step(theorem)
        self._result = Fact(theorem)
        if self._parent is not None:
            self._parent._keep(self._result)
        return self._result

    def _keep(self, fact: Fact) -> None:
        (self._aside if _is_quantified(fact.statement) else self._known).append(fact)

    def _detached(self, fact: Fact, by: Sequence[Reason]) -> Theorem:
        theorem, needed = fact.theorem, []
        formula = fact.statement
        while formula.op == "implies":
            needed.append(formula.args[0])
            formula = formula.args[1]
        for hypothesis in self._derive_all(needed, by):
            theorem = rules.detach(theorem, hypothesis.theorem)
        return theorem

    def _derive_all(self, formulas: Sequence[Term], by: Sequence[Reason]) -> list[Fact]:
        """Several formulas, in one obligation."""
        if len(formulas) < 2:
            return [Fact(self._derive(formula, by)) for formula in formulas]
        return Fact(self._derive(Term("and", tuple(formulas)), by)).parts()

    def _learn(self, theorem: Theorem, by: Sequence[Reason], note: str) -> Fact:
        fact = Fact(theorem)
        self._keep(fact)
        self._record("have", fact.statement, by, note)
        return fact

    def _suppose(self) -> Fact:
        hypothesis, conclusion = self.goal.args
        self._reduce(conclusion, partial(rules.discharge, hypothesis))
        self._known.append(Fact(rules.assume(hypothesis)))
        return self._known[-1]

    def _reduce(self, goal: Term, back: Callable[[Theorem], Theorem]) -> None:
        self._require_open()
        self.goal = goal
        self._unwind.append(back)

    def _reduce_by(self, implication: Theorem) -> None:
        self._reduce(implication.statement.args[0], partial(rules.detach, implication))

    def _require_open(self) -> None:
        if self._result is not None:
            raise Rejected("this proof is already closed")

    def _goal_of_form(self, op: str, step: str) -> Term:
        if self.goal.op != op:
            raise Rejected(f"`{step}` does not apply to the goal `{self.goal}`")
        return self.goal

    def _new_variable(self, binder: Term, name: str) -> Term:
        new = variable_for(binder, name)
        if any(new.key in proof._variables for proof in self._chain()):
            raise Rejected(f"the name {name} is already in use here; choose another")
        self._variables.add(new.key)
        self._named.append(new)
        return new

    def _record(
        self, action: str, formula: Term | None, by: Sequence[Reason] = (), note: str = ""
    ) -> None:
        symbols = tuple(each for each in _flatten(by) if isinstance(each, Symbol))
        self.lines.append(Line(self._depth, action, formula, _names(by), note, symbols))


def _chain_of(
    first: Term, links: Sequence[tuple[Any, ...]], read: Callable[[Any], Term]
) -> tuple[list[Term], Term]:
    """The formula of each link, and the one between the two ends."""
    formulas, last, used = [], first, set()
    for link in links:
        sign = link[0] if isinstance(link, tuple) and len(link) > 1 else None
        if not isinstance(sign, str) or sign not in _RELATIONS:
            raise Rejected(f'a link of calc is such as ("<=", term, hints…), not {link!r}')
        used.add(_RELATIONS[sign])
        term = read(link[1])
        formulas.append(_RELATIONS[sign](last, term))
        last = term
    if not links:
        raise Rejected('calc needs a term, then links such as ("<=", term, hints…)')
    if used & {operator.le, operator.lt} and used & {operator.ge, operator.gt}:
        raise Rejected("the links of calc point both ways, so they say nothing of its ends")
    strongest = (operator.lt, operator.gt, operator.le, operator.ge, operator.eq)
    return formulas, next(each for each in strongest if each in used)(first, last)


def _conjoined(left: Theorem, right: Theorem) -> Theorem:
    return rules.conjoin((left, right))
