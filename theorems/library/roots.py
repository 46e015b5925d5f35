"""Square roots."""

from pacproof import REAL, define, some, variables
from pacproof.checks.exact import reals

x, r = variables("x r", REAL)

sqrt = define(
    "sqrt",
    (x,),
    some(r, (r >= 0) & (r * r == x)),
    domain=x >= 0,
    words="the square root that is not negative",
    notation="√$(0)",
    latex=r"\sqrt{$0}",
    run=reals.sqrt,
)
