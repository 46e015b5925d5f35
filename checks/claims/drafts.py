"""A draft may fail only because it lets a count, such as n, be a fraction."""

import re
from collections.abc import Collection
from dataclasses import replace

from pacproof.checks.claims.claim import Claim
from pacproof.checks.claims.examination import Examination
from pacproof.checks.claims.inquiry import Inquiry, Limits
from pacproof.checks.claims.ranges import Opened
from pacproof.checks.claims.records import Evidence
from pacproof.checks.core.logic.coercion import lift
from pacproof.checks.core.logic.formulas import implies, variable
from pacproof.checks.core.logic.sorts import INT, REAL
from pacproof.checks.core.logic.substitution import bind_all, substitute
from pacproof.checks.core.logic.terms import Term

# No paper counts with a Greek letter.
_LATIN = re.compile(r"[A-Za-z](?:_.*|'*)")


def _possible_counts(opened: Opened, unsorted: Collection[str]) -> list[Term]:
    """A number with a fixed upper bound, such as p < 1, is not meant to be whole."""
    capped = {
        each.args[0].key
        for each in opened.hypotheses
        if each.op in ("le", "lt") and not each.args[1].free and str(each.args[1]) in ("1", "1/2")
    }
    named = (each for each in opened.variables if each.data in unsorted and each.sort is REAL)
    return [each for each in named if _LATIN.fullmatch(each.data) and each.key not in capped]


def at_whole_numbers(claim: Claim, evidence: Evidence, limits: Limits) -> Evidence:
    """The evidence with a witness at which the possible counts are whole, or else a question."""
    opened, witness = Opened.of(claim.statement), evidence.trials and evidence.trials.witness
    counts = _possible_counts(opened, claim.unsorted)
    if not witness or all(re.fullmatch(r"[-−]?\d+", witness.get(each.data, "")) for each in counts):
        return evidence
    whole = {each.key: variable(each.data, INT) for each in counts}
    body = (
        implies(*opened.hypotheses, opened.conclusion) if opened.hypotheses else opened.conclusion
    )
    body = substitute(body, counts, [lift(each, REAL) for each in whole.values()])
    variant = claim.variant(
        bind_all("forall", [whole.get(v.key, v) for v in opened.variables], body)
    )
    inquiry = Inquiry(variant, Examination.of(variant), limits)
    inquiry.run()
    found = inquiry.evidence()
    if found.trials and found.trials.witness is not None:
        return replace(found, entry=evidence.entry, meanings=evidence.meanings)
    names = " and ".join(each.data for each in counts)
    question = f"it was found to fail only with a fraction for {names}; is a whole number meant?"
    return replace(evidence, question=question)
