"""Tries the mutants of every selected claim that is proved, in parallel."""

from dataclasses import dataclass

from pacproof.checks.claims.claim import Claim
from pacproof.checks.claims.mutation import MutationReport, mutate
from pacproof.checks.claims.records import Verdict
from pacproof.checks.claims.units import Unit
from pacproof.checks.errors import InputError
from pacproof.checks.runner.discovery import Selection
from pacproof.checks.runner.run import check_selection
from pacproof.checks.runner.scheduler import Stopped, visit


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
    proved = [result.entry.id for result in checked if result.verdict is Verdict.PROVED]
    found = sorted(visit(selection.catalog, proved, _mutate).items())
    return Mutation(
        tuple(each for _, each in found if isinstance(each, MutationReport) and each.mutants),
        {id: each.reason for id, each in found if isinstance(each, Stopped)},
    )


def _mutate(unit: Unit) -> MutationReport | None:
    return mutate(unit) if isinstance(unit, Claim) else None
