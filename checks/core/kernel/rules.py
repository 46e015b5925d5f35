"""The rules of inference. Nothing else can make a `Theorem`.

A theorem says that its statement follows from its hypotheses and from what it borrowed, for every
value of the free variables and every choice of nonempty sets for the sort variables.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple
from weakref import ref

from pacproof.checks.core.kernel.laws import LAWS
from pacproof.checks.core.logic.formulas import for_all, implies, is_over_naturals, nat
from pacproof.checks.core.logic.sorts import BOOL, INT, Sort, function_sort
from pacproof.checks.core.logic.substitution import bind, bind_all, open_binder, substitute_sorts
from pacproof.checks.core.logic.symbols import Symbol, expand, right_side
from pacproof.checks.core.logic.terms import Term, number
from pacproof.checks.core.solvers import backends, smtlib


class Rejected(Exception):
    """A step of a proof does not follow."""


class Unsettled(Rejected):
    """The solver could not tell whether a step follows."""


class Derivation(NamedTuple):
    """A theorem's content. Calling `RULES[rule](*inputs)` derives it again."""

    statement: Term
    # By key.
    hypotheses: Mapping[str, Term]
    # The name and the key of each axiom, lemma or claim that was taken without proof.
    borrowed: frozenset[tuple[str, str]]
    rule: str
    inputs: tuple[Any, ...]
    premises: tuple[Theorem, ...]


class Theorem:
    """A handle with no fields to forge: its content is in a table that only the rules write."""

    __slots__ = ("__weakref__",)

    def __new__(cls, *args: object, **kwargs: object) -> Theorem:
        raise Rejected("only the kernel's rules make theorems")

    def __init_subclass__(cls) -> None:
        raise Rejected("Theorem cannot be subclassed")

    @property
    def statement(self) -> Term:
        return derivation(self).statement

    def __repr__(self) -> str:
        return f"{', '.join(map(str, derivation(self).hypotheses.values()))} ⊢ {self.statement}"


# A `WeakKeyDictionary` would run Python code at each of the very many reads and deaths.
_DERIVED: dict[ref[Theorem], Derivation] = {}


def derivation(theorem: Theorem) -> Derivation:
    found = _DERIVED.get(ref(theorem)) if type(theorem) is Theorem else None
    if found is None:
        raise Rejected(f"this {type(theorem).__name__} is not a theorem that the kernel made")
    return found


def _derive(
    statement: Term,
    rule: str,
    inputs: tuple[Any, ...],
    premises: tuple[Theorem, ...] = (),
    hypotheses: dict[str, Term] | None = None,
    borrowed: frozenset[tuple[str, str]] = frozenset(),
) -> Theorem:
    """Unless `hypotheses` is given, the new theorem has those of all its premises."""
    _require_formula(statement)
    inherited: dict[str, Term] = {}
    for premise in map(derivation, premises):
        inherited.update(premise.hypotheses)
        borrowed |= premise.borrowed
    kept = MappingProxyType(inherited if hypotheses is None else hypotheses)
    theorem = object.__new__(Theorem)
    content = Derivation(statement, kept, borrowed, rule, inputs, premises)
    _DERIVED[ref(theorem, _DERIVED.pop)] = content
    return theorem


def _require_formula(term: Term) -> None:
    if type(term) is not Term or term.sort is not BOOL or term.loose:
        raise Rejected(f"`{term}` is not a formula")


def _require(theorem: Theorem, expected: Term) -> None:
    if not derivation(theorem).statement.same(expected):
        raise Rejected(f"needed `{expected}` but got `{theorem.statement}`")


def _shaped(formula: Term, op: str) -> Term:
    _require_formula(formula)
    if formula.op != op:
        raise Rejected(f"`{formula}` is not of the form `{op}`")
    return formula


def _without(theorem: Theorem, hypothesis: Term) -> dict[str, Term]:
    return {key: h for key, h in derivation(theorem).hypotheses.items() if key != hypothesis.key}


def _require_arbitrary(variable: Term, *formulas: Term) -> None:
    if type(variable) is not Term or variable.op != "var":
        raise Rejected(f"`{variable}` is not a variable")
    for formula in formulas:
        if variable.key in formula.free:
            raise Rejected(f"{variable} is not arbitrary: it occurs in `{formula}`")


