"""As printed: samples of length m from k powers of two lead “sum” to just C(k, m) decisions."""

from itertools import combinations

import pacproof as pp
from pacproof.theorems.library.binomials import binomial, binomial_edges
from pacproof.theorems.library.powers_of_two import two_to
from pacproof.theorems.library.tuples import drawn_from, entry_occurs, occurs
from pacproof.theorems.scenario.exclusions import avoids, classifier_fixes_decision
from pacproof.theorems.scenario.outputs import has_outputs, output_count, powers_of_two
from pacproof.theorems.scenario.paper import PAPER
from pacproof.theorems.scenario.sum import one_plus_sum, partial_sum, sum_value

k, m, M = pp.nats("k m M")
i, j = pp.variables("i j", pp.INT)
s = pp.variable("s", pp.tuple_sort(pp.NAT))
_OUTPUTS = output_count(one_plus_sum, avoids, powers_of_two(k), m)

claim = pp.Claim(
    "scenario.prop-11.outputs.as-printed",
    kind="step",
    source=PAPER.at("Proposition 11, proof"),
    statement=pp.for_all((k, m), pp.implies(pp.between(1, m, k), _OUTPUTS == binomial(k, m))),
    expect="refuted",
    errata=[
        pp.Erratum(
            kind="mistake",
            grade="slip",
            place="Proposition 11, proof, the count of outputs",
            printed=r"The algorithm outputs exactly $\binom{k}{m}$ classifiers on $W^m$.",
            why="A tuple may repeat a constraint, which gives further sums. From the constraints 1 "
            "and 2, the samples (1, 1), (1, 2) and (2, 2) have three different sums.",
            words={
                k: "the number of constraints in $W$",
                m: "the length of a sample",
                _OUTPUTS: "the number of different classifiers",
                binomial(k, m): "the printed count",
            },
            repair="Read $W^m$ as the $m$-element subsets of $W$, and the count is right.",
            repaired_by="scenario.prop-11",
        )
    ],
)
claim.over(carriers={pp.NAT: range(14)}, k=range(4), m=range(4))

_ONE_AND_TWO = powers_of_two(2)


def _pairs_give(count: pp.Operand) -> pp.Term:
    return has_outputs(one_plus_sum, avoids, _ONE_AND_TWO, 2, count)


@pp.lemma((pp.length(_ONE_AND_TWO) == 2) & (_ONE_AND_TWO[0] == 1) & (_ONE_AND_TWO[1] == 2))
def first_two_powers(p: pp.Proof) -> None:
    p.have((two_to(0) == 1) & (two_to(1) == 2), pp.opening(two_to(0)), pp.opening(two_to(1)))
    p.unfold(powers_of_two)


@pp.lemma(pp.for_all(s, pp.implies(pp.length(s) == 2, one_plus_sum(s) == 1 + s[0] + s[1])))
def sum_of_a_pair(p: pp.Proof) -> None:
    p.intro()
    p.qed(sum_value(s), [pp.opening(partial_sum(s, each)) for each in range(3)])


@pp.lemma(_pairs_give(2))
def repeats_give_two_outputs(p: pp.Proof) -> None:
    """The samples (1, 1) and (2, 2) give different classifiers."""
    p.use(first_two_powers)
    p.unfold(has_outputs)
    twice = pp.function_of(j, pp.tuple_of(2, i, _ONE_AND_TWO[j]))
    p.witness(twice)
    drawn, different = p.split()
    drawn.intro()
    drawn.qed(entry_occurs(_ONE_AND_TWO, j))
    different.intro()
    outputs = [one_plus_sum(twice(each)) for each in (i, j)]
    different.have(outputs[0] < outputs[1], sum_of_a_pair(twice(i)), sum_of_a_pair(twice(j)))
    different.qed(classifier_fixes_decision(*outputs))


@pp.lemma(~_pairs_give(4))
def fewer_than_four_outputs(p: pp.Proof) -> None:
    """A pair from {1, 2} gives one of the decisions 3, 4 and 5."""
    in_range = pp.between(3, one_plus_sum(s), 5)
    with p.show(
        pp.for_all(s, pp.implies(pp.length(s) == 2, drawn_from(s, _ONE_AND_TWO), in_range))
    ) as few:
        _, inside = few.intro()
        few.qed(first_two_powers, sum_of_a_pair(s), [inside(at).unfolded(occurs) for at in (0, 1)])
    listed, facts = p.obtain("f", p.assume().unfolded(has_outputs))
    drawn, different = facts.parts()
    ranges = [p.use(few(listed(at)), drawn(at)) for at in range(4)]
    p.qed(ranges, [different(*places) for places in combinations(range(4), 2)], only=True)


@claim.refutation()
def by_repeating_a_constraint(p: pp.Proof) -> None:
    printed = p.assume()
    counts = pp.set_of(M, _pairs_give(M) & ~_pairs_give(M + 1))
    p.have(
        output_count(one_plus_sum, avoids, _ONE_AND_TWO, 2) != 1,
        output_count,
        pp.choice(counts)(2),
        pp.choice(counts)(3),
        repeats_give_two_outputs,
        fewer_than_four_outputs,
        note="The count exists, and (1, 1) and (2, 2) already give more than C(2, 2) outputs.",
    )
    p.qed(printed(2, 2), binomial_edges(2))
