import pytest

from pacproof.checks.core.exact.reals import Real
from pacproof.checks.tools.algorithms.definitions.equality import Numbering

TWO = Real("add", 1, 1)


@pytest.mark.parametrize("wrap", [lambda v: (v, 0), lambda v: [[v]], lambda v: {"k": v}])
@pytest.mark.parametrize(("first", "second"), [(2, TWO), (TWO, 2)])
def test_containers_of_equal_values_share_a_number(wrap, first, second):
    numbering = Numbering()
    number = numbering.add(wrap(first))
    assert numbering.find(wrap(second)) == number
    assert numbering.find(wrap(3)) is None
