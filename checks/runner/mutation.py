"""Tries the mutants of every selected claim that is proved or bounded, in parallel."""

from dataclasses import dataclass

from pacproof.checks.claims.claim import Claim
from pacproof.checks.claims.mutation import MutationReport, mutate, mutate_bounded
from pacproof.checks.claims.records import Verdict
from pacproof.checks.claims.units import Unit
from pacproof.checks.core.errors import InputError
from pacproof.checks.runner.discovery import Selection
from pacproof.checks.runner.run import check_selection
from pacproof.checks.runner.scheduler import Stopped, visit

_METHODS = {Verdict.PROVED: mutate, Verdict.BOUNDED: mutate_bounded}


@dataclass(frozen=True)
class Mutation:
    reports: tuple[MutationReport, ...]
    # Why a claim's mutants could not all be tried, by id.
    unfinished: dict[str, str]

    @property
    def passed(self) -> bool:
        is_sound = not any(report.unsound for report in self.reports)
        return is_sound and bool(self.reports) and not self.unfinished


def mutate_selection(selection: Selection) -> Mutation:
    if selection.broken:
        raise InputError(selection.broken[0].reason)
    # A proof that borrows something false can derive anything, and that is no fault of the kernel.
    checked = check_selection(selection).claims
    methods = {
        each.entry.id: _METHODS[each.verdict] for each in checked if each.verdict in _METHODS
    }

    def mutated(unit: Unit) -> MutationReport | None:
        return methods[unit.id](unit) if isinstance(unit, Claim) else None

    found = sorted(visit(selection.catalog, methods, mutated).items())
    return Mutation(
        tuple(each for _, each in found if isinstance(each, MutationReport) and each.mutants),
        {id: each.reason for id, each in found if isinstance(each, Stopped)},
    )
