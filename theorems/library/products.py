"""Finite products."""

import pacproof as pp
from pacproof.checks.core.exact import combinatorics
from pacproof.checks.evaluation import approximate

n = pp.nat("n")
a, b, c, d, i = pp.variables("a b c d i", pp.INT)
f = pp.variable("f", pp.function_sort(pp.INT, pp.REAL))

product_of_first = pp.define_recursive(
    "product_of_first",
    (n, f),
    pp.REAL,
    on=n,
    base=1,
    step=lambda product: product(n - 1, f) * f(n - 1),
    words="f(0)·…·f(n − 1)",
)

product_between = pp.define(
    "product_between",
    (a, b, f),
    product_of_first(b - a + 1, pp.function_of(i, f(a + i))),
    words="f(a)·…·f(b), which is 1 if b < a",
    notation="Π[$v2 = $0 … $1] $b2",
    latex=r"\prod_{$v2 = $0}^{$1} $b2",
    run=combinatorics.product,
    floats=approximate.product,
    spelled=r"\prod_{i=$0}^{$1} $2",
)


@pp.rule.about(product_between(a, b, f), restates=True)
@pp.lemma(pp.for_all((a, b, f), pp.implies(b < a, product_between(a, b, f) == 1)))
def empty_product(p: pp.Proof) -> None:
    p.intro()
    p.qed(product_between, product_of_first)


@pp.rule.about(product_between(a, b, f), unrolls=True)
@pp.lemma(
    pp.for_all(
        (a, b, f),
        pp.implies(a <= b, product_between(a, b, f) == product_between(a, b - 1, f) * f(b)),
    )
)
def last_factor(p: pp.Proof) -> None:
    p.intro()
    p.qed(product_between, pp.opening(product_of_first(b - a + 1, pp.function_of(i, f(a + i)))))


@pp.rule.about(product_between(a, b, f), product_between(c, d, f), restates=True)
@pp.lemma(
    pp.for_all(
        (a, b, c, d, f),
        pp.implies(a == c, b == d, product_between(a, b, f) == product_between(c, d, f)),
    )
)
def equal_limits(p: pp.Proof) -> None:
    p.intro()


pp.rule.found_in(product_between, __name__, f"{__package__}.families.lemmas.products")
