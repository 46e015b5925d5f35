"""A result with a discrete and a general form."""

import pytest

import pacproof as pp
from pacproof.theorems.foundations.probability import P, Z, prob
from pacproof.theorems.library.probability import prob_in_range

E = pp.variable("E", pp.set_sort(Z))


def at_most(id, bound, **options):
    claim = pp.Claim(id, statement=pp.for_all((P, E), prob(P, E) <= bound), **options)
    if bound >= 1:
        claim.proof(lambda p: p.qed(prob_in_range))
    return claim.over(carriers={Z: range(2)})


def rows(checked):
    return [line.split()[:2] for line in repr(checked).splitlines() if line.startswith("  mine.")]


def test_only_a_proved_pair_shares_a_row():
    checked = pp.check(
        at_most("mine.a", 2),
        at_most("mine.a.general", 1),
        at_most("mine.a.independent", 1),
        at_most("mine.b", 2),
        at_most("mine.b.general", 0, expect="refuted"),
        at_most("mine.c.general", 1),
        jobs=1,
    )
    assert rows(checked) == [
        ["mine.a[.general]", "proved"],
        ["mine.a.independent", "proved"],
        ["mine.b", "proved"],
        ["mine.b.general", "refuted"],
        ["mine.c.general", "proved"],
    ]
    assert len(checked) == 6
    with pytest.raises(pp.InputError, match="pick one"):
        _ = checked.verdict


def test_an_exact_id_gives_the_fields_of_that_claim():
    checked = pp.check("classics.chebyshev", jobs=1)
    assert [each.id for each in checked] == ["classics.chebyshev", "classics.chebyshev.general"]
    assert (checked.id, checked.verdict) == ("classics.chebyshev", "proved")
    assert "bounded(f)" in checked.statement
