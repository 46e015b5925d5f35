"""The answer to a question."""

from dataclasses import dataclass, replace

from pacproof.checks.claims.records import Entry, Formula, Result, Verdict

ID = "ask"


@dataclass(frozen=True)
class Link:
    """One comparison of a chain, under the hypotheses of the whole."""

    statement: str
    verdict: Verdict
    witness: dict[str, str] | None = None
    reason: str | None = None


@dataclass(frozen=True)
class Answer:
    result: Result
    # The methods that were tried, in order.
    tried: tuple[str, ...] = ()
    # The one that gave the verdict.
    method: str | None = None
    # The lemmas and axioms that the proof cites itself.
    cited: tuple[str, ...] = ()
    # The step that proves it again in a claim module.
    script: str | None = None
    steps: tuple[Link, ...] = ()


def stopped(answer: Answer, why: str) -> Answer:
    """What stands when the work ends early, with the cause added to a non-answer."""
    if answer.result.verdict is not Verdict.UNKNOWN:
        return answer
    reason = "; ".join(filter(None, (why, answer.result.reason)))
    return replace(answer, result=replace(answer.result, reason=reason))


def blank_entry(up_to: int | None) -> Entry:
    expected = Verdict.PROVED if up_to is None else Verdict.BOUNDED
    return Entry(ID, "claim", Formula("", ""), "", "", "", 0, "question", expected=expected)
