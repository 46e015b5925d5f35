"""No histogram makes fewer mistakes on the sample than the one that follows the majorities."""

from itertools import combinations_with_replacement, product

import pacproof as pp
from pacproof.theorems.library.counting import (
    count,
    count_congruent,
    count_monotone,
    fewer_in_every_group,
)
from pacproof.theorems.library.samples import frequency, hits
from pacproof.theorems.notes.definitions import empirical_risk, f, g, i, minimises, mistakes, s, x
from pacproof.theorems.notes.histogram_class import class_of_histograms
from pacproof.theorems.notes.histograms import (
    cell,
    histograms,
    is_histogram,
    is_majority,
    is_partition,
    j,
    m,
    votes,
)
from pacproof.theorems.notes.paper import CELLS_SLIP, PAPER
from pacproof.theorems.notes.scopes import TWO_INPUTS

claim = pp.Claim(
    "notes.histogram-erm",
    source=PAPER.at("Histograms, majority vote"),
    kind="remark",
    statement=pp.for_all(
        (cell, m, s, f),
        pp.implies(
            is_partition(cell, m),
            pp.length(s) >= 1,
            is_majority(cell, s, f),
            minimises(histograms(cell, m), s, f),
        ),
    ),
    remarks="The inputs may be any set, not only [0, 1]ᵈ, and a tied cell may get either label.",
    errata=[CELLS_SLIP],
)
claim.over(
    carriers=TWO_INPUTS,
    cell=[{0: 0, 1: 0}, {0: 0, 1: 1}],
    m=[2],
    s=pp.Described(
        "every sample of 3 examples, in one order",
        lambda: combinations_with_replacement(product(range(2), (False, True)), 3),
    ),
)


def _errors(classifier: pp.Term) -> pp.Term:
    return pp.set_of(i, mistakes(classifier)(s[i]))


def _errors_in(classifier: pp.Term, which: pp.Term) -> pp.Term:
    return pp.set_of(i, _errors(classifier)(i) & (cell(pp.first(s[i])) == which))


@pp.lemma(
    pp.for_all(
        (cell, s, f, x),
        pp.implies(
            is_histogram(cell, f),
            count(pp.length(s), _errors_in(f, cell(x))) == votes(cell, s, cell(x), ~f(x)),
        ),
    )
)
def errors_are_the_other_votes(p: pp.Proof) -> None:
    p.intro()
    p.unfold(votes)
    p.use(
        count_congruent(pp.length(s), *(side.args[1] for side in p.goal.args)),
        is_histogram,
        mistakes,
    )


@pp.lemma(
    pp.for_all(
        (cell, s, f, g, j),
        pp.implies(
            is_majority(cell, s, f),
            is_histogram(cell, g),
            count(pp.length(s), _errors_in(f, j)) <= count(pp.length(s), _errors_in(g, j)),
        ),
    )
)
def majority_errs_least_in_each_cell(p: pp.Proof) -> None:
    majority, _ = p.intro()
    constant, outvoted = majority.unfolded(is_majority).parts()
    with p.show(pp.implies(pp.exists(x, cell(x) == j), p.goal)) as inhabited:
        inhabited.obtain("x", inhabited.assume())
        inhabited.qed(
            constant, outvoted(x), [errors_are_the_other_votes(cell, s, each, x) for each in (f, g)]
        )
    p.qed(inhabited, count_monotone(pp.length(s), _errors_in(f, j), _errors_in(g, j)))


@claim.proof
def cell_by_cell(p: pp.Proof) -> None:
    p.intro()
    p.unfold(minimises)
    member, least = p.split()
    member.qed(class_of_histograms(cell, m, f), is_majority)
    least.intro()
    least.have(is_histogram(cell, g), class_of_histograms(cell, m, g))
    cells = pp.function_of(i, cell(pp.first(s[i])))
    least.use(
        fewer_in_every_group(m, pp.length(s), cells, _errors(f), _errors(g)),
        majority_errs_least_in_each_cell(cell, s, f, g),
        note="In each cell a histogram errs on the examples with the other label.",
    )
    for each in (f, g):
        in_some_cell = pp.set_of(i, _errors(each)(i) & pp.below(cells(i), m))
        least.use(count_congruent(pp.length(s), _errors(each), in_some_cell), is_partition)
    fewer = least.have(hits(s, mistakes(f)) <= hits(s, mistakes(g)), hits)
    least.unfold(empirical_risk, frequency)
    least.algebra(least.goal, fewer, pp.length(s) >= 1)
