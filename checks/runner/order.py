"""The order in which claims are listed."""

import re

from pacproof.checks.claims.records import Entry

_NUMBERED = re.compile(
    r"(?:Theorem|Proposition|Lemma|Corollary|Conjecture|Remark|Definition|Example) (\d+(?:\.\d+)*)"
)


def paper_of(entry: Entry) -> str:
    """The heading that a claim is listed under."""
    return entry.paper or "Other claims"


def reading_order(entry: Entry) -> tuple[object, ...]:
    """By paper, its outline, the number of the result, and the id with numbers as numbers."""
    numbered = _NUMBERED.search(entry.source)
    place = natural(numbered[1]) if numbered else ()
    return not entry.paper, entry.paper, entry.position, not numbered, place, natural(entry.id)


def natural(text: str) -> tuple[str | int, ...]:
    parts = re.split(r"(\d{1,18})", text.replace(".", " "))  # `a.b` follows `a`, before `a-b`.
    return tuple(int(part) if index % 2 else part for index, part in enumerate(parts))
