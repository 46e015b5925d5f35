"""Where a term means what it seems to: no divisor is zero, and no symbol leaves its domain.

Left operands guard right ones. A function need only be defined where it is used, and a definition's
body says where that is. A definition needs its own `domain`, and all that its body needs. If it
carries a proof that the first gives the second, the domain alone is asked for, and each claim that
rests on the definition runs that proof.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from operator import is_

from pacproof.checks.core.logic.domains import domains
from pacproof.checks.core.logic.formulas import all_of, below, conjuncts, if_else, minimum, variable
from pacproof.checks.core.logic.sorts import BOOL, INT, REAL, Sort, distribution_sort, function_sort
from pacproof.checks.core.logic.substitution import (
    apply,
    bind,
    bind_all,
    open_binder,
    rebuild,
    shift,
    substitute,
    subterms,
    transform,
)
from pacproof.checks.core.logic.symbols import Symbol, at_call, right_side
from pacproof.checks.core.logic.terms import FALSE, TRUE, Term

# The arguments that a function is applied to.
Point = tuple[Term, ...]

_OUTCOME = Sort("Z")
# Stands for "z is in the support of P" until P is known.
_SUPPORT = Symbol(
    "in_support", (variable("P", distribution_sort(_OUTCOME)), variable("z", _OUTCOME)), BOOL
)


@cache
def definedness(term: Term) -> Term:
    """The condition under which the term has a value."""
    return _supported(_ACCOUNT.needs(term))


def all_needed(*formulas: Term) -> Term:
    return all_of(*(formula for formula in formulas if formula is not TRUE))


def under(guard: Term, condition: Term) -> Term:
    return condition if TRUE in {guard, condition} else Term("implies", (guard, condition))


def everywhere(sort: Sort, condition: Term, name: str) -> Term:
    return condition if condition is TRUE else Term("forall", (condition,), sort, hint=name)


def _takes(sort: Sort) -> tuple[Sort, ...]:
    return (sort.args[0], *_takes(sort.args[1])) if sort.name == "Fun" else ()


@dataclass(frozen=True, eq=False)
class Account:
    # What it takes to apply each of these function variables, by key.
    tracked: Mapping[str, Callable[[Point], Term]] = field(default_factory=dict)
    # Whether to count nothing else.
    only_tracked: bool = False
    # The symbol whose body this is, if it is recursive. Passing a parameter on does not use it.
    recursion: Symbol | None = None
    _known: dict[tuple[Term, Point], Term] = field(default_factory=dict, init=False)

    def needs(self, term: Term, at: Point = ()) -> Term:
        """What the term needs when it is applied to `at`, and to anything after that."""
        if self.only_tracked and term.free.isdisjoint(self.tracked):
            return TRUE
        if (term, at) not in self._known:
            self._known[term, at] = self._needs(term, at)
        return self._known[term, at]

    def _needs(self, term: Term, at: Point) -> Term:
        op, args = term.op, term.args
        if op in ("forall", "exists") or (op == "lambda" and not at):
            return everywhere(term.data, self.needs(args[0]), term.hint)
        if op == "lambda":
            return self.needs(open_binder(term, at[0]), at[1:])
        if op == "apply":
            is_passed_on = self._passes_on(term)
            return all_needed(
                self.needs(args[0], (args[1], *at)), TRUE if is_passed_on else self.needs(args[1])
            )
        if op == "ite":
            then, otherwise = (self.needs(branch, at) for branch in args[1:])
            return all_needed(self.needs(args[0]), under(args[0], then), under(~args[0], otherwise))
        if op in ("and", "or", "implies"):
            guards = [~arg if op == "or" else arg for arg in args]
            parts = enumerate(map(self.needs, args))
            return all_needed(*(under(all_of(*guards[:k]), p) for k, p in parts if p is not TRUE))
        if op == "call" or term.key in self.tracked:
            return self._of_name(term, at)
        if op == "tuple":
            return all_needed(self.needs(args[0]), self.of_entries(*args))
        parts_needed = [self.needs(arg) for arg in args]
        if op == "div" and not self.only_tracked:
            is_literal = args[1].op == "number"
            parts_needed.append((TRUE if args[1].data else FALSE) if is_literal else args[1] != 0)
        return all_needed(*parts_needed)

    def _passes_on(self, application: Term) -> bool:
        head, position = application.args[0], 0
        while head.op == "apply":
            head, position = head.args[0], position + 1
        symbol = self.recursion
        is_recursive = symbol is not None and symbol.itself is not None and head.same(symbol.itself)
        kept = symbol.parameters[position : position + 1] if symbol and is_recursive else ()
        return any(map(application.args[1].same, kept))

    def _of_name(self, term: Term, at: Point) -> Term:
        for sort in _takes(term.sort)[len(at) :]:
            further = (*(shift(each, 1) for each in at), Term("bound", (), 0, sort))
            return everywhere(sort, self.needs(shift(term, 1), further), "x")
        return self.tracked[term.key](at) if term.op == "var" else self.of_call(term, at)

    def of_entries(self, count: Term, entry: Term) -> Term:
        position = Term("bound", (), 0, INT)
        needed = self.needs(shift(entry, 1), (position,))
        return everywhere(INT, under(below(position, shift(count, 1)), needed), entry.hint or "i")

    def of_call(self, call: Term, at: Point) -> Term:
        symbol: Symbol = call.data
        parts = [self._of_argument(call, position, at) for position in range(len(call.args))]
        if not self.only_tracked:
            declared = TRUE if symbol.domain is None else symbol.domain
            parts.append(_said_of(call, at, all_needed(declared, inherited(symbol))))
        return all_needed(*parts)

    def _of_argument(self, call: Term, position: int, at: Point) -> Term:
        argument, symbol = call.args[position], call.data
        anywhere = self.needs(argument)
        if anywhere is TRUE or symbol.parameters[position].sort.name != "Fun":
            return anywhere
        if _averages(symbol, symbol.parameter_sorts[position]):
            return anywhere
        # `uses` speaks of a set that stands for where the argument is defined. Put that in.
        allowed = _allowed(symbol, position)
        pattern = _said_of(call, at, bind("lambda", allowed, uses(symbol, position)))
        count = len(_takes(symbol.parameters[position].sort))
        sorts = _takes(argument.sort)[:count]
        point = tuple(Term("bound", (), count - 1 - k, each) for k, each in enumerate(sorts))
        where = self.needs(shift(argument, count), point)
        for each in reversed(sorts):
            where = Term("lambda", (where,), each)
        found = apply(pattern, where)
        if found.op == "forall" and argument.op == "lambda":
            return Term("forall", found.args, found.data, hint=argument.hint)
        return found


_ACCOUNT = Account()


def _fresh(name: str, sort: Sort, symbol: Symbol) -> Term:
    taken = {each.data for each in (*symbol.parameters, symbol.itself) if each is not None}
    return _fresh(name + "'", sort, symbol) if name in taken else variable(name, sort)


def _further(symbol: Symbol) -> Point:
    """Variables for the arguments of the function that a symbol returns."""
    return tuple(_fresh(f"x{k}", s, symbol) for k, s in enumerate(_takes(symbol.result_sort)))


def _said_of(call: Term, at: Point, formula: Term) -> Term:
    further = _further(call.data)
    found = at_call(call, bind_all("lambda", further, formula))
    for argument in at[: len(further)]:
        found = apply(found, argument)
    return found


def _averages(symbol: Symbol, function: Sort) -> bool:
    """Whether the symbol speaks of a function as a whole, under a mean that it is given.

    A mean may look anywhere. The body would say so once for each truncation.
    """
    sorts = symbol.parameter_sorts
    is_whole = symbol.result_sort.name != "Fun" and function.args[0] not in sorts
    has_mean = function.args[1] is REAL and function_sort(function, REAL) in sorts
    return has_mean and is_whole and symbol.itself is None


def _allowed(symbol: Symbol, position: int) -> Term:
    sort = function_sort(*_takes(symbol.parameter_sorts[position]), BOOL)
    return _fresh("allowed", sort, symbol)


@cache
def inherited(symbol: Symbol) -> Term:
    """What a definition needs beyond its own domain."""
    is_enough = symbol.body is None or symbol.reading.well_defined is not None
    return TRUE if is_enough else _throughout(symbol, _ACCOUNT)


def sufficiency(symbol: Symbol) -> Term:
    """What a definition's `well_defined` proof derives."""
    needed = _supported(_throughout(symbol, _ACCOUNT))
    enough = under(TRUE if symbol.domain is None else symbol.domain, needed)
    return bind_all("forall", (*symbol.parameters, *_further(symbol)), enough)


