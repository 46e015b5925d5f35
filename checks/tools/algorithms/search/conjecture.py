"""What a conjecture says of one table, and the facts that it comes down to at one size."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, partial
from itertools import groupby, product
from typing import Literal

from pacproof.checks.core.errors import InputError, Undecided, Undefined
from pacproof.checks.core.logic.formulas import all_of, implies, nat, variable
from pacproof.checks.core.logic.sorts import BOOL
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.language.reader import Parsed, parse_formula
from pacproof.checks.tools.algorithms.definitions.findings import DIMENSIONS, PROPERTIES, Findings
from pacproof.checks.tools.algorithms.expressions import value_of

# Each `<->` is written out as two implications, which doubles what it joins.
MAX_EQUIVALENCES = 6

_VARIABLES = {name: variable(name, BOOL) for name in PROPERTIES} | {n: nat(n) for n in DIMENSIONS}
_value_of = cache(partial(value_of, variables=_VARIABLES))


def read_conjecture(text: str) -> Parsed:
    parsed = parse_formula(text, _VARIABLES, what="the formula")
    if sum(len(at) for part, at in parsed.places.items() if _is_iff(part)) > MAX_EQUIVALENCES:
        raise InputError(f"the formula has more than {MAX_EQUIVALENCES} `<->`, the limit; split it")
    return parsed


def _is_iff(term: Term) -> bool:
    return term.op == "eq" and term.args[0].sort is BOOL


def _names(term: Term) -> list[str]:
    return sorted(name for name, each in _VARIABLES.items() if each.key in term.free)


def holds(conjecture: Parsed, findings: Findings) -> bool:
    return bool(_value_of(conjecture.term)({name: findings.values[name] for name in _VARIABLES}))


def hypotheses(conjecture: Parsed) -> Parsed:
    """A and B, for `A -> B -> C`."""
    premises, rest = [], conjecture.term
    while rest.op == "implies":
        premise, rest = rest.args
        premises.append(premise)
    return Parsed(all_of(*premises), conjecture.places)


@dataclass(frozen=True)
class Fact:
    """A property, or a dimension with a `number`, or the negation of either.

    For vc and dvc: no set of that many constraints is shattered.
    For strong_compression: a map of exactly that size exists.
    For scheme: so does a scheme of that size with one message.
    Each is a statement about all sets, so its negation asks for one set to exist.
    For shatters and range_shatters: the first so many constraints are shattered.
    """

    name: str
    number: int
    positive: bool


@dataclass(frozen=True)
class Junction:
    """With no parts, `and` is true and `or` is false."""

    kind: Literal["and", "or"]
    parts: tuple[Goal, ...]


Goal = Fact | Junction


def join(every: bool, parts: Iterable[Goal]) -> Goal:
    kind: Literal["and", "or"] = "and" if every else "or"
    flat: list[Goal] = []
    for part in parts:
        if isinstance(part, Junction) and part.kind == kind:
            flat += part.parts
        elif isinstance(part, Junction) and not part.parts:
            return part
        else:
            flat.append(part)
    distinct = tuple(dict.fromkeys(flat))
    return distinct[0] if len(distinct) == 1 else Junction(kind, distinct)


def goal(conjecture: Parsed, size: int, positive: bool = True) -> Goal:
    """The conjecture or its negation, on `size` constraints, with `not` pushed into the facts."""

    @cache
    def lowered(term: Term, positive: bool) -> Goal:
        if term.op == "var":
            return Fact(term.data, 0, positive)
        if term.op == "not":
            return lowered(term.args[0], not positive)
        if term.op == "implies":
            return lowered(~term.args[0] | term.args[1], positive)
        if _is_iff(term):
            return lowered(implies(*term.args) & implies(*term.args[::-1]), positive)
        if term.op in ("and", "or"):
            return join((term.op == "and") == positive, (lowered(a, positive) for a in term.args))
        return cases(term, {}, positive)

    def cases(comparison: Term, values: dict[str, int], positive: bool) -> Goal:
        """Splits on each dimension in turn, over runs of values that leave the same goal."""
        name = next((name for name in _names(comparison) if name not in values), None)
        if name is None:
            return join(_compare(comparison, values, conjecture, size) == positive, ())
        remaining = [cases(comparison, values | {name: v}, positive) for v in range(size + 1)]
        runs = []
        for rest, run in groupby(range(size + 1), key=remaining.__getitem__):
            span = list(run)
            bounds = at_most(name, span[0] - 1, size, False), at_most(name, span[-1], size, True)
            runs.append(join(True, (*bounds, rest)))
        return join(False, runs)

    return lowered(conjecture.term, positive)


def _compare(comparison: Term, values: dict[str, int], conjecture: Parsed, size: int) -> bool:
    """One without a value may count as false, provided that the conjecture always has one."""
    try:
        return bool(_value_of(comparison)(values))
    except (Undefined, Undecided) as error:
        others = [name for name in _names(conjecture.term) if name not in values]
        ranges = [range(size + 1) if name in DIMENSIONS else (False, True) for name in others]
        try:
            for chosen in product(*ranges):
                _value_of(conjecture.term)(values | dict(zip(others, chosen, strict=True)))
        except (Undefined, Undecided):
            at = ", ".join(f"{name} = {value}" for name, value in values.items())
            problem = f"this cannot be evaluated{at and ' at '}{at} ({error}); restate it"
            places = conjecture.places.get(comparison) or conjecture.places[~comparison]
            raise places[0].error(problem) from None
        return False


def at_most(name: str, number: int, size: int, positive: bool) -> Goal:
    if not 0 <= number < size:
        return join((number >= size) == positive, ())
    if name != "strong_compression":
        return Fact(name, number + 1, positive)
    # A map of one size gives none of the next, so the least size is a disjunction.
    return join(not positive, (Fact(name, d, positive) for d in range(number + 1)))
