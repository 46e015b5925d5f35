"""Chooses the theorems whose assumptions the findings leave standing, and evaluates them."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction

from pacproof.checks.core.errors import InputError
from pacproof.checks.tools.bounds.answers import Bound, answer
from pacproof.checks.tools.bounds.catalogue import find_kind
from pacproof.checks.tools.bounds.kinds import Values
from pacproof.checks.tools.bounds.questions import Question
from pacproof.checks.tools.certify.certifying import Support

ALWAYS_ASSUMED = (
    "the rows are independent draws from the distribution that the decision will face",
    "decide and satisfies are measurable, and were fixed without looking at these rows. If you "
    "chose among m programs on these rows, such as m penalties, divide β by m",
)
_CONSTRAINED = (
    "Its constraint for each row is just what satisfies tests, and its cost does not depend on "
    "the rows"
)
_ASSUMES = {
    "subsample": (),
    "subsample-violations": (),
    "observed": (
        "the program is consistent and stable: its decision satisfies the sampled rows, and "
        "changes neither with their order nor with a further row that it satisfies",
    ),
    "observed-violations": (
        "the program is stable: its decision on any sample, the empty one too, changes neither "
        "with the order nor with a further row that it satisfies. So a satisfied row must cost "
        "nothing, which for a support vector machine means that it is outside the margin",
    ),
    "convex": (
        "on every sample, the decision is the one optimum of a convex program in {d}. "
        f"{_CONSTRAINED}. So the program would not have discarded a row of any other table either",
    ),
    "discard": (
        "on all the rows that it satisfies, the decision is the one optimum of a convex program in "
        f"{{d}}. {_CONSTRAINED}. It is feasible for every sample, with no row discarded. "
        "β is shared among all the numbers of rows that might have been discarded",
    ),
}


@dataclass(frozen=True)
class Figures:
    general: Bound
    stable: Bound | None
    convex: Bound | None
    # Why there is none, although a dimension was given.
    not_convex: str | None

    @property
    def bounds(self) -> list[Bound]:
        return [each for each in (self.general, self.stable, self.convex) if each]


def further_assumptions(row: Bound) -> list[str]:
    count = row.given.get("dimension")
    variables = f"{count} variable{'s' * (count != 1)}"
    return [text.format(d=variables) for text in _ASSUMES[row.kind]]


def usual_claims() -> list[str]:
    """Those of a program that satisfies every row, which can be checked while it runs."""
    return [str(find_kind(kind).claim) for kind in ("subsample", "observed")]


def figures(found: Support, samples: int, beta: Fraction, dimension: int | None) -> Figures:
    def risk(kind: str, share: int = 1, **counts: int) -> Bound:
        given: Values = {**counts, "samples": samples, "beta": beta / share}
        return answer(Question(find_kind(kind), given, "epsilon"))

    kept, stability = len(found.places), found.stability
    # Violated rows of the subsample are paid for already.
    if errors := len(set(found.violated) - set(found.places)):
        general = risk("subsample-violations", support=kept, violations=errors)
    else:
        general = risk("subsample", support=kept)
    stable = None
    if not stability.fault and stability.count:
        kind = "observed" if stability.is_consistent else "observed-violations"
        stable = risk(kind, support=stability.count)
    if dimension is None:
        return Figures(general, stable, None, None)
    if why := _against_convexity(found, dimension):
        return Figures(general, stable, None, why)
    if found.violated:
        convex = risk("discard", samples, dimension=dimension, removed=len(found.violated))
    else:
        convex = risk("convex", dimension=dimension)
    return Figures(general, stable, convex, None)


def _against_convexity(found: Support, dimension: int) -> str | None:
    if found.whole is not None:
        raise InputError(
            f"--dimension is {dimension}, but no few rows give the decision on all rows, as they "
            "would for a convex program with one optimum; leave the option out"
        )
    if (needed := len(found.places) if found.binding is None else found.binding) > dimension:
        raise InputError(
            f"--dimension is {dimension}, but the decision rests on {needed} rows, and "
            "a convex program with hard constraints rests on no more rows than it has variables. "
            "Count the extra variable of a min-max program, or leave the option out, as for any "
            "program that pays for its violations"
        )
    if not found.violated:
        is_hard = found.stability.is_consistent
        return found.stability.fault or (None if is_hard else "some decisions violate their rows")
    if found.binding is None:
        return "the decision rests on rows that it violates, so those were not simply discarded"
    return None
