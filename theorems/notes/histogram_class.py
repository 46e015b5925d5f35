"""The list `histograms` holds every histogram, and has 2^m entries."""

from pacproof import (
    Proof,
    below,
    exists,
    extensionality,
    for_all,
    iff,
    implies,
    lemma,
    length,
    set_of,
)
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


@lemma(
    for_all(
        (F, f),
        (length(_doubled) == 2 * length(F))
        & for_all(
            i,
            implies(
                below(i, length(F)),
                (_doubled[i] == F[i]) & (_doubled[length(F) + i] == set_of(x, F[i](x) | f(x))),
            ),
        ),
    )
)
def doubled_entries(p: Proof) -> None:
    p.intro()
    p.qed(with_and_without)


_last = set_of(x, cell(x) == m)


@lemma(for_all((m, cell), histograms(cell, m + 1) == with_and_without(histograms(cell, m), _last)))
def one_more_cell(p: Proof) -> None:
    p.intro()
    p.qed(histograms)


@lemma(for_all((m, cell), length(histograms(cell, m)) == power(2, m)))
def number_of_histograms(p: Proof) -> None:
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


@lemma(
    for_all(
        (m, cell, i),
        implies(below(i, length(histograms(cell, m))), is_histogram(cell, histograms(cell, m)[i])),
    )
)
def listed_are_histograms(p: Proof) -> None:
    p.unfold(is_histogram)
    base, step = p.induction()
    base.intro()
    base.qed(histograms)
    step.fix()
    fewer = step.assume()
    step.intro()
    earlier = histograms(cell, m)
    size, entries = doubled_entries(earlier, _last).parts()
    places = i, i - length(earlier)
    step.qed(one_more_cell(m, cell), size, [[fewer(cell, at, x, y), entries(at)] for at in places])


@lemma(
    for_all(
        (m, cell, f),
        implies(
            is_histogram(cell, f),
            for_all(x, implies(f(x), below(cell(x), m))),
            occurs(f, histograms(cell, m)),
        ),
    )
)
def histograms_are_listed(p: Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.unfold(occurs)
    base.witness(0)
    base.qed(extensionality(histograms(cell, 0)[0], f), histograms)

    step.fix()
    fewer = step.assume()
    step.intro()
    earlier, rest = histograms(cell, m), set_of(x, f(x) & (cell(x) != m))
    step.obtain("i", fewer(cell, rest).unfolded(occurs), is_histogram)
    joined = set_of(x, earlier[i](x) | _last(x))
    uses_last = exists(y, f(y) & _last(y))
    without = step.have(implies(~uses_last, f == rest), extensionality(f, rest))
    within = step.have(implies(uses_last, f == joined), extensionality(f, joined), is_histogram)
    size, entries = doubled_entries(earlier, _last).parts()
    later = histograms(cell, m + 1)
    found = step.have(
        (f == later[i]) | (f == later[length(earlier) + i]),
        without,
        within,
        entries(i),
        one_more_cell(m, cell),
    )
    step.qed(found, size, one_more_cell(m, cell), occurs)


@lemma(
    for_all(
        (cell, m, f),
        implies(is_partition(cell, m), iff(occurs(f, histograms(cell, m)), is_histogram(cell, f))),
    )
)
def class_of_histograms(p: Proof) -> None:
    p.intro()
    listed, unlisted = p.split()
    (member,) = listed.intro()
    listed.obtain("i", member.unfolded(occurs))
    listed.qed(listed_are_histograms(m, cell, i))
    unlisted.intro()
    unlisted.use(histograms_are_listed(m, cell, f), is_partition)


@lemma(for_all((cell, n), votes_by_majority(histogram(cell), cell, n)))
def histogram_votes_by_majority(p: Proof) -> None:
    p.intro()
    p.unfold(votes_by_majority, is_majority, is_histogram, histogram)
    p.intro()
    for part in p.split():
        part.intro()
