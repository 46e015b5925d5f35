"""Hints that a solver lacks: when two functions, tuples or pairs are equal."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations, islice

from pacproof.checks.core.kernel.rules import Theorem
from pacproof.checks.core.logic.formulas import first, second
from pacproof.checks.core.logic.substitution import subterms
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.hint import Hint
from pacproof.checks.prover.facts import extensionality
from pacproof.checks.prover.premises import conclude

_MOST_COMPARED = 8


def extensional(formulas: Sequence[Term]) -> list[Hint]:
    """For the sides of an equation, and for what two calls of one symbol are given."""
    hints = []
    for left, right in islice(_compared(formulas), _MOST_COMPARED):
        fact = extensionality(left, right)
        hints.append(Hint(fact.statement, partial(getattr, fact, "theorem")))
    return hints


def _compared(formulas: Sequence[Term]) -> Iterator[tuple[Term, Term]]:
    parts = [part for part in subterms(*formulas) if not part.loose]
    sides = [(part.args[0], part.args[1]) for part in parts if part.op == "eq"]
    calls = [part for part in parts if part.op == "call"]
    for one, other in combinations(calls, 2):
        if one.data is other.data:
            sides += zip(one.args, other.args, strict=True)
    seen = set()
    for left, right in sides:
        keys = frozenset([left.key, right.key])
        is_extensional = left.sort is right.sort and left.sort.name in ("Fun", "Tuple")
        if is_extensional and len(keys) == 2 and keys not in seen:
            seen.add(keys)
            yield left, right


def componentwise(formulas: Sequence[Term]) -> list[Hint]:
    """What arithmetic needs to know of pairs."""
    found: dict[Term, None] = {}
    for part in subterms(*formulas):
        if part.op == "pair" and not part.loose:
            found[(first(part) == part.args[0]) & (second(part) == part.args[1])] = None
        if part.op == "eq" and not part.loose and part.args[0].sort.name == "Pair":
            one, other = part.args
            found[part == ((first(one) == first(other)) & (second(one) == second(other)))] = None
    return [Hint(formula, partial(_by_the_laws, formula)) for formula in found]


def _by_the_laws(formula: Term) -> Theorem:
    return conclude(formula, ())
