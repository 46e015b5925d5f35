"""Makes a claim of a question, and checks it."""

from dataclasses import replace

from pacproof.checks.claims.claim import Claim
from pacproof.checks.claims.records import Entry, Result, Verdict
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.runner.catalog import Catalog
from pacproof.checks.runner.discovery import Selection
from pacproof.checks.runner.run import Run, check_selection
from pacproof.checks.runner.settings import Settings


class Asked(Claim):
    """It belongs to no module, so its proof sees only what is built in."""

    wants_a_repair = False

    def _declare(self) -> tuple[str, str, int, str]:
        return "", "", 0, ""

    def entry(self) -> Entry:
        return replace(super().entry(), is_asked=True)


def answer_to(
    statement: Term,
    *,
    seconds: float,
    up_to: int | None = None,
    remembers: bool = False,
    repairs: bool = False,
) -> Run:
    expect = Verdict.PROVED if up_to is None else Verdict.BOUNDED
    claim = Asked("ask", statement=statement, kind="question", expect=expect)
    claim.wants_a_repair = repairs
    if up_to is not None:
        claim.up_to(up_to)
    catalog = Catalog(Settings(timeout=seconds, remembers=remembers))
    catalog.hold(claim)
    return check_selection(Selection(catalog, [claim.id]))


def with_repair(
    answer: Result, statement: Term, *, seconds: float, remembers: bool = False
) -> Result:
    """In a check of its own, so that the verdict need not wait for it."""
    if answer.verdict is not Verdict.REFUTED or answer.entry.reading is None:
        return answer
    (again,) = answer_to(statement, seconds=seconds, remembers=remembers, repairs=True).claims
    return replace(answer, repair=again.repair)
