"""“Disc” is PAC for every distribution, given that violation is measurable."""

import pacproof as pp
from pacproof.theorems.foundations.probability import mean
from pacproof.theorems.library.laws.discrete import discrete_is_law, every_set_is_algebra
from pacproof.theorems.scenario import disc_pac, disc_stable, laws, thm_6_general
from pacproof.theorems.scenario.disc import CODE, ENCODING, SOME_CONSTRAINTS, disc, meets
from pacproof.theorems.scenario.disc_measurable import Sigma, disc_is_measurable, holds_borel_sets
from pacproof.theorems.scenario.paper import PAPER

claim = pp.Claim(
    "scenario.disc-pac.general",
    kind="remark",
    source=PAPER.at("§3.4"),
    statement=pp.for_all(
        Sigma, thm_6_general.by_two_samples(disc.as_term(), meets.as_term(), Sigma)
    ),
    remarks=(
        "The hypothesis holds of the Borel sets of codes, and of any larger σ-algebra: see the "
        "lemma `scenario.disc_measurable.disc_is_measurable`.",
        *ENCODING,
    ),
)
laws.on_one_law(claim, CODE, SOME_CONSTRAINTS[:2])


@claim.proof
def by_compression(p: pp.Proof) -> None:
    p.fix()
    general = thm_6_general.two_samples_suffice(Sigma, disc, meets)
    p.qed(general, disc_stable.claim, disc_pac.compresses_to_two)


@claim.example()
def every_set(p: pp.Proof) -> None:
    everything = pp.set_of(pp.variable("E", pp.set_sort(CODE)), pp.TRUE)
    P = pp.variable("P", pp.distribution_sort(CODE))
    law = p.use(discrete_is_law(everything, P), every_set_is_algebra)
    p.have(holds_borel_sets(everything), holds_borel_sets, every_set_is_algebra)
    joint = p.use(disc_is_measurable(everything))
    laws.exhibit(p, (everything,), (mean(P), 1, 2), law, joint)
