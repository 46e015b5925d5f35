"""A limit is read along the integers. Where the reals could give another, that has to be meant."""

from collections.abc import Iterator

from pacproof.checks.core.logic.library_names import is_built_in
from pacproof.checks.core.logic.sorts import INT, REAL
from pacproof.checks.core.logic.substitution import subterms
from pacproof.checks.core.logic.symbols import at_call, is_explicit, right_side
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.language import notations
from pacproof.checks.language.meaning.overloads import key_of


def may_be_real(index: Term, term: Term) -> bool:
    """Whether the term can tell integers from reals, and nothing in it asks for an integer."""
    parts = list(_parts_with(index, term))
    is_counted = any(_counts(index, part) for part in parts)
    return not is_counted and any(_tells_apart(index, part) for part in parts)


def _parts_with(index: Term, term: Term) -> Iterator[Term]:
    for part in subterms(term):
        if index.key in part.free:
            yield part
            if part.op == "call" and not is_built_in(part.data) and is_explicit(part.data):
                yield from _parts_with(index, at_call(part, right_side(part.data)))


def _takes(part: Term, index: Term) -> list[Term]:
    """The arguments that are made from the index, other than by rounding."""
    given = (each for each in part.args if index.key in each.free)
    return [each for each in given if all(p.op != "floor" for p in subterms(each))]


def _counts(index: Term, part: Term) -> bool:
    """As a subscript, the end of a sum or a test of parity does."""
    if part.op == "floor":
        return part.args[0].same(index / 2)
    is_a_use = part.op in ("call", "apply") and key_of(part) != notations.POWER
    return is_a_use and any(each.sort is INT for each in _takes(part, index))


def _tells_apart(index: Term, part: Term) -> bool:
    """Rounding, a function of which nothing is known, or a wave with π in its period."""
    key = key_of(part)
    if part.op == "apply" or key == notations.VALUE:
        return any(index.key in each.free and each.sort is REAL for each in part.args)
    if key in ("sin", "cos"):
        return any(key_of(each) == "pi" for each in subterms(part))
    return part.op == "floor" or key == "ceil"
