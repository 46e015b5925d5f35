"""Results as the JSON that scripts depend on."""

from collections.abc import Iterable
from dataclasses import asdict

from pacproof.checks.claims.records import Entry, Result, Trials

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
    return {
        "sides": [{"term": term, "value": value} for term, value in trials.sides] if trials else [],
        "replay": trials.replay if trials else None,
    }


def claim_json(result: Result) -> dict[str, object]:
    trials = result.evidence.trials
    return {
        **entry_json(result.entry),
        "verdict": result.verdict.value,
        "reason": result.reason,
        "scope": trials.scope if trials else None,
        "instances": trials.instances if trials else 0,
        "witness": trials.witness if trials else None,
        **witness_json(trials),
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
