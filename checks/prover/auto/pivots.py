"""Hands the kernel, for a step of algebra, the simpler step that lies behind it.

That a linear form stays bounded along a segment is a cubic problem in ten unknowns, and cvc5 gives
up on it. Only the position on the segment is multiplied in earnest: with an unknown for each
product that it multiplies, the problem is quadratic in five. A system of equations is made smaller
by elimination instead, with pivots that the facts say are not 0.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from pacproof.checks.core.kernel.rules import Rejected, Theorem
from pacproof.checks.core.logic.formulas import implies, variable
from pacproof.checks.core.logic.operators import ORDERS
from pacproof.checks.core.logic.sorts import BOOL, REAL
from pacproof.checks.core.logic.substitution import substitute, transform
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.algebra import by_arithmetic, is_structure, opaque_parts
from pacproof.checks.prover.auto.derived_rules import solved_at
from pacproof.checks.prover.auto.solving import Guide
from pacproof.checks.prover.auto.structure.laurent import ZERO, Poly, poly_of, product_of
from pacproof.checks.prover.auto.structure.steps import (
    Step,
    by,
    carried,
    chained,
    congruent,
    done,
    follows,
    in_outline,
    is_ring,
    parts_of,
    reflexive,
    ring,
)

_ENGINES = (("qfnra-nlsat", 30_000),)
_STEPS = 100_000
_MOST_PIVOTS = 2
# cvc5 decides smaller problems as they are.
_LEAST_UNKNOWNS = 7


def by_simplest_arithmetic(goal: Term, facts: Sequence[Theorem], guide: Guide) -> Theorem:
    with suppress(Rejected), guide.effort.extra(_STEPS):
        if (simpler := _simpler(goal, list(map(done, facts)), guide)) is not None:
            return simpler.derive()
    return by_arithmetic(goal, facts)


def _comparisons(formula: Term) -> Iterator[Term]:
    if is_structure(formula) and formula.op in (*ORDERS, "eq") and formula.args[0].sort is REAL:
        yield formula
    elif is_structure(formula):
        for part in formula.args:
            yield from _comparisons(part)


def _definitions(facts: Sequence[Step]) -> list[Step]:
    """The equations that give values to unknowns, none in terms of another."""
    found: dict[str, Step] = {}
    used: set[str] = set()
    for fact in (part for each in facts for part in parts_of(each)):
        formula = fact.statement
        if formula.op == "eq" and formula.args[0].sort is REAL and not is_ring(formula.args[0]):
            name, inside = formula.args[0].key, {part.key for part in poly_of(fact.right).unknowns}
            if name not in {*found, *used, *inside} and inside.isdisjoint(found):
                found[name] = fact
                used |= inside
    return list(found.values())


def _put(term: Term, unknown: Term, value: Term) -> Term:
    return transform(term, lambda p, _: None if is_ring(p) else value if p.same(unknown) else p)


def _gap(comparison: Term, definitions: Sequence[Step]) -> Step:
    """That the difference of its sides equals a term without the defined unknowns."""
    whole = reflexive(comparison.args[1] - comparison.args[0])
    for each in definitions:
        unknown = each.statement.args[0]
        if not _put(whole.right, unknown, each.right).same(whole.right):
            whole = chained(whole, congruent(partial(_put, whole.right, unknown), each)) or whole
    return whole


def _simpler(goal: Term, facts: Sequence[Step], guide: Guide) -> Step | None:
    step = implies(*(fact.statement for fact in facts), goal) if facts else goal
    comparisons = list({each.key: each for each in _comparisons(step)}.values())
    if len({part.key for c in comparisons for part in opaque_parts(c)}) < _LEAST_UNKNOWNS:
        return None
    by_position = _by_position(goal, facts, step, comparisons, guide)
    return by_position or _by_elimination(goal, facts, step, comparisons)


def _by_position(
    goal: Term, facts: Sequence[Step], step: Term, comparisons: Sequence[Term], guide: Guide
) -> Step | None:
    definitions = _definitions(facts)
    gaps = {each.key: _gap(each, definitions) for each in comparisons}
    polys = {key: poly_of(gap.right) for key, gap in gaps.items()}
    cubic = (each for poly in polys.values() for each in poly.in_order() if len(each) > 2)
    counts = Counter(key for each in cubic for key in dict.fromkeys(each))
    for pivot, _ in counts.most_common(_MOST_PIVOTS):
        around = _Around(pivot, polys)
        outline = around.outline(step)
        if guide.solve([~outline], _ENGINES) is False:
            names, values = map(list, zip(*around.parameters.values(), strict=True))
            links = [
                _link(each, gaps[each.key], substitute(around.outline(each).args[1], names, values))
                for each in comparisons
            ]
            return in_outline(
                goal, _is_connective, *facts, *links, done(solved_at(outline, values))
            )
    return None


def _by_elimination(
    goal: Term, facts: Sequence[Step], step: Term, comparisons: Sequence[Term]
) -> Step | None:
    known = [part for fact in facts for part in parts_of(fact)]
    denials = [each for each in known if each.statement.op == "not"]
    if not denials or any(each.op != "eq" for each in comparisons):
        return None
    # Each says that a comparison holds just if a polynomial is 0.
    links = {c.key: _link(c, gap := _gap(c, ()), poly_of(gap.right).term()) for c in comparisons}
    has_divided = False
    while pivot := _pivot(known, denials, links):
        has_divided |= bool(pivot.nonzero.statement.free)
        links = {key: _eliminated(link, pivot) for key, link in links.items()}
    if not has_divided:
        return None
    smaller = transform(step, lambda p, _: links[p.key].right if p.key in links else None)
    return in_outline(goal, _is_connective, *facts, *links.values(), follows(smaller))


class _Pivot(NamedTuple):
    """The equation says that a polynomial is 0, and the unknown's coefficient in it is not."""

    unknown: Term
    equation: Step
    nonzero: Step


