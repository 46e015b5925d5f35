"""Reads the `∀ n ∈ ℕ, x ∈ ℝ.` that may start a statement."""

import re
from typing import Literal

from pacproof.checks.language.names import canonical

_SPACE = r"(?:\s|\\[,;:! ]|\\q?quad\b|~)*"
_ALL = r"(?:∀|\\forall(?![a-zA-Z]))"
_GROUP = re.compile(
    rf"{_SPACE}(?P<all>{_ALL})?(?P<names>[\w\\{{}}',\s]{{1,200}}?)(?:∈|\\in(?![a-zA-Z]))\s*"
    rf"(?P<range>[ℕℤℝ]|\\mathbb\s*(?:\{{[NZR]\}}|[NZR])){_SPACE}(?P<mark>[.:,])"
)
_OPENING = re.compile(r"\s*(?:\$+|\\[\[(])?")
_KINDS: dict[str, Literal["nat", "int", "real"]] = {"N": "nat", "Z": "int", "R": "real"}


def quantified(text: str) -> tuple[list[tuple[str, Literal["nat", "int", "real"]]], int]:
    """Each variable with its kind, and where the rest of the statement starts."""
    found, opening, mark = [], _OPENING.match(text), ""
    at = opening.end() if opening else 0
    while (group := _GROUP.match(text, at)) and (group["all"] or mark == ","):
        kind = _KINDS[canonical(group["range"])[-1]]
        names = group["names"].replace("\\,", " ").split(",")
        found += [(canonical(name.strip()), kind) for name in names]
        at, mark = group.end(), group["mark"]
    return found, at if found else 0
