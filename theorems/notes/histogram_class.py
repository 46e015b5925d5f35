"""The list `histograms` holds every histogram, and has 2^m entries."""

import pacproof as pp
from pacproof.theorems.library.powers import power
from pacproof.theorems.library.tuples import occurs
from pacproof.theorems.notes.definitions import F, f, i, n, x
from pacproof.theorems.notes.histograms import (
    cell,
    histogram,
    histograms,
    is_histogram,
    is_majority,
    is_partition,
    m,
    votes_by_majority,
    with_and_without,
    y,
)

_doubled = with_and_without(F, f)


@pp.lemma(
    pp.for_all(
        (F, f),
        (pp.length(_doubled) == 2 * pp.length(F))
        & pp.for_all(
            i,
            pp.implies(
                pp.below(i, pp.length(F)),
                (_doubled[i] == F[i])
                & (_doubled[pp.length(F) + i] == pp.set_of(x, F[i](x) | f(x))),
            ),
        ),
    )
)
def doubled_entries(p: pp.Proof) -> None:
    p.intro()
    p.qed(with_and_without)


_last = pp.set_of(x, cell(x) == m)


@pp.lemma(
    pp.for_all((m, cell), histograms(cell, m + 1) == with_and_without(histograms(cell, m), _last))
)
def one_more_cell(p: pp.Proof) -> None:
    p.intro()
    p.qed(histograms)


@pp.lemma(pp.for_all((m, cell), pp.length(histograms(cell, m)) == power(2, m)))
def number_of_histograms(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.qed(histograms, power)
    step.fix()
    fewer = step.assume()
    step.intro()
    step.qed(
        fewer(cell),
        one_more_cell(m, cell),
        doubled_entries(histograms(cell, m), _last).parts()[0],
        power,
    )


@pp.lemma(
    pp.for_all(
        (m, cell, i),
        pp.implies(
            pp.below(i, pp.length(histograms(cell, m))), is_histogram(cell, histograms(cell, m)[i])
        ),
    )
)
def listed_are_histograms(p: pp.Proof) -> None:
    p.unfold(is_histogram)
    base, step = p.induction()
    base.intro()
    base.qed(histograms)
    step.fix()
    fewer = step.assume()
    step.intro()
    earlier = histograms(cell, m)
    size, entries = doubled_entries(earlier, _last).parts()
    places = i, i - pp.length(earlier)
    step.qed(one_more_cell(m, cell), size, [[fewer(cell, at, x, y), entries(at)] for at in places])


@pp.lemma(
    pp.for_all(
        (m, cell, f),
        pp.implies(
            is_histogram(cell, f),
            pp.for_all(x, pp.implies(f(x), pp.below(cell(x), m))),
            occurs(f, histograms(cell, m)),
        ),
    )
)
def histograms_are_listed(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.unfold(occurs)
    base.witness(0)
    base.qed(pp.extensionality(histograms(cell, 0)[0], f), histograms)

    step.fix()
    fewer = step.assume()
    step.intro()
    earlier, rest = histograms(cell, m), pp.set_of(x, f(x) & (cell(x) != m))
    step.obtain("i", fewer(cell, rest).unfolded(occurs), is_histogram)
    joined = pp.set_of(x, earlier[i](x) | _last(x))
    uses_last = pp.exists(y, f(y) & _last(y))
    without = step.have(pp.implies(~uses_last, f == rest), pp.extensionality(f, rest))
    within = step.have(
        pp.implies(uses_last, f == joined), pp.extensionality(f, joined), is_histogram
    )
    size, entries = doubled_entries(earlier, _last).parts()
    later = histograms(cell, m + 1)
    found = step.have(
        (f == later[i]) | (f == later[pp.length(earlier) + i]),
        without,
        within,
        entries(i),
        one_more_cell(m, cell),
    )
    step.qed(found, size, one_more_cell(m, cell), occurs)


@pp.lemma(
    pp.for_all(
        (cell, m, f),
        pp.implies(
            is_partition(cell, m), pp.iff(occurs(f, histograms(cell, m)), is_histogram(cell, f))
        ),
    )
)
def class_of_histograms(p: pp.Proof) -> None:
    p.intro()
    listed, unlisted = p.split()
    (member,) = listed.intro()
    listed.obtain("i", member.unfolded(occurs))
    listed.qed(listed_are_histograms(m, cell, i))
    unlisted.intro()
    unlisted.use(histograms_are_listed(m, cell, f), is_partition)


@pp.lemma(pp.for_all((cell, n), votes_by_majority(histogram(cell), cell, n)))
def histogram_votes_by_majority(p: pp.Proof) -> None:
    p.intro()
    p.unfold(votes_by_majority, is_majority, is_histogram, histogram)
    p.intro()
    for part in p.split():
        part.intro()
