"""Checks what was asked for, and lays it out as one question for each row of the answer."""

import itertools
import math
import numbers
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from pacproof.checks.core.errors import InputError
from pacproof.checks.core.exact.numbers import MAX_EXPONENT, Rational, exact, simplest, unit_open
from pacproof.checks.tools.bounds import decimals
from pacproof.checks.tools.bounds.catalogue import COMPARE, all_kinds, find_kind
from pacproof.checks.tools.bounds.kinds import Interval, Kind, Parameter, Values
from pacproof.checks.tools.bounds.lists import MAX_ROWS
from pacproof.checks.tools.bounds.ranks import RankKind

Quantity = Literal["epsilon", "beta", "samples"]
QUANTITIES: tuple[Quantity, ...] = ("epsilon", "beta", "samples")
SAMPLES = Parameter("samples", "N", "the number of samples", minimum=1, digits=300)
# ε and β keep these many decimal places away from 0 and from 1.
_PLACES = {"epsilon": (100, 100), "beta": (MAX_EXPONENT, decimals.DIGITS)}
_CLOSEST = {places: Fraction(1, 10**places) for ends in _PLACES.values() for places in ends}


@dataclass(frozen=True)
class Question:
    """`given` holds the three quantities and the kind's parameters, all but the `unknown`.

    With no unknown, the question is whether the guarantee holds.
    """

    kind: Kind
    given: Values
    unknown: str | None
    # False in a comparison, for a kind that takes none of the parameters that were given.
    suggested: bool = True


def pose(
    name: str, asked: Mapping[str, Sequence[object]], spell: Callable[[str], str]
) -> list[list[Question]]:
    """For each combination of the values, a question for each kind that `name` selects.

    `spell` gives an argument's name as the user writes it.
    """
    kinds = list(all_kinds().values()) if name == COMPARE else [find_kind(name)]
    if word := _word_for_beta(asked, spell):
        betas = [failure_chance({word: value}, spell) for value in asked[word]]
        asked = dict(("beta", betas) if item[0] == word else item for item in asked.items())
        spell = _spelling_beta_as(word, spell)
    unknown: str | None
    if name == COMPARE:
        unknown = _unknown(asked, spell)
        kinds = _applicable([k for k in kinds if not isinstance(k, RankKind)], asked, spell)
    elif isinstance(kinds[0], RankKind):
        _check_parameters(kinds[0], asked, spell)
        unknown = "rank"
    else:
        unknown = _open_count(kinds[0], asked)
        _check_parameters(kinds[0], {*asked, unknown} if unknown else asked, spell)
        unknown = unknown or _unknown(asked, spell)
    for key, values in asked.items():
        if not values:
            raise InputError(f"{spell(key)} is an empty list; give at least one value")
    rows = len(kinds) * math.prod(map(len, asked.values()))
    if rows > MAX_ROWS:
        raise InputError(f"the table would have {rows:,} rows; the limit is {MAX_ROWS:,}")
    combinations = (
        dict(zip(asked, row, strict=True)) for row in itertools.product(*asked.values())
    )
    return [_group(kinds, row, unknown, spell) for row in combinations]


def _group(
    kinds: Sequence[Kind],
    row: Mapping[str, object],
    unknown: str | None,
    spell: Callable[[str], str],
) -> list[Question]:
    """A kind that refuses a value is left out, provided that some other kind takes that value."""
    named = row.keys() - QUANTITIES
    questions, refusals = [], []
    for kind in kinds:
        try:
            given = _read(kind, row, unknown, spell)
        except InputError as refusal:
            refusals.append(refusal)
        else:
            questions.append(
                Question(kind, given, unknown, not named or bool(named & given.keys()))
            )
    if not all(any(key in question.given for question in questions) for key in row):
        raise refusals[0]
    return questions


def _word_for_beta(asked: Collection[str], spell: Callable[[str], str]) -> str | None:
    words = [word for word in ("beta", "delta", "confidence") if word in asked]
    if len(words) > 1:
        raise InputError(f"{spell(words[0])} and {spell(words[1])} are the same; give one of them")
    return words[0] if words else None


def failure_chance(asked: Mapping[str, object], spell: Callable[[str], str]) -> Fraction:
    """β, from `beta`, `delta` or `confidence`. Above 1/2, one was surely meant as the other."""
    word = _word_for_beta(asked, spell)
    if word is None:
        raise InputError(f"give {spell('confidence')}, such as 99%, or {spell('beta')}")
    number = unit_open(_as_printed(asked[word]), spell(word))
    shown, beta = decimals.brief(number), 1 - number if word == "confidence" else number
    if 2 * beta <= 1:
        name = f"1 − {spell(word)}" if word == "confidence" else spell(word)
        return probability("beta", beta, name)
    if word == "confidence":
        raise InputError(
            f"{spell(word)} is {shown}, which is below 1/2; "
            f"if that is the probability of failure, give it as {spell('beta')}"
        )
    raise InputError(
        f"{spell(word)} is {shown}, which is above 1/2. It is the probability of failure, not the "
        f"confidence; give {shown} as {spell('confidence')}"
    )


