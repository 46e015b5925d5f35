"""The step as argued: on tuples from k constraints, a scheme gives at most C(k, d)·I outputs."""

import pacproof as pp
from pacproof.theorems.library.binomials import binomial, binomial_edges, pascal
from pacproof.theorems.library.tuples import (
    distinct,
    entry_occurs,
    is_selection,
    occurs,
    pick_entries,
)
from pacproof.theorems.scenario import strong_gives_scheme
from pacproof.theorems.scenario.capacity import M, W
from pacproof.theorems.scenario.definitions import (
    A,
    I,
    X,
    Z,
    d,
    has_scheme,
    has_strong_compression,
    m,
    satisfies,
)
from pacproof.theorems.scenario.exclusions import avoids, classifier_fixes_decision, differs
from pacproof.theorems.scenario.outputs import has_outputs
from pacproof.theorems.scenario.paper import PAPER
from pacproof.theorems.scenario.readings import OnPrefix

s = pp.variable("s", pp.tuple_sort(pp.NAT))
i, j = pp.variables("i j", pp.INT)

FIRST_TWO = OnPrefix(2, lambda s: 1 + sum(s), "1 + a₁ + a₂")

first_two = pp.define(
    "first_two",
    (s,),
    pp.natural(1 + pp.if_else(pp.length(s) >= 1, s[0], 0) + pp.if_else(pp.length(s) >= 2, s[1], 0)),
    words="one more than the sum of the first two samples",
    run=FIRST_TWO,
)

claim = pp.Claim(
    "scenario.prop-11.capacity.as-printed",
    kind="step",
    source=PAPER.at("Proposition 11, proof"),
    statement=pp.for_all(
        (A, satisfies, d, I, W, m, M),
        pp.implies(
            has_scheme(A, satisfies, d, I),
            distinct(W),
            pp.between(d, m, pp.length(W), "(]"),
            has_outputs(A, satisfies, W, m, M),
            M <= binomial(pp.length(W), d) * I,
        ),
    ),
    expect="refuted",
    remarks="The paper asserts this of “sum” only, within a proof by contradiction. Its argument "
    "uses nothing but the definition of a scheme, so it is stated here for every algorithm.",
    errata=[
        pp.Erratum(
            kind="mistake",
            grade="slip",
            place="Proposition 11, proof, the capacity of a scheme",
            printed="If $W$ has $k$ constraints, a scheme of size $d$ for “sum” rebuilds at most "
            r"$\binom{k}{d} \cdot |I|$ classifiers on $W^m$.",
            why="That counts the sets of $d$ constraints, but a scheme keeps a tuple, which has an "
            "order and may repeat a constraint. The paper asserts the bound for “sum” only, which "
            "has no scheme: what is refuted is the reason given, that any scheme keeps to it.",
            words={
                A: "the algorithm",
                "A = 1 + a₁ + a₂": "one more than the sum of the first two samples",
                satisfies: "the test of a constraint",
                "satisfies = differs": "a decision satisfies every number but itself",
                d: "the size of the scheme",
                I: "the number of its messages",
                W: "the constraints",
                m: "the length of a sample",
                M: "the number of different classifiers",
                binomial(pp.length(W), d) * I: "the printed bound",
            },
            repair="Read $W^m$ as the $m$-element subsets of $W$, as for the count of outputs, and "
            r"the bound is right. For tuples it is $k^d \cdot |I|$, which the outputs outgrow too.",
            repaired_by="scenario.prop-11",
        )
    ],
)
claim.over(
    carriers={Z: range(10)},
    A=[FIRST_TWO],
    satisfies=[differs],
    d=[2],
    I=[1],
    W=[(1, 2, 4)],
    m=[3],
    M=range(9, 0, -1),
)


@pp.lemma(has_strong_compression(first_two, 2))
def first_two_compress(p: pp.Proof) -> None:
    p.unfold(has_strong_compression)
    p.intro()
    kept = pp.tuple_of(2, i, i)
    p.witness(kept)
    p.qed(pick_entries(s, kept), is_selection, first_two)


def _one_of(position: pp.Term, *values: int) -> pp.Term:
    if len(values) == 1:
        return pp.natural(values[0])
    return pp.if_else(
        position == len(values) - 1, pp.natural(values[-1]), _one_of(position, *values[:-1])
    )


@claim.refutation({Z: pp.NAT, X: pp.NAT})
def by_the_first_two(p: pp.Proof) -> None:
    printed = p.assume()
    p.use(strong_gives_scheme.claim(first_two, avoids, 2), first_two_compress)
    source = pp.tuple_of(3, i, _one_of(i, 1, 2, 4))
    p.have(distinct(source) & (pp.length(source) == 3), distinct)
    for at, value in enumerate((1, 2, 4)):
        p.have(occurs(pp.natural(value), source), entry_occurs(source, at))
    left, right = _one_of(j, 1, 1, 2, 1, 2, 4), _one_of(j, 1, 2, 2, 4, 4, 4)
    samples = pp.function_of(j, pp.tuple_of(3, i, pp.if_else(i == 0, left, right)))
    with p.show(has_outputs(first_two, avoids, source, 3, 6)) as q:
        q.unfold(has_outputs)
        q.witness(samples)
        drawn, different = q.split()
        drawn.intro()
        different.intro()
        outputs = [first_two(samples(each)) for each in (i, j)]
        different.have(outputs[0] < outputs[1], first_two)
        different.qed(classifier_fixes_decision(*outputs))
    p.have(binomial(3, 2) == 3, pascal(2, 2), binomial_edges(2))
    p.qed(printed(first_two, avoids, 2, 1, source, 3, 6))
