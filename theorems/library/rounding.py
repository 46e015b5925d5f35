"""Rounding to integers."""

import pacproof as pp
from pacproof.checks.core.exact import reals

x = pp.variable("x", pp.REAL)

ceiling = pp.define(
    "ceiling",
    (x,),
    -pp.floor(-x),
    words="the least integer that is at least x",
    notation="⌈$0⌉",
    latex=r"\lceil $0 \rceil",
    run=reals.ceil,
    spelled="ceil($0)",
)

whole = pp.define(
    "whole",
    (x,),
    pp.floor(x),
    domain=x == pp.floor(x),
    words="a real number that is an integer, as an integer",
    run=reals.floor,
    spelled="whole($0)",
)


@pp.rule.about(pp.floor(x))
@pp.lemma(pp.for_all(x, pp.between(pp.floor(x), x, pp.floor(x) + 1, "[)")))
def floor_bounds(p: pp.Proof) -> None:
    p.intro()


pp.rule.about(ceiling(x), restates=True)(ceiling)
pp.rule.about(whole(x), restates=True)(whole)
