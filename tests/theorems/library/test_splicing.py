import pytest

from pacproof.checks.core.kernel import rules
from pacproof.checks.evaluation.instances import survey
from pacproof.checks.evaluation.scopes import Scope
from pacproof.theorems.library.splicing import join, without
from pacproof.theorems.library.tuples import Z


@pytest.mark.parametrize(
    ("symbol", "choices", "instances"),
    [(join, {}, 40 * 40), (without, {"j": lambda s: range(len(s))}, 3 + 2 * 9 + 3 * 27)],
)
def test_the_two_readings_agree(symbol, choices, instances):
    found = survey(rules.definition(symbol).statement, Scope(choices, {Z: range(3)}))
    assert (found.witness, found.undecided, found.instances) == (None, None, instances)
