"""The order in which a claim's evidence is gathered: what is written, then the cheapest first."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial
from typing import NamedTuple

from pacproof.checks.claims.claim import Claim
from pacproof.checks.claims.distributions import reach_of_statement
from pacproof.checks.claims.domains import domains_suffice
from pacproof.checks.claims.evidence import Derived, GatheredEvidence
from pacproof.checks.claims.examination import Examination
from pacproof.checks.claims.ranges import Opened, SmallPoints
from pacproof.checks.claims.records import Evidence, Formula
from pacproof.checks.claims.statements import typeset
from pacproof.checks.claims.variants import Link, guarded, links_of
from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Rejected
from pacproof.checks.core.logic.terms import TRUE, Term
from pacproof.checks.core.processes.children import TimedOut
from pacproof.checks.core.processes.progress import note_interim
from pacproof.checks.prover.auto.clock import Clock, OutOfTime, searches_within
from pacproof.checks.prover.auto.effort import USUAL_STEPS
from pacproof.checks.refuter.search import Effort, Search

EVALUATION = "exact evaluation"
SEARCH = "the search for a counterexample"

_STEPS_OF_A_GLANCE = 500_000
_STEPS_FOR_A_CONDITION = 2_000_000
# A longer time limit buys the prover more steps, and more time for work that counts none.
_STEPS_PER_SECOND = 500_000
_PROVER_SECONDS, _PROVER_SHARE = 24, 0.4
# A proof that takes longer than these waits for more of the search, which may refute the claim.
_SECONDS_OF_A_FIRST_TRY, _SECONDS_OF_A_SECOND_TRY = 4, 10
_STEPS_OF_A_LOOK = 60_000
_SEARCH_BEFORE_A_LONG_PROOF, _SEARCH_OF_A_DRAFT = 0.3, 0.2
_SECONDS_TO_REPAIR = 10


class Limits(NamedTuple):
    seconds: float
    # It runs out a little before the process would be killed.
    clock: Clock
    # Seconds of further search, on top of the others.
    search: float | None = None

    @staticmethod
    def of(seconds: float, search: float | None) -> Limits:
        return Limits(seconds, Clock(0.9 * seconds + (search or 0)), search)

    @property
    def steps(self) -> float:
        return max(USUAL_STEPS, self.seconds * _STEPS_PER_SECOND)

    @property
    def prover_seconds(self) -> float:
        return max(_PROVER_SECONDS, _PROVER_SHARE * self.seconds)


def search_beyond_scopes(
    gathered: GatheredEvidence, seconds: float | None, *, with_domains: bool
) -> None:
    if seconds and not (gathered.has_faulty_checks or gathered.has_witness):
        search = Search(gathered.statement, with_domains=with_domains)
        search.for_a_while(Effort(seconds=seconds))
        gathered.take_in(search.probes)


class Inquiry:
    """`parent` is that into the claim of which this one is a link, or the defined part."""

    def __init__(
        self, claim: Claim, examination: Examination, limits: Limits, parent: Inquiry | None = None
    ) -> None:
        self._claim, self._examination, self._limits = claim, examination, limits
        self._gathered, self._parent = examination.gathered, parent
        self._search: Search | None = None
        self._links: list[tuple[Formula, Inquiry]] = []
        self._where_defined: tuple[Formula, Inquiry] | None = None
        # Whether it is itself the part of a claim where that is defined.
        self._is_guarded = False
        self._interruption: str | None = None
        self._repair: tuple[str, Evidence] | None = None

    def evidence(self) -> Evidence:
        found = replace(
            self._gathered.evidence(),
            tried=tuple(self._examination.tried),
            nearest=self._examination.nearest.get(self._gathered.statement.key),
            links=self._evidence_of_links(),
            interruption=self._interruption,
            repair=self._repair,
        )
        if not self._links and found.proof is not None and not self._gathered.has_witness:
            # What proves a chain proves each link.
            found = replace(found, links=tuple((typeset(c), found) for c, _ in self._chain))
        if self._where_defined is None:
            return found
        missing, inquiry = self._where_defined
        inner = inquiry.evidence()
        if inquiry._gathered.has_witness and not inquiry._gathered.is_undefined:
            return replace(found, trials=inner.trials)
        # The missing condition says what a symbol needs, and in the statement's own names.
        trials = found.trials and replace(
            found.trials, violation=(found.trials.violation or "").partition(": it needs ")[0]
        )
        return replace(found, trials=trials, missing_condition=missing, where_defined=inner)

    def _evidence_of_links(self) -> tuple[tuple[Formula, Evidence], ...]:
        """Those not yet reached are there too, or the first alone would pass for the chain."""
        found = [(shown, link.evidence()) for shown, link in self._links]
        for comparison, statement in self._chain[len(found) :] if found else ():
            found.append(
                (typeset(comparison), GatheredEvidence(self._gathered.entry, statement).evidence())
            )
        return tuple(found)

    def run(self) -> None:
        claim, examination, gathered = self._claim, self._examination, self._gathered
        if (sufficient := domains_suffice(claim.statement)) is not None:
            gathered.admit("domains", Derived(sufficient, {}))
        if claim.script is not None:
            examination.attempt("proof", claim.script)
        if "proof" in gathered.theorems and claim.scopes:
            # What is known to be defined is many times quicker to evaluate.
            seconds = min(_SECONDS_OF_A_FIRST_TRY, self._limits.clock.left / 4)
            with suppress(OutOfTime), searches_within(seconds):
                examination.show_defined(claim.definedness_proof)
        if claim.disproof is not None:
            examination.attempt("refutation", *claim.disproof)
        if claim.size is not None:
            examination.tried[EVALUATION] = None
            scope = SmallPoints(Opened.of(claim.statement).kinds, claim.size)
            gathered.evaluate([scope, *claim.scopes], claim.checks, may_be_empty=True)
        elif claim.scopes or claim.checks:
            measure, may_be_empty = examination.details, self._is_guarded
            gathered.evaluate(
                claim.scopes, claim.checks, measure=measure, may_be_empty=may_be_empty
            )
        if not (gathered.has_witness or gathered.has_faulty_checks):
            self._beyond_what_is_written()
        if not gathered.has_witness and "refutation" not in gathered.theorems:
            self._settle_side_conditions()
        if gathered.is_undefined and not self._is_guarded:
            self._inquire_where_defined()
        if (trials := self.evidence().trials) and gathered.has_witness and not trials.is_undefined:
            self._inquire_into_links()
            if claim.wants_a_repair and self._parent is None:
                self._look_for_a_repair()

    def _beyond_what_is_written(self) -> None:
        claim, gathered = self._claim, self._gathered
        is_scoped = bool(claim.scopes or claim.checks) and not self._is_guarded
        is_open = not (claim.script or claim.disproof or claim.cited)
        misses_a_part = claim.scopes and not gathered.theorems.keys() & {"proof", "refutation"}
        if claim.size is None and (not is_scoped or (misses_a_part and gathered.unreached)):
            self._search = Search(claim.statement)
        if is_open and (claim.size is not None or not is_scoped):
            self._search_and_prove()
        else:
            self._look(Search.among_small_points)
            self._look(self._at_first_sight)
            if "proof" not in gathered.theorems:
                self._look(self._descend)
        if self._search is None:
            search_beyond_scopes(gathered, self._limits.search, with_domains=True)
        elif seconds := self._limits.search:
            self._look(lambda search: search.descend(Effort(seconds=seconds)))

    def _search_and_prove(self) -> None:
        gathered, limits = self._gathered, self._limits
        self._look(Search.among_small_points, EVALUATION)
        if self._search is not None and self._search.has_structures:
            # There are no small points to list, and the prover's lemmas take long to load.
            self._look(lambda search: search.descend(Effort(_STEPS_OF_A_LOOK), self._is_up))
        if gathered.has_witness or self._is_proved_within(_STEPS_OF_A_GLANCE):
            return
        if self._claim.size is None:
            with suppress(OutOfTime):
                gathered.exhaust(limits.clock.share(0.3).check)
        if gathered.has_witness or (gathered.is_exhausted and gathered.entry.is_asked):
            return
        if not Opened.of(gathered.statement).variables and self._is_disproved():
            return
        self._look(self._at_first_sight)
        if gathered.has_witness:
            return
        is_proved = self._is_proved_within(limits.steps, _SECONDS_OF_A_FIRST_TRY)
        if is_proved is None:
            # The prover may only need more time, so it does not wait for the whole search.
            self._look(partial(self._descend, share=_SEARCH_BEFORE_A_LONG_PROOF))
            is_proved = gathered.has_witness or self._is_proved_within(
                limits.steps, _SECONDS_OF_A_SECOND_TRY
            )
        if not is_proved:
            self._look(self._descend)
        if not is_proved and not gathered.has_witness:
            self._inquire_into_links()
            is_proved = True if self._follows_from_links() else is_proved
        if is_proved is None and not gathered.has_witness:
            self._is_proved_within(limits.steps)

    def _is_proved_within(self, steps: float, seconds: float | None = None) -> bool | None:
        """Whether it is shown to be true and defined. None if the time ran out first."""
        examination, gathered, limits = self._examination, self._gathered, self._limits
        self._report()
        with suppress(OutOfTime):
            with searches_within(min(seconds or limits.prover_seconds, limits.clock.left)):
                if not examination.search("proof", steps):
                    return False
                if self._claim.definedness_proof is not None:
                    return examination.show_defined(self._claim.definedness_proof)
                return gathered.is_defined or examination.search("definedness", steps)
        self._is_up()
        return None

    def _is_disproved(self) -> bool:
        """For a statement without variables, whose numbers are too large to evaluate."""
        search, gathered = self._examination.search, self._gathered
        if gathered.is_exhausted or "proof" in gathered.theorems:
            return False
        with suppress(OutOfTime), searches_within(self._limits.clock.left / 4):
            is_defined = gathered.is_defined or search("definedness", _STEPS_FOR_A_CONDITION)
            return is_defined and search("refutation", _STEPS_FOR_A_CONDITION)
        return False

    def _look(self, stage: Callable[[Search], object], method: str = SEARCH) -> None:
        search, gathered = self._search, self._gathered
        if search is not None and not (gathered.has_witness or gathered.is_exhausted):
            self._examination.tried[method] = None
            stage(search)
            search.result()
            gathered.take_in(search.probes)

    def _at_first_sight(self, search: Search) -> None:
        self._report()
        search.at_first_sight(self._is_up)

    def _descend(self, search: Search, share: float = 1) -> None:
        """Until the search has had this share of its steps. A review has many drafts and steps."""
        self._report()
        if self._claim.pending or self._claim.proof_step:
            share = min(share, _SEARCH_OF_A_DRAFT)
        search.go_on(share, self._is_up)

    def _is_up(self) -> bool:
        if is_up := self._limits.clock.is_up:
            self._interruption = str(TimedOut(self._limits.seconds))
        return is_up

    def _report(self) -> None:
        """What is known so far stands if the next stage overruns, or takes the process down."""
        if self._parent is not None:
            self._parent._report()
        else:
            reach = reach_of_statement(self._gathered.statement)
            note_interim(replace(self.evidence(), reach=reach))

    def _settle_side_conditions(self) -> None:
        claim, examination, gathered = self._claim, self._examination, self._gathered
        is_found = "proof" in gathered.theorems and claim.script is None
        if not gathered.has_example and claim.example_proof is None and is_found:
            self._look(Search.find_example)
        if gathered.has_witness:
            return
        self._report()
        with suppress(OutOfTime), searches_within(self._limits.clock.left):
            written = claim.example_proof
            is_met = gathered.has_example or bool(
                written and examination.side_proof("example", written)
            )
            if not is_met:
                # Hypotheses that cannot hold make the prover's work short, and are worth saying.
                gathered.is_vacuous = examination.is_vacuous(_STEPS_FOR_A_CONDITION * is_found)
                if gathered.is_vacuous:
                    return
                is_met = written is None and examination.side_proof("example", None)
            if is_met and "proof" in gathered.theorems and not is_found:
                is_defined = not gathered.has_failed("definedness") and examination.show_defined(
                    claim.definedness_proof
                )
                if not is_defined and claim.size is None:
                    # Its scopes, or a short search, have missed the point where it has no value.
                    self._search = self._search or Search(claim.statement)
                    for stage in (Search.among_small_points, self._at_first_sight, self._descend):
                        self._look(stage)

    def _about(self, statement: Term, share: float) -> Inquiry:
        claim = self._claim.variant(statement)
        examination = Examination.of(claim, details=self._examination.details)
        limits = Limits(self._limits.seconds, self._limits.clock.share(share))
        return Inquiry(claim, examination, limits, self)

    def _inquire_where_defined(self) -> None:
        def is_derivable(condition: Term) -> bool:
            with suppress(OutOfTime), searches_within(self._limits.clock.left / 4):
                return self._examination.found(condition, _STEPS_OF_A_GLANCE) is not None
            return False

        self._report()
        statement, missing = guarded(self._gathered.statement, is_derivable)
        if missing is TRUE:
            return
        inquiry = self._about(statement, 1)
        inquiry._is_guarded, inquiry._claim.scopes = True, self._claim.scopes
        self._where_defined = typeset(missing), inquiry
        inquiry._derive_from([self])
        inquiry.run()

    def _look_for_a_repair(self) -> None:
        """The verdict is settled by now, and nothing that happens here bears on it."""
        from pacproof.checks.claims.repairs import plausible_repairs
        from pacproof.checks.language.writer import reading

        self._report()
        clock = self._limits.clock.share(0.5, _SECONDS_TO_REPAIR)
        carriers = self._search.probes.carriers_of_witness if self._search else None
        witness = self._gathered.witness_values, carriers
        with suppress(Exception), searches_within(clock.left):
            for advice, statement in plausible_repairs(self._gathered.statement, witness, clock):
                inquiry = self._about(statement, 1)
                if inquiry._is_proved_within(_STEPS_FOR_A_CONDITION, _SECONDS_OF_A_FIRST_TRY):
                    inquiry._search = Search(statement)
                    inquiry._settle_side_conditions()
                    if (found := inquiry.evidence()).doubt is None:
                        entry = replace(found.entry, reading=reading(statement))
                        self._repair = advice, replace(found, entry=entry)
                        return

    @cached_property
    def _chain(self) -> list[Link]:
        """Its links, unless somebody has proved, refuted or scoped it by hand."""
        claim = self._claim
        is_written = claim.script or claim.disproof or claim.scopes
        return [] if self._parent or is_written else links_of(claim.statement)

    def _inquire_into_links(self) -> None:
        links = [] if self._links else self._chain
        for done, (comparison, statement) in enumerate(links):
            # A link seldom needs all of its part, so each may take that of two.
            inquiry = self._about(statement, min(1, 2 / (len(links) - done + 2)))
            self._links.append((typeset(comparison), inquiry))
            inquiry.run()
            if inquiry._gathered.has_witness:
                self._try_the_witness_of(inquiry)

    def _try_the_witness_of(self, link: Inquiry) -> None:
        carriers = link._search.probes.carriers_of_witness if link._search else None
        self._look(lambda search: search.probes.at(link._gathered.witness_values, carriers))

    def _follows_from_links(self) -> bool:
        if not self._links or not self._derive_from([link for _, link in self._links]):
            return False
        return bool(self._is_proved_within(self._limits.steps))

    def _derive_from(self, others: Sequence[Inquiry]) -> bool:
        """Prove the statement from the proofs of stronger ones, if they all have one."""
        proofs = [each._gathered.theorems.get("proof") for each in others]
        if None not in proofs:
            with suppress(Rejected):
                premises = tuple(each.theorem for each in proofs if each)
                theorem = rules.solve(self._gathered.statement, premises)
                self._gathered.admit("proof", Derived(theorem, {}), method="link by link")
        return "proof" in self._gathered.theorems
