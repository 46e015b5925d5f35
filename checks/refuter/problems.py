"""Takes a statement apart into the ways in which it could fail."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from pacproof.checks.core.logic.definedness import definedness
from pacproof.checks.core.logic.formulas import conjuncts, variable
from pacproof.checks.core.logic.sorts import INT, NAT, REAL
from pacproof.checks.core.logic.substitution import open_binder, subterms
from pacproof.checks.core.logic.terms import TRUE, Term
from pacproof.checks.evaluation.instances import distinct_name


@dataclass(frozen=True, eq=False)
class Problem:
    """Values of the variables are wanted at which the hypotheses hold and the conclusion fails."""

    variables: tuple[Term, ...] = ()
    hypotheses: tuple[Term, ...] = ()
    conclusion: Term = TRUE
    # Whether the conclusion is a condition of definedness, and no part of the statement.
    is_a_domain: bool = False

    @property
    def structures(self) -> int:
        """How many of the variables are not numbers."""
        return sum(each.sort not in (INT, NAT, REAL) for each in self.variables)

    @property
    def is_numeric(self) -> bool:
        return not self.structures

    @property
    def parts(self) -> list[Term]:
        return list(subterms(*self.hypotheses, self.conclusion))


def problems_of(statement: Term, *, with_domains: bool = True) -> list[Problem]:
    found = list(_problems(statement, Problem()))
    if with_domains:
        start = Problem(is_a_domain=True)
        found += _problems(definedness(statement), start)
    return list({(each.hypotheses, each.conclusion): each for each in found}.values())


def _problems(formula: Term, outer: Problem) -> Iterator[Problem]:
    if formula.op == "forall":
        name = distinct_name(formula.hint or "x", tuple(each.data for each in outer.variables))
        fixed = variable(name, formula.data)
        inner = replace(outer, variables=(*outer.variables, fixed))
        yield from _problems(open_binder(formula, fixed), inner)
    elif formula.op == "implies":
        inner = replace(outer, hypotheses=(*outer.hypotheses, *conjuncts(formula.args[0])))
        yield from _problems(formula.args[1], inner)
    elif formula.op == "and":
        for part in formula.args:
            yield from _problems(part, outer)
    elif formula is not TRUE and formula not in set(outer.hypotheses):
        yield replace(outer, conclusion=formula)
