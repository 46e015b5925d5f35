"""Writes an obligation as standard SMT-LIB.

Functions, tuples, pairs, distributions, ℕ and sort variables become uninterpreted sorts. A λ
becomes a closure: a symbol that takes the λ's constant parts, with one axiom that says what
applying it gives. Every model of the terms is a model of the text, so `unsat` carries back.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache

from pacproof.checks.core.exact.numbers import format_exact
from pacproof.checks.core.logic.operators import BINDERS
from pacproof.checks.core.logic.sorts import BOOL, INT, REAL, Sort
from pacproof.checks.core.logic.substitution import apply, bind_all, rebuild, shift
from pacproof.checks.core.logic.symbols import Symbol
from pacproof.checks.core.logic.terms import Term, digest

PURE_REAL_LOGIC = "(set-logic QF_NRA)"

_BUILT_IN = {
    "true": "true", "false": "false", "not": "not", "and": "and", "or": "or", "implies": "=>",
    "eq": "=", "ite": "ite", "le": "<=", "lt": "<", "add": "+", "sub": "-", "neg": "-",
    "mul": "*", "div": "/", "real": "to_real", "floor": "to_int",
}  # fmt: skip


@dataclass(slots=True)
class _Needs:
    """What some text relies on, in order of first use. A declaration is a line and its owner."""

    sorts: dict[tuple[str, str], None] = field(default_factory=dict)
    functions: dict[tuple[str, str], None] = field(default_factory=dict)
    axioms: dict[str, None] = field(default_factory=dict)
    is_pure_real: bool = True

    def include(self, other: _Needs) -> None:
        self.sorts |= other.sorts
        self.functions |= other.functions
        self.axioms |= other.axioms
        self.is_pure_real &= other.is_pure_real


def _declarations(needs: _Needs) -> list[str]:
    owners: dict[str, str] = {}
    for line, owner in (*needs.sorts, *needs.functions):
        if owners.setdefault(line, owner) != owner:
            raise ValueError(f"two different symbols would share {line}; rename one")
    return list(owners)


def obligation(goal: Term, premises: Sequence[Term]) -> str:
    """A script that is unsatisfiable only if the premises entail the goal."""
    needs = _Needs()
    assertions = []
    for formula in (*premises, Term("not", (goal,))):
        text, own = _closed(formula)
        needs.include(own)
        assertions.append(text)
    logic = PURE_REAL_LOGIC if needs.is_pure_real else "(set-logic AUFNIRA)"
    asserted = [f"(assert {text})" for text in (*needs.axioms, *assertions)]
    return "\n".join([logic, *_declarations(needs), *asserted, "(check-sat)\n"])


@cache
def _closed(term: Term) -> tuple[str, _Needs]:
    needs = _Needs()
    return _node(term, (), needs), needs


def _write(term: Term, bound: tuple[str, ...], needs: _Needs) -> str:
    if term.loose:
        return _node(term, bound, needs)
    text, own = _closed(term)
    needs.include(own)
    return text


@cache
def _name(label: str, *identity: str) -> tuple[str, str]:
    """A readable symbol that no user's text can escape from, and the hash that it abbreviates."""
    owner = digest(*identity)
    stem = re.sub("[^A-Za-z0-9]+", "_", label).strip("_0123456789")[:40] or "x"
    return f"{stem}!{owner[:8]}", owner


def _sort(sort: Sort, needs: _Needs) -> str:
    if sort is not REAL and sort is not BOOL:
        needs.is_pure_real = False
        if sort is not INT:
            name, owner = _name(sort.key, sort.key)
            needs.sorts[f"(declare-sort {name} 0)", owner] = None
            return name
    return sort.name


def _uninterpreted(term: Term, needs: _Needs) -> str:
    if term.op == "call":
        label, identity = term.data.name, term.data.key
    else:
        label, identity = (term.data, term.key) if term.op == "var" else (term.op, term.op)
    arguments = " ".join([_sort(arg.sort, needs) for arg in term.args])
    signature = f"({arguments}) {_sort(term.sort, needs)}"
    name, owner = _name(label, identity, signature)
    needs.functions[f"(declare-fun {name} {signature})", owner] = None
    needs.is_pure_real &= not term.args
    return name


