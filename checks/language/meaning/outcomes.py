"""Binds the outcome: a phrase about random variables becomes one, an event, or a sure fact."""

from functools import partial

from pacproof.checks.core.logic.coercion import lift
from pacproof.checks.core.logic.definedness import definedness
from pacproof.checks.core.logic.formulas import all_of, conjuncts, variable
from pacproof.checks.core.logic.sorts import BOOL, INT, REAL, Sort
from pacproof.checks.core.logic.substitution import bind, open_binder
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.language import notations
from pacproof.checks.language.meaning.kinds import MEAN, OUTCOME, is_random, renamed
from pacproof.checks.language.meaning.overloads import key_of, spelled

_CONNECTIVES = ("and", "or", "not", "implies")
_INTEGRABLE = ("integrable", "square - integrable")


def over_outcomes(term: Term, sort: Sort = REAL) -> Term:
    """The variable or the event. Like 1/X, it need be defined only almost surely."""
    term = lift(term, sort)
    whole = bind("lambda", OUTCOME, term)
    needed = [each for each in conjuncts(definedness(term)) if _depends(each)]
    # What is needed anyway need not be said again under a guard.
    needed = [each for at, each in enumerate(needed) if not _follows(each, needed[:at])]
    if not needed or term.sort not in (REAL, BOOL):
        return whole
    where = bind("lambda", OUTCOME, all_of(*needed))
    return spelled(notations.WHERE_DEFINED, whole, where, M=MEAN)


def _follows(need: Term, known: list[Term]) -> bool:
    if any(map(need.same, known)):
        return True
    is_guarded = need.op == "implies" and _follows(need.args[1], known)
    return is_guarded or (
        need.op == "and" and all(_follows(each, known) or not _depends(each) for each in need.args)
    )


def _depends(need: Term) -> bool:
    """Whether some outcomes may fail a condition that others meet."""
    if not is_random(need):
        return False
    if need.op == "implies":
        guards = conjuncts(need.args[0])
        is_counted = (
            g.op in ("le", "lt") and g.args[0].sort is INT and is_random(g) for g in guards
        )
        return any(is_counted) or _depends(need.args[1])
    if need.op in ("and", "forall"):
        return any(map(_depends, need.args))
    # A defined mean, as in R(ĥ), is assumed finite at every argument.
    return key_of(need) not in _INTEGRABLE


def almost_surely(formula: Term) -> Term:
    return spelled(notations.SURELY, over_outcomes(formula, BOOL), M=MEAN)


def surely(formula: Term, *, may_vary: bool = False) -> Term:
    """Each largest part about random variables that has no quantifier holds almost surely.

    With `may_vary`, what is said to exist may depend on the outcome, as a maximiser does.
    """
    if not is_random(formula):
        return formula
    if formula.op == "exists" and may_vary:
        return almost_surely(formula)
    inner = partial(surely, may_vary=may_vary)
    if formula.op in ("forall", "exists"):
        fixed = unused(formula)
        return renamed(bind(formula.op, fixed, inner(open_binder(formula, fixed))), formula.hint)
    is_mixed = formula.op == "and" and not all(map(is_random, formula.args))
    is_guarded = formula.op == "implies" and not is_random(formula.args[0])
    if is_mixed or is_guarded or _has_quantifier(formula):
        return Term(formula.op, tuple(map(inner, formula.args)))
    return almost_surely(formula)


def _has_quantifier(formula: Term) -> bool:
    is_logic = formula.op in _CONNECTIVES or (formula.op == "eq" and formula.args[0].sort is BOOL)
    return formula.op in ("forall", "exists") or (
        is_logic and any(map(_has_quantifier, formula.args))
    )


def unused(binder: Term, sort: Sort | None = None) -> Term:
    """A variable with which to open a quantifier or a function."""
    name = binder.hint if binder.op in ("forall", "exists", "lambda") and binder.hint else "i"
    sort = sort or (binder.data if binder.op in ("forall", "exists") else binder.sort.args[0])
    while (found := variable(name, sort)).key in binder.free:
        name += "'"
    return found
