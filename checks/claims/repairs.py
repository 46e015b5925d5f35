"""The usual repairs of a false statement, and which of them the search leaves standing."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple

from pacproof.checks.claims.variants import rewritten
from pacproof.checks.core.errors import InputError
from pacproof.checks.core.exact import reals
from pacproof.checks.core.logic.formulas import conjuncts
from pacproof.checks.core.logic.sorts import INT, REAL, Sort
from pacproof.checks.core.logic.substitution import rebuild, subterms
from pacproof.checks.core.logic.terms import Term, number
from pacproof.checks.evaluation.witnesses import chance_of_failure
from pacproof.checks.language.meaning.conventions import closed
from pacproof.checks.language.outline import Declared, Outline, outline_of
from pacproof.checks.language.reader import read
from pacproof.checks.language.writer import reading
from pacproof.checks.language.writing.paragraphs import Paragraph
from pacproof.checks.language.writing.values import Unwritable
from pacproof.checks.prover.auto.clock import Clock
from pacproof.checks.refuter.search import Effort, Search

_STEPS_TO_DOUBT = 120_000
_HALF = Fraction(1, 2)
_SCALED_INSIDE = {reals.exp: (_HALF, _HALF**2, 2), reals.sqrt: (2, _HALF), reals.log: (2,)}

Witness = tuple[Mapping[str, Any], Mapping[Sort, Any] | None]


class Repair(NamedTuple):
    # What to change, in the paper's notation.
    advice: str
    statement: Term


def plausible_repairs(statement: Term, witness: Witness, clock: Clock) -> Iterator[Repair]:
    """Those that no witness so far refutes, and a short search does not either."""
    witnesses = [witness]
    for repair in repairs_of(statement):
        if clock.is_up:
            return
        search = Search(repair.statement, is_a_rehearsal=True)
        if not any(
            search.probes.at(*each, is_likely=True).witness is not None for each in witnesses
        ):
            search.among_small_points()
            search.descend(Effort(_STEPS_TO_DOUBT), lambda: clock.is_up)
            if search.is_over:
                witnesses.append((search.probes.found.values, search.probes.carriers_of_witness))
            else:
                yield repair


def repairs_of(statement: Term) -> Iterator[Repair]:
    """The lightest first. Each reads back from its text, so what is offered is what is proved."""
    if (text := reading(statement)) is None:
        return
    outline, seen = outline_of(statement), {statement.key}
    for repair in (
        *_assumed(outline, text, _signs),
        *_concluded(outline),
        *_assumed(outline, text, _sizes),
    ):
        if repair.statement.key not in seen:
            seen.add(repair.statement.key)
            yield repair


def _assumed(outline: Outline, text: str, usual: Any) -> Iterator[Repair]:
    given, then, conclusion = text.rpartition("Then ")
    for hypothesis in usual(outline):
        with suppress(InputError):
            statement = read(f"{given}Assume that {hypothesis}. {then}{conclusion}").term
            if len(set(outline_of(statement).hypotheses)) > len(set(outline.hypotheses)):
                yield Repair(f"assume that {hypothesis}", statement)


def _compared_with(outline: Outline, each: Declared) -> set[Any]:
    """The numbers that the hypotheses bound it by."""
    atoms = (part for formula in outline.hypotheses for part in conjuncts(formula))
    return {
        other.data
        for atom in atoms
        if atom.op in ("le", "lt")
        for mine, other in (atom.args, atom.args[::-1])
        if mine.same(each.variable) and other.op == "number"
    }


def _signs(outline: Outline) -> Iterator[str]:
    """And the other hypotheses that are most often left out."""
    writer, index = (
        Paragraph(outline),
        next(i for i in "ijkmr" if i not in Paragraph(outline).taken),
    )
    variables = [each.latex for each in outline.declared if each.kind == "random"]
    for each in outline.declared:
        name = each.latex
        if each.kind in ("real", "int", "random") and not _compared_with(outline, each):
            yield rf"${name} \ge 0$"
        if each.kind == "random":
            yield rf"$\mathbb{{E}}[{name}] = 0$"
        if each.members in ("random", "event") and each.first is not None:
            with suppress(Unwritable):
                yield f"${writer.members(each.variable, each.first, each.last)}$ are independent"
        if each.members in ("real", "random"):
            yield rf"${name}_{index} \ge 0$ for all ${index}$"
        if each.members == "random":
            yield rf"$\mathbb{{E}}[{name}_{index}] = 0$ for all ${index}$"
        if each.kind == "function":
            yield from (f"${name}$ is {shape}" for shape in ("convex", "nondecreasing"))
    if len(variables) == 2:
        yield "${}$ and ${}$ are independent".format(*variables)


def _sizes(outline: Outline) -> Iterator[str]:
    for each in outline.declared:
        known = _compared_with(outline, each)
        if each.kind == "real" and known <= {0}:
            yield from (rf"${each.latex} {sign}$" for sign in ("> 0", r"\le 1", r"\ge 1"))
        elif each.kind in ("nat", "int") and known <= {0, 1}:
            yield from (rf"${each.latex} \ge {n}$" for n in (1, 2, 3) if n > max(known, default=0))


def _concluded(outline: Outline) -> Iterator[Repair]:
    variables = [each.variable for each in outline.declared]
    sizes = [
        *(part for part in subterms(outline.conclusion) if _is_a_size(part, outline)),
        *(Term("length", (each.variable,)) for each in outline.declared if each.kind == "set"),
    ]
    for _, conclusion in rewritten(outline.conclusion, lambda part, _: _changes(part, sizes)):
        statement = closed(variables, outline.hypotheses, conclusion)
        if (text := reading(statement)) is not None:
            said = text.rpartition("Then ")[2].removesuffix(".")
            yield Repair(f"conclude that {said}", statement)


def _is_a_size(part: Term, outline: Outline) -> bool:
    return any(each.kind == "nat" and each.variable.same(part) for each in outline.declared)


def _changes(formula: Term, sizes: Sequence[Term]) -> Iterator[tuple[None, Term]]:
    """Of one comparison. The witness will rule out those that go the wrong way."""
    if formula.op not in ("le", "lt", "eq") or formula.args[0].sort not in (INT, REAL):
        return
    sides = formula.args
    if formula.op == "eq":
        yield from ((None, each) for each in (sides[0] <= sides[1], sides[0] >= sides[1]))
    if chance_of_failure(formula) is not None:
        return  # The event is changed, where it makes a comparison of its own.
    if formula.op == "lt":
        yield None, Term("le", sides, hint=formula.hint)
    # A paper writes the bound last.
    at = 0 if formula.hint == "reversed" else 1
    if sides[at].sort is REAL and (sides[at].args or sides[at].op == "number"):
        for changed in (
            *_inside(sides[at], sizes),
            *(_scaled(sides[at], c) for c in (2, _HALF, 4)),
        ):
            yield None, rebuild(formula, (changed, sides[1]) if at == 0 else (sides[0], changed))


def _inside(term: Term, sizes: Sequence[Term]) -> Iterator[Term]:
    """With one summand, or the argument of one root, logarithm or exponential, scaled."""
    run = term.data.reading.run if term.op == "call" else None
    factors = next((each for known, each in _SCALED_INSIDE.items() if known is run), ())
    if not factors and term.op not in ("add", "sub", "mul", "div", "neg"):
        return
    for at, arg in enumerate(term.args):
        changed = list(_inside(arg, sizes))
        changed += [_times(size, arg) for size in sizes if run is reals.log]
        changed += [_scaled(arg, c) for c in factors or (2, _HALF) * (term.op in ("add", "sub"))]
        yield from (rebuild(term, (*term.args[:at], c, *term.args[at + 1 :])) for c in changed)


def _times(factor: Term, term: Term) -> Term:
    if term.op == "div":
        return _times(factor, term.args[0]) / term.args[1]
    return factor if term.op == "number" and term.data == 1 else term * factor


def _scaled(term: Term, factor: int | Fraction) -> Term:
    """Into a constant that is there already, if there is one."""
    if term.op == "number":
        return number(term.data * factor, REAL)
    if term.op == "neg":
        return -_scaled(term.args[0], factor)
    if term.op == "mul" and (_constant(term) * factor).denominator == 1:
        first = _scaled(term.args[0], factor)
        return term.args[1] if first.same(number(1, REAL)) else first * term.args[1]
    if term.op == "div":
        top, bottom = term.args
        if (_constant(bottom) / factor).denominator != 1 or (
            _constant(top) * factor
        ).denominator == 1:
            return _scaled(top, factor) / bottom
        bottom = _scaled(bottom, 1 / Fraction(factor))
        return top if bottom.same(number(1, REAL)) else top / bottom
    return number(factor, REAL) * term if factor > 1 else term / number(1 / Fraction(factor), REAL)


def _constant(term: Term) -> Fraction:
    """The number that a product starts with."""
    if term.op in ("mul", "neg"):
        return _constant(term.args[0])
    return Fraction(term.data if term.op == "number" else 1)
