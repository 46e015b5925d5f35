"""What is plainly not negative."""

from collections.abc import Collection, Sequence

from pacproof.checks.core.logic.sorts import REAL
from pacproof.checks.core.logic.substitution import subterms
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.language import notations
from pacproof.checks.language.meaning.kinds import opened
from pacproof.checks.language.meaning.outcomes import unused
from pacproof.checks.language.meaning.overloads import key_of, written
from pacproof.checks.language.spellings import local

_LARGE = (*notations.BETWEEN.values(), *notations.OVER.values(), notations.SERIES)


def unfolded(term: Term) -> Term:
    """With the statement's own definition put in, if it is a use of one."""
    return unfolded(opened(term)) if term.op == "call" and local(term.data) else term


def is_nonnegative(term: Term, names: Collection[str] = ()) -> bool:
    """`names` has the keys of the variables whose values are taken to be so."""
    term = unfolded(term)
    if term.op == "number":
        return bool(term.data >= 0)
    if term.op == "ite":
        return term.hint == "abs" or all(is_nonnegative(each, names) for each in term.args[1:])
    if term.op in ("add", "mul", "div"):
        return all(is_nonnegative(each, names) for each in term.args)
    if key_of(term) in _LARGE and term.sort is REAL:
        function = written(term)[-1]
        return is_nonnegative(function(unused(function)), names)
    is_even = term.op == "pow" and term.data % 2 == 0
    is_size = key_of(term) in ("exp", "sqrt", *notations.NORMS.values())
    return is_even or is_size or _name(term).key in names


def may_be_negative(term: Term, hypotheses: Sequence[Term]) -> bool:
    """A bound on one member counts for its family, so this may only decide to ask for brackets."""
    bounds = (part for each in hypotheses for part in subterms(each) if part.op in ("le", "lt"))
    names = {_name(each.args[1]).key for each in bounds if _is_size(each.args[0])}
    return not is_nonnegative(term, names)


def _is_size(term: Term) -> bool:
    return term.op == "number" and term.data >= 0


def _name(term: Term) -> Term:
    """The variable of which it is a member, a value or a power, or else itself."""
    if key_of(term) in (notations.SUBSCRIPT, notations.VALUE, notations.POWER):
        return _name(written(term)[0])
    return _name(term.args[0]) if term.op in ("real", "apply", "pow") else term
