"""The lower tail of the binomial distribution: as a probability, and how it moves with p."""

import pacproof as pp
from pacproof.theorems.foundations.probability import E, P, prob
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.binomial_law import prob_of_exactly
from pacproof.theorems.library.binomial_sums import lower_part_tilted
from pacproof.theorems.library.binomial_tails import binomial_tail, waiting_sum
from pacproof.theorems.library.binomials import (
    binomial,
    binomial_nonnegative,
    binomial_outside,
    binomial_positive,
)
from pacproof.theorems.library.powers import (
    power,
    power_in_unit_interval,
    power_monotone,
    special_powers,
)
from pacproof.theorems.library.probability import prob_additive, prob_of_nothing
from pacproof.theorems.library.samples import hits, hits_in_range
from pacproof.theorems.library.series import pascal_for_terms, sum_between
from pacproof.theorems.library.sums import total, total_congruent
from pacproof.theorems.library.tuples import i, s

n, j = pp.nats("n j")
x, y = pp.variables("x y", pp.REAL)


def _mass(size: pp.Term | int, count: pp.Term | int) -> pp.Term:
    return binomial(size, count) * power(x, count) * power(1 - x, size - count)


@pp.lemma(
    pp.for_all(
        (n, j, x),
        (binomial_tail(n, 0, x) == 0)
        & (binomial_tail(n, j + 1, x) == binomial_tail(n, j, x) + _mass(n, j)),
    )
)
def tail_step(p: pp.Proof) -> None:
    p.intro()
    p.unfold(binomial_tail)
    p.qed(total)


def _fewer_hits(count: pp.Operand) -> pp.Term:
    return pp.set_of(s, hits(s, E) < count)


@pp.lemma(
    pp.for_all((j, n, P, E), prob(iid(P, n), _fewer_hits(j)) == binomial_tail(n, j, prob(P, E)))
)
def prob_of_fewer(p: pp.Proof) -> None:
    """The tail is the chance that fewer than j of n draws hit E."""
    base, step = p.induction()
    base.intro()
    base.use(prob_of_nothing(iid(P, n), _fewer_hits(0)), hits_in_range(E=E))
    base.qed(tail_step(n, 0, prob(P, E)))
    step.fix()
    fewer = step.assume()
    step.intro()
    step.use(
        prob_additive(iid(P, n), _fewer_hits(j + 1), _fewer_hits(j), pp.set_of(s, hits(s, E) == j))
    )
    step.qed(fewer(n, P, E), prob_of_exactly(n, P, E, j), tail_step(n, j, prob(P, E)))


