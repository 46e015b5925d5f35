"""As printed: samples of length m from k powers of two lead “sum” to just C(k, m) decisions."""

from itertools import combinations

from pacproof import (
    INT,
    NAT,
    Claim,
    Erratum,
    Operand,
    Proof,
    Term,
    between,
    choice,
    for_all,
    function_of,
    implies,
    lemma,
    length,
    nats,
    opening,
    set_of,
    tuple_of,
    tuple_sort,
    variable,
    variables,
)
from pacproof.theorems.library.binomials import binomial, binomial_edges
from pacproof.theorems.library.powers_of_two import two_to
from pacproof.theorems.library.tuples import drawn_from, entry_occurs, occurs
from pacproof.theorems.scenario.exclusions import avoids, classifier_fixes_decision
from pacproof.theorems.scenario.outputs import has_outputs, output_count, powers_of_two
from pacproof.theorems.scenario.paper import PAPER
from pacproof.theorems.scenario.sum import one_plus_sum, partial_sum, sum_value

k, m, M = nats("k m M")
i, j = variables("i j", INT)
s = variable("s", tuple_sort(NAT))

claim = Claim(
    "scenario.prop-11.outputs.as-printed",
    kind="step",
    source=PAPER.at("Proposition 11, proof"),
    statement=for_all(
        (k, m),
        implies(
            between(1, m, k),
            output_count(one_plus_sum, avoids, powers_of_two(k), m) == binomial(k, m),
        ),
    ),
    expect="refuted",
    errata=[
        Erratum(
            kind="mistake",
            place="Proposition 11, proof, the count of outputs",
            printed="The algorithm outputs exactly C(k, m) classifiers on W^m.",
            repair="A sample may repeat a constraint, which gives further sums. There are at least "
            "C(k, m) outputs, and the proof needs no more.",
            repaired_by="scenario.prop-11",
        )
    ],
)
claim.over(carriers={NAT: range(14)}, k=range(4), m=range(4))

_ONE_AND_TWO = powers_of_two(2)


def _pairs_give(count: Operand) -> Term:
    return has_outputs(one_plus_sum, avoids, _ONE_AND_TWO, 2, count)


@lemma((length(_ONE_AND_TWO) == 2) & (_ONE_AND_TWO[0] == 1) & (_ONE_AND_TWO[1] == 2))
def first_two_powers(p: Proof) -> None:
    p.have((two_to(0) == 1) & (two_to(1) == 2), opening(two_to(0)), opening(two_to(1)))
    p.unfold(powers_of_two)


@lemma(for_all(s, implies(length(s) == 2, one_plus_sum(s) == 1 + s[0] + s[1])))
def sum_of_a_pair(p: Proof) -> None:
    p.intro()
    p.qed(sum_value(s), [opening(partial_sum(s, each)) for each in range(3)])


@lemma(_pairs_give(2))
def repeats_give_two_outputs(p: Proof) -> None:
    """The samples (1, 1) and (2, 2) give different classifiers."""
    p.use(first_two_powers)
    p.unfold(has_outputs)
    twice = function_of(j, tuple_of(2, i, _ONE_AND_TWO[j]))
    p.witness(twice)
    drawn, different = p.split()
    drawn.intro()
    drawn.qed(entry_occurs(_ONE_AND_TWO, j))
    different.intro()
    outputs = [one_plus_sum(twice(each)) for each in (i, j)]
    different.have(outputs[0] < outputs[1], sum_of_a_pair(twice(i)), sum_of_a_pair(twice(j)))
    different.qed(classifier_fixes_decision(*outputs))


@lemma(~_pairs_give(4))
def fewer_than_four_outputs(p: Proof) -> None:
    """A pair from {1, 2} gives one of the decisions 3, 4 and 5."""
    in_range = between(3, one_plus_sum(s), 5)
    with p.show(for_all(s, implies(length(s) == 2, drawn_from(s, _ONE_AND_TWO), in_range))) as few:
        _, inside = few.intro()
        few.qed(first_two_powers, sum_of_a_pair(s), [inside(at).unfolded(occurs) for at in (0, 1)])
    listed, facts = p.obtain("f", p.assume().unfolded(has_outputs))
    drawn, different = facts.parts()
    ranges = [p.use(few(listed(at)), drawn(at)) for at in range(4)]
    p.qed(ranges, [different(*places) for places in combinations(range(4), 2)], only=True)


@claim.refutation()
def by_repeating_a_constraint(p: Proof) -> None:
    printed = p.assume()
    counts = set_of(M, _pairs_give(M) & ~_pairs_give(M + 1))
    p.have(
        output_count(one_plus_sum, avoids, _ONE_AND_TWO, 2) != 1,
        output_count,
        choice(counts)(2),
        choice(counts)(3),
        repeats_give_two_outputs,
        fewer_than_four_outputs,
        note="The count exists, and (1, 1) and (2, 2) already give more than C(2, 2) outputs.",
    )
    p.qed(printed(2, 2), binomial_edges(2))
