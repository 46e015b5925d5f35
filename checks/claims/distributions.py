"""Which distributions a claim covers. docs/trust.md has the model that justifies "any"."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache

from pacproof.checks.claims.claim import Claim
from pacproof.checks.claims.records import Reach
from pacproof.checks.claims.scripts import run_script
from pacproof.checks.claims.units import Script, Unit, unit_named
from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Theorem
from pacproof.checks.core.logic.domains import domains
from pacproof.checks.core.logic.formulas import if_else, variable
from pacproof.checks.core.logic.library_names import original_of
from pacproof.checks.core.logic.operators import ARITHMETIC, BINDERS
from pacproof.checks.core.logic.sorts import BOOL, INT, NAT, REAL, Sort, function_sort
from pacproof.checks.core.logic.substitution import apply, open_binder, subterms, transform
from pacproof.checks.core.logic.symbols import Symbol, at_call
from pacproof.checks.core.logic.terms import TRUE, Term
from pacproof.checks.prover.auto.lemma_stock import Stock

# Where a formula stands: what is claimed, what is assumed, or both, as on a side of ⇔.
_CLAIMED, _ASSUMED, _BOTH = 1, -1, 0


def reach_of(unit: Unit, theorems: Mapping[str, Theorem], stock: Stock) -> Reach | None:
    """The most that a proof could cover. `theorems` are those derived for the unit, by purpose."""
    reach = reach_of_statement(unit.statement)
    if reach in (Reach.MEANS, Reach.LAWS) and isinstance(unit, Claim):
        needed = theorems.get("definedness")
        if needed and _Reading.of(needed.statement).has_atoms:
            return reach if _is_defined_without_atoms(unit, needed, stock) else Reach.DISCRETE
    return reach


def reach_of_statement(statement: Term) -> Reach | None:
    if not _is_about_chance(statement):
        return None
    reading = _Reading.of(statement)
    for_every = reading.quantifiers & {_CLAIMED, _BOTH}
    if not (reading.quantifiers or reading.has_law):
        return None  # One fixed distribution, such as a fair coin, restricts nothing.
    if reading.has_atoms:
        return Reach.DISCRETE
    if reading.has_law and not for_every:
        return Reach.LAWS
    # To assume something of every mean is more than to assume it of every distribution.
    return Reach.MEANS if reading.quantifiers in ({_CLAIMED}, {_ASSUMED}) else Reach.DISCRETE


def _is_defined_without_atoms(claim: Claim, guarded: Theorem, stock: Stock) -> bool:
    """A function under a mean need be defined only at points with mass, and a density has none."""

    def unguarded(part: Term, _: int) -> Term | None:
        return TRUE if part.op == "lt" and _is_point_mass(part.args[1]) else None

    goal, borrowed = transform(guarded.statement, unguarded), rules.derivation(guarded).borrowed
    if _Reading.of(goal).has_atoms:
        return False
    hints = [unit for name, _ in sorted(borrowed) if (unit := unit_named(name))]
    script: Script = claim.definedness_proof or (lambda p: p.auto(*hints))
    with suppress(Exception):  # A script for one goal can fail on another in any way.
        theorem = run_script(script, goal, stock, explains=False).theorem
        # Only these debts will be checked.
        return theorem is not None and set(rules.derivation(theorem).borrowed) <= set(borrowed)
    return False


def _is_law(symbol: Symbol) -> bool:
    return symbol.name == "is_law" and original_of(symbol) is not None


def _has_distribution(sort: Sort) -> bool:
    return sort.name == "Dist" or any(map(_has_distribution, sort.args))


def _is_mean(sort: Sort) -> bool:
    """The sort of a law's mean."""
    takes = sort.args[0] if sort.name == "Fun" else sort
    return takes.name == "Fun" and sort is function_sort(function_sort(takes.args[0], REAL), REAL)


@cache
def _has_mean(term: Term) -> bool:
    return _is_mean(term.sort) or any(map(_has_mean, term.args))


def _holds_means(sort: Sort) -> bool:
    return _is_mean(sort) or any(map(_holds_means, sort.args))


def _is_every_set(algebra: Term) -> bool:
    member = apply(algebra, variable("member", algebra.sort.args[0]))
    while (opened := _opened(member)) is not None:
        member = opened
    return member.same(TRUE)


def _is_countable(sort: Sort) -> bool:
    is_built = sort.name in ("Pair", "Tuple") and all(map(_is_countable, sort.args))
    return is_built or sort in (BOOL, INT, NAT)


@cache
def _is_about_chance(term: Term) -> bool:
    if _has_distribution(term.data if term.op in BINDERS else term.sort):
        return True
    if term.op == "call":
        body = term.data.body
        if _is_law(term.data) or (body is not None and _is_about_chance(body)):
            return True
    return any(map(_is_about_chance, term.args))


def _is_point_mass(term: Term) -> bool:
    if term.op != "call" or len(term.args) != 2 or term.args[0].sort.name != "Dist":
        return False
    event = term.args[1]
    sides = event.args[0].args if event.op == "lambda" and event.args[0].op == "eq" else ()
    drawn = [side for side in sides if any(index == 0 for index, _ in side.loose)]
    return [side.op for side in drawn] == ["bound"]


