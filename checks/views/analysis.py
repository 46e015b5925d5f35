"""The findings of `analyze`, for a terminal and as JSON."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Context, Decimal
from fractions import Fraction

from pacproof.checks.algorithms.analysis import DIMENSIONS, PROPERTIES, Analysis, Breach, Decided
from pacproof.checks.algorithms.bearing import bearings, caveats
from pacproof.checks.algorithms.hunt import Hunt, Point
from pacproof.checks.algorithms.labels import sample_text
from pacproof.checks.algorithms.study import Information, Study
from pacproof.checks.exact.numbers import format_exact
from pacproof.checks.views.claim_json import SCHEMA
from pacproof.checks.views.console import Console, Piece, counted

_TITLES = {
    "consistent": "consistent",
    "stable": "stable",
    "stable_from_empty": "stable from empty",
    "monotone": "monotone",
    "vc": "VC dimension",
    "dvc": "dVC dimension",
    "strong_compression": "strong compression",
}
_LONGEST_FRACTION = 40


def explain(breach: Breach) -> str:
    first, last = breach.runs[0], breach.runs[-1]
    opening = f"{sample_text(first.sample)} gives {first.decision}"
    other = f"{sample_text(last.sample)} gives {last.decision}"
    return {
        "violates": f"{opening}, which violates the sampled {breach.constraint}",
        "order": f"{opening}, but {other}",
        "changed": f"{opening}, which satisfies {breach.constraint}, yet {other}",
        "unchanged": f"{opening}, which violates {breach.constraint}, yet {other} too",
        "shrinks": f"{opening}, which satisfies {breach.constraint}, but {other}, which does not",
    }[breach.fault]


def _run_json(run: Decided) -> dict[str, object]:
    return {"sample": list(run.sample), "indices": list(run.indices), "decision": run.decision}


def _witnesses_json(analysis: Analysis) -> dict[str, object]:
    witnesses: dict[str, object] = {
        name: {
            "fault": breach.fault,
            "runs": [_run_json(run) for run in breach.runs],
            "constraint": breach.constraint,
            "text": explain(breach),
        }
        for name, breach in analysis.breaches.items()
    }
    return witnesses | {
        "vc": list(analysis.vc_set),
        "dvc": list(analysis.dvc_set),
        "strong_compression": [
            {"size": size, **_run_json(run)} for size, run in enumerate(analysis.incompressible)
        ],
    }


def _point_json(point: Point | None) -> dict[str, object] | None:
    if point is None:
        return None
    return {
        "N": point.samples,
        "epsilon": format_exact(point.epsilon),
        "weights": [format_exact(p) for p in point.probabilities],
        "failure": format_exact(point.failure),
        "bound": point.bound,
    }


def _hunt_json(hunt: Hunt) -> dict[str, object]:
    return {
        "refuted": hunt.counterexample is not None,
        "counterexample": _point_json(hunt.counterexample),
        "closest": _point_json(hunt.closest),
        "trials": hunt.trials,
        "skipped": hunt.skipped,
    }


def _findings_json(study: Study) -> dict[str, object]:
    analysis, failure = study.analysis, study.failure
    return {
        **({} if study.size is None else {"size": study.size}),
        "constraints": len(analysis.constraints),
        "longest": analysis.longest,
        **{name: analysis.holds(name) for name in PROPERTIES},
        **{name: analysis.dimension(name) for name in DIMENSIONS},
        "outputs": analysis.outputs,
        "failure": format_exact(failure.probability) if failure else None,
        "mean_risk": format_exact(failure.mean_risk) if failure else None,
        "at_scope": analysis.at_scope,
        "witnesses": _witnesses_json(analysis),
        "schemes": [
            {"size": s.size, "information": s.at_most, "at_least": s.at_least}
            for s in study.schemes
        ],
        "bound": _hunt_json(study.hunt) if study.hunt else None,
        "weights": [format_exact(p) for p in study.probabilities],
        "depends_on": study.depends_on,
        "decided": study.samples,
        "rechecked": study.rechecked,
    }


def _reading_json(studies: Sequence[Study]) -> dict[str, object]:
    return {"theorems": dict(bearings(studies)), "caveats": list(caveats(studies))}


def study_json(study: Study) -> dict[str, object]:
    return {"schema": SCHEMA, **_findings_json(study), **_reading_json([study])}


def growth_json(studies: Sequence[Study]) -> dict[str, object]:
    return {
        "schema": SCHEMA,
        "longest": studies[0].analysis.longest,
        "sizes": [_findings_json(study) for study in studies],
        **_reading_json(studies),
    }


def _about(value: Fraction) -> str:
    return f"{Context(prec=4).divide(Decimal(value.numerator), Decimal(value.denominator)):g}"


def _number(value: Fraction) -> str:
    text = format_exact(value)
    if len(text) > _LONGEST_FRACTION:
        return f"about {_about(value)} (exact with --json)"
    return text if value.denominator == 1 else f"{text} ≈ {_about(value)}"


def _answer(holds: bool) -> Piece:
    return ("yes", "green") if holds else ("no", "red")


def _information(scheme: Information) -> str:
    exact = scheme.at_least == scheme.at_most
    return str(scheme.at_most) if exact else f"{scheme.at_least}..{scheme.at_most}"


def _dimension_note(analysis: Analysis, name: str) -> str:
    if name != "strong_compression":
        members = analysis.vc_set if name == "vc" else analysis.dvc_set
        who = "the range" if name == "vc" else "the algorithm"
        note = (
            f"{who} shatters {'{' + ', '.join(members) + '}' if members else 'only the empty set'}"
        )
    elif analysis.incompressible:
        run, size = analysis.incompressible[-1], len(analysis.incompressible) - 1
        sample = sample_text(run.sample)
        note = f"{sample} gives {run.decision}, and no subsample of length {size} does"
    else:
        note = "the decision never changes"
    return note + ("; the scope may be what stopped it" if name in analysis.at_scope else "")


def show_findings(console: Console, analysis: Analysis) -> None:
    rows: list[list[Piece]] = []
    for name in PROPERTIES:
        breach = analysis.breaches.get(name)
        note = explain(breach) if breach else ""
        if breach and name == "stable_from_empty" and breach == analysis.breaches.get("stable"):
            note = "as above"
        rows.append([_TITLES[name], _answer(breach is None), note])
    for name in DIMENSIONS:
        value: Piece = (str(analysis.dimension(name)), "bold")
        rows.append([_TITLES[name], value, _dimension_note(analysis, name)])
    rows.append(["outputs", (str(analysis.outputs), "bold"), "distinct decisions"])
    console.columns(rows)


def _distribution(labels: Sequence[str], probabilities: Sequence[Fraction]) -> str:
    if len(set(probabilities)) == 1:
        return "uniform"
    pairs = zip(labels, probabilities, strict=True)
    return ", ".join(f"P({text}) = {format_exact(p)}" for text, p in pairs if p)


def _show_hunt(console: Console, study: Study, hunt: Hunt, bound: str) -> None:
    at_size = "" if study.size is None else f", at size {study.size}"
    console.heading(f"Is P(V > epsilon) ≤ {bound}{at_size}?")
    if hunt.counterexample:
        console.field("answer", "no: the bound is false", label_width=14, style="red")
    elif not hunt.trials:
        empty = f"the bound is 1 or more up to N = {hunt.most}, so it says nothing; raise --samples"
        console.field("answer", empty, label_width=14)
    else:
        console.field(
            "answer",
            f"no counterexample in {counted(hunt.trials, 'trial')} of a distribution, "
            f"with N from {hunt.fewest} to {hunt.most} and {counted(hunt.epsilons, 'value')} of ε",
            label_width=14,
        )
    if point := hunt.counterexample or hunt.closest:
        for name, text in (
            (
                "at" if hunt.counterexample else "closest at",
                f"N = {point.samples}, ε = {format_exact(point.epsilon)}",
            ),
            ("distribution", _distribution(study.analysis.constraints, point.probabilities)),
            ("P(V > ε)", _number(point.failure)),
            ("bound", point.bound),
        ):
            console.field(name, text, label_width=14)
    if hunt.skipped:
        pairs = f"{counted(hunt.skipped, 'pair')} of N and ε at which the bound has no value"
        console.field("skipped", pairs, label_width=14)


def _show_reading(console: Console, studies: Sequence[Study]) -> None:
    console.heading("What this bears on (Berger and Jungers)")
    console.columns(list(bearings(studies)))
    console.heading("What this cannot show")
    for caveat in caveats(studies):
        console.paragraph(caveat, indent=2)


def show_study(console: Console, name: str, study: Study, bound: str | None) -> None:
    analysis = study.analysis
    console.paragraph(
        f"{name}: {counted(len(analysis.constraints), 'constraint')}, "
        f"{counted(study.samples, 'sample')} of length 0 to {analysis.longest}",
        style="bold",
    )
    show_findings(console, analysis)
    if study.schemes:
        console.heading("Compression schemes (Definition 5)")
        console.columns(
            [
                ["size", *(str(scheme.size) for scheme in study.schemes)],
                ["least information set", *map(_information, study.schemes)],
            ]
        )
    if failure := study.failure:
        console.heading(f"Risk on {counted(failure.samples, 'sampled constraint')}")
        console.columns(
            [
                ["distribution", _distribution(analysis.constraints, study.probabilities)],
                [f"P(V > {format_exact(failure.epsilon)})", _number(failure.probability)],
                ["mean of V", _number(failure.mean_risk)],
            ]
        )
    if study.hunt and bound:
        _show_hunt(console, study, study.hunt, bound)
    _show_reading(console, [study])


def _growth_column(study: Study) -> dict[str, Piece]:
    analysis = study.analysis
    column: dict[str, Piece] = {
        "size": (str(study.size), "bold"),
        "constraints": str(len(analysis.constraints)),
    }
    column |= {_TITLES[name]: _answer(analysis.holds(name)) for name in PROPERTIES}
    for name in DIMENSIONS:
        column[_TITLES[name]] = f"{analysis.dimension(name)}{'*' * (name in analysis.at_scope)}"
    column["outputs"] = str(analysis.outputs)
    column |= {f"information at d = {s.size}": _information(s) for s in study.schemes}
    if failure := study.failure:
        title = f"P(V > {format_exact(failure.epsilon)}), N = {failure.samples}"
        text = format_exact(failure.probability)
        column[title] = text if len(text) <= 11 else f"≈{_about(failure.probability)}"
    if study.hunt:
        column["bound"] = ("false", "red") if study.hunt.counterexample else "open"
    return column


def show_growth(console: Console, name: str, studies: Sequence[Study], bound: str | None) -> None:
    console.paragraph(f"{name}: samples of length 0 to {studies[0].analysis.longest}", style="bold")
    columns = [_growth_column(study) for study in studies]
    cells = [cell if isinstance(cell, str) else cell[0] for c in columns for cell in c.values()]
    room = console.width - max(map(len, columns[0])) - 16
    across = max(1, room // (max(map(len, cells)) + 2) + 1)
    for start in range(0, len(columns), across):
        if start:
            console.line()
        block = columns[start : start + across]
        console.columns([[title, *(column[title] for column in block)] for title in columns[0]])
    if any(study.analysis.at_scope for study in studies):
        console.paragraph("* The scope may be what stopped it: raise --longest.", indent=2)
    refuted = next((s for s in studies if s.hunt and s.hunt.counterexample), studies[-1])
    if refuted.hunt and bound:
        _show_hunt(console, refuted, refuted.hunt, bound)
    _show_reading(console, studies)