def solve(goal: Term, premises: tuple[Theorem, ...]) -> Theorem:
    """The goal holds if a solver finds the premises and its negation unsatisfiable."""
    _require_formula(goal)
    premises = tuple(premises)
    script = smtlib.obligation(goal, [derivation(premise).statement for premise in premises])
    answer = backends.decide(script)
    if answer == "sat":
        raise Rejected(f"`{goal}` does not follow from the facts cited and the definitions opened")
    if answer != "unsat":
        raise Unsettled(f"`{goal}` was left undecided (the solver answered {answer})")
    return _derive(goal, "solve", (goal, premises), premises)


def assume(formula: Term) -> Theorem:
    _require_formula(formula)
    return _derive(formula, "assume", (formula,), hypotheses={formula.key: formula})


def discharge(hypothesis: Term, theorem: Theorem) -> Theorem:
    _require_formula(hypothesis)
    statement = Term("implies", (hypothesis, derivation(theorem).statement))
    remaining = _without(theorem, hypothesis)
    return _derive(statement, "discharge", (hypothesis, theorem), (theorem,), remaining)


def detach(implication: Theorem, antecedent: Theorem) -> Theorem:
    needed, conclusion = _shaped(derivation(implication).statement, "implies").args
    _require(antecedent, needed)
    return _derive(conclusion, "detach", (implication, antecedent), (implication, antecedent))


def conjoin(parts: tuple[Theorem, ...]) -> Theorem:
    parts = tuple(parts)
    statement = Term("and", tuple(derivation(part).statement for part in parts))
    return _derive(statement, "conjoin", (parts,), parts)


def conjunct(theorem: Theorem, position: int) -> Theorem:
    statement = _shaped(derivation(theorem).statement, "and").args[position]
    return _derive(statement, "conjunct", (theorem, position), (theorem,))


def generalize(variable: Term, theorem: Theorem) -> Theorem:
    known = derivation(theorem)
    _require_arbitrary(variable, *known.hypotheses.values())
    statement = bind("forall", variable, known.statement)
    return _derive(statement, "generalize", (variable, theorem), (theorem,))


def specialize(theorem: Theorem, value: Term) -> Theorem:
    statement = open_binder(_shaped(derivation(theorem).statement, "forall"), value)
    return _derive(statement, "specialize", (theorem, value), (theorem,))


def choose_sorts(theorem: Theorem, choices: tuple[tuple[Sort, Sort], ...]) -> Theorem:
    known, assignment = derivation(theorem), dict(choices)
    for hypothesis in known.hypotheses.values():
        if not hypothesis.sort_variables.isdisjoint(assignment):
            raise Rejected(f"the hypothesis `{hypothesis}` fixes a sort that would change")
    statement = substitute_sorts(known.statement, assignment)
    return _derive(statement, "choose_sorts", (theorem, tuple(assignment.items())), (theorem,))


def exhibit(goal: Term, value: Term, theorem: Theorem) -> Theorem:
    """∃x. φ(x) follows from φ(value)."""
    _require(theorem, open_binder(_shaped(goal, "exists"), value))
    return _derive(goal, "exhibit", (goal, value, theorem), (theorem,))


def name_witness(existence: Theorem, witness: Term, theorem: Theorem) -> Theorem:
    """What follows from φ(witness) follows from ∃x. φ(x), if nothing else mentions the witness."""
    source, statement = derivation(existence), derivation(theorem).statement
    remaining = _without(theorem, open_binder(_shaped(source.statement, "exists"), witness))
    _require_arbitrary(witness, source.statement, statement, *remaining.values())
    inputs, hypotheses = (existence, witness, theorem), {**source.hypotheses, **remaining}
    return _derive(statement, "name_witness", inputs, (existence, theorem), hypotheses)


def induction_cases(goal: Term) -> tuple[Term, Term]:
    """For ∀n ∈ ℕ. φ(n): the base φ(0), and the step ∀n ∈ ℕ. φ(n) ⇒ φ(n + 1)."""
    if not is_over_naturals(_shaped(goal, "forall")):
        raise Rejected(f"induction needs a goal that starts with ∀ n ∈ ℕ, not `{goal}`")
    n = nat(goal.hint or "n")
    while n.key in goal.free:
        n = nat(n.data + "'")
    base, before, after = (open_binder(goal, value).args[1] for value in (number(0), n, n + 1))
    return base, for_all(n, implies(before, after))


