"""A prior π gives the costs c = log(1/π), which have Σ exp(−c) ≤ 1."""

import pacproof as pp
from pacproof.theorems.foundations.exponential import exp, log
from pacproof.theorems.library.exponential import exp_of_minus_log
from pacproof.theorems.library.probability import mass, prob_in_range, prob_of_distinct_entries
from pacproof.theorems.library.sums import total_monotone
from pacproof.theorems.library.tuples import occurs
from pacproof.theorems.notes.definitions import T, meets_kraft
from pacproof.theorems.notes.paper import PAPER

prior, F = pp.variable("prior", pp.distribution_sort(T)), pp.variable("F", pp.set_sort(T))
f, t, i = pp.variable("f", T), pp.variable("t", pp.tuple_sort(T)), pp.variable("i", pp.INT)
c = pp.variable("c", pp.function_sort(T, pp.REAL))

claim = pp.Claim(
    "notes.prior-weights",
    source=PAPER.at("Countable class, priors"),
    kind="remark",
    statement=pp.for_all(
        (prior, F, c),
        pp.implies(
            pp.for_all(
                f, pp.implies(F(f), (mass(prior, f) > 0) & (c(f) == log(1 / mass(prior, f))))
            ),
            meets_kraft(F, c),
        ),
    ),
    remarks="Each member of F needs a positive weight, or its cost is not a number.",
)
claim.over(
    carriers={T: range(3)},
    F=pp.Described("all that has a positive weight", lambda prior: [set(prior.support)]),
    c=pp.Described(
        "log(1/prior)", lambda prior: [{f: pp.reals.log(1 / weight) for f, weight in prior.items()}]
    ),
)


@claim.proof
def the_weights_are_the_prior(p: pp.Proof) -> None:
    (costs,) = p.intro()
    p.unfold(meets_kraft)
    p.intro()
    weight, own = exp(-c(t[i])), mass(prior, t[i])
    with p.show(pp.for_all(i, pp.implies(pp.below(i, pp.length(t)), weight <= own))) as each:
        each.intro()
        positive, cost = each.use(costs(t[i])).parts()
        inverse = each.have(weight == exp(-log(1 / own)), cost, only=True)
        each.algebra(each.goal, positive, inverse, exp_of_minus_log(1 / own))
    p.use(total_monotone(pp.length(t), pp.function_of(i, weight), pp.function_of(i, own)), each)
    p.use(prob_of_distinct_entries(prior, t), note="The sum is the probability of a finite set.")
    p.qed(prob_in_range(prior, pp.set_of(f, occurs(f, t))))
