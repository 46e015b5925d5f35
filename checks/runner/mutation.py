"""Tries the mutants of every selected claim, in parallel."""

from dataclasses import dataclass

from pacproof.checks.claims.claim import Claim
from pacproof.checks.claims.mutation import MutationReport, mutate
from pacproof.checks.claims.units import Unit
from pacproof.checks.errors import InputError
from pacproof.checks.runner.discovery import Selection
from pacproof.checks.runner.scheduler import Stopped, visit
from pacproof.checks.solvers import backends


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
    backends.preload()
    found = sorted(visit(selection.catalog, selection.claims, _mutate).items())
    return Mutation(
        tuple(each for _, each in found if isinstance(each, MutationReport) and each.mutants),
        {id: each.reason for id, each in found if isinstance(each, Stopped)},
    )


def _mutate(unit: Unit) -> MutationReport | None:
    return mutate(unit) if isinstance(unit, Claim) else None