@pp.lemma(
    pp.for_all(
        (j, n, x),
        binomial_tail(n + 1, j + 1, x)
        == x * binomial_tail(n, j, x) + (1 - x) * binomial_tail(n, j + 1, x),
    )
)
def tail_by_last_draw(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    facts: tuple[pp.Fact, ...] = (
        tail_step(n + 1, 0, x),
        tail_step(n, 0, x),
        pascal_for_terms(n, 0, x, 1 - x),
        binomial_outside(n, 0 - 1),
    )
    base.algebra(base.goal, *map(base.use, facts))
    step.fix()
    fewer = step.assume()
    step.intro()
    facts = (
        fewer(n, x),
        tail_step(n + 1, j + 1, x),
        tail_step(n, j + 1, x),
        tail_step(n, j, x),
        pascal_for_terms(n, j + 1, x, 1 - x),
    )
    step.algebra(
        step.goal, *map(step.use, facts), step.have(_mass(n, j + 1 - 1) == _mass(n, j), only=True)
    )


@pp.lemma(
    pp.for_all(
        (n, j, x),
        pp.implies(pp.between(0, x, 1), binomial_tail(n, j, x) <= binomial_tail(n, j + 1, x)),
    )
)
def tail_grows(p: pp.Proof) -> None:
    p.intro()
    facts = tail_step(n, j, x), binomial_nonnegative(n, j), power_in_unit_interval(j, x)
    misses = p.have(
        (binomial(n, j) == 0) | (power(1 - x, n - j) >= 0),
        binomial_outside(n, j),
        power_in_unit_interval(n - j, 1 - x),
    )
    p.algebra(p.goal, *map(p.use, facts), misses)


@pp.lemma(pp.for_all((j, x), binomial_tail(0, j, x) == pp.if_else(j >= 1, 1, 0)))
def tail_of_no_draws(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.qed(tail_step(0, 0, x))
    step.fix()
    fewer = step.assume()
    step.intro()
    first = step.have(
        pp.if_else(
            j == 0,
            (binomial(0, j) == 1) & (power(x, j) == 1) & (power(1 - x, 0 - j) == 1),
            binomial(0, j) == 0,
        ),
        binomial,
        power,
    )
    step.algebra(_mass(0, j) == pp.if_else(j == 0, 1, 0), first)
    step.qed(fewer(x), tail_step(0, j, x))


@pp.lemma(
    pp.for_all(
        (n, j, x, y),
        pp.implies(pp.between(0, x, y), y <= 1, binomial_tail(n, j, y) <= binomial_tail(n, j, x)),
    )
)
def tail_falls(p: pp.Proof) -> None:
    """The likelier a hit, the less likely are few hits."""
    base, step = p.induction()
    base.intro()
    base.qed(tail_of_no_draws(j, x), tail_of_no_draws(j, y))
    step.fix()
    shorter = step.assume()
    chances = step.intro()
    with step.show(pp.implies(j >= 1, step.goal)) as q:
        q.intro()
        facts = (
            shorter(j - 1, x, y),
            shorter(j, x, y),
            tail_grows(n, j - 1, x),
            tail_by_last_draw(j - 1, n, x),
            tail_by_last_draw(j - 1, n, y),
        )
        same = [
            binomial_tail(size, j - 1 + 1, at) == binomial_tail(size, j, at)
            for size in (n, n + 1)
            for at in (x, y)
        ]
        q.algebra(q.goal, *map(q.use, facts), q.have(pp.all_of(*same), only=True), *chances)
    step.qed(q, tail_step(n + 1, 0, x), tail_step(n + 1, 0, y))


@pp.lemma(
    pp.for_all(
        (n, j, x, y),
        pp.implies(
            pp.between(0, x, 1),
            pp.between(0, y, 1, "(]"),
            binomial_tail(n, j + 1, x) <= power(x * y + (1 - x), n) / power(y, j),
        ),
    )
)
def tail_tilted(p: pp.Proof) -> None:
    """Chernoff's bound on the tail, for any tilt y."""
    p.intro()
    terms = pp.function_of(i, _mass(n, i))
    p.use(total_congruent(j + 1, terms, pp.function_of(i, terms(0 + i))))
    p.algebra(
        p.goal,
        p.use(lower_part_tilted(n, 0, j, terms, x, 1 - x, 1, y)),
        p.have(binomial_tail(n, j + 1, x) == sum_between(0, j, terms), binomial_tail, sum_between),
    )


@pp.lemma(
    pp.for_all(
        (n, j, x),
        waiting_sum(j, n + 1, x)
        == waiting_sum(j, n, x) + pp.if_else(j <= n, binomial(n, j) * power(x, n - j), 0),
    )
)
def waiting_step(p: pp.Proof) -> None:
    p.intro()
    p.unfold(waiting_sum)
    p.qed(total)


@pp.lemma(
    pp.for_all(
        (n, j, x),
        pp.implies(x >= 0, pp.if_else(j < n, waiting_sum(j, n, x) >= 1, waiting_sum(j, n, x) == 0)),
    )
)
def waiting_sum_positive(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.unfold(waiting_sum)
    base.qed(total)
    step.fix()
    shorter = step.assume()
    step.intro()
    ways, misses = binomial(n, j), power(x, n - j)
    factors = step.have(
        pp.implies(j <= n, (ways >= 1) & (misses >= pp.if_else(j == n, 1, 0))),
        binomial_positive(n, j),
        power_monotone(n - j, x, x),
        special_powers(n - j, x),
    )
    step.algebra(pp.implies(j <= n, ways * misses >= pp.if_else(j == n, 1, 0)), factors)
    step.qed(shorter(j, x), waiting_step(n, j, x))


@pp.lemma(pp.for_all((j, n), pp.implies(j <= n, binomial_tail(n, j, 1) == 0)))
def tail_at_one(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.qed(tail_step(n, 0, 1))
    step.fix()
    fewer = step.assume()
    step.intro()
    nothing = step.have(power(0, n - j) == 0, special_powers(n - j, 0))
    step.algebra(step.goal, step.use(fewer(n)), step.use(tail_step(n, j, 1)), nothing)
