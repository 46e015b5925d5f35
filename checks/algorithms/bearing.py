"""Which results of the paper an analysis bears on, and what its scope cannot show."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pacproof.checks.algorithms.study import Study


class Bearing(NamedTuple):
    result: str
    text: str


def _trend(studies: Sequence[Study], name: str) -> str:
    values = [study.analysis.dimension(name) for study in studies]
    if len(values) == 1:
        text = f"is {values[0]} here"
    elif len(set(values)) == 1:
        text = f"stays at {values[0]} over these sizes"
    else:
        text = f"takes the values {', '.join(map(str, values))} over these sizes"
    stopped = any(name in study.analysis.at_scope for study in studies)
    return text + (", where the scope may have stopped it" if stopped else "")


def bearings(studies: Sequence[Study]) -> Iterator[Bearing]:
    def always(name: str) -> bool:
        return all(study.analysis.holds(name) for study in studies)

    if always("consistent"):
        yield Bearing(
            "Theorem 4",
            "Consistency and a finite VC dimension give PAC. "
            f"The VC dimension {_trend(studies, 'vc')}.",
        )
        yield Bearing(
            "Theorem 6",
            "Consistency and a compression scheme give PAC, and strong compression is a scheme. "
            f"Its least size {_trend(studies, 'strong_compression')}.",
        )
        yield Bearing(
            "Theorem 8",
            "Neither condition is necessary: an algorithm can be PAC while both grow without "
            f"bound{', even a stable one' if always('stable') else ''}.",
        )
    else:
        yield Bearing("Theorems 4, 6", "They do not apply: the algorithm is not consistent.")
    yield Bearing(
        "Theorem 17",
        f"An infinite dVC dimension rules PAC out. The dVC dimension {_trend(studies, 'dvc')}.",
    )
    if not always("consistent"):
        yield Bearing("Remark 19", "Without consistency, a finite dVC dimension does not give PAC.")
    elif always("stable") and always("monotone"):
        yield Bearing(
            "Conjecture 18",
            "It is false in general, but holds for consistent, stable, monotone algorithms, as "
            "this one is in scope: dVC ≤ d then gives strong compression of size max(1, d).",
        )
    else:
        lacking = " or ".join(name for name in ("stable", "monotone") if not always(name))
        yield Bearing(
            "Conjecture 18",
            "It is false: a finite dVC dimension does not give PAC. It does for stable, monotone "
            f"algorithms, but this one is not {lacking}.",
        )


def caveats(studies: Sequence[Study]) -> Iterator[str]:
    longest = studies[0].analysis.longest
    yield (
        "A witness against a property is final. A property that holds may still fail on other "
        f"constraints or on samples longer than {longest}, and those may change any dimension."
    )
    yield (
        "Every dimension is finite on a finite set, so no finite scope shows that an algorithm is "
        "PAC, or that it is not."
        + (
            " With `constraints` as a function, --sizes shows how they grow."
            if len(studies) == 1
            else ""
        )
    )
    if (depends_on := studies[0].depends_on) != "order":
        what = "the set of sampled constraints" if depends_on == "set" else "how often each occurs"
        yield (
            f"Probabilities assume that a decision depends only on {what}, "
            f"which was checked up to length {longest}."
        )
    if any(study.hunt and not study.hunt.counterexample for study in studies):
        yield "The hunt tries finitely many distributions, so finding nothing proves no bound."
