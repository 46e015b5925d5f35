"""Computes verdicts from evidence. The weakest thing that a proof rests on shows through."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace

from pacproof.checks.claims.foundations import is_foundation
from pacproof.checks.claims.records import (
    FAILING,
    Attempt,
    Distributions,
    Evidence,
    Reach,
    Reference,
    Result,
    Verdict,
)

_ASSUMED = (Verdict.CITED, Verdict.BOUNDED)
SOUND = (Verdict.PROVED, Verdict.CONDITIONAL, *_ASSUMED)

# The other axioms hold for every finitely additive mean.
DISCRETE_AXIOMS = frozenset({"foundations.discrete", "foundations.exchangeable"})

Judgement = tuple[Verdict, str | None]


def judge(evidence: Mapping[str, Evidence]) -> dict[str, Result]:
    results: dict[str, Result] = {}
    # Depth first, without recursion, since a chain of claims can be long.
    for root in evidence:
        trail = [root]
        while trail:
            id = trail[-1]
            uses = [] if id in results else [use.id for use in evidence[id].needs]
            waiting = next((use for use in uses if use in evidence and use not in results), None)
            if waiting is None:
                results[id] = results.get(id) or _cautious_result(evidence[id], results)
                trail.pop()
            elif waiting in trail:
                cycle = trail[trail.index(waiting) :]
                for at, member in enumerate(cycle):
                    names = " → ".join([*cycle[at:], *cycle[: at + 1]])
                    results[member] = Result(evidence[member], Verdict.ERROR, f"a cycle: {names}")
            else:
                trail.append(waiting)
    return {id: results[id] for id in evidence}


def _cautious_result(evidence: Evidence, results: Mapping[str, Result]) -> Result:
    """A draft accuses nobody, and neither does a step that may have been misread."""
    entry = evidence.entry
    if entry.pending is not None:
        confirmed = replace(evidence, entry=replace(entry, pending=None))
        tried = None if evidence == Evidence(entry) else _cautious_result(confirmed, results)
        return Result(Evidence(entry), Verdict.UNKNOWN, entry.pending, provisional=tried)
    result = _result(evidence, results)
    if entry.step and result.verdict is Verdict.UNDEFINED:
        missing = evidence.missing_condition
        inner = evidence.where_defined or Evidence(entry)
        result = _result(replace(inner, entry=entry, missing_condition=missing), results)
        if result.verdict is Verdict.UNDEFINED:
            result = Result(Evidence(entry), Verdict.UNKNOWN, "it is not defined everywhere")
    question = evidence.question
    if entry.step and entry.step.leans_on:
        question = f"it fails as read, but may lean on what was not read: {entry.step.leans_on}"
    if question and result.verdict in FAILING:
        return replace(result, verdict=Verdict.UNKNOWN, reason=question, question=question)
    return result


def _result(evidence: Evidence, results: Mapping[str, Result]) -> Result:
    links = tuple((shown, _result(link, results)) for shown, link in evidence.links)
    verdict, reason = _verdict(evidence, results)
    uses = evidence.uses
    # Evaluation proved some link, or else the kernel would have joined their proofs.
    is_open = verdict in (Verdict.BOUNDED, Verdict.UNKNOWN) and evidence.reach is None
    if is_open and {link.verdict for _, link in links} == {Verdict.PROVED}:
        verdict, reason, uses = Verdict.PROVED, "each link was proved on its own", evidence.needs
    used = [results[use.id] for use in uses if use.id in results]
    lemmas = [each for each in used if each.entry.role == "lemma"]
    all_lemmas = _merged(*((each.entry.id, *each.lemmas) for each in lemmas))
    counted = [evidence, *(results[id].evidence for id in all_lemmas)]
    result = Result(
        evidence,
        verdict,
        reason,
        depends_on=_merged(_ids(used, "claim"), *(each.depends_on for each in lemmas)),
        lemmas=all_lemmas,
        foundations=_merged(_ids(used, "axiom"), *(each.foundations for each in used)),
        obligations=sum(attempt.obligations for each in counted for attempt in each.attempts),
    )
    if result.verdict is Verdict.CONDITIONAL:
        assumed = [each.entry.id for each in used if _is_assumed(each)]
        result = replace(result, assumes=_merged(assumed, *(each.assumes for each in used)))
    if result.verdict is Verdict.UNDEFINED:
        inner = evidence.where_defined and _result(evidence.where_defined, results).verdict
        result = replace(result, where_defined=inner if inner in SOUND else Verdict.UNKNOWN)
    if result.verdict is Verdict.REFUTED and evidence.repair is not None:
        repaired = _result(evidence.repair[1], results)
        if repaired.verdict is Verdict.PROVED:
            result = replace(result, repair=(evidence.repair[0], repaired))
    return replace(result, links=links, distributions=distributions_of(result, results))


def _is_assumed(lender: Result) -> bool:
    """A certificate cannot replay an evaluation, so a proof that rests on one says so."""
    return lender.verdict in _ASSUMED or lender.is_evaluated


def distributions_of(result: Result, results: Mapping[str, Result]) -> Distributions | None:
    reach, verdict = result.evidence.reach, result.verdict
    if reach is None:
        return None
    if reach is Reach.LAWS:
        # What is assumed of laws was tried on finite ones only. A Dist is discrete anyway.
        assumed = {results[id].evidence.reach for id in result.assumes}
        is_general = verdict in (Verdict.PROVED, Verdict.CONDITIONAL)
        is_general &= assumed <= {None, Reach.MEANS}
    else:
        # What a conditional proof assumes may be true of discrete distributions only.
        is_free = DISCRETE_AXIOMS.isdisjoint({result.entry.id, *result.foundations})
        is_general = reach is Reach.MEANS and verdict is Verdict.PROVED and is_free
    return "any" if is_general else "discrete"


def _ids(results: Iterable[Result], role: str) -> list[str]:
    return [each.entry.id for each in results if each.entry.role == role]


def _merged(*groups: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted({id for group in groups for id in group}))


def _verdict(evidence: Evidence, results: Mapping[str, Result]) -> Judgement:
    if evidence.entry.role == "axiom" and not is_foundation(
        evidence.entry.id, evidence.entry.digest
    ):
        return Verdict.ERROR, "it is not an axiom of theorems/foundations; make it a cited claim"
    proof, refutation = _worth_of(evidence.proof, results), _worth_of(evidence.refutation, results)
    trials = evidence.trials
    has_witness = trials is not None and trials.witness is not None
    if evidence.crash is not None:
        also = f"; the proof fails too: {proof[1]}" if proof and proof[1] else ""
        return Verdict.ERROR, evidence.crash + also
    if evidence.timeout is not None:
        return Verdict.UNKNOWN, evidence.timeout
    if trials and trials.is_undefined and evidence.entry.role != "axiom":
        # A proof does not contradict this: the kernel gives every term some value.
        return Verdict.UNDEFINED, trials.violation
    if has_witness or (refutation and refutation[0] is Verdict.PROVED):
        if evidence.entry.role == "axiom" or (proof and proof[0] is Verdict.PROVED):
            return Verdict.ERROR, "the evidence contradicts itself: it is both derived and refuted"
        if proof and proof[0] is Verdict.CONDITIONAL:
            used = ", ".join(use.id for use in evidence.uses)
            return Verdict.ERROR, f"it is refuted, yet follows from {used}: an assumption is false"
        return Verdict.REFUTED, trials.violation if trials and has_witness else None
    if refutation is not None:
        why = refutation[1] or "it rests on claims that are not proved"
        verdict = Verdict.ERROR if refutation[0] is Verdict.ERROR else Verdict.UNKNOWN
        return verdict, f"the refutation fails: {why}"
    if proof is not None and proof[0] not in SOUND:
        return proof
    if evidence.doubt is not None:
        return Verdict.UNKNOWN, _with_interruption(evidence, evidence.doubt)
    if proof is not None:
        others = filter(None, (_worth_of(attempt, results) for attempt in evidence.side_proofs))
        verdict, reason = _weakest([proof, *others])
        return verdict, reason or evidence.caveat
    if trials is None or trials.undecided is not None or not trials.instances:
        why = (trials and trials.undecided) or "no instance could be evaluated"
        return Verdict.UNKNOWN, _with_interruption(evidence, why)
    if evidence.entry.role == "axiom":
        return Verdict.PROVED, None
    sides = [_worth_of(attempt, results) for attempt in evidence.side_proofs]
    if broken := next((side for side in sides if side and side[0] not in SOUND), None):
        return broken
    if trials.exhaustive is not None:
        return Verdict.PROVED, trials.exhaustive
    if evidence.entry.is_asked and trials.is_searched:
        found = f"found no counterexample in {trials.instances:,} instances ({trials.scope})"
        why = f"tried {', '.join(evidence.tried)}; {found}"
        return Verdict.UNKNOWN, _with_interruption(evidence, why)
    verdict = Verdict.CITED if evidence.entry.citation else Verdict.BOUNDED
    wants_proof = evidence.entry.expected in (Verdict.PROVED, Verdict.CONDITIONAL)
    lack = (
        "no proof was found"
        if (trials.is_searched or evidence.tried) and not evidence.entry.citation
        else "it has no @claim.proof"
    )
    return verdict, _with_interruption(evidence, lack if wants_proof else None)


def _with_interruption(evidence: Evidence, reason: str | None) -> str | None:
    return "; ".join(filter(None, (evidence.interruption, reason))) or None


def _worth_of(attempt: Attempt | None, results: Mapping[str, Result]) -> Judgement | None:
    """What one proof is worth, given what it borrowed."""
    if attempt is None:
        return None
    if attempt.failure is not None:
        return Verdict.UNKNOWN, attempt.failure
    return _weakest([(Verdict.PROVED, None), *(_debt(use, results) for use in attempt.uses)])


def _debt(use: Reference, results: Mapping[str, Result]) -> Judgement:
    lender = results.get(use.id)
    if lender is None:
        return Verdict.ERROR, f"it uses {use.id}, which no checked module declares"
    if lender.entry.digest != use.digest:
        return Verdict.ERROR, f"it uses {use.id} with a statement that is not the one declared"
    if lender.verdict in SOUND:
        is_firm = lender.verdict is Verdict.PROVED and not lender.is_evaluated
        return (Verdict.PROVED if is_firm else Verdict.CONDITIONAL), None
    return Verdict.UNKNOWN, f"it uses {use.id}, which is {lender.verdict}"


def _weakest(judgements: Iterable[Judgement]) -> Judgement:
    order = [Verdict.ERROR, Verdict.UNKNOWN, Verdict.CONDITIONAL, Verdict.PROVED]
    return min(judgements, key=lambda judgement: order.index(judgement[0]))
