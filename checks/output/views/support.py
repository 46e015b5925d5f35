"""What a proof uses, apart from what only shows its statement to be meaningful."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from pacproof.checks.claims.records import Result, Verdict

ASIDE = "only to show that the hypotheses can hold and the terms are defined"


class Support(NamedTuple):
    # Directly or through lemmas.
    claims: tuple[str, ...]
    # Those that the proof cites, the one with most lemmas beneath it first.
    lemmas: tuple[str, ...]
    beneath: int
    # At any depth.
    axioms: tuple[str, ...]
    # What only an example or a proof of definedness adds.
    aside: tuple[str, ...]


def support(result: Result, results: Mapping[str, Result]) -> Support:
    def having(role: str, ids: Iterable[str]) -> list[str]:
        return sorted(id for id in ids if results[id].entry.role == role)

    cited = _cited(result, results)
    near = _reached(cited, results, through=("lemma",))
    far = _reached(cited, results, through=("lemma", "claim"))
    lemmas = sorted(having("lemma", cited), key=lambda id: -len(results[id].lemmas))
    direct = [use.id for use in result.evidence.uses]
    aside = {*direct, *result.depends_on, *result.foundations} - far
    return Support(
        tuple(having("claim", near)),
        tuple(lemmas),
        len(having("lemma", near)) - len(lemmas),
        tuple(having("axiom", far)),
        tuple(sorted(aside)),
    )


def caveat(result: Result) -> str:
    """What to know of a lemma beside its verdict."""
    is_positive = result.verdict in (Verdict.PROVED, Verdict.CONDITIONAL)
    return (result.reason or "") if is_positive and result.entry.role == "lemma" else ""


def _cited(result: Result, results: Mapping[str, Result]) -> set[str]:
    attempts = filter(None, (result.evidence.proof, result.evidence.refutation))
    return {use.id for attempt in attempts for use in attempt.uses if use.id in results}


def _reached(start: set[str], results: Mapping[str, Result], through: tuple[str, ...]) -> set[str]:
    found, unvisited = set(start), list(start)
    while unvisited:
        if (each := results[unvisited.pop()]).entry.role in through:
            new = _cited(each, results) - found
            found |= new
            unvisited += new
    return found
