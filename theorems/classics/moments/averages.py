"""The average of a function over a sample."""

import pacproof as pp
from pacproof.theorems.foundations.probability import f, i, s, z
from pacproof.theorems.library.sums import sum_of, total_at_least, total_at_most

average = pp.define(
    "average",
    (s, f),
    sum_of(pp.length(s), i, f(s[i])) / pp.length(s),
    domain=pp.length(s) >= 1,
    words="the average of f over the entries of s",
    run=lambda s, f: pp.reals.divide(sum(map(f, s)), len(s)),
    well_defined=pp.Proof.qed,
)

n = pp.nat("n")
a, b = pp.variables("a b", pp.REAL)


def average_of_first(count: pp.Term, sample: pp.Term, function: pp.Term) -> pp.Term:
    """It is the average on tuples of that length, and stays bounded on all the others."""
    return sum_of(count, i, function(sample[i])) / count


def on_samples(count: pp.Operand, formula: pp.Term) -> pp.Term:
    """The formula holds for each tuple s of this length."""
    return pp.for_all(s, pp.implies(pp.length(s) == count, formula))


@pp.lemma(
    pp.for_all(
        (n, s, f, a, b),
        pp.implies(
            n >= 1,
            pp.for_all(z, pp.between(a, f(z), b)),
            pp.between(a, average_of_first(n, s, f), b)
            & pp.implies(pp.length(s) == n, average(s, f) == average_of_first(n, s, f)),
        ),
    )
)
def average_between(p: pp.Proof) -> None:
    p.intro()
    entries = pp.function_of(i, f(s[i]))
    ends = [p.use(side(n, entries, end)) for side, end in ((total_at_least, a), (total_at_most, b))]
    p.have(p.goal.args[-1], average, only=True)
    p.algebra(p.goal.args[0], *ends, n >= 1)
