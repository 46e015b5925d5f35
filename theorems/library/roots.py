"""Square roots."""

import pacproof as pp
from pacproof.checks.core.exact import reals
from pacproof.theorems.foundations.exponential import exp, exp_of_log, exp_of_sum, log
from pacproof.theorems.library.exponential import exp_positive, log_of_product

x, y, z, r = pp.variables("x y z r", pp.REAL)

sqrt = pp.define(
    "sqrt",
    (x,),
    pp.some(r, (r >= 0) & (r * r == x)),
    domain=x >= 0,
    words="the square root that is not negative",
    notation="√$(0)",
    latex=r"\sqrt{$0}",
    run=reals.sqrt,
    floats=lambda np, x: np.sqrt(x * 1.0),
    spelled="sqrt($0)",
)


@pp.rule.about(sqrt(x))
@pp.rule.role
@pp.lemma(pp.for_all(x, pp.implies(x >= 0, (sqrt(x) >= 0) & (sqrt(x) * sqrt(x) == x))))
def sqrt_squared(p: pp.Proof) -> None:
    p.intro()
    p.unfold(sqrt)
    roots = pp.set_of(r, (r >= 0) & (r * r == x))
    half = exp(log(x) / 2)
    square = p.have(pp.implies(x > 0, half * half == x), exp_of_sum, exp_of_log(x))
    choices = pp.choice(roots)(0), pp.choice(roots)(half)
    p.algebra(p.goal, *choices, square, exp_positive(log(x) / 2), x >= 0)


@pp.rule.about(sqrt(x), sqrt(y))
@pp.lemma(pp.for_all((x, y), pp.implies(x >= 0, y >= 0, pp.iff(x <= y, sqrt(x) <= sqrt(y)))))
def sqrt_monotone(p: pp.Proof) -> None:
    p.intro()
    p.algebra(p.goal, p.use(sqrt_squared(x)), p.use(sqrt_squared(y)))


@pp.lemma(pp.for_all((x, y), pp.implies(x >= 0, y >= 0, pp.iff(sqrt(x) <= y, x <= y * y))))
def sqrt_at_most(p: pp.Proof) -> None:
    p.intro()
    p.algebra(p.goal, p.use(sqrt_squared(x)), y >= 0)


@pp.rule.role
@pp.lemma(
    pp.for_all((x, y, z), pp.implies(x >= 0, y >= 0, z == x * y, sqrt(z) == sqrt(x) * sqrt(y)))
)
def sqrt_of_product(p: pp.Proof) -> None:
    p.algebra(z >= 0, *p.intro())
    left, right, whole = (p.use(sqrt_squared(each)) for each in (x, y, z))
    product = sqrt(x) * sqrt(y)
    square = p.algebra((product >= 0) & (product * product == z), left, right, z == x * y)
    p.algebra(p.goal, square, whole)


pp.rule.about(log(sqrt(x)), values={"a": sqrt(x), "b": sqrt(x)}, restates=True)(log_of_product)
pp.rule.about(log(x), sqrt(x), values={"a": sqrt(x), "b": sqrt(x)}, delay=1, restates=True)(
    log_of_product
)
pp.rule.role(sqrt)
