"""Takes a statement apart into what it declares, assumes and concludes, from the term alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from pacproof.checks.core.logic.formulas import is_over_naturals, nat, variable
from pacproof.checks.core.logic.sorts import BOOL, INT, REAL, Sort
from pacproof.checks.core.logic.substitution import open_binder, subterms
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.language import notations
from pacproof.checks.language.meaning.conventions import is_algebra
from pacproof.checks.language.meaning.kinds import ALGEBRA, MEAN, OUTCOMES, VECTOR, opened
from pacproof.checks.language.meaning.overloads import argument, key_of, written
from pacproof.checks.language.names import as_latex
from pacproof.checks.language.spellings import is_local


@dataclass(frozen=True, eq=False)
class Declared:
    variable: Term
    # One of nat, int, real, truth, vector, element, set, subset, function, distribution, random,
    # event, algebra, family and other; or hidden, for what a statement has without naming it.
    kind: str
    # For a family: its ends, of which a sequence has no last, and the kind of its members.
    first: Term | None = None
    last: Term | None = None
    members: str = ""
    # Of the vectors that it is, has, takes or gives.
    dimension: Term | None = None

    @property
    def name(self) -> str:
        return str(self.variable.data)

    @property
    def latex(self) -> str:
        return as_latex(self.name)


@dataclass(frozen=True, eq=False)
class Outline:
    declared: tuple[Declared, ...]
    hypotheses: tuple[Term, ...]
    conclusion: Term


def declared_in(statement: Term) -> list[Declared]:
    """One for each leading ∀."""
    return list(outline_of(statement).declared)


@cache
def outline_of(statement: Term) -> Outline:
    variables: list[Term] = []
    body = statement
    while body.op == "forall":
        name = body.hint or "x"
        while any(each.data == name and each.sort is body.data for each in variables):
            name += "'"
        is_natural = is_over_naturals(body)
        variables.append(nat(name) if is_natural else variable(name, body.data))
        body = open_binder(body, variables[-1])
        body = body.args[1] if is_natural else body
    given, conclusion = body.args if body.op == "implies" else (None, body)
    hypotheses = () if given is None else given.args if given.op == "and" else (given,)
    parts = list(parts_of(body))
    return Outline(tuple(described(each, parts) for each in variables), hypotheses, conclusion)


def parts_of(*terms: Term) -> Iterator[Term]:
    """With those of the definitions that the statement made."""
    seen: set[Term] = set()
    while terms:
        found = [part for part in subterms(*terms) if part not in seen]
        seen.update(found)
        yield from found
        terms = tuple(opened(part) for part in found if part.op == "call" and is_local(part.data))


def described(bound: Term, parts: Sequence[Term]) -> Declared:
    """`parts` are those of the formulas in which the variable is free."""
    own = [part for part in parts if bound.key in part.free]
    dimension = _dimension(bound, [*own, *parts]) if "Tuple(Real)" in bound.sort.key else None
    if bound.sort.name == "Fun" and bound.sort.args[0] is INT:
        for part in own:
            is_entry = key_of(part) == notations.SUBSCRIPT or _takes_family(part)
            if (
                is_entry
                and written(part)[0].same(bound)
                and (first := argument(part, "first")) is not None
            ):
                last = argument(part, "last")
                if not (first.loose or (last is not None and last.loose)):
                    return Declared(
                        bound, "family", first, last, _kind(bound.sort.args[1]), dimension
                    )
    if bound.same(MEAN) or is_algebra(bound):
        return Declared(bound, "hidden")
    return Declared(
        bound, "nat" if bound.hint == "natural" else _kind(bound.sort), dimension=dimension
    )


def _takes_family(call: Term) -> bool:
    is_about = key_of(call) not in (None, notations.HISTORY, "stopping time")
    return is_about and argument(call, "first") is not None and call.sort is BOOL


def _kind(sort: Sort) -> str:
    plain = {INT: "int", REAL: "real", BOOL: "truth", VECTOR: "vector", ALGEBRA: "algebra"}
    if sort in plain or sort.is_variable:
        return plain.get(sort, "element")
    if sort.name != "Fun":
        return "set" if sort.name == "Tuple" and sort.args[0].is_variable else "other"
    point, value = sort.args
    if point is OUTCOMES:
        return "event" if value is BOOL else "random"
    return "distribution" if point.name == "Fun" else "subset" if value is BOOL else "function"


def _dimension(bound: Term, parts: Sequence[Term]) -> Term | None:
    sizes = [
        part.args[1]
        for part in parts
        if part.op == "eq"
        and part.args[0].op == "length"
        and _head(part.args[0].args[0]).same(bound)
    ]
    sizes += [
        found for part in parts if key_of(part) and (found := argument(part, "d")) is not None
    ]
    sizes += [part.args[1] for part in parts if part.op == "eq" and part.args[0].op == "length"]
    sizes += [part.args[0] for part in parts if part.op == "tuple"]
    return next((each for each in sizes if not each.loose), None)


def _head(term: Term) -> Term:
    if term.op == "apply":
        return _head(term.args[0])
    return (
        _head(written(term)[0]) if key_of(term) in (notations.SUBSCRIPT, notations.VALUE) else term
    )
