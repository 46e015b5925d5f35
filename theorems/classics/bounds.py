"""The formulas of the standard bounds.

The claims are stated with these symbols, and `pacproof bound` computes with them.
"""

import pacproof as pp
from pacproof.theorems.foundations.exponential import exp, log
from pacproof.theorems.library.binomial_tails import binomial_tail, waiting_sum
from pacproof.theorems.library.binomials import binomial
from pacproof.theorems.library.divergence import kl
from pacproof.theorems.library.powers import power
from pacproof.theorems.library.roots import sqrt
from pacproof.theorems.library.rounding import ceiling

epsilon, beta, delta, r, width, K = pp.variables("epsilon beta delta r width K", pp.REAL)
N, n, d, k, m = pp.nats("N n d k m")

hoeffding_bound = pp.define(
    "hoeffding_bound",
    (width, epsilon, n),
    exp(-2 * n * epsilon**2 / width**2),
    domain=width > 0,
    words="the bound on one tail of an average of n values from an interval of this width",
    well_defined=pp.Proof.qed,
)

pac_bayes_bound = pp.define(
    "pac_bayes_bound",
    (K, delta, n),
    (K + log(2 * sqrt(n) / delta)) / n,
    domain=(delta > 0) & (n >= 1),
    words="the bound on kl(average ‖ mean) for a posterior at the divergence K from the prior",
    well_defined=pp.Proof.auto,
)

subsample_bound = pp.define(
    "subsample_bound",
    (k, beta, N),
    1 - exp(log(beta / (N * binomial(N, k))) / (N - k)),
    domain=(k >= 0) & (k < N) & (beta > 0),
    words="the bound on the risk of a decision on k of N samples, 1 − (β/(N·C(N,k)))^(1/(N−k))",
    well_defined=pp.Proof.auto,
)

violated = pp.nat("r")

violations_bound = pp.define(
    "violations_bound",
    (k, violated, epsilon, N),
    N * binomial(N, k) * binomial_tail(N - k, violated + 1, epsilon),
    domain=(k >= 0) & (violated >= 0) & (k + violated < N),
    words="the failure bound for a decision on k of N samples that violates r of the others",
)

observed_bound = pp.define(
    "observed_bound",
    (k, epsilon, N),
    N * binomial(N, k) * power(1 - epsilon, N - k) / waiting_sum(k, N, 1 - epsilon),
    domain=(k >= 0) & (k < N) & (epsilon <= 1),
    words="the failure bound for a stable algorithm whose decision rests on k of N samples",
    well_defined=pp.Proof.auto,
)

_t = 1 - epsilon
_later = waiting_sum(k, 4 * N + 1, _t) - waiting_sum(k, N + 1, _t)

support_bound = pp.define(
    "support_bound",
    (k, epsilon, N),
    binomial(N, k) * power(_t, N - k) / (waiting_sum(k, N, _t) / (2 * N) + _later / (6 * N)),
    domain=pp.between(0, k, N) & (N >= 1) & (epsilon < 1),
    words="the least β that puts ε outside the interval for the risk after k support constraints",
)

convex_bound = pp.define(
    "convex_bound",
    (d, epsilon, N),
    binomial_tail(N, d, epsilon),
    domain=pp.between(0, d, N),
    words="the failure bound for a convex program in d variables",
)

discarding_bound = pp.define(
    "discarding_bound",
    (d, k, epsilon, N),
    binomial(k + d - 1, k) * binomial_tail(N, k + d, epsilon),
    domain=(d >= 1) & (k >= 0) & (k + d <= N),
    words="the failure bound for a convex program in d variables that violates k removed samples",
)

stable_bound = pp.define(
    "stable_bound",
    (d, m, epsilon, N),
    binomial(N, d) / binomial(m, d) * power(1 - epsilon, N - m),
    domain=(d >= 0) & (d <= m) & (m <= N),
    words="the failure bound for a stable algorithm with strong compression of size d",
    well_defined=pp.Proof.auto,
)

HOEFFDING = pp.kinds.ClaimedKind(
    name="hoeffding",
    purpose="the mean of values in [0, 1], from their average",
    holds_when=hoeffding_bound(1, epsilon, n) <= beta,
    quantity="the mean less the average",
    assumes="values in [0, 1], of a function fixed before the samples are drawn; "
    "it is one tail, so halve β for both",
    source="Hoeffding (1963)",
    claim="classics.hoeffding",
)

