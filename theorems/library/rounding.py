"""Rounding to integers."""

from pacproof import REAL, Proof, between, define, floor, for_all, lemma, variable
from pacproof.checks.exact import reals

x = variable("x", REAL)

ceiling = define(
    "ceiling",
    (x,),
    -floor(-x),
    words="the least integer that is at least x",
    notation="⌈$0⌉",
    latex=r"\lceil $0 \rceil",
    run=reals.ceil,
)

whole = define(
    "whole",
    (x,),
    floor(x),
    domain=x == floor(x),
    words="a real number that is an integer, as an integer",
    notation="$(0)",
    latex="$(0)",
    run=reals.floor,
)


@lemma(for_all(x, between(floor(x), x, floor(x) + 1, "[)")))
def floor_bounds(p: Proof) -> None:
    p.intro()
