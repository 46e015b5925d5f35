"""Answers a chain of comparisons as a whole, and link by link."""

import time
from collections.abc import Callable
from dataclasses import replace

from pacproof.checks.claims.records import Evidence, Result, Trials, Verdict
from pacproof.checks.core.logic.printing import as_text
from pacproof.checks.tools.ask.answers import Answer, Link
from pacproof.checks.tools.ask.question import Question

_LEAST_SECONDS = 0.2


def link_by_link(
    question: Question, answer: Callable[[Question, float], Answer], seconds: float, share: float
) -> Answer:
    """The whole gets this share of the seconds, and the links what it leaves."""
    started = time.monotonic()
    whole = answer(question, share * seconds)
    if _blames_a_hypothesis(whole):
        return whole
    is_proved, count = whole.result.verdict is Verdict.PROVED, len(question.links)
    # By position. A link that had no turn has no answer.
    answers: dict[int, Answer] = {}
    for done, link in enumerate(question.links):
        left = seconds - (time.monotonic() - started)
        # A link seldom needs all of its part, so each may take that of two.
        part = left * min(1, 2 / (count - done + 1))
        if not is_proved and left >= _LEAST_SECONDS:
            answers[done] = answer(question.about(link), max(part, _LEAST_SECONDS))
    steps = tuple(
        _step(as_text(link), answers.get(at), whole.result)
        for at, link in enumerate(question.links)
    )
    whole = _combined(question, whole, steps, answers)
    evidence = replace(whole.result.evidence, seconds=time.monotonic() - started)
    return replace(whole, result=replace(whole.result, evidence=evidence), steps=steps)


def _blames_a_hypothesis(answer: Answer) -> bool:
    return (answer.result.reason or "").startswith("a hypothesis has no value")


def _step(statement: str, own: Answer | None, whole: Result) -> Link:
    is_open = own is None or own.result.verdict is Verdict.UNKNOWN
    if is_open and whole.verdict in (Verdict.PROVED, Verdict.BOUNDED):
        return Link(statement, whole.verdict)
    if own is None:
        return Link(statement, Verdict.UNKNOWN, reason="no time was left for it")
    trials = own.result.evidence.trials
    return Link(
        statement, own.result.verdict, trials.witness if trials else None, own.result.reason
    )


def _combined(
    question: Question, whole: Answer, steps: tuple[Link, ...], answers: dict[int, Answer]
) -> Answer:
    verdicts = [step.verdict for step in steps]
    if Verdict.REFUTED in verdicts:
        at = verdicts.index(Verdict.REFUTED)
        return _refuted(question, whole, at, answers[at], set(verdicts[:at]) <= {Verdict.PROVED})
    if whole.result.verdict is Verdict.UNKNOWN and set(verdicts) == {Verdict.PROVED}:
        results = [each.result for each in answers.values()]
        proved = Result(
            Evidence(whole.result.entry),
            Verdict.PROVED,
            "each link was proved on its own",
            lemmas=tuple(sorted({id for each in results for id in each.lemmas})),
            foundations=tuple(sorted({id for each in results for id in each.foundations})),
            obligations=sum(each.obligations for each in results),
        )
        return Answer(proved, whole.tried, "link by link")
    return whole


def _refuted(question: Question, whole: Answer, at: int, link: Answer, is_first: bool) -> Answer:
    trials = link.result.evidence.trials
    if _blames_a_hypothesis(link):
        return whole if whole.result.verdict is Verdict.REFUTED else link
    which = "the first false link" if is_first else "the first link found false"
    reason = ": ".join(filter(None, (f"link {at + 1} is {which}", link.result.reason)))
    # Neither the link nor a hypothesis has the other variables, so any value will do.
    witness = dict.fromkeys(question.kinds, "0") | ((trials and trials.witness) or {})
    trials = replace(trials or Trials("", 0), witness=witness, violation=reason)
    evidence = Evidence(whole.result.entry, trials=trials)
    return Answer(Result(evidence, Verdict.REFUTED, reason), link.tried, link.method)
