"""The Kullback–Leibler divergence between two coins."""

import pacproof as pp
from pacproof.theorems.foundations.exponential import log

q, r = pp.variables("q r", pp.REAL)


def kl_is_finite(left: pp.Term, right: pp.Term) -> pp.Term:
    """For two numbers in [0, 1]: what the right coin never shows, the left never shows."""
    return ((right > 0) | (left == 0)) & ((right < 1) | (left == 1))


def kl_term(left: pp.Term, right: pp.Term) -> pp.Term:
    """left·log(left/right), which is 0 where left is."""
    return pp.if_else(left > 0, left * log(left / right), 0)


kl = pp.define(
    "kl",
    (q, r),
    kl_term(q, r) + kl_term(1 - q, 1 - r),
    domain=pp.between(0, q, 1) & pp.between(0, r, 1) & kl_is_finite(q, r),
    words="the divergence of a coin of bias q from one of bias r, in nats, with 0·log 0 = 0",
    notation="kl($0 ‖ $1)",
    latex=r"\mathrm{kl}($0 \,\|\, $1)",
    well_defined=pp.Proof.qed,
    spelled=r"kl($0 \| $1)",
)
