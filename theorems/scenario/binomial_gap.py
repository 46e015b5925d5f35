"""C(k, d)·I < C(k, d + 1) exactly when k ≥ (d + 1)(I + 1)."""

import pacproof as pp
from pacproof.theorems.library.binomials import (
    binomial,
    binomial_outside,
    binomial_positive,
    binomial_ratio,
)
from pacproof.theorems.scenario.paper import PAPER

k, d, I = pp.nats("k d I")

claim = pp.Claim(
    "scenario.binomial-gap",
    kind="step",
    source=PAPER.at("Proposition 11, proof"),
    statement=pp.for_all(
        (k, d, I), pp.iff(binomial(k, d) * I < binomial(k, d + 1), k >= (d + 1) * (I + 1))
    ),
    remarks="The paper needs k ≥ d and I ≥ 1 only. The equivalence holds without them.",
)
claim.over(k=range(22), d=range(4), I=range(5))


@claim.instances(d=range(4))
def the_ratio_in_closed_form(d: int) -> bool:
    """SymPy's C(k, d + 1)/C(k, d) is confirmed on the definition, and meets I at the threshold."""
    import sympy

    size, information = sympy.symbols("k I", positive=True)
    ratio = sympy.cancel(sympy.expand_func(sympy.binomial(size, d + 1) / sympy.binomial(size, d)))
    is_confirmed = all(
        ratio.subs(size, n) == pp.evaluate(binomial(n, d + 1) / binomial(n, d))
        for n in range(d, 12)
    )
    last_without_gap = (d + 1) * (information + 1) - 1
    return is_confirmed and bool(sympy.expand(ratio.subs(size, last_without_gap)) == information)


@claim.proof
def by_the_ratio(p: pp.Proof) -> None:
    p.intro()
    here, beyond = binomial(k, d), binomial(k, d + 1)
    ratio = p.use(binomial_ratio(k, d))
    sizes = p.have(
        (k >= d) & (here >= 1) | (k < d) & (here == 0), binomial_positive, binomial_outside
    )
    p.algebra(pp.iff(here * I < beyond, (d + 1) * I < k - d), ratio, sizes, d >= 0, I >= 0)
