"""Independent samples: their length, and the chance that they all fall in a set."""

import pacproof as pp
from pacproof.checks.core.exact import reals
from pacproof.theorems.foundations.probability import P, Z, bounded, mean, mean_monotone, prob
from pacproof.theorems.foundations.sampling import iid, no_draws, one_more_draw
from pacproof.theorems.library.counting import (
    count_congruent,
    count_in_range,
    count_of,
    count_step,
    indicator,
)
from pacproof.theorems.library.means import (
    bounded_between,
    bounded_scaled,
    mean_between,
    mean_congruent,
    mean_of,
    mean_scaled,
)
from pacproof.theorems.library.powers import power, power_step
from pacproof.theorems.library.probability import (
    chance,
    indicator_bounded,
    indicator_of,
    prob_of_complement,
    prob_of_everything,
)
from pacproof.theorems.library.tuples import append, append_entries, s, z

n, i = pp.nat("n"), pp.variable("i", pp.INT)
E = pp.variable("E", pp.set_sort(Z))
F, G = pp.variables("F G", pp.set_sort(pp.tuple_sort(Z)))
f, g = pp.variables("f g", pp.function_sort(pp.tuple_sort(Z), pp.REAL))
weight = pp.variable("weight", pp.function_sort(Z, pp.REAL))

hits = pp.define(
    "hits",
    (s, E),
    count_of(pp.length(s), i, E(s[i])),
    words="how many entries of s are in E",
    run=lambda s, E: len(list(filter(E, s))),
)

frequency = pp.define(
    "frequency",
    (s, E),
    hits(s, E) / pp.length(s),
    words="the share of the entries of s that are in E, for a nonempty s",
    run=lambda s, E: reals.divide(len(list(filter(E, s))), len(s)),
)

all_in = pp.define(
    "all_in",
    (s, E),
    pp.for_all(i, pp.implies(pp.below(i, pp.length(s)), E(s[i]))),
    words="every entry of s is in E",
    run=lambda s, E: all(map(E, s)),
)


@pp.lemma(pp.for_all((s, z, E), hits(append(s, z), E) == hits(s, E) + pp.if_else(E(z), 1, 0)))
def hits_of_append(p: pp.Proof) -> None:
    p.intro()
    longer = pp.set_of(i, E(append(s, z)[i]))
    p.use(count_congruent(pp.length(s), longer, pp.set_of(i, E(s[i]))), append_entries(s, z))
    p.qed(hits, count_step(pp.length(s), longer), append_entries(s, z))


@pp.lemma(pp.for_all((s, E), pp.between(0, hits(s, E), pp.length(s))))
def hits_in_range(p: pp.Proof) -> None:
    p.qed(count_in_range, hits)


@pp.lemma(pp.for_all((s, z, E), pp.iff(all_in(append(s, z), E), all_in(s, E) & E(z))))
def all_in_appended(p: pp.Proof) -> None:
    p.qed(append_entries, all_in)


@pp.lemma(
    pp.for_all(
        (P, f), pp.implies(bounded(f), bounded(pp.function_of(s, mean_of(P, z, f(append(s, z))))))
    )
)
def last_draw_bounded(p: pp.Proof) -> None:
    (given,) = p.intro()
    c, _ = p.obtain("c", given.unfolded(bounded))
    p.unfold(bounded)
    p.witness(c)
    p.fix("s")
    p.use(mean_between(P, pp.function_of(z, f(append(s, z))), -c, c))


@pp.lemma(pp.for_all((f, s), pp.implies(bounded(f), bounded(pp.function_of(z, f(append(s, z)))))))
def continuation_bounded(p: pp.Proof) -> None:
    (given,) = p.intro()
    c, _ = p.obtain("c", given.unfolded(bounded))
    p.use(bounded_between(pp.function_of(z, f(append(s, z))), -c, c))


def _of_length(count: pp.Operand, formula: pp.Term) -> pp.Term:
    return pp.for_all(s, pp.implies(pp.length(s) == count, formula))


EMPTY = pp.tuple_of(0, i, pp.some(z, pp.TRUE))


