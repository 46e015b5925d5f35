"""Small claims that between them use every rule of the kernel."""

from pacproof import (
    INT,
    REAL,
    Claim,
    define,
    define_recursive,
    exists,
    floor,
    for_all,
    implies,
    length,
    nat,
    pair,
    sort_variable,
    tuple_of,
    variable,
    variables,
)
from pacproof.theorems.foundations.exponential import exp, exp_above_tangent

Z = sort_variable("Z")
a, b = variables("a b", Z)
n, i, x = nat("n"), variable("i", INT), variable("x", REAL)
double = define_recursive("double", (n,), INT, on=n, base=0, step=lambda f: f(n - 1) + 2)
even = define("even", (i,), exists(n, i == 2 * n), notation="2 ∣ $0")

doubles = Claim("stored.doubles", statement=for_all(n, even(double(n)))).over()


@doubles.proof
def by_induction(p):
    p.unfold(even)
    base, step = p.induction()
    base.witness(0)
    base.qed(double)
    step.fix()
    half, _ = step.obtain("half", step.assume())
    step.witness(half + 1)
    step.qed(double)


mixed = Claim(
    "stored.mixed",
    statement=for_all(
        (n, x),
        implies(x > 0, (exp(x) / x > 1) & (length(tuple_of(n, i, pair(i % 2, floor(x)))) == n)),
    ),
).over()


@mixed.proof
def in_two_parts(p):
    (positive,) = p.intro()
    ratio, _ = p.split()
    ratio.algebra(ratio.goal, exp_above_tangent(x), positive)


one_point = Claim("stored.one-point", statement=for_all((a, b), a == b), expect="refuted").over()


@one_point.refutation({Z: INT})
def zero_is_not_one(p):
    p.qed(p.assume()(0, 1))
