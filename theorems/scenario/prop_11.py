"""“Sum” has no compression scheme."""

import itertools
import math

import pacproof as pp
from pacproof.theorems.library.binomials import binomial, binomial_nonnegative, pascal
from pacproof.theorems.library.powers import power, power_monotone, power_of_product
from pacproof.theorems.library.powers_of_two import (
    central_binomial_is_large,
    exponential_outgrows,
    two_to,
    two_to_value,
)
from pacproof.theorems.library.tuples import (
    append,
    append_entries,
    drawn_from,
    entry_occurs,
    occurs,
)
from pacproof.theorems.scenario.capacity import scheme_capacity
from pacproof.theorems.scenario.definitions import admits_scheme
from pacproof.theorems.scenario.exclusions import avoids, classifier_fixes_decision
from pacproof.theorems.scenario.outputs import has_outputs, powers_of_two
from pacproof.theorems.scenario.paper import PAPER
from pacproof.theorems.scenario.readings import seems_true
from pacproof.theorems.scenario.sum import (
    add_up,
    one_plus_sum,
    partial_sum,
    sum_of_appended,
    sum_value,
)

k, m = pp.nats("k m")
i, j, size = pp.variables("i j size", pp.INT)
W = pp.variable("W", pp.tuple_sort(pp.NAT))
f = pp.variable("f", pp.function_sort(pp.INT, pp.tuple_sort(pp.NAT)))

claim = pp.Claim(
    "scenario.prop-11",
    kind="proposition",
    source=PAPER.at("Proposition 11"),
    statement=~admits_scheme(one_plus_sum, avoids),
    remarks="The proof is the paper's with both counts repaired: at least C(k, m) outputs, "
    "against at most k^d·I that a scheme can rebuild.",
    errata=[
        pp.Erratum(
            kind="slip",
            grade="slip",
            place="Proposition 11, proof",
            printed="The sum $σ(S)$ is defined for $S ⊆ 2^ℕ$. Elsewhere $2^ℕ$ is a power set.",
            repair="Its terms are numbers, and finitely many: read $S ⊆ ℕ$, with $S$ finite.",
        )
    ],
)
claim.over(carriers={pp.NAT: range(9)}, largest=1, longest=2)


@claim.instances(d=range(2), I=range(1, 4))
def outputs_exceed_capacity(d: int, I: int) -> bool:
    k = next(k for k in itertools.count(1) if math.comb(k, d + 1) > k**d * I)
    more = has_outputs(one_plus_sum, avoids, powers_of_two(k), d + 1, k**d * I + 1)
    W = pp.evaluate(powers_of_two(k))
    decisions = {add_up(sample) for sample in itertools.product(W, repeat=d + 1)}
    return seems_true(more, {pp.NAT: decisions})


def _lists_subsets(f: pp.Term, k: pp.Operand, m: pp.Operand) -> pp.Term:
    """f lists C(k, m) samples of length m from W, by increasing decision, all at most 2^k."""
    count = binomial(k, m)
    fits = (
        (pp.length(f(j)) == m) & drawn_from(f(j), W) & pp.between(1, one_plus_sum(f(j)), two_to(k))
    )
    return pp.for_all(j, pp.implies(pp.below(j, count), fits)) & pp.for_all(
        (i, j), pp.implies(pp.below(i, j), j < count, one_plus_sum(f(i)) < one_plus_sum(f(j)))
    )


@pp.lemma(
    pp.for_all(
        (k, W, size),
        pp.implies(
            pp.for_all(i, pp.implies(pp.below(i, k), occurs(pp.natural(two_to(i)), W))),
            pp.exists(f, _lists_subsets(f, k, size)),
        ),
    )
)
def subsets_in_order(p: pp.Proof) -> None:
    """The subsets without 2^k come first, and then those with it."""
    base, step = p.induction()
    base.intro()
    empty = pp.tuple_of(0, i, pp.natural(0))
    base.have(one_plus_sum(empty) == 1, sum_value(empty), partial_sum)
    base.witness(pp.function_of(j, empty))
    base.qed(binomial, two_to)

    step.fix()
    smaller = step.assume()
    (has_powers,) = step.intro()
    top, skipped = pp.natural(two_to(k)), binomial(k, size)
    step.have(
        (top == two_to(k)) & (two_to(k + 1) == 2 * two_to(k)) & occurs(top, W),
        two_to_value(k),
        two_to,
        has_powers(k),
    )
    step.have(
        (binomial(k + 1, size) == binomial(k, size - 1) + skipped) & (skipped >= 0),
        pascal(k, size),
        binomial_nonnegative(k, size),
    )
    without, _ = step.obtain("without", smaller(W, size))
    shorter, _ = step.obtain("shorter", smaller(W, size - 1))
    listed = pp.function_of(
        j, pp.if_else(j < skipped, without(j), append(shorter(j - skipped), top))
    )
    step.witness(listed)
    fits, increases = step.split()
    fits.intro()
    fits.qed(append_entries(shorter(j - skipped), top), sum_of_appended(shorter(j - skipped), top))
    increases.intro()
    increases.qed([sum_of_appended(shorter(each - skipped), top) for each in (i, j)])


@pp.lemma(
    pp.for_all((k, m), has_outputs(one_plus_sum, avoids, powers_of_two(k), m, binomial(k, m)))
)
def at_least_binomial_outputs(p: pp.Proof) -> None:
    """The repaired count: “sum” has at least C(k, m) outputs on Wᵐ."""
    p.intro()
    source = powers_of_two(k)
    with p.show(
        pp.for_all(i, pp.implies(pp.below(i, k), occurs(pp.natural(two_to(i)), source)))
    ) as powers:
        powers.intro()
        powers.qed(entry_occurs(source, i), powers_of_two)
    listed, facts = p.obtain("f", subsets_in_order(k, source, m), powers)
    p.unfold(has_outputs)
    p.witness(listed)
    _, different = p.split()
    different.intro()
    different.qed(
        facts.parts()[1](i, j),
        classifier_fixes_decision(one_plus_sum(listed(i)), one_plus_sum(listed(j))),
    )


at_least_binomial_outputs.over(carriers={pp.NAT: range(14)}, k=range(4), m=range(4))


@claim.proof
def by_counting(p: pp.Proof) -> None:
    d, rest = p.obtain("d", p.assume().unfolded(admits_scheme))
    I, _ = p.obtain("I", rest)
    factor = power(2, d) * I
    p.algebra(factor >= 0, p.use(power_monotone(d, 0, 2)), I >= 0)
    m, outgrown = p.obtain("m", exponential_outgrows(d, factor, d))
    source, outputs = powers_of_two(2 * m), binomial(2 * m, m)
    many = p.use(at_least_binomial_outputs(2 * m, m), note="take k = 2m powers of two")
    listed, _ = p.obtain("f", many.unfolded(has_outputs))
    few = p.use(
        scheme_capacity(one_plus_sum, avoids, d, I, source, outputs, listed),
        binomial_nonnegative(2 * m, m),
    )
    p.have(pp.length(source) == 2 * m, powers_of_two)
    width = pp.lift(m + 1, pp.REAL)
    p.algebra(
        pp.FALSE,
        few,
        outgrown.parts()[1],
        p.use(central_binomial_is_large(m)),
        p.use(power_monotone(d, pp.length(source), 2 * width)),
        p.use(power_of_product(d, 2, width)),
        I >= 0,
        note="C(2m, m) ≥ 2^m outgrows (2m)^d·I",
    )
