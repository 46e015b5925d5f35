"""Checks what was asked for, and lays it out as one question for each row of the answer."""

import itertools
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from pacproof.checks.bounds import decimals
from pacproof.checks.bounds.catalogue import COMPARE, all_kinds, find_kind
from pacproof.checks.bounds.kinds import Interval, Kind, Parameter, Values
from pacproof.checks.bounds.lists import MAX_ROWS
from pacproof.checks.errors import InputError
from pacproof.checks.exact.numbers import MAX_EXPONENT, Rational, exact, simplest, unit_open

Quantity = Literal["epsilon", "beta", "samples"]
QUANTITIES: tuple[Quantity, ...] = ("epsilon", "beta", "samples")
SAMPLES = Parameter("samples", "N", "the number of samples", minimum=1, digits=300)
# ε and β keep these many decimal places away from 0 and from 1.
_PLACES = {"epsilon": (100, 100), "beta": (MAX_EXPONENT, decimals.DIGITS)}
_CLOSEST = {places: Fraction(1, 10**places) for ends in _PLACES.values() for places in ends}


@dataclass(frozen=True)
class Question:
    """`given` holds two of the three quantities, and every parameter of the kind."""

    kind: Kind
    given: Values
    unknown: Quantity


def pose(
    name: str, asked: Mapping[str, Sequence[object]], spell: Callable[[str], str]
) -> list[list[Question]]:
    """For each combination of the values, a question for each kind that `name` selects.

    `spell` gives an argument's name as the user writes it.
    """
    kinds = list(all_kinds().values()) if name == COMPARE else [find_kind(name)]
    if "delta" in asked:
        if "beta" in asked:
            raise InputError(f"{spell('beta')} and {spell('delta')} are the same; give one of them")
        asked = {"beta" if key == "delta" else key: value for key, value in asked.items()}
        spell = _spelling_beta_as_delta(spell)
    if name == COMPARE:
        unknown = _unknown(asked, spell)
        kinds = _applicable(kinds, asked, spell)
    else:
        _check_parameters(kinds[0], asked, spell)
        unknown = _unknown(asked, spell)
    for key, values in asked.items():
        if not values:
            raise InputError(f"{spell(key)} is an empty list; give at least one value")
    rows = len(kinds) * math.prod(map(len, asked.values()))
    if rows > MAX_ROWS:
        raise InputError(f"the table would have {rows:,} rows; the limit is {MAX_ROWS:,}")
    return [
        [_question(kind, dict(zip(asked, row, strict=True)), unknown, spell) for kind in kinds]
        for row in itertools.product(*asked.values())
    ]


def cautions(questions: Iterable[Question]) -> list[str]:
    """Warnings about input that is valid and probably not what was meant."""
    betas = [q.given["beta"] for q in questions if 2 * q.given.get("beta", 0) > 1]
    if not betas:
        return []
    beta, meant = (decimals.brief(value) for value in (betas[0], 1 - betas[0]))
    return [
        f"β is the probability of failure, not the confidence: β = {beta} is above 1/2. "
        f"For a confidence of {beta}, give β = {meant}."
    ]


def _spelling_beta_as_delta(spell: Callable[[str], str]) -> Callable[[str], str]:
    return lambda key: spell("delta" if key == "beta" else key)


def _unknown(asked: Mapping[str, object], spell: Callable[[str], str]) -> Quantity:
    absent = [quantity for quantity in QUANTITIES if quantity not in asked]
    if len(absent) == 1:
        return absent[0]
    present = [spell(quantity) for quantity in QUANTITIES if quantity in asked]
    found = "none was" if not present else f"only {present[0]} was" if absent else "all three were"
    raise InputError(
        f"give two of {spell('epsilon')}, {spell('beta')} and {spell('samples')}, "
        f"and the third is computed; {found} given"
    )


def _missing(kind: Kind, asked: Mapping[str, object], spell: Callable[[str], str]) -> list[str]:
    """What the kind still needs, in words."""
    missing = [
        f"{spell(p.name)} ({p.meaning})"
        for p in kind.parameters
        if p.default is None and p.name not in asked
    ]
    if isinstance(kind, Interval) and asked.keys() & QUANTITIES != {"beta", "samples"}:
        missing.append(f"{spell('samples')} and {spell('beta')}, from which it computes ε")
    return missing


def _takes(kind: Kind, key: str) -> bool:
    return key in QUANTITIES or any(p.name == key for p in kind.parameters)


def _check_parameters(kind: Kind, asked: Mapping[str, object], spell: Callable[[str], str]) -> None:
    for key in asked:
        if not _takes(kind, key):
            own = " and ".join(spell(p.name) for p in kind.parameters) or "no parameter"
            raise InputError(f"{kind.name} does not take {spell(key)}; it takes {own}")
    if missing := _missing(kind, asked, spell):
        raise InputError(f"{kind.name} needs {' and '.join(missing)}")


def _applicable(
    kinds: list[Kind], asked: Mapping[str, object], spell: Callable[[str], str]
) -> list[Kind]:
    chosen = [kind for kind in kinds if not _missing(kind, asked, spell)]
    for key in asked:
        if not any(_takes(kind, key) for kind in chosen):
            for kind in kinds:
                if _takes(kind, key):
                    needs = " and ".join(_missing(kind, asked, spell))
                    raise InputError(f"{spell(key)} is for {kind.name}, which needs {needs}")
            raise InputError(f"no kind of bound takes {spell(key)}")
    return chosen


def _question(
    kind: Kind, row: Mapping[str, object], unknown: Quantity, spell: Callable[[str], str]
) -> Question:
    given: dict[str, Rational] = {}
    for parameter in (*kind.parameters, SAMPLES):
        if parameter.name != unknown:
            value = row.get(parameter.name, parameter.default)
            given[parameter.name] = _within_range(value, parameter, spell(parameter.name))
    for quantity in _PLACES:
        if quantity != unknown:
            given[quantity] = value = unit_open(row[quantity], spell(quantity))
            for end, places in enumerate(_PLACES[quantity]):
                if abs(value - end) < _CLOSEST[places]:
                    raise InputError(
                        f"{spell(quantity)} is too close to {end}; "
                        f"the limit is a distance of 1e-{places}"
                    )
    return Question(kind, given, unknown)


def _within_range(value: object, parameter: Parameter, name: str) -> Rational:
    number = simplest(exact(value, name))
    if parameter.whole and number.denominator != 1:
        demand = "a whole number"
    elif number < parameter.minimum:
        demand = f"at least {parameter.minimum}"
    elif number > 10**parameter.digits:
        demand = f"at most 1e{parameter.digits}"
    else:
        return number
    shown = value.strip() if isinstance(value, str) else decimals.brief(number)
    raise InputError(f"{name} is {shown}; {parameter.meaning} must be {demand}")
