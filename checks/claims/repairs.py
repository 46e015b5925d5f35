"""The usual repairs of a false statement, and which of them the search leaves standing."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import chain
from typing import Any, NamedTuple

from pacproof.checks.claims.variants import rewritten, with_argument
from pacproof.checks.core.errors import InputError
from pacproof.checks.core.exact import reals
from pacproof.checks.core.logic.formulas import conjuncts
from pacproof.checks.core.logic.sorts import INT, REAL, Sort
from pacproof.checks.core.logic.substitution import subterms
from pacproof.checks.core.logic.terms import Term, number
from pacproof.checks.evaluation.witnesses import chance_of_failure
from pacproof.checks.language.meaning.conventions import closed
from pacproof.checks.language.outline import Declared, Outline, outline_of
from pacproof.checks.language.reader import read
from pacproof.checks.language.writer import reading
from pacproof.checks.language.writing.paragraphs import Paragraph
from pacproof.checks.language.writing.values import Unwritable
from pacproof.checks.prover.auto.clock import Clock
from pacproof.checks.refuter.edges import built_in
from pacproof.checks.refuter.search import Effort, Search

_STEPS_TO_DOUBT = 120_000
_IN_TIME = "differences", "martingale", "supermartingale", "submartingale"
_OWN_LAWS = "differences", "bernoulli", "rademacher", "gaussian"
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
    for repair in chain(
        _assumed(text, _left_out(outline)), _concluded(outline), _assumed(text, _ranges(outline))
    ):
        if repair.statement.key not in seen:
            seen.add(repair.statement.key)
            yield repair


def _assumed(text: str, hypotheses: Iterable[str]) -> Iterator[Repair]:
    given, then, conclusion = text.rpartition("Then ")
    for hypothesis in hypotheses:
        with suppress(InputError):
            statement = read(f"{given}Assume that {hypothesis}. {then}{conclusion}").term
            yield Repair(f"assume that {hypothesis}", statement)


def _said_of(outline: Outline, each: Declared) -> set[str]:
    """The notions and the relations that the hypotheses have it in."""
    said = set()
    for part in subterms(*outline.hypotheses):
        if each.variable.key in part.free:
            is_a_sign = part.op in ("le", "lt") and part.args[0].same(number(0, REAL))
            built = built_in(part)
            said.add("positive" if is_a_sign else built.kind if built else part.op)
    return said


def _left_out(outline: Outline) -> Iterator[str]:
    """None that would leave a variable nothing but 0."""
    writer = Paragraph(outline)
    index = next((name for name in "ijkmr" if name not in writer.taken), "i")
    for each in outline.declared:
        said, name, each_one = _said_of(outline, each), each.latex, ""
        if each.kind == "family":
            name, each_one = f"{name}_{index}", f" for all ${index}$"
        kind = each.members or each.kind
        if kind in ("real", "int", "random") and said.isdisjoint({"positive", "eq", *_OWN_LAWS}):
            yield rf"${name} \ge 0${each_one}"
            if kind == "random":
                yield rf"$\mathbb{{E}}[{name}] = 0${each_one}"
        is_a_family = each.members in ("random", "event")
        if is_a_family and each.first is not None and said.isdisjoint(("independent", *_IN_TIME)):
            with suppress(Unwritable):
                yield f"${writer.members(each.variable, each.first, each.last)}$ are independent"
        if each.kind == "function":
            yield from (f"${name}$ is {s}" for s in ("convex", "nondecreasing") if s not in said)
    pair = [each for each in outline.declared if each.kind in ("random", "event")]
    if len(pair) == 2 and "independent" not in _said_of(outline, pair[0]):
        yield f"${pair[0].latex}$ and ${pair[1].latex}$ are independent"


def _ranges(outline: Outline) -> Iterator[str]:
    """For a number that has no bound but its sign."""
    atoms = [part for formula in outline.hypotheses for part in conjuncts(formula)]
    for each in outline.declared:
        bounds = [
            other.data if other.op == "number" else None
            for atom in atoms
            if atom.op in ("le", "lt")
            for mine, other in (atom.args, atom.args[::-1])
            if mine.same(each.variable)
        ]
        if each.kind == "real" and set(bounds) <= {0}:
            yield from (rf"${each.latex} {sign} 1$" for sign in (r"\le", r"\ge"))
        elif each.kind in ("nat", "int") and set(bounds) <= {0, 1}:
            yield from (rf"${each.latex} \ge {n}$" for n in (1, 2, 3) if n not in bounds)


def _concluded(outline: Outline) -> Iterator[Repair]:
    variables = [each.variable for each in outline.declared]
    sizes = [
        *(Term("length", (each.variable,)) for each in outline.declared if each.kind == "set"),
        *(each.variable for each in outline.declared if each.kind == "nat"),
    ]
    for parts, conclusion in rewritten(outline.conclusion, lambda part, _: _changes(part, sizes)):
        statement = closed(variables, outline.hypotheses, conclusion)
        with suppress(Unwritable):
            old, new = map(Paragraph(outline).text, parts)
            if reading(statement) is not None:
                yield Repair(f"write ${new}$ in place of ${old}$", statement)


def _changes(formula: Term, sizes: Sequence[Term]) -> Iterator[tuple[tuple[Term, Term], Term]]:
    """Of one comparison, each with the part as it was and is. The witness rules out the half that
    go the wrong way.
    """
    if formula.op not in ("le", "lt", "eq") or formula.args[0].sort not in (INT, REAL):
        return
    left, right = formula.args
    weaker = {
        "eq": (left <= right, left >= right),
        "lt": (Term("le", (left, right), hint=formula.hint),),
    }
    yield from (((formula, each), each) for each in weaker.get(formula.op, ()))
    # A paper writes the bound last. Of "with probability", it is the event that has one.
    at = 0 if formula.hint == "reversed" else 1
    bound = formula.args[at]
    if bound.sort is REAL and bound.op != "var" and chance_of_failure(formula) is None:
        for changed in (*_inside(bound, sizes), *(_scaled(bound, c) for c in (2, _HALF, 4))):
            yield (bound, changed), with_argument(formula, at, changed)


def _inside(term: Term, sizes: Sequence[Term]) -> Iterator[Term]:
    """With one summand, or the argument of one root, logarithm or exponential, scaled."""
    run = term.data.reading.run if term.op == "call" else None
    factors = next((each for known, each in _SCALED_INSIDE.items() if known is run), ())
    if not factors and term.op not in ("add", "sub", "mul", "div", "neg"):
        return
    for at, arg in enumerate(term.args):
        changed = list(_inside(arg, sizes))
        changed += [_scaled(arg, c) for c in factors or (2, _HALF) * (term.op in ("add", "sub"))]
        changed += [_times(size, arg) for size in sizes if run is reals.log]
        yield from (with_argument(term, at, each) for each in changed)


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
        if factor == _HALF**2:
            return _scaled(_scaled(term, _HALF), _HALF)
        if _constant(bottom) % factor if factor > 1 else not _constant(top) % (1 / factor):
            return _scaled(top, factor) / bottom
        bottom = _scaled(bottom, 1 / Fraction(factor))
        return top if bottom.same(number(1, REAL)) else top / bottom
    return number(factor, REAL) * term if factor > 1 else term / number(1 / Fraction(factor), REAL)


def _constant(term: Term) -> Fraction:
    """The number that a product starts with."""
    if term.op in ("mul", "neg"):
        return _constant(term.args[0])
    return Fraction(term.data if term.op == "number" else 1)
