"""“Strictest” is PAC for every distribution, given that violation is measurable."""

import pacproof as pp
from pacproof.theorems.foundations.probability import mean
from pacproof.theorems.library.laws.algebras import by_closure
from pacproof.theorems.library.laws.definitions import front, is_event, jointly_measurable
from pacproof.theorems.library.laws.discrete import discrete_is_law, every_set_is_algebra
from pacproof.theorems.library.laws.events import events_form_algebra, one_draw_is_event, same_event
from pacproof.theorems.scenario import laws, prop_10, strictest_pac, thm_6_general
from pacproof.theorems.scenario.definitions import N
from pacproof.theorems.scenario.laws import measurable
from pacproof.theorems.scenario.paper import PAPER
from pacproof.theorems.scenario.strictest import (
    SET,
    a,
    i,
    includes,
    is_strictest,
    k,
    n,
    s,
    strictest,
    subsets,
)

Sigma = pp.variable("Sigma", pp.set_sort(pp.set_sort(SET)))

claim = pp.Claim(
    "scenario.strictest-pac.general",
    kind="corollary",
    source=PAPER.at("§3.1"),
    statement=pp.for_all(
        Sigma, thm_6_general.by_two_samples(strictest.as_term(), includes.as_term(), Sigma)
    ),
    remarks="The hypothesis holds of the usual σ-algebra on the sets of naturals, and of any "
    "larger one: see the lemma `scenario.strictest_general.strictest_is_measurable`.",
)
laws.on_one_law(claim, SET, subsets(2)[1:])


@claim.proof
def by_compression(p: pp.Proof) -> None:
    p.fix()
    general = thm_6_general.two_samples_suffice(Sigma, strictest, includes)
    p.qed(general, strictest_pac.claim, prop_10.claim)


@pp.lemma(
    pp.for_all(
        Sigma,
        pp.implies(
            pp.for_all(n, Sigma(pp.set_of(a, a(n)))),
            pp.for_all(N, measurable(Sigma, strictest, includes, N)),
        ),
    )
)
def strictest_is_measurable(p: pp.Proof) -> None:
    """It is enough that Σ holds, for each n, the sets that contain n."""
    (coordinates,) = p.intro()
    p.unfold(measurable, jointly_measurable)
    p.use(events_form_algebra(Sigma, N + 1))
    other = pp.variable("other", pp.NAT)
    within = pp.for_all(other, pp.implies(s[i](other), s[k](other)))
    is_least = pp.for_all(i, pp.implies(pp.below(i, N), within))
    violated = pp.exists(n, s[N](n) & pp.exists(k, pp.all_of(pp.below(k, N), is_least, ~s[k](n))))

    def membership(q: pp.Proof, part: pp.Term) -> None:
        entry, member = part.args
        containing = pp.set_of(a, a(member))
        q.use(one_draw_is_event(Sigma, N + 1, entry.args[1], containing), coordinates(member))

    by_closure(p, is_event(Sigma, N + 1), s, violated, membership)
    asked, early = p.goal.args[2], front(s, N)
    with p.show(pp.for_all(s, pp.iff(asked(s), violated))) as same:
        same.fix()
        with same.show(
            pp.for_all(k, pp.implies(pp.below(k, N), pp.iff(is_strictest(early, k), is_least)))
        ) as least:
            least.intro()
            least.unfold(is_strictest, includes)
        same.unfold(includes, strictest)
        same.qed(least, same.have(N >= 0), only=True)
    p.use(same_event(Sigma, N + 1, asked, pp.set_of(s, violated)), same)


@claim.example()
def every_set(p: pp.Proof) -> None:
    everything = pp.set_of(pp.variable("E", pp.set_sort(SET)), pp.TRUE)
    P = pp.variable("P", pp.distribution_sort(SET))
    law = p.use(discrete_is_law(everything, P), every_set_is_algebra)
    joint = p.use(strictest_is_measurable(everything))
    laws.exhibit(p, (everything,), (mean(P), 1, 2), law, joint)
