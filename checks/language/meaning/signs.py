"""What is plainly not negative. It decides only whether brackets are asked for."""

from collections.abc import Iterator, Sequence

from pacproof.checks.core.logic.substitution import subterms
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.language import notations
from pacproof.checks.language.meaning.kinds import is_natural
from pacproof.checks.language.meaning.overloads import key_of, written

_SIZES = ("exp", "sqrt", notations.PROBABILITY, *notations.NORMS.values())
_LARGE = (*notations.BETWEEN.values(), *notations.OVER.values(), notations.SERIES)
_LIKE_FIRST = (notations.SUBSCRIPT, notations.VALUE, notations.POWER, notations.MEAN)


def may_be_negative(term: Term, hypotheses: Sequence[Term]) -> bool:
    parts = (part for each in hypotheses for part in subterms(each) if part.op in ("le", "lt"))
    bounded = (part.args[1] for part in parts if not list(_unsigned(part.args[0])))
    names = {found[0].key for each in bounded if len(found := list(_unsigned(each))) == 1}
    return any(each.key not in names for each in _unsigned(term))


def _unsigned(term: Term) -> Iterator[Term]:
    """The parts on whose sign that of the whole depends."""
    key = key_of(term)
    is_size = key in _SIZES or (term.op, term.hint) == ("ite", "abs") or is_natural(term)
    if is_size or (term.op == "pow" and term.data % 2 == 0):
        return
    if key in _LARGE or key in _LIKE_FIRST:
        yield from _unsigned(written(term)[-1 if key in _LARGE else 0])
    elif term.op in ("real", "add", "mul", "div", "pow", "lambda", "apply"):
        for each in term.args[: 1 if term.op == "apply" else None]:
            yield from _unsigned(each)
    elif term.op != "number" or term.data < 0:
        yield term