def _parts(term: Term) -> Iterator[Term]:
    """The variables whose value, or an uncountable part of it, the term pins down."""
    if term.op == "pair":
        yield from (each for part in term.args for each in _parts(part))
    elif not _is_countable(term.sort):
        while term.op in ("first", "second", "item"):
            term = term.args[0]
        if term.op == "var":
            yield term


def _operands(term: Term) -> Iterator[Term]:
    if term.op in (*ARITHMETIC, "div", "real"):
        yield from (each for part in term.args for each in _operands(part))
    else:
        yield term


@dataclass
class _Reading:
    """One pass over a formula and through its definitions."""

    # Where a distribution is quantified, with each ∃ read as ¬∀¬.
    quantifiers: set[int] = field(default_factory=set)
    # Whether a law varies, as that of one fixed distribution does not.
    has_law: bool = False
    # Whether something drawn is asked to equal a fixed point, or a law to measure every set.
    has_atoms: bool = False
    _seen: set[object] = field(default_factory=set)

    @staticmethod
    def of(formula: Term) -> _Reading:
        reading = _Reading()
        reading._read(formula, _CLAIMED, (), frozenset())
        return reading

    def _read(self, term: Term, sign: int, bound: tuple[Term, ...], drawn: frozenset[str]) -> None:
        """`bound` stand for the binders around the term, and a mean runs over those `drawn`."""
        if (state := (term.key, sign, len(bound), drawn)) in self._seen:
            return
        self._seen.add(state)
        op, args = term.op, term.args
        fresh = f"bound{len(bound)}"
        if op in BINDERS:
            if _has_distribution(term.data):
                self.quantifiers.add({"forall": sign, "exists": -sign, "lambda": _BOTH}[op])
            inner, point = _BOTH if op == "lambda" else sign, variable(fresh, term.data)
            self._read(open_binder(term, point), inner, (*bound, point), drawn)
            return
        self.has_atoms |= _is_point_mass(term) or (
            op == "eq" and (_pins(args, bound, drawn) or _is_level(args, bound, drawn))
        )
        if op == "call" and _is_law(term.data):
            self._read_law(*args)
        matters = not term.free.isdisjoint(drawn) or _is_about_chance(term) or _has_mean(term)
        if not matters:
            return
        is_draw = _is_draw(term)
        if (opened := _opened(term)) is not None:
            self._read(opened, sign, bound, drawn)
        if is_draw:
            point = variable(fresh, args[-1].sort.args[0])
            self._read(apply(args[-1], point), _BOTH, (*bound, point), drawn | {point.key})
            args = args[:-1]
        if opened is not None:
            return
        signs = {"not": [-sign], "implies": [-sign, sign]}.get(op)
        signs = signs or [sign if op in ("and", "or") else _BOTH] * len(args)
        for argument, inner in zip(args, signs, strict=True):
            self._read(argument, inner, bound, drawn)

    def _read_law(self, algebra: Term, mean: Term) -> None:
        self.has_law |= any(part.op == "var" and _holds_means(part.sort) for part in subterms(mean))
        outcome = algebra.sort.args[0].args[0]
        self.has_atoms |= _is_every_set(algebra) and not _is_countable(outcome)


def _is_draw(term: Term) -> bool:
    """Whether it is a mean of its last argument: under a distribution, a law, or a law's power."""
    if term.op == "apply":
        return _is_mean(term.args[0].sort)
    if term.op != "call" or len(term.args) < 2:
        return False
    is_power = term.data.itself is not None and _is_mean(term.args[0].sort)
    return term.args[-1].sort.name == "Fun" and (is_power or term.data.key in domains().on_support)


def _opened(term: Term) -> Term | None:
    """With the definition at its head opened. A recursion's own call becomes a variable."""
    if term.op == "call" and term.data.body is not None:
        return at_call(term, term.data.body)
    if term.op != "apply":
        return None
    head, argument = term.args
    if head.op == "ite":
        return if_else(head.args[0], *(apply(branch, argument) for branch in head.args[1:]))
    return None if (function := _opened(head)) is None else apply(function, argument)


def _pins(sides: tuple[Term, ...], bound: tuple[Term, ...], drawn: frozenset[str]) -> bool:
    """Whether an equation leaves something drawn only countably many values."""
    for side, other in (sides, sides[::-1]):
        for part in _parts(side):
            if part.key in drawn:
                own, *later = bound[[each.key for each in bound].index(part.key) :]
                varying = [own, *(each for each in later if not _is_countable(each.sort))]
                if other.free.isdisjoint(each.key for each in varying):
                    return True
    return False


def _is_level(sides: tuple[Term, ...], bound: tuple[Term, ...], drawn: frozenset[str]) -> bool:
    """Whether an equation solves for a draw, or holds a function of it at a level that varies.

    All but countably many levels have probability 0. A constant one, as in loss = 0, need not.
    """
    operands = {each.key: each for side in sides for each in _operands(side)}.values()
    varying = [each.key for each in bound if not _is_countable(each.sort)]
    for at, own in enumerate(varying):
        moving = [each for each in operands if not each.free.isdisjoint(varying[at:])]
        if own not in drawn or len(moving) != 1 or _is_countable(moving[0].sort):
            continue
        if not moving[0].free.isdisjoint(varying[at + 1 :]):
            continue
        fixed = [each for each in operands if own not in each.free]
        if any(part.key == own for part in _parts(moving[0])) or any(
            not _is_countable(each.sort) and not each.free.isdisjoint(varying) for each in fixed
        ):
            return True
    return False
