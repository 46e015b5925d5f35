"""Binomial coefficients."""

import pacproof as pp
from pacproof.checks.core.exact import combinatorics, reals
from pacproof.checks.evaluation import approximate
from pacproof.theorems.library.induction import by_recursion

n = pp.nat("n")
k, j, c, d = pp.variables("k j c d", pp.INT)


def _in_balls(n: int, k: int) -> object:
    from pacproof.checks.tools.bounds.balls import log_binomial

    return log_binomial(n, k).exp() if 0 <= k <= n else 0


binomial = pp.define_recursive(
    "binomial",
    (n, k),
    pp.INT,
    on=n,
    base=pp.if_else(k == 0, 1, 0),
    step=lambda binomial: binomial(n - 1, k - 1) + binomial(n - 1, k),
    domain=n >= 0,
    words="the number of ways to choose k of n things",
    notation="C($0, $1)",
    latex=r"\binom{$0}{$1}",
    run=reals.with_balls(combinatorics.binomial, _in_balls),
    floats=approximate.binomial,
    spelled="binomial($0, $1)",
)


@pp.rule.about(binomial(n, k), values={"n": n - 1}, unrolls=True)
@pp.lemma(pp.for_all((n, k), binomial(n + 1, k) == binomial(n, k - 1) + binomial(n, k)))
def pascal(p: pp.Proof) -> None:
    """Pascal's rule."""
    p.qed(binomial)


@pp.lemma(pp.for_all((n, k), pp.implies((k < 0) | (k > n), binomial(n, k) == 0)))
def binomial_outside(p: pp.Proof) -> None:
    base, step = p.induction()
    base.qed(binomial)
    smaller, *_ = step.intro()
    step.qed(pascal(n, k), smaller(k - 1), smaller(k))


@pp.lemma(pp.for_all((n, k), pp.implies(pp.between(0, k, n), binomial(n, k) >= 1)))
def binomial_positive(p: pp.Proof) -> None:
    by_recursion(p, binomial, binomial_outside, pascal)


@pp.lemma(pp.for_all((n, k), binomial(n, k) >= 0))
def binomial_nonnegative(p: pp.Proof) -> None:
    p.qed(binomial_outside, binomial_positive)


@pp.lemma(pp.for_all(n, (binomial(n, 0) == 1) & (binomial(n, 1) == n) & (binomial(n, n) == 1)))
def binomial_edges(p: pp.Proof) -> None:
    base, step = p.induction()
    base.qed(binomial)
    step.intro()
    rows = [pascal(n, each) for each in (0, 1, n + 1)]
    step.qed(rows, binomial_outside(n, -1), binomial_outside(n, n + 1))


@pp.rule.about(binomial(n, k), values={"k": k - 1})
@pp.lemma(pp.for_all((n, k), (k + 1) * binomial(n, k + 1) == (n - k) * binomial(n, k)))
def binomial_ratio(p: pp.Proof) -> None:
    """The ratio of two neighbours in a row."""
    base, step = p.induction()
    base.intro()
    base.algebra(
        base.goal,
        *[base.have(binomial(0, j) == pp.if_else(j == 0, 1, 0), binomial) for j in (k, k + 1)],
    )
    (smaller,) = step.intro()
    step.algebra(step.goal, smaller(k - 1), smaller(k), pascal(n, k), pascal(n, k + 1), n >= 0)


@pp.rule.about(binomial(c, k), binomial(d, j))
@pp.lemma(pp.for_all((c, d, k, j), pp.implies(c == d, k == j, binomial(c, k) == binomial(d, j))))
def equal_binomials(p: pp.Proof) -> None:
    p.intro()


@pp.rule.about(binomial(n, k))
@pp.lemma(
    pp.for_all(
        (n, k),
        pp.all_of(
            pp.implies((k < 0) | (k > n), binomial(n, k) == 0),
            pp.implies(pp.between(0, k, n), binomial(n, k) >= 1),
            pp.implies((k == 0) | (k == n), binomial(n, k) == 1),
            pp.implies(k == 1, binomial(n, k) == n),
        ),
    )
)
def special_binomials(p: pp.Proof) -> None:
    p.qed(binomial_outside, binomial_positive, binomial_edges)


@pp.rule.about(binomial(n, k), values={"n": n - 1, "k": k - 1})
@pp.lemma(pp.for_all((n, k), (k + 1) * binomial(n + 1, k + 1) == (n + 1) * binomial(n, k)))
def absorption(p: pp.Proof) -> None:
    p.intro()
    rule = p.have(binomial(n + 1, k + 1) == binomial(n, k) + binomial(n, k + 1), pascal(n, k + 1))
    p.algebra(p.goal, rule, p.use(binomial_ratio(n, k)))


@pp.rule.about(binomial(n, k), binomial(n, j), when=k + j == n)
@pp.lemma(pp.for_all((n, k), binomial(n, k) == binomial(n, n - k)))
def binomial_symmetric(p: pp.Proof) -> None:
    base, step = p.induction()
    base.qed(binomial)
    (smaller,) = step.intro()
    step.qed(pascal(n, k), pascal(n, n + 1 - k), smaller(k), smaller(k - 1))


pp.rule.role(binomial)
_LEMMAS = ("binomial_rows", "factorials", "series")
pp.rule.found_in(binomial, __name__, *(f"{__package__}.{name}" for name in _LEMMAS))
