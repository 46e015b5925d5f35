"""The hyperbolic functions. The prover knows them by their definitions."""

import pacproof as pp
from pacproof.theorems.foundations.exponential import exp
from pacproof.theorems.library.exponential import exp_positive

x = pp.variable("x", pp.REAL)


cosh = pp.define(
    "cosh",
    (x,),
    (exp(x) + exp(-x)) / 2,
    words="the hyperbolic cosine",
    notation="cosh($0)",
    latex=r"\cosh($0)",
    spelled="cosh $0",
)

sinh = pp.define(
    "sinh",
    (x,),
    (exp(x) - exp(-x)) / 2,
    words="the hyperbolic sine",
    notation="sinh($0)",
    latex=r"\sinh($0)",
    spelled="sinh $0",
)

tanh = pp.define(
    "tanh",
    (x,),
    (exp(2 * x) - 1) / (exp(2 * x) + 1),
    words="the hyperbolic tangent",
    notation="tanh($0)",
    latex=r"\tanh($0)",
    well_defined=lambda p: p.qed(exp_positive),
    spelled="tanh $0",
)
