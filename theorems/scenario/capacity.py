"""A compression scheme can rebuild only so many classifiers from finitely many constraints."""

import pacproof as pp
from pacproof.theorems.library.counting import all_different
from pacproof.theorems.library.numbering import few_descriptions
from pacproof.theorems.library.powers import power
from pacproof.theorems.library.tuples import drawn_from, is_selection, pick, pick_entries
from pacproof.theorems.scenario.definitions import A, I, Z, d, has_scheme, satisfies

M, j = pp.nat("M"), pp.variable("j", pp.INT)
W = pp.variable("W", pp.tuple_sort(Z))
f = pp.variable("f", pp.function_sort(pp.INT, pp.tuple_sort(Z)))
classifiers = pp.function_of(j, satisfies(A(f(j))))


@pp.lemma(
    pp.for_all(
        (A, satisfies, d, I, W, M, f),
        pp.implies(
            has_scheme(A, satisfies, d, I),
            pp.for_all(j, pp.implies(pp.below(j, M), (pp.length(f(j)) >= d) & drawn_from(f(j), W))),
            all_different(M, classifiers),
            M <= power(pp.length(W), d) * I,
        ),
    )
)
def scheme_capacity(p: pp.Proof) -> None:
    """A scheme has at most |W|^d·I classifiers on the samples from W."""
    scheme, samples, _ = p.intro()
    R, rebuilds = p.obtain("R", scheme.unfolded(has_scheme))
    count = few_descriptions(d, I, M, W, R, classifiers)
    t, info = pp.variable("t", W.sort), pp.variable("info", pp.INT)
    rebuilt = (
        (pp.length(t) == d) & drawn_from(t, W) & pp.below(info, I) & (R(t, info) == classifiers(j))
    )
    with p.show(
        pp.for_all(j, pp.implies(pp.below(j, M), pp.exists((t, info), rebuilt)))
    ) as described:
        described.intro()
        sample = described.use(samples(j))
        kept, rest = described.obtain("kept", rebuilds(f(j)), sample)
        message, _ = described.obtain("info", rest)
        described.witness(pick(f(j), kept), message)
        described.qed(sample, pick_entries(f(j), kept), is_selection)
    p.use(count, described)
