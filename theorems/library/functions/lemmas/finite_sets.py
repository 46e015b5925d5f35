"""A sum or a maximum over the members of a finite set reaches each element."""

import pacproof as pp
from pacproof.theorems.library.families.extremes import max_between
from pacproof.theorems.library.families.lemmas.extremes import max_bounds
from pacproof.theorems.library.families.lemmas.sums import term_at_most_sum
from pacproof.theorems.library.functions.finite_sets import f, h, i, lists_all, members
from pacproof.theorems.library.series import sum_between

_size = pp.length(members)
_values = pp.function_of(i, f(members[i - 1]))
_largest, _total = max_between(1, _size, _values), sum_between(1, _size, _values)


def _index(p: pp.Proof, listed: pp.Fact) -> pp.Term:
    position, _ = p.obtain("position", listed.unfolded(lists_all).parts()[1](h))
    return position + 1


@pp.rule.about(lists_all(members))
@pp.lemma(pp.for_all(members, pp.implies(lists_all(members), _size >= 1)))
def finite_sets_have_members(p: pp.Proof) -> None:
    p.qed(lists_all)


@pp.rule.about(lists_all(members), _largest)
@pp.lemma(pp.for_all((members, f), pp.implies(lists_all(members), pp.for_all(h, f(h) <= _largest))))
def max_over_bounds(p: pp.Proof) -> None:
    index = _index(p, *p.intro())
    p.qed(max_bounds(1, _size, _values, index))


@pp.rule.about(lists_all(members), _total)
@pp.lemma(
    pp.for_all(
        (members, f),
        pp.implies(lists_all(members), pp.for_all(h, f(h) >= 0), pp.for_all(h, f(h) <= _total)),
    )
)
def value_at_most_sum_over(p: pp.Proof) -> None:
    listed, _ = p.intro()
    index = _index(p, listed)
    p.qed(p.use(term_at_most_sum(1, _size, _values))(index))
