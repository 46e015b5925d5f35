"""A compression scheme can rebuild only so many classifiers from finitely many constraints."""

from pacproof import (
    INT,
    Proof,
    below,
    exists,
    for_all,
    function_of,
    function_sort,
    implies,
    lemma,
    length,
    nat,
    tuple_sort,
    variable,
)
from pacproof.theorems.library.counting import all_different
from pacproof.theorems.library.numbering import few_descriptions
from pacproof.theorems.library.powers import power
from pacproof.theorems.library.tuples import drawn_from, is_selection, pick, pick_entries
from pacproof.theorems.scenario.definitions import A, I, Z, d, has_scheme, satisfies

M, j = nat("M"), variable("j", INT)
W = variable("W", tuple_sort(Z))
f = variable("f", function_sort(INT, tuple_sort(Z)))
classifiers = function_of(j, satisfies(A(f(j))))


@lemma(
    for_all(
        (A, satisfies, d, I, W, M, f),
        implies(
            has_scheme(A, satisfies, d, I),
            for_all(j, implies(below(j, M), (length(f(j)) >= d) & drawn_from(f(j), W))),
            all_different(M, classifiers),
            M <= power(length(W), d) * I,
        ),
    )
)
def scheme_capacity(p: Proof) -> None:
    """A scheme has at most |W|^d·I classifiers on the samples from W."""
    scheme, samples, _ = p.intro()
    R, rebuilds = p.obtain("R", scheme.unfolded(has_scheme))
    count = few_descriptions(d, I, M, W, R, classifiers)
    t, info = variable("t", W.sort), variable("info", INT)
    rebuilt = (length(t) == d) & drawn_from(t, W) & below(info, I) & (R(t, info) == classifiers(j))
    with p.show(for_all(j, implies(below(j, M), exists((t, info), rebuilt)))) as described:
        described.intro()
        sample = described.use(samples(j))
        kept, rest = described.obtain("kept", rebuilds(f(j)), sample)
        message, _ = described.obtain("info", rest)
        described.witness(pick(f(j), kept), message)
        described.qed(sample, pick_entries(f(j), kept), is_selection)
    p.use(count, described)
