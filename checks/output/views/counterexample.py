"""A counterexample in words: each quantity with its name, and what goes wrong there."""

import re
from typing import NamedTuple

from pacproof.checks.claims.records import Erratum, Trials
from pacproof.checks.core.logic.names import variable_names
from pacproof.checks.output.views.mathematics import plain
from pacproof.checks.output.views.text import is_prose, with_decimals

_WOULD_SAY = "the conclusion would say "
_NUMBER = r"[-−\d][-−+\d./e…]*"
_COMPARISON = re.compile(rf"({_NUMBER}) ([≤<=≠]) ({_NUMBER})")
_RELATIONS = {"≤": "be at most", "<": "be less than", "=": "equal", "≠": "differ from"}


class Quantity(NamedTuple):
    """`term` is the variable or side as the statement prints it, if the reader needs that."""

    name: str
    term: str
    value: str
    # Whether the value is somebody's prose, and not what was computed.
    is_worded: bool = False


def quantities(trials: Trials | None, erratum: Erratum | None = None) -> list[Quantity]:
    """Values are put in words only if all are the very ones that the words were written for."""
    if trials is None or trials.witness is None:
        parts = erratum.counterexample.items() if erratum else ()
        return [Quantity(name, "", value, is_worded=True) for name, value in parts]
    words, found, is_foreseen = erratum.words if erratum else {}, [], True
    computed = []
    for shown, (given, value) in zip(
        variable_names(trials.witness), trials.witness.items(), strict=True
    ):
        name = words.get(shown) or words.get(given, "")
        if given in trials.told and not words:
            found += [Quantity("", "", line) for line in trials.told[given]]
            continue
        worded = words.get(f"{shown} = {value}") or words.get(f"{given} = {value}")
        computed.append(Quantity(name, shown, with_decimals(value)))
        found.append(Quantity(name, shown, worded, is_worded=True) if worded else computed[-1])
        if not worded and any(key.startswith((f"{shown} = ", f"{given} = ")) for key in words):
            is_foreseen = False
    # Words for one value lean on the others: ({}, {0}) are the constants on one input only.
    found = found if is_foreseen else computed
    if trials.outcomes and not words:
        found += [Quantity(row[0], "", ", ".join(row[1:])) for row in _columns(trials)]
    for side, value in trials.sides:
        name = words.get(side, "")
        name = name or (side if is_prose(side) else "")
        found.append(Quantity(name, "" if name else side, with_decimals(value)))
    return found


def _columns(trials: Trials) -> list[tuple[str, ...]]:
    return list(zip(*trials.outcomes, strict=True))


def in_a_line(quantity: Quantity) -> str:
    name, term, value, is_worded = quantity
    name, value = plain(name), plain(value) if is_worded else value
    if not (name or term):
        return value
    if is_worded or not term:
        return f"{', '.join(filter(None, (name, term)))}: {value}"
    equation = f"{term} = {value}".replace("= ≈", "≈", 1)
    return f"{name}: {equation}" if name else equation


def violation_in_words(trials: Trials | None) -> str:
    violation = (trials and trials.violation) or ""
    parts = violation.removeprefix(_WOULD_SAY).split(" or ")
    found = [match for part in parts if (match := _COMPARISON.fullmatch(part))]
    if not violation.startswith(_WOULD_SAY) or len(found) < len(parts):
        return with_decimals(violation)
    return f"for the conclusion to hold, {', or '.join(map(_needed, found))}"


def _needed(comparison: re.Match[str]) -> str:
    """A long fraction is left out where its first digits tell the two sides apart."""
    left, right = (
        f"≈ {side.replace('…', '')}" if "…" in side else with_decimals(side)
        for side in (comparison[1], comparison[3])
    )
    short = [side.rpartition("(")[2].removesuffix(")") for side in (left, right)]
    if all("≈" in side for side in short) and short[0] != short[1]:
        left, right = short
    return f"{left} would have to {_RELATIONS[comparison[2]]} {right}".replace("≈", "about")
