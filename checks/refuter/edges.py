"""Solves hypotheses for a variable that they bound or fix. Sampling would rarely meet them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, NamedTuple

from pacproof.checks.core.exact import reals
from pacproof.checks.core.logic.formulas import conjuncts, variable
from pacproof.checks.core.logic.sorts import BOOL, INT, NAT, REAL, Sort
from pacproof.checks.core.logic.substitution import bind, open_binder, subterms, transform
from pacproof.checks.core.logic.symbols import Reading, Symbol, at_call, is_explicit, right_side
from pacproof.checks.core.logic.terms import Term, number
from pacproof.checks.evaluation.approximate import BuiltIn
from pacproof.checks.evaluation.recurrences import as_shift
from pacproof.checks.evaluation.spaces import OUTCOMES
from pacproof.checks.evaluation.spans import coefficients

VECTOR = Sort("Tuple", REAL)
_ACCESSES = "apply", "item", "length"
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
    # Whether it is a bound that a value must be at, if it is not at its other bound.
    is_an_end: bool = False

    @property
    def free(self) -> frozenset[str]:
        free = self.formula.free.union(*(guard.free for guard in self.guards))
        return free - {each.key for _, each in self.binders}


@dataclass(frozen=True, eq=False)
class Edge:
    """The unknown is at most, below or equal to what is left of `start` after the steps."""

    atom: Atom
    # The variable, one of its entries, or the length of either.
    unknown: Term
    op: str
    start: Term
    steps: tuple[tuple[Undo, Term], ...]
    sign: int

    @cached_property
    def free(self) -> frozenset[str]:
        return self.start.free.union(*(other.free for _, other in self.steps))

    @cached_property
    def is_recursive(self) -> bool:
        return head_of(self.unknown).key in self.free

    @cached_property
    def is_uniform(self) -> bool:
        """Whether it is the same for every entry that it bears on."""
        return not any(each.key in self.free for _, each in self.atom.binders)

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


@dataclass(frozen=True, eq=False)
class Scaling:
    """A bound on the size of a vector, such as its norm, which scaling the vector meets."""

    atom: Atom
    unknown: Term
    op: str
    # The size of the placeholder, and what it is at most if `sign` is 1, or at least.
    size: Term
    bound: Term
    sign: int


@dataclass(frozen=True, eq=False)
class Property:
    """A hypothesis that is `BuiltIn`, such as that the unknown is convex."""

    atom: Atom
    unknown: Term
    kind: str


@dataclass(frozen=True, eq=False)
class Centring:
    """The mean of the unknown, a random variable, is `level`, or at most that if `sign` is 1."""

    atom: Atom
    unknown: Term
    op: str
    level: Term
    sign: int


Constraint = Edge | Balance | Scaling | Property | Centring


def placeholder(sort: Sort) -> Term:
    return variable("_unknown", sort)


def head_of(entry: Term) -> Term:
    return head_of(entry.args[0]) if entry.op in _ACCESSES else entry


@cache
def indices_of(entry: Term) -> tuple[Term, ...]:
    """The arguments that lead from a variable to one of its entries."""
    return (*indices_of(entry.args[0]), *entry.args[1:]) if entry.op in _ACCESSES else ()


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
    elif _kind(formula) == "almost surely":
        each = variable("_outcome", args[-1].sort.args[0])
        yield from _atoms(atom._replace(formula=bind("forall", each, args[-1](each))), depth)
    elif op == "implies":
        guards = (*atom.guards, *conjuncts(args[0]))
        yield from _atoms(Atom(args[1], atom.binders, guards), depth)
    elif op == "not" and args[0].op in ("le", "lt", "not"):
        inner_op, sides = args[0].op, args[0].args
        flipped = Term("lt" if inner_op == "le" else "le", sides[::-1]) if sides[1:] else sides[0]
        yield from _atoms(atom._replace(formula=flipped), depth)
    elif op == "or" and (options := _options(formula)):
        entry, ends = args[0].args[0], atom._replace(is_an_end=len(options) == 2)
        yield ends._replace(formula=options[0] <= entry)
        yield ends._replace(formula=entry <= options[-1])
    elif op == "le" and (moments := _of_all_moments(atom)) is not None:
        yield moments
    elif op in ("le", "lt") and args[0].op == "ite" and args[0].hint in ("abs", "max"):
        for branch in args[0].args[1:]:
            yield atom._replace(formula=Term(op, (branch, args[1])))
        yield atom
    elif _is_explicit(formula) and depth < _DEEPEST_DEFINITION and not built_in(formula):
        opened = at_call(formula, right_side(formula.data))
        yield from _atoms(atom._replace(formula=opened), depth + 1)
    else:
        yield atom


def _options(cases: Term) -> list[Term]:
    """In order, the literals of x = 0 ∨ x = 1 and the like."""
    if any(case.op != "eq" or case.args[0] is not cases.args[0].args[0] for case in cases.args):
        return []
    values = {_literal(case.args[1]): case.args[1] for case in cases.args}
    return [] if None in values else [values[key] for key in sorted(values)]


def _literal(term: Term) -> Any:
    if term.op in ("neg", "real") and (inner := _literal(term.args[0])) is not None:
        return -inner if term.op == "neg" else inner
    return term.data if term.op == "number" else None


def _of_all_moments(atom: Atom) -> Atom | None:
    """E exp(λX) ≤ exp(λ²v/2) for every λ, or for the small ones, as the notion that it defines."""
    mean, bound = atom.formula.args
    mean = mean.args[0] if mean.op == "apply" else mean
    rate = next((each for _, each in atom.binders if each.sort is REAL), None)
    if rate is None or _kind(mean) != "mean" or mean.args[-1].op != "lambda":
        return None
    moment = mean.args[-1].args[0]
    if not all(
        each.op == "call" and each.data.reading.run is reals.exp for each in (moment, bound)
    ):
        return None
    values = [p for p in subterms(moment) if p.op == "apply" and p.loose and p.sort is REAL]
    if len(values) != 1 or values[0].args[0].loose:
        return None
    is_centred = any(values[0] is factor for factor in moment.args[0].args)
    guards = tuple(each for each in atom.guards if rate.key not in each.free)
    kind = "centred sub-gaussian" if is_centred else "sub-gaussian"
    if len(guards) < len(atom.guards):
        kind = "centred"
    one = number(1, REAL)
    proxy = 2 * transform(bound.args[0], lambda part, _: one if part is rate else None)
    notion = _notion(kind, values[0].args[0].sort)(values[0].args[0], proxy)
    binders = tuple(each for each in atom.binders if each[1].key in notion.free)
    return Atom(notion, binders, guards) if is_centred or kind != "centred" else None


@cache
def _notion(kind: str, sort: Sort) -> Symbol:
    parameters = variable("X", sort), variable("v", REAL)
    name = kind.replace(" ", "_").replace("-", "_")
    return Symbol(name, parameters, BOOL, reading=Reading(floats=BuiltIn(kind)))


def built_in(term: Term) -> BuiltIn | None:
    reading = term.data.reading.floats if term.op == "call" else None
    return reading if isinstance(reading, BuiltIn) else None


def _kind(term: Term) -> str | None:
    return built.kind if (built := built_in(term)) else None


def _is_explicit(term: Term) -> bool:
    return term.op == "call" and is_explicit(term.data)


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


def _is_entry(term: Term, each: Term, atom: Atom) -> bool:
    """Each index is a variable of the atom plus a number, or is the same for all its instances."""
    if term.op not in _ACCESSES:
        return term is each
    bound = [name for _, name in atom.binders]

    def is_simple(index: Term) -> bool:
        is_fixed = not any(name.key in index.free for name in (*bound, each))
        if is_fixed:
            return not index.loose and (index.sort is INT or index.sort.is_variable)
        return any(as_shift(index)[0] is name for name in bound)

    return all(map(is_simple, term.args[1:])) and _is_entry(term.args[0], each, atom)


def entries_in(term: Term, each: Term, atom: Atom) -> list[Term]:
    """The ways in which the variable occurs, each with as many indices as can be solved for."""
    if each.key not in term.free:
        return []
    if _is_entry(term, each, atom):
        return [term]
    return list(dict.fromkeys(e for arg in term.args for e in entries_in(arg, each, atom)))


def _latest(entries: Sequence[Term], atom: Atom) -> Term:
    """A recursion is solved for its latest term."""
    bound = [name for _, name in atom.binders]

    def lateness(entry: Term) -> list[Any]:
        shifts = map(as_shift, indices_of(entry))
        places = [
            (max((i for i, b in enumerate(bound) if b is base), default=-1), offset)
            for base, offset in shifts
        ]
        return [len(places), *((place >= 0, offset, place) for place, offset in places)]

    return max(entries, key=lateness)


def _without(formula: Term, unknown: Term) -> Term:
    name = placeholder(unknown.sort)
    return transform(formula, lambda part, _: name if part is unknown else None)


def _edge(atom: Atom, each: Term) -> Edge | Scaling | None:
    formula, entries = atom.formula, entries_in(atom.formula, each, atom)
    if formula.op not in ("le", "lt", "eq") or any(each.key in g.free for g in atom.guards):
        return None
    unknown = _latest(entries, atom)
    others = (name for _, name in atom.binders if name.key not in unknown.free)
    is_listed = all(name.sort is INT or name.sort.is_variable for name in others)
    if unknown is not each and unknown.op != "length" and not is_listed:
        return None
    points = [name.sort for _, name in atom.binders if name.sort in (REAL, VECTOR)]
    if unknown is each and points not in ([], [REAL]):
        return None  # It would have to be solved at too many of them.
    return _solved_for(atom, each, unknown)


def _solved_for(atom: Atom, each: Term, unknown: Term) -> Edge | Scaling | None:
    name, formula = placeholder(unknown.sort), _without(atom.formula, unknown)
    if each.key in formula.free and not all(_is_position(i) for i in indices_of(unknown)):
        return None
    is_a_number = unknown.sort in (INT, NAT, REAL) and formula.args[0].sort in (INT, NAT, REAL)
    for side, sign in ((0, 1), (1, -1)):
        mine, other = formula.args[side], formula.args[1 - side]
        if name.key in other.free:
            continue
        if is_a_number and (steps := _steps(mine, name, name.key)) is not None:
            return Edge(atom, unknown, formula.op, other, tuple(steps), sign)
        if unknown.sort is VECTOR and mine is name:
            return Edge(atom, unknown, "eq", other, (), sign)
        names = (part for part in subterms(mine) if part.op == "var" and part is not name)
        if unknown.sort is VECTOR and mine.sort is REAL and all(n.sort is INT for n in names):
            return Scaling(atom, unknown, formula.op, mine, other, sign)
    difference = formula.args[0] - formula.args[1] if is_a_number else None
    form = difference is not None and coefficients(difference, name, {name.key})
    if not form or len(form) != 2:
        return None
    return Edge(atom, unknown, formula.op, -form[0], ((_UNDO["mul", 0], form[1]),), 1)


def _is_position(index: Term) -> bool:
    return index.sort is INT or index.sort.is_variable


def _property(atom: Atom, each: Term) -> Property | None:
    built = built_in(atom.formula)
    subject = atom.formula.args[built.subject] if built else None
    if built is None or subject is None or not _is_entry(subject, each, atom):
        return None
    return Property(atom, subject, built.kind)


def _centring(atom: Atom, each: Term) -> Centring | None:
    formula = atom.formula
    for side, sign in ((0, 1), (1, -1)) if formula.op in ("eq", "le") else ():
        mean = formula.args[side]
        mean = mean.args[0] if mean.op == "apply" else mean
        if _kind(mean) == "mean" and _is_entry(mean.args[-1], each, atom):
            is_random = mean.args[-1].sort.args[0] is OUTCOMES
            level = formula.args[1 - side]
            return Centring(atom, mean.args[-1], formula.op, level, sign) if is_random else None
    return None


@cache
def roots_of(atom: Atom, square: Term) -> list[Edge]:
    """The two edges of a real whose square is at most this."""
    root, name = (_UNDO[reals.power, 0], number(2)), placeholder(REAL)
    upper = Edge(atom, name, "le", square, (root,), 1)
    return [upper, Edge(atom, name, "le", square, (root, (_UNDO["neg", 0], square)), 1)]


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
    unknown = max(entries_in(formula, each, atom), key=lambda entry: len(indices_of(entry)))
    if (
        unknown.sort.name != "Fun"
        or unknown.sort.args[1] is not REAL
        or unknown.sort.args[0] is OUTCOMES
    ):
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


class Solution(NamedTuple):
    """An atom, with the ways to solve it for a variable, of which any one will do."""

    atom: Atom
    ways: Sequence[Constraint]
    # Or else the one value of the variable, a function, that it is about.
    call: Term | None


@cache
def solutions(formula: Term, each: Term) -> list[Solution]:
    found = []
    for atom in atoms_of(formula):
        if each.key in atom.formula.free:
            built = _property(atom, each) or _centring(atom, each)
            only = built or _edge(atom, each) or _balance(atom, each)
            found.append(
                Solution(atom, [only] if only else _roots(atom, each), _choice(atom, each))
            )
    return found
