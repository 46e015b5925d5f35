"""Evaluates a statement exactly at the points that a search proposes, and keeps the count."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from pacproof.checks.core.errors import InputError
from pacproof.checks.core.logic.sorts import Sort
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.evaluation.arithmetic import exact
from pacproof.checks.evaluation.calls import ReadingsDiffer
from pacproof.checks.evaluation.evaluator import MOST_STEPS
from pacproof.checks.evaluation.instances import UNDEFINED, Survey, leading_names, survey
from pacproof.checks.evaluation.scopes import Scope

_STEPS_OF_A_POINT = 200
_STEPS_OF_AN_INSTANCE = 50_000
_MOST_IN_DOUBT = 30
# A search does not wait for fractions of a million digits.
_ARITHMETIC = exact(most_bits=2**15, most_terms=200_000, fraction_bits=2**12)


class Probes:
    """`carriers` and `choices` hold at every point."""

    def __init__(
        self,
        statement: Term,
        carriers: Mapping[Sort, Sequence[Any]],
        choices: Mapping[str, Sequence[Any]],
        *,
        with_domains: bool,
        is_a_rehearsal: bool = False,
    ) -> None:
        self._is_a_rehearsal = is_a_rehearsal
        self._statement, self._with_domains = statement, with_domains
        self._carriers, self._choices = carriers, choices
        self.names = leading_names(statement)
        self._tried: set[str] = set()
        self._too_hard = 0
        self._unconfirmed: str | None = None
        self._remarks: dict[str, str] = {}
        self._found = Survey()
        self.steps = 0
        self.carriers_of_witness: Mapping[Sort, Any] | None = None
        # The search's own words on how it chose the points.
        self.origin = ""

    @property
    def description(self) -> str:
        count = len(self._tried) - self._too_hard + (self._found.witness is not None)
        parts = [f"{count:,} point{'s' * (count != 1)} evaluated exactly", self.origin]
        parts += [f"{self._too_hard:,} more that could not be"] * bool(self._too_hard)
        remarks = self._found.remarks if self._found.witness is not None else self._remarks.values()
        return f"a search: {', '.join(filter(None, [*parts, *remarks]))}"

    @property
    def found(self) -> Survey:
        return self._found

    def survey_of(self, statement: Term) -> Survey:
        if statement is not self._statement or self._is_a_rehearsal:
            raise ValueError("the points were tried on another statement")
        doubt = self._unconfirmed if self._found.witness is None else None
        return replace(
            self._found, description=self.description, undecided=doubt or self._found.undecided
        )

    def rehearsal(self) -> Probes:
        """For trying points quickly. What it finds is no witness until it is evaluated here."""
        given = self._statement, self._carriers, self._choices
        return Probes(*given, with_domains=self._with_domains, is_a_rehearsal=True)

    @property
    def wants_an_instance(self) -> bool:
        """One at which the hypotheses certainly hold, unless many have failed to be that."""
        is_lacking = not self._found.reached or not self._found.counted <= self._found.reached
        return not self._found.instances or (is_lacking and self._found.instances < _MOST_IN_DOUBT)

    def note_unconfirmed(self, why: str) -> None:
        doubt = f"a candidate could not be confirmed, and may be no counterexample: {why}"
        self._unconfirmed = self._unconfirmed or doubt

    def at(
        self,
        values: Mapping[str, Any],
        carriers: Mapping[Sort, Any] | None = None,
        *,
        is_likely: bool = False,
    ) -> Survey:
        """A point that is likely to be a witness, or is next to one, gets as long as a scope."""
        chosen = {name: [value] for name, value in values.items() if name in self.names}
        scope = Scope({**self._choices, **chosen}, {**(carriers or {}), **self._carriers})
        has_witness = self._found.witness is not None
        try:
            found = survey(
                self._statement,
                scope,
                measure=True,
                arithmetic=_ARITHMETIC,
                most=MOST_STEPS - 1 if is_likely or has_witness else _STEPS_OF_AN_INSTANCE,
                wants_example=self.wants_an_instance and not has_witness,
                is_a_rehearsal=self._is_a_rehearsal,
            )
        except ReadingsDiffer:
            raise
        except InputError:
            found = Survey()
        self.steps += _STEPS_OF_A_POINT + found.steps
        if (found.violation or "").startswith(UNDEFINED) and not self._with_domains:
            return Survey()
        is_first = self._found.witness is None
        if found.witness is not None:
            self._found = replace(found, instances=self._found.instances + is_first)
            self.carriers_of_witness = carriers
        elif is_first and found.description and found.description not in self._tried:
            self._tried.add(found.description)
            self._found.take_in(found if _is_legible(found) else replace(found, closest=None))
            self._too_hard += found.undecided is not None
            self._note(found.remarks if found.undecided is None else ())
        return found

    def _note(self, remarks: Sequence[str]) -> None:
        """Of the carriers that a sort had, the largest is named."""
        for remark in remarks:
            subject, worded = remark.partition(" = ")[0], remark.replace(" = ", " as large as ", 1)
            self._remarks[subject] = max(self._remarks.get(subject, ""), worded, key=len)


def _is_legible(found: Survey) -> bool:
    return not re.search(r"\d{8}", str(found.closest and found.closest.instance))