def taken_at_their_word(term: Term) -> list[Symbol]:
    """The definitions whose `sufficiency` the definedness of the term relies on."""
    found = {each.key: each for each in _relied_on(term)}
    return [found[key] for key in sorted(found)]


@cache
def _relied_on(term: Term) -> frozenset[Symbol]:
    called = {part.data for part in subterms(term) if part.op == "call"}
    within = (_relied_on(each.body) for each in called if each.body is not None)
    return frozenset(each for each in called if each.reading.well_defined).union(*within)


@cache
def uses(symbol: Symbol, position: int) -> Term:
    """That a set holds every point at which the symbol applies this parameter."""
    function = symbol.parameters[position]
    allowed = _allowed(symbol, position)
    account = Account({function.key: lambda point: allowed(*point)}, only_tracked=True)
    if symbol.body is not None:
        return _throughout(symbol, account, allowed)
    distribution, used = domains().on_support.get(symbol.key, (0, None))
    if used != position:
        return account.needs(function)
    point = _fresh("z", function.sort.args[0], symbol)
    inside = _SUPPORT(symbol.parameters[distribution], point)
    return bind("forall", point, under(inside, account.needs(function, (point,))))


def _throughout(symbol: Symbol, account: Account, *fixed: Term) -> Term:
    """What a body needs, with all that its recursion reaches."""
    body, itself, further = symbol.body, symbol.itself, _further(symbol)
    assert body is not None
    if itself is None:
        return account.needs(body, further)
    if replace(account, recursion=symbol).needs(body, further) is TRUE:
        return TRUE
    given = (*symbol.parameters, *further)
    again = _fresh("again", function_sort(*(each.sort for each in (*given, *fixed)), BOOL), symbol)
    tracked = {**account.tracked, itself.key: lambda point: again(*point, *fixed)}
    needs = replace(account, tracked=tracked, recursion=symbol).needs
    base, step = (
        substitute(needs(part, further), [itself], [symbol.as_term()]) for part in body.args[1:]
    )
    n = body.args[0].args[0]
    plain = again(*(n - 1 if each.same(n) else each for each in given), *fixed)
    own = all_needed(*(part for part in conjuncts(step) if not part.same(plain)))
    if again.key in own.free or again.key not in step.free:
        defined = _supported(if_else(body.args[0], base, step))
        return Symbol(f"{symbol.name}_is_defined", (*given, *fixed), defined, itself=again)(
            *given, *fixed
        )
    # It counts down with all else unchanged, so it reaches just the steps 1 to n and then the base.
    i = _fresh("i", INT, symbol)
    each = transform(substitute(own, [n], [i + 1]), lambda t, _: i if t.same(i + 1 - 1) else None)
    steps = bind("forall", i, under(below(i, n), each)).args[0]
    return all_needed(substitute(base, [n], [minimum(n, 0)]), everywhere(INT, steps, "i"))


@cache
def _supported(term: Term) -> Term:
    args = tuple([_supported(arg) for arg in term.args])
    if term.op == "call" and term.data is _SUPPORT:
        return _in_support(*args)
    return term if all(map(is_, args, term.args)) else rebuild(term, args)


def _in_support(distribution: Term, point: Term) -> Term:
    if distribution.op == "call" and (symbol := distribution.data).itself is None:
        if symbol.body is not None:
            return _in_support(at_call(distribution, right_side(symbol)), point)
        if support := domains().supports.get(symbol.key):
            return _lifted(
                lambda *terms: support(*terms, inside=_SUPPORT), point, *distribution.args
            )
    if distribution.op == "ite":
        branches = (_in_support(branch, point) for branch in distribution.args[1:])
        return if_else(distribution.args[0], *branches)
    return _lifted(domains().has_mass, distribution, point)


def _lifted(build: Callable[..., Term], *terms: Term) -> Term:
    """`build` binds variables of its own, which it can do only around terms that are closed."""
    names = [variable(f"term{k}", term.sort) for k, term in enumerate(terms)]
    found = bind_all("lambda", names, build(*names))
    for term in terms:
        found = apply(found, term)
    return _supported(found)
