"""Solves hypotheses for a variable that they bound or fix. Sampling would rarely meet them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from random import Random
from typing import Any, NamedTuple

from pacproof.checks.core.exact import reals
from pacproof.checks.core.logic.formulas import conjuncts, length, variable
from pacproof.checks.core.logic.sorts import BOOL, INT, NAT, REAL
from pacproof.checks.core.logic.substitution import open_binder, subterms, transform
from pacproof.checks.core.logic.symbols import at_call, right_side
from pacproof.checks.core.logic.terms import Term, number
from pacproof.checks.evaluation.spans import coefficients
from pacproof.checks.refuter.problems import Problem

_ORDERS_TRIED = 6
_DEEPEST_DEFINITION = 3


class Functions(NamedTuple):
    """What undoing an operation takes, on floats or exactly."""

    divide: Callable[[Any, Any], Any]
    power: Callable[[Any, Any], Any]
    exp: Callable[[Any], Any]
    log: Callable[[Any], Any]


def _power(base: Any, exponent: Any) -> Any:
    return reals.sqrt(base) if exponent * 2 == 1 else reals.power(base, exponent)


EXACT = Functions(reals.divide, _power, reals.exp, reals.log)
# From the value of a whole and of its other part: the value of the part that has the unknown, and a
# number whose sign says whether the whole rises with it.
Undo = Callable[[Any, Any, Functions], tuple[Any, Any]]
_UNDO: dict[tuple[Any, int], Undo] = {
    ("add", 0): lambda whole, other, _: (whole - other, 1),
    ("add", 1): lambda whole, other, _: (whole - other, 1),
    ("sub", 0): lambda whole, other, _: (whole + other, 1),
    ("sub", 1): lambda whole, other, _: (other - whole, -1),
    ("neg", 0): lambda whole, other, _: (-whole, -1),
    ("mul", 0): lambda whole, other, f: (f.divide(whole, other), other),
    ("mul", 1): lambda whole, other, f: (f.divide(whole, other), other),
    ("div", 0): lambda whole, other, _: (whole * other, other),
    ("div", 1): lambda whole, other, f: (f.divide(other, whole), -other),
    (reals.power, 0): lambda whole, other, f: (f.power(whole, f.divide(1, other)), other),
    (reals.power, 1): lambda whole, other, f: (f.divide(f.log(whole), f.log(other)), other - 1),
    (reals.exp, 0): lambda whole, other, f: (f.log(whole), 1),
    (reals.log, 0): lambda whole, other, f: (f.exp(whole), 1),
    (reals.sqrt, 0): lambda whole, other, f: (whole * whole, 1),
}


class Atom(NamedTuple):
    """A formula that holds for all values of some variables, where the guards do."""

    formula: Term
    # Each quantifier, with the variable that it was opened with.
    binders: tuple[tuple[Term, Term], ...] = ()
    guards: tuple[Term, ...] = ()

    @property
    def free(self) -> frozenset[str]:
        free = self.formula.free.union(*(guard.free for guard in self.guards))
        return free - {each.key for _, each in self.binders}


@dataclass(frozen=True, eq=False)
class Edge:
    """The unknown is at most, below or equal to what is left of `start` after the steps."""

    atom: Atom
    # The variable, the length of a tuple, or a function at the variables of the atom.
    unknown: Term
    op: str
    start: Term
    steps: tuple[tuple[Undo, Term], ...]
    sign: int

    def solved(self, value: Callable[[Term], Any], functions: Functions) -> tuple[Any, Any]:
        """The edge, and a number that is positive if it is an upper one."""
        edge, sign = value(self.start), self.sign
        for undo, other in self.steps:
            edge, rises = undo(edge, value(other), functions)
            sign = sign * rises
        return edge, sign


@dataclass(frozen=True, eq=False)
class Balance:
    """An equation about all the values of the unknown, a table of reals."""

    atom: Atom
    unknown: Term
    # It stands for the unknown in the excess, which is to be 0.
    table: Term
    excess: Term


@dataclass
class Plan:
    order: list[Term]
    edges: dict[Term, list[Edge | Balance]] = field(default_factory=dict)
    # For a function with discrete values: hypotheses about each of its values alone.
    choices: dict[Term, list[tuple[Atom, Term]]] = field(default_factory=dict)


@cache
def atoms_of(formula: Term) -> tuple[Atom, ...]:
    return tuple(_atoms(Atom(formula), 0))


def _atoms(atom: Atom, depth: int) -> Iterator[Atom]:
    formula = atom.formula
    op, args = formula.op, formula.args
    if op == "and":
        for part in args:
            yield from _atoms(atom._replace(formula=part), depth)
    elif op == "forall":
        each = variable(f"_each{len(atom.binders)}", formula.data)
        inner = Atom(open_binder(formula, each), (*atom.binders, (formula, each)), atom.guards)
        yield from _atoms(inner, depth)
    elif op == "implies":
        guards = (*atom.guards, *conjuncts(args[0]))
        yield from _atoms(Atom(args[1], atom.binders, guards), depth)
    elif op == "not" and args[0].op in ("le", "lt", "not"):
        inner_op, sides = args[0].op, args[0].args
        flipped = Term("lt" if inner_op == "le" else "le", sides[::-1]) if sides[1:] else sides[0]
        yield from _atoms(atom._replace(formula=flipped), depth)
    elif op in ("le", "lt") and args[0].op == "ite" and args[0].hint in ("abs", "max"):
        for branch in args[0].args[1:]:
            yield atom._replace(formula=Term(op, (branch, args[1])))
        yield atom
    elif _is_explicit(formula) and depth < _DEEPEST_DEFINITION:
        opened = at_call(formula, right_side(formula.data))
        yield from _atoms(atom._replace(formula=opened), depth + 1)
    else:
        yield atom


def _is_explicit(term: Term) -> bool:
    return term.op == "call" and term.data.body is not None and term.data.itself is None


def _steps(term: Term, unknown: Term, key: str) -> list[tuple[Undo, Term]] | None:
    if term is unknown:
        return []
    places = [at for at, arg in enumerate(term.args) if key in arg.free]
    if term.op in ("real", "value"):
        return _steps(term.args[0], unknown, key)
    if len(places) == 1:
        (at,) = places
        head: Any = reals.power if term.op == "pow" else term.op
        if term.op == "call":
            head = next((each for each, _ in _UNDO if each is term.data.reading.run), None)
        if (undo := _UNDO.get((head, at))) and (
            rest := _steps(term.args[at], unknown, key)
        ) is not None:
            other = (
                term.args[1 - at] if term.args[1:] else number(term.data if term.op == "pow" else 0)
            )
            return [(undo, other), *rest]
    if _is_explicit(term) and term.data.reading.run is None:
        return _steps(at_call(term, right_side(term.data)), unknown, key)
    return None


@cache
def _unknown_in(formula: Term, each: Term, bound: tuple[Term, ...]) -> Term | None:
    """How the variable occurs, if it does in just one way that can be solved for."""
    if each.sort.name == "Tuple":
        return length(each)
    if each.sort.name != "Fun":
        return each if each.sort in (INT, NAT, REAL) else None
    uses = []
    for part in subterms(formula):
        head = part
        arguments: list[Term] = []
        while head.op == "apply":
            head, arguments = head.args[0], [head.args[1], *arguments]
        if head is each and arguments and all(any(a is b for b in bound) for a in arguments):
            uses.append((len(arguments), part))
    # The fullest application, unless a shorter one is a discrete value such as a set.
    return max(uses, key=lambda use: use[0])[1] if uses else None


def _edge(atom: Atom, each: Term) -> Edge | None:
    formula = atom.formula
    unknown = _unknown_in(formula, each, tuple(bound for _, bound in atom.binders))
    is_comparison = formula.op in ("le", "lt", "eq") and formula.args[0].sort in (INT, REAL, NAT)
    if unknown is None or not is_comparison or any(each.key in g.free for g in atom.guards):
        return None
    if each.sort.name == "Fun" and not all(b.key in unknown.free for _, b in atom.binders):
        return None
    for side, sign in ((0, 1), (1, -1)):
        mine, other = formula.args[side], formula.args[1 - side]
        if each.key not in other.free and (steps := _steps(mine, unknown, each.key)) is not None:
            return Edge(atom, unknown, formula.op, other, tuple(steps), sign)
    form = coefficients(formula.args[0] - formula.args[1], unknown, {each.key})
    if form is None or len(form) != 2:
        return None
    return Edge(atom, unknown, formula.op, -form[0], ((_UNDO["mul", 0], form[1]),), 1)


def _roots(atom: Atom, each: Term) -> list[Edge]:
    """The two solutions of an equation that is quadratic in a real variable."""
    formula = atom.formula
    if (
        formula.op != "eq"
        or not (each.sort is formula.args[0].sort is REAL)
        or atom.binders
        or atom.guards
    ):
        return []
    form = coefficients(formula.args[0] - formula.args[1], each, {each.key})
    if form is None or len(form) != 3:
        return []
    c, b, a = form
    root = _UNDO[reals.power, 0], number(2)
    rest = (_UNDO["add", 0], b), (_UNDO["mul", 0], 2 * a)
    signs = (), ((_UNDO["neg", 0], a),)
    return [Edge(atom, each, "eq", b * b - 4 * a * c, (root, *sign, *rest), 1) for sign in signs]


def _balance(atom: Atom, each: Term) -> Balance | None:
    formula = atom.formula
    if formula.op != "eq" or formula.args[0].sort is not REAL or each.sort.name != "Fun":
        return None
    unknown = _unknown_in(formula, each, tuple(bound for _, bound in atom.binders))
    unknown = each if unknown is None else unknown
    if unknown.sort.name != "Fun" or unknown.sort.args[1] is not REAL:
        return None
    table = variable("_table", unknown.sort)
    difference = formula.args[0] - formula.args[1]
    excess = transform(difference, lambda part, _: table if part is unknown else None)
    is_alone = not any(each.key in part.free for part in (excess, *atom.guards))
    is_indexed = all(bound.key in unknown.free for _, bound in atom.binders)
    return Balance(atom, unknown, table, excess) if is_alone and is_indexed else None


def _choice(atom: Atom, each: Term) -> Term | None:
    """The call f(x), if the atom is about that value of f and no other."""
    if each.sort.name != "Fun" or not atom.binders or any(each.key in g.free for g in atom.guards):
        return None
    first = atom.binders[0][1]
    if first.sort is not each.sort.args[0] or "Real" in each.sort.args[1].key:
        return None
    call = each(first)
    is_alone = all(
        part is call for part in subterms(atom.formula) if any(a is each for a in part.args)
    )
    return call if is_alone and call.sort is not BOOL else None


@cache
def _solutions(
    formula: Term, each: Term
) -> list[tuple[Atom, Sequence[Edge | Balance], Term | None]]:
    """Each atom with the ways to solve it for the variable, of which any one will do."""
    atoms = [atom for atom in atoms_of(formula) if each.key in atom.free]
    found: list[tuple[Atom, Sequence[Edge | Balance], Term | None]] = []
    for atom in atoms:
        only = _edge(atom, each) or _balance(atom, each)
        found.append((atom, [only] if only else _roots(atom, each), _choice(atom, each)))
    return found


def plan(
    problem: Problem, wanted: Sequence[Term], rank: Callable[[Term], int], random: Random
) -> Plan:
    """An order of the variables in which many of the wanted formulas can be solved for the last.

    Variables of a lower rank come first.
    """
    plans = []
    for _ in range(random.choice((1, _ORDERS_TRIED, _ORDERS_TRIED))):
        order = sorted(problem.variables, key=lambda each: (rank(each), random.random()))
        found, known, score = Plan(order), set(), 0
        for each in order:
            known.add(each.key)
            for formula in wanted:
                for atom, ways, call in _solutions(formula, each):
                    if ways and atom.free <= known:
                        edge = random.choice(ways) if ways[1:] else ways[0]
                        found.edges.setdefault(each, []).append(edge)
                        score += 3 if atom.formula.op == "eq" else 1
                    elif call is not None and atom.free <= known:
                        found.choices.setdefault(each, []).append((atom, call))
                        score += 3
        plans.append((score, found))
    return max(plans, key=lambda scored: scored[0])[1]
