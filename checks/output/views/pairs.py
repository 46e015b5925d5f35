"""A result that is proved in a discrete and in a general form takes one row."""

from collections.abc import Sequence

from pacproof.checks.claims.records import Result, Verdict

PAIR = "two claims, without and with this ending; the label is that of the second"
_GENERAL_ENDINGS = ("general", "independent")


def paired(results: Sequence[Result]) -> list[tuple[str, Result]]:
    """Each row's name, and the result that it shows. Whatever is not proved keeps its own row."""
    proved = {
        each.entry.id: each
        for each in results
        if each.verdict is Verdict.PROVED and each.as_expected and each.distributions
    }
    rows = {each.entry.id: (each.entry.id, each) for each in results}
    for id, general in proved.items():
        stem, _, ending = id.rpartition(".")
        is_general = ending in _GENERAL_ENDINGS and general.distributions == "any"
        if is_general and stem in proved and stem in rows and rows[stem][0] == stem:
            rows[stem] = f"{stem}[.{ending}]", general
            del rows[id]
    return list(rows.values())
