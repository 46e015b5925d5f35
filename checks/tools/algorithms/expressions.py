"""The value of a term that a user typed, for `search`'s conjectures and `analyze --bound`."""

from collections.abc import Callable, Mapping
from typing import Any

from pacproof.checks.core.errors import Undecided, Undefined
from pacproof.checks.core.logic.definedness import definedness
from pacproof.checks.core.logic.formulas import nat, variable
from pacproof.checks.core.logic.sorts import REAL
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.evaluation.evaluator import Evaluator
from pacproof.checks.evaluation.truth import Leaning

BOUND_VARIABLES = {"N": nat("N"), "epsilon": variable("epsilon", REAL)}


def value_of(term: Term, variables: Mapping[str, Term]) -> Callable[[Mapping[str, Any]], Any]:
    """A function of the variables' values, by name. It is certain, or it raises."""
    evaluator, defined = Evaluator(), definedness(term)

    def value(values: Mapping[str, Any]) -> Any:
        evaluator.values = {variables[name].key: each for name, each in values.items()}
        result = evaluator.value(term)
        if isinstance(result, Leaning):
            raise Undecided(evaluator.obstacle)
        if evaluator.value(defined) is False:
            raise Undefined(f"it is undefined unless {defined}")
        return result

    return value