def _pivot(known: list[Step], denials: list[Step], links: dict[str, Step]) -> _Pivot | None:
    polys = {key: poly_of(link.right.args[1]) for key, link in links.items()}
    options = []
    for fact in (each for each in known if each.statement.key in links):
        equation = carried(fact, links[fact.statement.key])
        for unknown in (poly := polys[fact.statement.key]).unknowns:
            if all(m.count(unknown.key) < 2 for each in polys.values() for m in each.terms):
                options.append((unknown, equation, poly.divided((unknown.key,))[0]))
    for unknown, equation, slope in sorted(options, key=lambda each: each[2].constant is None):
        if slope.constant is not None:
            return _Pivot(unknown, equation, follows(slope.term() != 0))
        for denial in denials:
            if (key := denial.statement.args[0].key) in links and (
                not slope - polys[key] or not slope + polys[key]
            ):
                return _Pivot(unknown, equation, follows(slope.term() != 0, denial, links[key]))
    return None


def _eliminated(link: Step, pivot: _Pivot) -> Step:
    y, mine, theirs = pivot.unknown, link.right.args[1], pivot.equation.right
    (c, d), (b, r) = ([p.term() for p in poly_of(t).divided((y.key,))] for t in (mine, theirs))
    if c.same(ZERO):
        return link

    def law(y: Term, c: Term, d: Term, b: Term, r: Term) -> Term:
        return implies(b != 0, ZERO == b * y + r, (ZERO == c * y + d) == (ZERO == b * d - c * r))

    def rewritten(before: Term, after: Term) -> Step:
        return congruent(lambda hole: ZERO == hole, ring(before, after))

    equation = carried(pivot.equation, rewritten(theirs, b * y + r))
    without = by(law, (y, c, d, b, r), pivot.nonzero, equation)
    tidied = rewritten(b * d - c * r, poly_of(b * d - c * r).term())
    return chained(link, rewritten(mine, c * y + d), without, tidied) or link


def _link(comparison: Term, gap: Step, regrouped: Term) -> Step:
    """That the comparison says what the sign of its regrouped gap does."""

    def law(low: Term, high: Term, difference: Term) -> Term:
        mine, signed = (Term(comparison.op, sides) for sides in ((low, high), (ZERO, difference)))
        return implies(high - low == difference, mine == signed)

    equation = chained(gap, ring(gap.right, regrouped)) or gap
    return by(law, (*comparison.args, regrouped), equation)


def _is_connective(term: Term) -> bool:
    return is_structure(term) and term.sort is BOOL and all(arg.sort is BOOL for arg in term.args)


class _Around:
    """Formulas with a parameter for the pivot, and one for each product that it may multiply."""

    def __init__(self, pivot: str, gaps: dict[str, Poly]) -> None:
        self._pivot, self._gaps = pivot, gaps
        # Each with its value.
        self.parameters: dict[str, tuple[Term, Term]] = {}

    def _parameter(self, value: Term) -> Term:
        fresh = variable(f"u{len(self.parameters)}", value.sort)
        return self.parameters.setdefault(value.key, (fresh, value))[0]

    def outline(self, formula: Term) -> Term:
        if _is_connective(formula):
            return Term(formula.op, tuple(map(self.outline, formula.args)), formula.data)
        if (gap := self._gaps.get(formula.key)) is None:
            return self._parameter(formula)
        total = Poly()
        for monomial in gap.in_order():
            others = tuple(key for key in monomial if key != self._pivot)
            product = Poly([((), gap.terms[monomial])])
            for factor in [(self._pivot,)] * monomial.count(self._pivot) + [others] * bool(others):
                product *= poly_of(self._parameter(product_of(factor)))
            total += product
        return Term(formula.op, (ZERO, total.term()))