def _number(term: Term) -> str:
    point = ".0" if term.sort is REAL else ""
    text = format_exact(abs(term.data.numerator)) + point
    if term.data.denominator != 1:
        text = f"(/ {text} {format_exact(term.data.denominator)}.0)"
    return f"(- {text})" if term.data < 0 else text


def _node(term: Term, bound: tuple[str, ...], needs: _Needs) -> str:
    op = term.op
    if term.sort is INT:
        needs.is_pure_real = False
    if op == "bound":
        return str(bound[-1 - term.data])
    if op == "number":
        return _number(term)
    if op == "lambda":
        closure, axiom = _closure(term)
        text, own = _closed(axiom)
        needs.include(own)
        needs.axioms[text] = None
        return _write(closure, bound, needs)
    if op in BINDERS:
        return _quantifier(term, bound, needs)
    parts = [_write(arg, bound, needs) for arg in term.args]
    if op == "pow":
        return f"(* {' '.join(parts * term.data)})" if term.data > 1 else parts[0]
    if op in ("quotient", "remainder"):
        return f"({'div' if op == 'quotient' else 'mod'} {parts[0]} {term.data})"
    head = _BUILT_IN.get(op) or _uninterpreted(term, needs)
    return f"({head} {' '.join(parts)})" if parts else head


def _quantifier(term: Term, bound: tuple[str, ...], needs: _Needs) -> str:
    """One quantifier for a whole run, which solvers instantiate far better than nested ones."""
    needs.is_pure_real = False
    op = term.op
    guard = "implies" if op == "forall" else "and"
    declared, guards = [], []
    while True:
        if term.op == op:
            bound = (*bound, f"x{len(bound)}")
            declared.append(f"({bound[-1]} {_sort(term.data, needs)})")
            term = term.args[0]
        elif term.op == guard and len(term.args) == 2 and not term.args[0].height:
            guards.append(_write(term.args[0], bound, needs))
            term = term.args[1]
        else:
            break
    body = _write(term, bound, needs)
    if guards:
        body = f"({_BUILT_IN[guard]} {' '.join(guards)} {body})"
    elif op == "forall" and _is_defining_equation(term, len(declared)):
        body = f"(! {body} :pattern ({_write(term.args[0], bound, needs)}))"
    return f"({op} ({' '.join(declared)}) {body})"


def _is_defining_equation(term: Term, count: int) -> bool:
    if term.op != "eq":
        return False
    head, applied = term.args[0], term.args[:0]
    if head.op == "apply":
        head, applied = head.args[0], head.args[1:]
    indices = [arg.data if arg.op == "bound" else None for arg in (*head.args, *applied)]
    return head.op == "call" and indices == list(reversed(range(count)))


@cache
def _closure(function: Term) -> tuple[Term, Term]:
    """A call that denotes the λ, and its axiom.

    Each largest part that does not vary with the λ's variable is an argument of the call. So
    λs that differ only in such parts share a symbol, and a solver can match one with another.
    """
    parameters: list[Term] = []
    arguments: list[Term] = []

    def outline(part: Term, depth: int) -> Term:
        if all(index >= depth for index, _ in part.loose):
            parameters.append(Term("var", (), f"p{len(parameters)}", part.sort))
            arguments.append(shift(part, -depth))
            return parameters[-1]
        if not part.args:
            return part
        inner = depth + (part.op in BINDERS)
        return rebuild(part, tuple([outline(arg, inner) for arg in part.args]))

    shape = Term("lambda", (outline(function.args[0], 1),), function.data)
    symbol = Symbol("closure", parameters, shape)
    point = Term("var", (), "point", function.data)
    applied = Term("apply", (Term("call", tuple(parameters), symbol, shape.sort), point))
    axiom = bind_all("forall", [*parameters, point], Term("eq", (applied, apply(shape, point))))
    return Term("call", tuple(arguments), symbol, shape.sort), axiom