# Each claim has one β, and an ε for every count.
_BETA_FIRST = (
    "β and N must be fixed before k is seen. A β that is computed from the observed k is a "
    "p-value, not a confidence"
)

TEST_SET = pp.kinds.ClaimedKind(
    name="test-set",
    purpose="a fixed decision that made k errors on fresh samples",
    parameters=(
        pp.kinds.Parameter("errors", "k", "the number of errors", solvable=True, observed=True),
    ),
    holds_when=binomial_tail(N, k + 1, epsilon) <= beta,
    provided=(k < N,),
    assumes="k errors on samples that played no part in choosing the decision",
    caution=_BETA_FIRST,
    source="Clopper and Pearson (1934)",
    claim="classics.test-set",
)

PAC_BAYES = pp.kinds.ClaimedKind(
    name="pac-bayes",
    purpose="a posterior, from its training loss and its divergence",
    parameters=(
        pp.kinds.Parameter("empirical", "r", "the average loss", digits=0, whole=False),
        pp.kinds.Parameter("kl", "K", "KL(posterior ‖ prior), in nats", digits=18, whole=False),
    ),
    holds_when=pac_bayes_bound(K, delta, n) <= kl(r, epsilon),
    provided=(r < epsilon,),
    quantity="the posterior's mean risk",
    assumes="losses in [0, 1], a prior fixed before the samples are drawn, "
    "and a posterior that is at most some multiple of the prior; "
    "r is the posterior's mean of the average loss",
    source="Maurer (2004)",
    claim="classics.pac-bayes",
    general="classics.pac-bayes.general",
)

_MEASURABLE = "; violation is measurable in the samples and the new constraint"
_SUBSAMPLE = "the size of a subsample that gives the decision"

SUBSAMPLE = pp.kinds.ClaimedKind(
    name="subsample",
    purpose="any program, after k samples were found to give its decision",
    parameters=(pp.kinds.Parameter("support", "k", _SUBSAMPLE, observed=True),),
    holds_when=subsample_bound(k, beta, N) <= epsilon,
    # It says N·C(N,k)·(1 − ε)^(N−k) ≤ β. At k = 0 and a β above 1/2, that may hold and then fail
    # again, but not once (N + 1)·ε ≥ 1.
    provided=(k < N, (N + 1) * epsilon >= 1),
    assumes="the decision is a function of k of the samples, in their original order, "
    f"and satisfies all the others{_MEASURABLE}",
    caution=_BETA_FIRST,
    source="Campi, Garatti and Ramponi (2018)",
    claim="classics.subsample.general",
)

OBSERVED = pp.kinds.ClaimedKind(
    name="observed",
    purpose="a stable program, after k samples were found to give its decision",
    parameters=(pp.kinds.Parameter("support", "k", _SUBSAMPLE, observed=True),),
    holds_when=observed_bound(k, epsilon, N) <= beta,
    provided=(k < N,),
    assumes="a consistent and stable algorithm, to which k of the samples give the same decision "
    f"as all of them; at k = 0 it is stable on the empty sample too{_MEASURABLE}",
    caution=_BETA_FIRST,
    source="Campi and Garatti (2023)",
    claim="classics.observed-support.general",
    claim_at_zero="classics.observed-violations",
)

SUBSAMPLE_VIOLATIONS = pp.kinds.ClaimedKind(
    name="subsample-violations",
    purpose="any program whose decision on k samples violates r of the others",
    parameters=(
        pp.kinds.Parameter("support", "k", _SUBSAMPLE, observed=True),
        pp.kinds.Parameter(
            "violations", "r", "the number of other samples violated", observed=True
        ),
    ),
    holds_when=violations_bound(k, violated, epsilon, N) <= beta,
    # The last condition is that of `subsample`, which is the case r = 0.
    provided=(k + violated < N, (N + 1) * epsilon >= 1),
    assumes="one program, fixed beforehand, gives the decision from k of the samples in their "
    f"original order, and it violates at most r of the others{_MEASURABLE}",
    caution=f"{_BETA_FIRST}. To choose among m programs, divide β by m",
    source="the test set bound for each subsample, given with the claim",
    claim="classics.subsample.violations",
)

