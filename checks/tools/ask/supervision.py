"""Answers a question in a child, which is killed at the time limit."""

import time
from dataclasses import replace
from functools import partial

from pacproof.checks.claims.records import Evidence, Formula, Result, Verdict
from pacproof.checks.core.errors import InputError
from pacproof.checks.core.processes.children import Children, Message, Send, TimedOut
from pacproof.checks.core.processes.progress import note_interim
from pacproof.checks.refuter.points import count_up_to
from pacproof.checks.tools.ask.answers import Answer, blank_entry, stopped
from pacproof.checks.tools.ask.chains import link_by_link
from pacproof.checks.tools.ask.question import Question
from pacproof.checks.tools.ask.stages import Inquiry

MAX_INSTANCES = 1_000_000


def _require_feasible(question: Question, up_to: int | None) -> None:
    instances = 0 if up_to is None else count_up_to(question.kinds, up_to)
    if instances > MAX_INSTANCES:
        count = f"{instances:,}" if instances < 10**15 else "over 10^15"
        raise InputError(
            f"--up-to asks for {count} instances, and the limit is {MAX_INSTANCES:,}; "
            "give a smaller number"
        )


def answer_to(question: Question, *, seconds: float, up_to: int | None = None) -> Answer:
    _require_feasible(question, up_to)
    if not question.links:
        return _in_a_child(question, seconds, up_to=up_to)
    # A scope that was asked for may need all of the time.
    share = 0.5 if up_to is None else 1
    return link_by_link(question, partial(_in_a_child, up_to=up_to), seconds, share)


def _in_a_child(question: Question, seconds: float, *, up_to: int | None) -> Answer:
    started = time.monotonic()
    # The work stops by itself a little before it would be killed, and so reports all that it did.
    soft_limit = 0.95 * seconds

    def work(send: Send) -> None:
        send(Inquiry(question, seconds=soft_limit, up_to=up_to, report=note_interim).answer())

    entry = replace(blank_entry(up_to), statement=Formula(question.text, ""))
    answer = Answer(Result(Evidence(entry), Verdict.UNKNOWN))
    with Children() as children:
        children.start(work, seconds=seconds)
        while isinstance(event := children.next_event()[1], Message):
            answer = event.value
    answer = event.interim or answer
    elapsed = time.monotonic() - started
    result = replace(answer.result, evidence=replace(answer.result.evidence, seconds=elapsed))
    answer = replace(answer, result=result)
    if isinstance(event.failure, InputError):
        raise event.failure
    if isinstance(event.failure, TimedOut):
        return stopped(answer, str(TimedOut(seconds)))
    if event.failure is not None and result.verdict is Verdict.UNKNOWN:
        crashed = replace(result, verdict=Verdict.ERROR, reason=f"it crashed: {event.failure}")
        return replace(answer, result=crashed)
    return answer
