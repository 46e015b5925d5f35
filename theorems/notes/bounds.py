"""The notes' bounds, in their repaired form.

The claims are stated with these symbols, and `pacproof bound` computes with them.
"""

import pacproof as pp
from pacproof.theorems.foundations.exponential import exp, log
from pacproof.theorems.library.roots import sqrt
from pacproof.theorems.notes.paper import PAPER

epsilon, delta, c = pp.variables("epsilon delta c", pp.REAL)
F, m, n = pp.nats("F m n")

realizable_bound = pp.define(
    "realizable_bound",
    (F, epsilon, n),
    F * exp(-n * epsilon),
    words="the failure bound for F classifiers of which one is perfect",
)

finite_class_bound = pp.define(
    "finite_class_bound",
    (F, delta, n),
    sqrt(2 * (log(F) + log(2 / delta)) / n),
    domain=(F >= 1) & (delta > 0) & (delta <= 1) & (n >= 1),
    words="the bound on the excess risk over F classifiers",
    well_defined=pp.Proof.auto,
)

histogram_bound = pp.define(
    "histogram_bound",
    (m, delta, n),
    sqrt(2 * (m * log(2) + log(2 / delta)) / n),
    domain=(m >= 0) & (delta > 0) & (delta <= 1) & (n >= 1),
    words="the bound on the excess risk over the 2^m histograms on m cells",
    well_defined=pp.Proof.auto,
)

occam_bound = pp.define(
    "occam_bound",
    (c, delta, n),
    sqrt((c + log(1 / delta)) / n),
    domain=(c >= 0) & (delta > 0) & (delta <= 1) & (n >= 1),
    words="the bound on the risk less the empirical risk, for a classifier of cost c",
    well_defined=pp.Proof.auto,
)

_NOTES = f"{PAPER.authors}, {PAPER.title}"
_CLASSIFIERS = pp.kinds.Parameter(
    "classifiers", "F", "the number of classifiers", minimum=1, digits=3000
)

REALIZABLE = pp.kinds.ClaimedKind(
    name="realizable",
    purpose="the best of F classifiers, if one is perfect",
    parameters=(_CLASSIFIERS,),
    holds_when=realizable_bound(F, epsilon, n) <= delta,
    assumes="the empirical risk is minimised over F classifiers, one of which is perfect",
    source=_NOTES,
    claim="notes.realizable",
)

FINITE_CLASS = pp.kinds.ClaimedKind(
    name="finite-class",
    purpose="the excess risk of the best of F classifiers",
    parameters=(_CLASSIFIERS,),
    holds_when=finite_class_bound(F, delta, n) <= epsilon,
    quantity="the excess risk",
    assumes="the empirical risk is minimised over F classifiers; the excess is over their best",
    source=f"{_NOTES} (repaired)",
    claim="notes.finite-class",
)

HISTOGRAM = pp.kinds.ClaimedKind(
    name="histogram",
    purpose="the excess risk of a majority vote in m cells",
    parameters=(pp.kinds.Parameter("cells", "m", "the number of cells", minimum=1, digits=18),),
    holds_when=histogram_bound(m, delta, n) <= epsilon,
    quantity="the excess risk",
    assumes="a majority vote in each of m fixed cells; the excess is over the best histogram",
    source=f"{_NOTES} (repaired)",
    claim="notes.histogram-bound",
)

OCCAM = pp.kinds.ClaimedKind(
    name="occam",
    purpose="the gap to the training error, for a classifier with a short code",
    parameters=(
        pp.kinds.Parameter("cost", "c", "the cost of the classifier", digits=18, whole=False),
    ),
    holds_when=occam_bound(c, delta, n) <= epsilon,
    quantity="the gap to the empirical risk",
    assumes="a classifier of cost c, among costs fixed in advance with Σ exp(−c) ≤ 1",
    source=_NOTES,
    claim="notes.occam",
)