OBSERVED_VIOLATIONS = pp.kinds.ClaimedKind(
    name="observed-violations",
    purpose="a program with soft constraints, from its support and its violated samples",
    parameters=(pp.kinds.Parameter("support", "k", _SUBSAMPLE, observed=True),),
    holds_when=observed_bound(k, epsilon, N) <= beta,
    provided=(k < N,),
    assumes="neither the order of the samples nor one more satisfied sample changes the decision, "
    "and the decision on k of the samples satisfies all the others, so that the k include every "
    f"copy of a violated sample{_MEASURABLE}",
    caution=f"{_BETA_FIRST}. A satisfied sample must cause no loss at all",
    source="the argument for `observed`, given with the claim",
    claim="classics.observed-violations",
)

_DIMENSION = pp.kinds.Parameter(
    "dimension",
    "d",
    "the number of decision variables (with the extra one for a min-max program's worst cost)",
    minimum=1,
)
_CONVEX = (
    "a convex program that is feasible for every sample, and its only optimum or else the one "
    "nearest to the origin"
)

CONVEX = pp.kinds.ClaimedKind(
    name="convex",
    purpose="a convex program, before the samples are drawn",
    parameters=(_DIMENSION,),
    holds_when=convex_bound(d, epsilon, N) <= beta,
    provided=(N >= d,),
    assumes=f"{_CONVEX}{_MEASURABLE}",
    source="Campi and Garatti (2008)",
    claim="classics.convex-program",
)

DISCARD = pp.kinds.ClaimedKind(
    name="discard",
    purpose="a convex program that may violate k of its samples",
    parameters=(
        _DIMENSION,
        pp.kinds.Parameter("removed", "k", "the number of constraints removed", solvable=True),
    ),
    holds_when=discarding_bound(d, k, epsilon, N) <= beta,
    provided=(N >= k + d,),
    assumes=f"{_CONVEX}, which violates all the k removed constraints{_MEASURABLE}",
    source="Campi and Garatti (2011)",
    claim="classics.discarding",
)

SUPPORT = pp.kinds.IntervalKind(
    name="support",
    purpose="both ends of the risk, after solving a non-degenerate program",
    parameters=(
        pp.kinds.Parameter(
            "support", "k", "the number of support constraints observed", observed=True
        ),
    ),
    holds_when=support_bound(k, epsilon, N) <= beta,
    assumes="k support constraints; order is irrelevant, and one more sample changes the decision "
    "if it is violated and only then, on the empty sample too; on almost every sample the support "
    f"constraints alone give the decision{_MEASURABLE}",
    source="Garatti and Campi (2022)",
    claim="classics.risk-and-complexity",
)

STABLE = pp.kinds.ClaimedKind(
    name="stable",
    purpose="a stable program whose decision d of the samples always give",
    parameters=(pp.kinds.Parameter("size", "d", "the size of the compression scheme", minimum=1),),
    # The claim holds for each m from d to N. A step from m to m + 1 gains while (m + 1)·ε ≤ d.
    holds_when=stable_bound(d, pp.floor(d / epsilon), epsilon, N) <= beta,
    provided=(N >= d / epsilon,),
    assumes=f"a consistent and stable algorithm with strong compression of size d{_MEASURABLE}",
    caution="d must be fixed before the samples are drawn. For a size that you observed, "
    "this bound is invalid: use `observed`",
    source="an exchangeability argument, given with the claim",
    claim="classics.stable-compression.general",
)

CONFORMAL_RANK = ceiling((n + 1) * (1 - pp.variable("alpha", pp.REAL)))

CONFORMAL = pp.kinds.RankKind(
    name="conformal",
    purpose="which of N calibration scores to use as a threshold",
    rank=CONFORMAL_RANK,
    tail=TEST_SET,
    quantity="the chance that a new score exceeds the one of this rank",
    assumes="a measurable score, fixed before the calibration samples are drawn; scores may tie",
    source="split conformal prediction; given β, `test-set` on the scores beyond the true quantile",
    claim="classics.conformal.general",
    confident_claim="classics.conformal.confidence",
)