def induct(goal: Term, base: Theorem, step: Theorem) -> Theorem:
    for theorem, case in zip((base, step), induction_cases(goal), strict=True):
        _require(theorem, case)
    return _derive(goal, "induct", (goal, base, step), (base, step))


def _require_well_defined(symbol: Symbol) -> None:
    """A definition is conservative: some function satisfies its equation."""
    if type(symbol) is not Symbol or symbol.body is None:
        raise Rejected(f"{symbol} has no definition")
    body, itself = symbol.body, symbol.itself
    allowed = {part.key for part in (*symbol.parameters, itself) if part is not None}
    if body.loose or not body.free <= allowed:
        raise Rejected(f"the body of {symbol} has a variable that is not among its parameters")
    own_sort = function_sort(*symbol.parameter_sorts, symbol.result_sort)
    if not body.sort_variables <= own_sort.variables:
        raise Rejected(f"the body of {symbol} has a sort variable that its signature lacks")
    if itself is None:
        return
    counters = [p for p in symbol.parameters if p.sort is INT and body.op == "ite"]
    n = next((p for p in counters if body.args[0].same(p <= 0)), None)
    if itself.op != "var" or itself.sort is not own_sort or n is None:
        raise Rejected(f"{symbol} must recurse on an integer parameter, and stop at 0")
    if itself.key in body.args[1].free or itself.key in (p.key for p in symbol.parameters):
        raise Rejected(f"the value of {symbol} for {n} ≤ 0 must be given without recursion")
    position = [p.key for p in symbol.parameters].index(n.key)

    def descends(part: Term) -> bool:
        arguments: list[Term] = []
        while part.op == "apply":
            part, argument = part.args
            arguments.insert(0, argument)
        if part.same(itself) and not (arguments[position:] and arguments[position].same(n - 1)):
            return False
        return all(descends(each) for each in (*part.args, *arguments) if itself.key in each.free)

    if not descends(body):
        raise Rejected(f"{symbol} may not terminate: it may call itself only at {n} − 1")


def definition(symbol: Symbol) -> Theorem:
    _require_well_defined(symbol)
    equation = Term("eq", (symbol(*symbol.parameters), right_side(symbol)))
    return _derive(bind_all("forall", symbol.parameters, equation), "definition", (symbol,))


def restate(theorem: Theorem, statement: Term, symbols: tuple[Symbol, ...]) -> Theorem:
    """Two formulas that are the same once some explicit definitions are opened say the same."""
    symbols = tuple(symbols)
    for symbol in symbols:
        _require_well_defined(symbol)
        if symbol.itself is not None:
            raise Rejected(f"{symbol} is recursive, so it is opened one call at a time")
    if not expand(derivation(theorem).statement, symbols).same(expand(statement, symbols)):
        raise Rejected(f"`{statement}` does not restate `{theorem.statement}`")
    return _derive(statement, "restate", (theorem, statement, symbols), (theorem,))


def law(name: str) -> Theorem:
    return _derive(LAWS[name], "law", (name,))


def borrow(name: str, statement: Term) -> Theorem:
    """Take a closed statement without proof. All that follows from it carries the debt."""
    _require_formula(statement)
    if statement.free:
        raise Rejected(f"{name} cannot be borrowed: `{statement}` has a free variable")
    debt = frozenset([(name, statement.key)])
    return _derive(statement, "borrow", (name, statement), borrowed=debt)


def require_proof_of(goal: Term, theorem: Theorem) -> None:
    """The last gate: the theorem is the goal itself, with no hypothesis left."""
    _require(theorem, goal)
    for hypothesis in derivation(theorem).hypotheses.values():
        raise Rejected(f"the proof still assumes `{hypothesis}`")


def history(*theorems: Theorem) -> Iterator[Theorem]:
    """Every theorem that went into these, each once and after its premises."""
    seen: set[Theorem] = set()
    stack = [(theorem, False) for theorem in reversed(theorems)]
    while stack:
        theorem, is_ready = stack.pop()
        if is_ready:
            yield theorem
        elif theorem not in seen:
            seen.add(theorem)
            stack.append((theorem, True))
            stack.extend((premise, False) for premise in reversed(derivation(theorem).premises))


_RULES: tuple[Callable[..., Theorem], ...] = (
    solve, assume, discharge, detach, conjoin, conjunct, generalize, specialize, choose_sorts,
    exhibit, name_witness, induct, definition, restate, law, borrow,
)  # fmt: skip
RULES = MappingProxyType({rule.__name__: rule for rule in _RULES})