def _spelling_beta_as(word: str, spell: Callable[[str], str]) -> Callable[[str], str]:
    return lambda key: spell(word if key == "beta" else key)


def _open_count(kind: Kind, asked: Collection[str]) -> str | None:
    """The count to solve for, if it was left out and the three quantities were not."""
    counts = (p.name for p in kind.parameters if p.solvable and p.name not in asked)
    return next(counts, None) if all(quantity in asked for quantity in QUANTITIES) else None


def _unknown(asked: Collection[str], spell: Callable[[str], str]) -> Quantity | None:
    absent = [quantity for quantity in QUANTITIES if quantity not in asked]
    if len(absent) <= 1:
        return absent[0] if absent else None
    present = [spell(quantity) for quantity in QUANTITIES if quantity in asked]
    found = f"only {present[0]} was" if present else "none was"
    raise InputError(
        f"give two of {spell('epsilon')}, {spell('beta')} and {spell('samples')}, "
        f"and the third is computed; {found} given"
    )


def _missing(kind: Kind, asked: Collection[str], spell: Callable[[str], str]) -> list[str]:
    """What the kind still needs, in words."""
    missing = [
        f"{spell(p.name)} ({p.meaning})"
        for p in kind.parameters
        if p.default is None and p.name not in asked
    ]
    if isinstance(kind, Interval) and not ("beta" in asked and "samples" in asked):
        missing.append(f"{spell('samples')} and {spell('beta')}, from which it computes ε")
    if isinstance(kind, RankKind) and not ("epsilon" in asked and "samples" in asked):
        missing.append(f"{spell('samples')} and {spell('epsilon')}, from which it computes a rank")
    return missing


def _takes(kind: Kind, key: str) -> bool:
    return key in QUANTITIES or any(p.name == key for p in kind.parameters)


def _check_parameters(kind: Kind, asked: Collection[str], spell: Callable[[str], str]) -> None:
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


def _read(
    kind: Kind, row: Mapping[str, object], unknown: str | None, spell: Callable[[str], str]
) -> Values:
    given: dict[str, Rational] = {}
    for parameter in (*kind.parameters, SAMPLES):
        if parameter.name != unknown:
            value = row.get(parameter.name, parameter.default)
            given[parameter.name] = _within_range(value, parameter, spell(parameter.name))
    for name in (p.name for p in kind.parameters if p.observed and p.name in given):
        if given[name] > given.get("samples", math.inf):
            raise InputError(
                f"{spell(name)} ({given[name]}) is larger than the number of samples "
                f"({given['samples']}), but it counts some of those samples"
            )
    for quantity in _PLACES:
        if quantity in row:
            given[quantity] = probability(quantity, row[quantity], spell(quantity))
    return given


def probability(quantity: str, value: object, name: str) -> Fraction:
    """ε or β, within its limits."""
    number = unit_open(_as_printed(value), name)
    for end, places in enumerate(_PLACES[quantity]):
        if abs(number - end) < _CLOSEST[places]:
            raise InputError(
                f"{name} is too close to {end}; the limit is a distance of 1e-{places}"
            )
    return number


def _as_printed(value: object) -> object:
    """A float stands for the decimal that was typed, not for the binary fraction nearest to it."""
    is_float = isinstance(value, numbers.Real) and not isinstance(value, numbers.Rational)
    return str(value) if is_float else value


def _within_range(value: object, parameter: Parameter, name: str) -> Rational:
    number = simplest(exact(_as_printed(value), name))
    if parameter.whole and number.denominator != 1:
        demand = "a whole number"
    elif number < parameter.minimum:
        demand = f"at least {parameter.minimum}"
    elif number > 10**parameter.digits:
        demand = f"at most 1e{parameter.digits}" if parameter.digits else "at most 1"
    else:
        return number
    shown = value.strip() if isinstance(value, str) else decimals.brief(number)
    raise InputError(f"{name} is {shown}; {parameter.meaning} must be {demand}")


def parameters_of(kind: Kind, typed: Mapping[str, object], spell: Callable[[str], str]) -> Values:
    """The kind's parameters alone, with none of ε, β and N."""
    for key in typed.keys() & QUANTITIES:
        raise InputError(f"{spell(key)} is not a parameter of {kind.name}; leave it out")
    _check_parameters(kind, [*typed, *QUANTITIES], spell)
    return {
        p.name: _within_range(typed.get(p.name, p.default), p, spell(p.name))
        for p in kind.parameters
    }
