"""The findings of `analyze`, as text and as JSON."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Context, Decimal
from fractions import Fraction
from itertools import groupby

from pacproof.checks.core.exact.numbers import format_exact
from pacproof.checks.output.views.claim_json import SCHEMA
from pacproof.checks.output.views.console import Console, Piece, counted
from pacproof.checks.output.views.display import Displayed
from pacproof.checks.tools.algorithms.analysis.analyzing import AtSize, caveats
from pacproof.checks.tools.algorithms.analysis.claimed_bound_result import Hunt, Point
from pacproof.checks.tools.algorithms.analysis.request import Request
from pacproof.checks.tools.algorithms.definitions.algorithm import Indices
from pacproof.checks.tools.algorithms.definitions.compression import Scheme
from pacproof.checks.tools.algorithms.definitions.findings import PROPERTIES, TITLES, Findings
from pacproof.checks.tools.algorithms.relevance import relevant

_LONGEST_FRACTION = 40


class Analyzed(Displayed):
    """The fields are those of `--json`, at the largest size. `sizes` has the result for each."""

    def __init__(self, name: str, found: list[AtSize], request: Request, *, grown: bool) -> None:
        self._name, self._found, self._request, self._grown = name, found, request, grown
        self._relevant = relevant([each.findings for each in found])
        last, values = found[-1], found[-1].findings.values
        self.consistent, self.stable = bool(values["consistent"]), bool(values["stable"])
        self.stable_from_empty = bool(values["stable_from_empty"])
        self.monotone, self.outputs = bool(values["monotone"]), values["outputs"]
        self.vc, self.dvc = values["vc"], values["dvc"]
        self.strong_compression = values["strong_compression"]
        self.at_scope = last.findings.at_scope
        self.failure, self.mean_risk = last.failure, last.mean_risk
        self.sizes: dict[int | None, Analyzed] = {
            each.size: Analyzed(name, [each], request, grown=False) for each in found if grown
        }

    def as_json(self) -> dict[str, object]:
        sizes = [_size_json(each, self._request) for each in self._found]
        return {
            "schema": SCHEMA,
            **({"longest": self._request.longest, "sizes": sizes} if self._grown else sizes[0]),
            "theorems": {each.place: each.text for each in self._relevant},
            "claims": {each.place: list(each.claims) for each in self._relevant},
            "caveats": list(caveats(self._found, self._request)),
        }

    def write(self, console: Console) -> None:
        found, request = self._found, self._request
        if self._grown:
            _show_growth(console, self._name, found, request)
        else:
            _show_size(console, self._name, found[0], request)
        shown = next((each for each in found if each.hunt and each.hunt.counterexample), found[-1])
        if shown.hunt:
            at_size = "" if shown.size is None else f", at size {shown.size}"
            console.heading(f"Is P(V > epsilon) ≤ {request.bound}{at_size}?")
            console.columns(_hunt_rows(shown.hunt, shown.findings))
        for paper, group in groupby(self._relevant, key=lambda each: each.paper):
            console.heading(f"What this bears on ({paper})")
            console.columns([[r.place, f"{r.text} [{', '.join(r.claims)}]"] for r in group])
            console.paragraph("`pacproof check ID` gives the verdict on a claim.", indent=2)
        console.heading("What this cannot show")
        for caveat in caveats(found, request):
            console.paragraph(caveat, indent=2)


def _witnesses_json(findings: Findings) -> dict[str, object]:
    def run(sample: Indices) -> dict[str, object]:
        decision = findings.decisions[sample]
        return {"sample": findings.labels(sample), "indices": list(sample), "decision": decision}

    return {
        **{
            name: {
                "fault": v.fault,
                "runs": list(map(run, v.samples)),
                "constraint": None if v.constraint is None else findings.constraints[v.constraint],
                "text": findings.explain(name),
            }
            for name, v in findings.violations.items()
        },
        **{name: findings.labels(members) for name, members in findings.shattered.items()},
        "strong_compression": [{"size": d} | run(s) for d, s in enumerate(findings.incompressible)],
    }


def _point_json(point: Point) -> dict[str, object]:
    return {
        "N": point.samples,
        "epsilon": format_exact(point.epsilon),
        "weights": list(map(format_exact, point.probabilities)),
        "failure": format_exact(point.failure),
        "bound": point.bound,
    }


def _hunt_json(hunt: Hunt) -> dict[str, object]:
    return {
        "refuted": hunt.counterexample is not None,
        "counterexample": hunt.counterexample and _point_json(hunt.counterexample),
        "closest": hunt.closest and _point_json(hunt.closest),
        "trials": hunt.trials,
        "skipped": hunt.skipped,
    }


def _size_json(found: AtSize, request: Request) -> dict[str, object]:
    findings = found.findings
    return {
        **({} if found.size is None else {"size": found.size}),
        "constraints": len(findings.constraints),
        "longest": findings.longest,
        **findings.values,
        "failure": None if found.failure is None else format_exact(found.failure),
        "mean_risk": None if found.mean_risk is None else format_exact(found.mean_risk),
        "at_scope": findings.at_scope,
        "witnesses": _witnesses_json(findings),
        "schemes": [
            {"size": s.size, "information": s.information, "at_least": s.at_least}
            for s in found.schemes
        ],
        "bound": found.hunt and _hunt_json(found.hunt),
        "weights": list(map(format_exact, found.probabilities)),
        "depends_on": request.depends_on,
        "tolerance": request.tolerance,
        "decided": found.decided,
        "rechecked": found.rechecked,
    }


def _about(value: Fraction) -> str:
    return f"{Context(prec=4).divide(Decimal(value.numerator), Decimal(value.denominator)):g}"


def _number(value: Fraction) -> str:
    text = format_exact(value)
    if len(text) > _LONGEST_FRACTION:
        return f"about {_about(value)} (exact with --json)"
    return text if value.denominator == 1 else f"{text} ≈ {_about(value)}"


def _value(findings: Findings, name: str, mark: str = "") -> Piece:
    value = findings.values[name]
    if name in PROPERTIES:
        return ("yes", "green") if value else ("no", "red")
    return f"{value}{mark * (name in findings.at_scope)}", "bold"


def _information(scheme: Scheme) -> str:
    is_settled = scheme.at_least == scheme.information
    return str(scheme.at_least) if is_settled else f"{scheme.at_least}..{scheme.information}"


def _distribution(findings: Findings, probabilities: Sequence[Fraction]) -> str:
    if len(set(probabilities)) == 1:
        return "uniform"
    pairs = zip(findings.constraints, probabilities, strict=True)
    return ", ".join(f"P({text}) = {format_exact(p)}" for text, p in pairs if p)


def show_findings(console: Console, findings: Findings) -> None:
    notes = {name: findings.explain(name) for name in TITLES}
    if notes["stable"] and notes["stable"] == notes["stable_from_empty"]:
        notes["stable_from_empty"] = "as above"
    console.columns([[TITLES[name], _value(findings, name), notes[name]] for name in TITLES])
    if findings.legend:
        console.line()
        console.columns(list(findings.legend.items()))


def _hunt_rows(hunt: Hunt, findings: Findings) -> list[list[Piece]]:
    answer: Piece = (
        f"no counterexample in {counted(hunt.trials, 'trial')} of a distribution, "
        f"with N from {hunt.fewest} to {hunt.most}"
    )
    if hunt.counterexample:
        answer = "no: the bound is false", "red"
    elif not hunt.trials:
        answer = (
            f"the bound is 1 or more up to N = {hunt.most}, so it says nothing; raise --samples"
        )
    rows: dict[str, Piece] = {"answer": answer}
    if point := hunt.counterexample or hunt.closest:
        place = f"N = {point.samples}, ε = {format_exact(point.epsilon)}"
        rows["at" if hunt.counterexample else "closest at"] = place
        rows["distribution"] = _distribution(findings, point.probabilities)
        rows |= {"P(V > ε)": _number(point.failure), "bound": point.bound}
    if hunt.skipped:
        pairs = counted(hunt.skipped, "pair")
        rows["skipped"] = f"{pairs} of N and ε at which the bound has no value"
    return [[(title, "dim"), value] for title, value in rows.items()]


def _show_size(console: Console, name: str, found: AtSize, request: Request) -> None:
    findings = found.findings
    scope = (
        f"{counted(len(findings.constraints), 'constraint')}, {counted(found.decided, 'sample')}"
    )
    console.paragraph(f"{name}: {scope} of length 0 to {findings.longest}", style="bold")
    show_findings(console, findings)
    if found.schemes:
        console.heading("Compression schemes")
        sizes = ["size", *(str(scheme.size) for scheme in found.schemes)]
        console.columns([sizes, ["least information set", *map(_information, found.schemes)]])
    if found.failure is not None and found.mean_risk is not None:
        console.heading(f"Risk on {counted(request.samples or 0, 'sampled constraint')}")
        console.columns(
            [
                ["distribution", _distribution(findings, found.probabilities)],
                [_failing(request), _number(found.failure)],
                ["mean of V", _number(found.mean_risk)],
            ]
        )


def _failing(request: Request) -> str:
    return f"P(V > {format_exact(request.epsilon or 0)})"


def _growth_column(found: AtSize, request: Request) -> dict[str, Piece]:
    column: dict[str, Piece] = {
        "size": (str(found.size), "bold"),
        "constraints": str(len(found.findings.constraints)),
        **{title: _value(found.findings, name, "*") for name, title in TITLES.items()},
        **{f"information at d = {s.size}": _information(s) for s in found.schemes},
    }
    if found.failure is not None:
        title, text = f"{_failing(request)}, N = {request.samples}", format_exact(found.failure)
        column[title] = text if len(text) <= 11 else f"≈{_about(found.failure)}"
    if found.hunt:
        column["bound"] = ("false", "red") if found.hunt.counterexample else "open"
    return column


def _show_growth(console: Console, name: str, found: list[AtSize], request: Request) -> None:
    console.paragraph(f"{name}: samples of length 0 to {request.longest}", style="bold")
    columns = [_growth_column(each, request) for each in found]
    cells = [cell if isinstance(cell, str) else cell[0] for c in columns for cell in c.values()]
    room = console.width - max(map(len, columns[0])) - 16
    across = max(1, room // (max(map(len, cells)) + 2) + 1)
    for start in range(0, len(columns), across):
        if start:
            console.line()
        block = columns[start : start + across]
        console.columns([[title, *(column[title] for column in block)] for title in columns[0]])
    if any(each.findings.at_scope for each in found):
        console.paragraph("* The scope may be what stopped it: raise --longest.", indent=2)
