"""Bounds on the probability that the risk exceeds ε after N samples.

The claims are stated with these symbols, and `pacproof bound` computes with them.
"""

import pacproof as pp
from pacproof.theorems.foundations.exponential import exp, log
from pacproof.theorems.library.binomials import binomial
from pacproof.theorems.library.powers import power
from pacproof.theorems.scenario.paper import PAPER

epsilon, beta = pp.variables("epsilon beta", pp.REAL)
N, d, information = pp.nats("N d I")

heavy_atoms_bound = pp.define(
    "heavy_atoms_bound",
    (epsilon, N),
    power(1 - epsilon, N) / epsilon,
    domain=(epsilon > 0) & (N >= 0),
    words="the failure bound for decisions that violate at most one constraint",
    well_defined=pp.Proof.qed,
)

compression_bound = pp.define(
    "compression_bound",
    (d, information, epsilon, N),
    information * binomial(N, d) * power(1 - epsilon, N - d),
    domain=(d >= 0) & (N >= d),
    words="the failure bound for a scheme that keeps d samples and one of I messages",
    well_defined=pp.Proof.qed,
)

vc_bound = pp.define(
    "vc_bound",
    (d, epsilon, N),
    2 * power(2 * exp(1) * N / d, d) * exp(-(epsilon * N / 2) * log(2)),
    domain=d >= 1,
    words="the failure bound for VC dimension d, which is 2·(2eN/d)^d·2^(−εN/2)",
    well_defined=pp.Proof.qed,
)

# Each formula is log-concave in N and at least 1 where it starts to apply. So once it is below
# β < 1 it is past its peak, and stays below.

HEAVY_ATOMS = pp.kinds.ClaimedKind(
    name="heavy-atoms",
    purpose="decisions that violate one constraint at most",
    holds_when=heavy_atoms_bound(epsilon, N) <= beta,
    assumes="a consistent algorithm, no decision of which violates two constraints",
    source=f"{PAPER.authors}, Proposition 12",
    claim="scenario.prop-12",
)

COMPRESSION = pp.kinds.ClaimedKind(
    name="compression",
    purpose="a decision that d of the samples always rebuild",
    caution="d must be fixed before the samples are drawn. For a size that you observed, "
    "this bound is invalid: use `subsample` or `observed`",
    parameters=(
        pp.kinds.Parameter("size", "d", "the size of the compression scheme"),
        pp.kinds.Parameter(
            "information", "I", "the size of the information set", minimum=1, digits=3000, default=1
        ),
    ),
    holds_when=compression_bound(d, information, epsilon, N) <= beta,
    provided=(N >= d,),
    assumes="a consistent algorithm with a compression scheme of size exactly d",
    source=f"{PAPER.authors}, Theorem 6; Littlestone and Warmuth (1986)",
    claim="scenario.thm-6",
    general="scenario.thm-6.general",
)

VC = pp.kinds.ClaimedKind(
    name="vc",
    purpose="any consistent choice from a class of known VC dimension",
    parameters=(pp.kinds.Parameter("dimension", "d", "the VC dimension", minimum=1),),
    holds_when=vc_bound(d, epsilon, N) <= beta,
    provided=(N >= 8 / epsilon, N >= d),
    assumes="a consistent algorithm whose decisions have VC dimension at most d",
    source=f"{PAPER.authors}, Theorem 4; Blumer et al.",
    claim="scenario.thm-4",
    general="scenario.thm-4.general",
)
