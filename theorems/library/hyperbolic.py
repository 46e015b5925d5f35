"""The hyperbolic functions. The prover knows them by their definitions."""

import pacproof as pp
from pacproof.theorems.foundations.exponential import exp

x = pp.variable("x", pp.REAL)


def _define(name: str, body: pp.Term, words: str) -> pp.Symbol:
    return pp.define(name, (x,), body, words=words, notation=f"{name}($0)", latex=rf"\{name}($0)")


cosh = _define("cosh", (exp(x) + exp(-x)) / 2, "the hyperbolic cosine")
sinh = _define("sinh", (exp(x) - exp(-x)) / 2, "the hyperbolic sine")
tanh = _define("tanh", (exp(2 * x) - 1) / (exp(2 * x) + 1), "the hyperbolic tangent")
