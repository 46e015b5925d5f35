"""Reads the lists and ranges of the command line: `1,2,5`, `100..500:100`, `1e-3..1e-9:x0.1`."""

import itertools
import re
from collections.abc import Iterator, Sequence
from fractions import Fraction

from pacproof.checks.core.errors import InputError
from pacproof.checks.core.exact.numbers import parse_exact

MAX_ROWS = 2_000
_MAX_STEP_BITS = 40_000

_RANGE = re.compile(
    r"(?P<first>[^:]+?)(?:\.\.|:)(?P<last>[^:]+)(?::(?P<times>[x*×])?(?P<step>.+))?"
)
# No list has an entry with a leading zero, and no list of probabilities has a whole number.
_COMMA_IN_NUMBER = re.compile(r",0\d")
_COMMA_IN_PROBABILITY = re.compile(r"(?:^|[,:]|\.\.)\d+,\d")
_THOUSANDS = re.compile(r"[1-9]\d?(?:,\d{3})+")
_DECIMAL_COMMA = re.compile(r"\d+,\d+")


def expand(words: Sequence[str], name: str, *, probability: bool) -> list[str | Fraction]:
    """The values that `words` stand for. A single number stays as it was typed."""
    values: list[str | Fraction] = []
    for word in words:
        if _COMMA_IN_NUMBER.search(word) or (probability and _COMMA_IN_PROBABILITY.search(word)):
            parse_exact(word, name)  # refuses it, and says how to write it
        for entry in word.strip().removesuffix(",").split(","):
            match = _RANGE.fullmatch(entry.strip())
            values += itertools.islice(_range(match, name), MAX_ROWS + 1) if match else [entry]
            if len(values) > MAX_ROWS:
                raise InputError(f"{name} has more than {MAX_ROWS:,} values; take larger steps")
    return values


def is_single(words: Sequence[str]) -> bool:
    """Whether `words` is written as one number. A range of one value still asks for a table."""
    return len(words) == 1 and "," not in words[0] and not _RANGE.fullmatch(words[0].strip())


def ambiguities(words: Sequence[str], name: str, *, whole: bool) -> list[str]:
    """Warnings for lists that may have been meant as one number, such as `1,500`."""
    return [
        f"{name} {word} is read as a list; write one number without a comma"
        for word in words
        if _THOUSANDS.fullmatch(word) or (not whole and _DECIMAL_COMMA.fullmatch(word))
    ]


def _range(match: re.Match[str], name: str) -> Iterator[Fraction]:
    where = f"the range {match[0]!r} of {name}"
    first = parse_exact(match["first"], f"the start of {where}")
    last = parse_exact(match["last"], f"the end of {where}")
    if match["step"] is None and (first.denominator, last.denominator) != (1, 1):
        raise InputError(f"{where} needs a step: add one such as :0.01, or a factor such as :x10")
    step = abs(parse_exact(match["step"] or "1", f"the step of {where}"))
    if step == 0 or (match["times"] and (step == 1 or first <= 0 or last <= 0)):
        raise InputError(f"{where} never reaches its end")
    # The ends say which way to go.
    rising = first <= last
    factor = max(step, 1 / step) if rising else min(step, 1 / step)
    value = first
    while value <= last if rising else value >= last:
        if value.denominator.bit_length() > _MAX_STEP_BITS:
            raise InputError(f"the values of {where} grow too long; use a simpler step")
        yield value
        value = value * factor if match["times"] else value + (step if rising else -step)