@pp.rule.monotone
@pp.lemma(
    pp.for_all(
        (n, P, f, g),
        pp.implies(
            bounded(f),
            bounded(g),
            _of_length(n, f(s) <= g(s)),
            mean(iid(P, n), f) <= mean(iid(P, n), g),
        ),
    )
)
def sample_mean_monotone(p: pp.Proof) -> None:
    """Only the tuples of length n matter to a mean over n draws."""
    base, step = p.induction()
    base.qed(base.intro()[2](EMPTY), no_draws(P, f, EMPTY), no_draws(P, g, EMPTY))
    shorter, *_ = step.intro()
    ends = [pp.function_of(z, each(append(s, z))) for each in (f, g)]
    averaged = [pp.function_of(s, mean(P, end)) for end in ends]
    ordered = step.have(
        _of_length(n, averaged[0](s) <= averaged[1](s)),
        mean_monotone,
        continuation_bounded,
        append_entries,
    )
    step.use(shorter(P, *averaged), ordered, last_draw_bounded(P, f), last_draw_bounded(P, g))
    step.qed(one_more_draw(P, n, f), one_more_draw(P, n, g))


@pp.rule.congruent
@pp.lemma(
    pp.for_all(
        (n, P, f, g),
        pp.implies(
            bounded(f),
            bounded(g),
            _of_length(n, f(s) == g(s)),
            mean(iid(P, n), f) == mean(iid(P, n), g),
        ),
    )
)
def sample_mean_congruent(p: pp.Proof) -> None:
    p.qed(sample_mean_monotone)


@pp.lemma(
    pp.for_all(
        (n, P, F, G),
        pp.implies(_of_length(n, pp.implies(F(s), G(s))), prob(iid(P, n), F) <= prob(iid(P, n), G)),
    )
)
def sample_prob_monotone(p: pp.Proof) -> None:
    """Only the tuples of length n matter to an event about n draws."""
    p.qed(sample_mean_monotone, indicator_bounded, prob)


@pp.lemma(pp.for_all((n, P), chance(iid(P, n), s, pp.length(s) == n) == 1))
def sample_length(p: pp.Proof) -> None:
    p.auto(sample_prob_monotone, prob_of_everything)


@pp.lemma(
    pp.for_all(
        (n, P, f, weight),
        pp.implies(
            bounded(f),
            bounded(weight),
            _of_length(0, f(s) == 1),
            pp.for_all((s, z), pp.implies(pp.length(s) < n, f(append(s, z)) == f(s) * weight(z))),
            mean(iid(P, n), f) == power(mean(P, weight), n),
        ),
    )
)
def mean_of_product(p: pp.Proof) -> None:
    """If f multiplies the weights of a sample's entries, its mean is a power."""
    base, step = p.induction()
    base.qed(base.intro()[2](EMPTY), no_draws(P, f, EMPTY), power)
    step.intro()
    average = mean(P, weight)
    averaged = pp.function_of(s, mean_of(P, z, f(append(s, z))))
    scaled = pp.function_of(s, average * f(s))
    with step.show(_of_length(n, averaged(s) == scaled(s))) as factored:
        factored.intro()
        ends = pp.function_of(z, f(append(s, z))), pp.function_of(z, f(s) * weight(z))
        factored.qed(mean_congruent(P, *ends), mean_scaled(P, f(s), weight))
    step.use(
        sample_mean_congruent(n, P, averaged, scaled), factored, last_draw_bounded, bounded_scaled
    )
    step.qed(one_more_draw, mean_scaled, power_step)


@pp.lemma(pp.for_all((n, P, E), chance(iid(P, n), s, all_in(s, E)) == power(prob(P, E), n)))
def prob_all_in(p: pp.Proof) -> None:
    p.intro()
    p.unfold(prob)
    inside = pp.set_of(s, all_in(s, E))
    product = indicator_of(inside)
    p.have(
        pp.for_all((s, z), product(append(s, z)) == product(s) * indicator(E(z))),
        append_entries,
        all_in,
    )
    p.apply(mean_of_product, all_in)


@pp.lemma(
    pp.for_all(
        (n, P, F, E),
        pp.implies(
            _of_length(n, pp.implies(F(s), pp.for_all(i, pp.implies(pp.below(i, n), ~E(s[i]))))),
            prob(iid(P, n), F) <= power(1 - prob(P, E), n),
        ),
    )
)
def prob_of_missing(p: pp.Proof) -> None:
    """F is an event on which all n draws miss E."""
    p.intro()
    outside = pp.set_of(z, ~E(z))
    p.use(sample_prob_monotone(n, P, F, pp.set_of(s, all_in(s, outside))), all_in)
    p.qed(prob_all_in(n, P, outside), prob_of_complement(P, E, outside))
