"""Every built-in claim reaches its verdict, whatever the number of jobs."""

import json

PROVED = """
    scenario.thm-4 scenario.thm-6 scenario.strong-gives-scheme scenario.prop-9 scenario.prop-10
    scenario.strictest-pac scenario.binary-sums scenario.binomial-gap scenario.prop-11
    scenario.prop-12 scenario.disc-optimum scenario.disc-stable scenario.convex-support
    scenario.disc-pac scenario.prop-14 scenario.mex-stable scenario.mex-pac scenario.prop-15
    scenario.thm-8.i scenario.thm-8.ii scenario.thm-8.iii scenario.thm-8.iv scenario.no-free-lunch
    scenario.thm-17 scenario.remark-19 scenario.stable-without-scheme scenario.monotone-compression
    scenario.monotone-risk scenario.half-circle-stable scenario.half-circle-dimension
    scenario.growing-gap-stable scenario.growing-gap-pac
    scenario.transfer.general scenario.thm-4.general scenario.thm-6.general
    scenario.monotone-risk.general scenario.strictest-pac.general scenario.disc-pac.general
    notes.decomposition notes.pac-to-expectation notes.union-bound notes.realizable
    notes.pac-to-expectation.signed
    notes.realizable.sample-size notes.realizable.expectation notes.uniform-deviation
    notes.chernoff notes.finite-class notes.histogram-erm notes.histogram-bound
    notes.fine-partitions notes.histogram-consistency notes.prior-weights notes.kraft notes.occam
    classics.chebyshev classics.jensen classics.hoeffding classics.bernstein classics.mcdiarmid
    classics.massart classics.rademacher classics.pinsker classics.pac-bayes
    classics.hedge classics.gradient-descent classics.perceptron classics.rademacher.general
    classics.conformal.exchangeable classics.mcdiarmid.independent classics.efron-stein
    classics.pinsker.general classics.bretagnolle-huber classics.pac-bayes.general
    notes.histogram-consistency.grid
    classics.markov classics.chebyshev.general classics.cantelli classics.jensen.general
    classics.cauchy-schwarz classics.paley-zygmund classics.union-bound classics.countable-union
    classics.borel-cantelli classics.hoeffding.independent classics.bennett
    classics.bernstein.independent classics.sub-gaussian-sum classics.sub-gaussian-tail
    classics.sub-gaussian-maximum classics.ville classics.azuma classics.freedman
    classics.freedman.finite classics.optional-stopping classics.strong-law
    classics.test-set classics.conformal classics.subsample classics.observed-support
    classics.stable-compression classics.binomial-tail-size classics.subsample.general
    classics.observed-support.general classics.stable-compression.general classics.conformal.general
    classics.subsample.violations classics.observed-violations classics.risk-and-complexity
    classics.helly classics.convex-program classics.discarding scenario.convex-pac
    classics.conformal.confidence
    notes.penalized-erm notes.histogram-code notes.code-cost notes.code-cost.as-printed
    notes.large-numbers notes.histogram-selection notes.histogram-consistency.general
"""
REFUTED = """
    scenario.prop-11.outputs.as-printed scenario.prop-11.capacity.as-printed scenario.conj-18
    notes.finite-class.as-printed notes.histogram-bound.as-printed
    notes.histogram-consistency.as-printed
"""
VERDICTS = {
    **dict.fromkeys(PROVED.split(), "proved"),
    **dict.fromkeys(REFUTED.split(), "refuted"),
    "scenario.prop-14.needs-strips": "bounded",
    "classics.models-exist": "cited",
}
FIELDS = {
    "id", "kind", "source", "statement", "verdict", "expected", "reason", "scope", "instances",
    "witness", "depends_on", "assumes", "foundations", "obligations", "seconds",
}  # fmt: skip


def checked(pacproof, *arguments):
    done = pacproof("check", "--json", *arguments)
    assert done.returncode == 0, done.stdout + done.stderr
    claims = json.loads(done.stdout)["claims"]
    assert all(claim.keys() >= FIELDS for claim in claims)
    return {claim["id"]: {**claim, "seconds": None} for claim in claims}


def test_every_claim_has_its_verdict_whatever_the_jobs_and_the_order(pacproof):
    claims = checked(pacproof, "--jobs", 3)
    assert {id: claim["verdict"] for id, claim in claims.items()} == VERDICTS
    for id, claim in claims.items():
        assert claim["expected"] == VERDICTS[id]
        assert claim["scope"] and claim["instances"] > 0 and claim["assumes"] == []
        assert claim["obligations"] or claim["depends_on"] or claim["verdict"] != "proved"
    assert checked(pacproof, "--fresh", "--jobs", 1, *sorted(claims, reverse=True)) == claims
