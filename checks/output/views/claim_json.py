"""Results as the JSON that scripts depend on."""

from collections.abc import Iterable
from dataclasses import asdict

from pacproof.checks.claims.records import Entry, Formula, NearMiss, Result, Trials, Verdict

SCHEMA = 1


def entry_json(entry: Entry) -> dict[str, object]:
    return {
        "id": entry.id,
        "kind": entry.kind,
        "title": entry.title,
        "source": entry.source,
        "statement": entry.statement.text,
        "expected": entry.expected.value,
    }


def witness_json(trials: Trials | None) -> dict[str, object]:
    """What goes with a witness."""
    rows = trials.outcomes if trials else ()
    return {
        "sides": [{"term": term, "value": value} for term, value in trials.sides] if trials else [],
        "told": [line for lines in trials.told.values() for line in lines] if trials else [],
        "outcomes": [dict(zip(rows[0], row, strict=True)) for row in rows[1:]],
        "replay": trials.replay if trials else None,
    }


def undefined_json(result: Result | None) -> dict[str, object]:
    missing = result.evidence.missing_condition if result else None
    return {
        "missing_condition": missing.text if missing else None,
        "where_defined": result.where_defined.value if result and result.where_defined else None,
    }


def method_of(result: Result) -> str | None:
    """What gave the verdict, where no script and no scope of the claim's own did."""
    evidence = result.evidence
    if evidence.trials and evidence.trials.witness is not None:
        return "exact evaluation"
    if result.is_evaluated and result.links:
        return "link by link"
    if derivation := evidence.refutation or evidence.proof:
        return derivation.method
    return "exact evaluation" if result.verdict in (Verdict.PROVED, Verdict.BOUNDED) else None


def _link_json(comparison: Formula, link: Result) -> dict[str, object]:
    trials = link.evidence.trials
    return {
        "statement": comparison.text,
        "verdict": link.verdict.value,
        "witness": trials.witness if trials else None,
        "reason": link.reason,
    }


def _repair_json(change: str, repaired: Result) -> dict[str, object]:
    return {"change": change, "reading": repaired.entry.reading, "verdict": repaired.verdict.value}


def _provisional_json(result: Result) -> dict[str, object]:
    """A draft's witness is no finding, so it has fields of its own."""
    tried = result.provisional
    trials = tried and tried.evidence.trials
    return {
        "provisional": tried.verdict.value if tried else None,
        "provisional_witness": trials.witness if trials else None,
        "question": (tried or result).question,
    }


def _proof_step_json(result: Result) -> dict[str, object]:
    tried, step = result.provisional or result, result.entry.step
    trials, missing = result.evidence.trials, tried.evidence.missing_condition
    return {
        "id": result.entry.id,
        "at": step.at if step and step.at else None,
        "text": step.link if step and step.link else result.entry.text,
        "statement": result.entry.statement.text,
        "verdict": result.verdict.value,
        "witness": trials.witness if trials else None,
        "reason": result.reason,
        "assumed": missing.text if missing else None,
        **_provisional_json(result),
    }


def _nearest_json(near: NearMiss) -> dict[str, object]:
    gives = near.gives.text if near.gives else None
    return {"theorem": near.theorem, "gives": gives, "lacks": near.lacks.text}


def claim_json(result: Result) -> dict[str, object]:
    trials, proof = result.evidence.trials, result.evidence.proof
    return {
        **entry_json(result.entry),
        "reading": result.entry.reading,
        "verdict": result.verdict.value,
        "reason": result.reason,
        "scope": trials.scope if trials else None,
        "instances": trials.instances if trials else 0,
        "witness": trials.witness if trials else None,
        **witness_json(trials),
        **undefined_json(result),
        "repair": _repair_json(*result.repair) if result.repair else None,
        "steps": [_link_json(comparison, link) for comparison, link in result.links],
        "proof_steps": list(map(_proof_step_json, result.proof_steps)),
        **_provisional_json(result),
        "method": method_of(result),
        "tried": list(result.evidence.tried),
        "nearest": _nearest_json(result.nearest) if result.nearest else None,
        "script": proof.pasted if proof else None,
        "closest": asdict(trials.tightness) if trials and trials.tightness else None,
        "searched": bool(trials and trials.is_searched),
        "depends_on": list(result.depends_on),
        "assumes": list(result.assumes),
        "foundations": list(result.foundations),
        "distributions": result.distributions,
        "obligations": result.obligations,
        "seconds": round(result.evidence.seconds, 3),
    }


def claims_json(results: Iterable[Result]) -> dict[str, object]:
    """The whole answer of `check`, `ask` or `search`."""
    return {"schema": SCHEMA, "claims": [claim_json(result) for result in results]}
