"""A set that is rebuilt from d of n draws is unlikely to be small and yet hold all n of them."""

from pacproof import (
    FALSE,
    INT,
    REAL,
    Operand,
    Proof,
    Term,
    exists,
    extensionality,
    for_all,
    function_of,
    function_sort,
    if_else,
    implies,
    lemma,
    length,
    nat,
    set_of,
    set_sort,
    tuple_of,
    tuple_sort,
    variable,
    variables,
)
from pacproof.theorems.foundations.probability import P, Z, prob
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.binomials import binomial, pascal
from pacproof.theorems.library.conditioning import given_the_earlier_draws, given_the_last_draw
from pacproof.theorems.library.powers import first_powers, power, power_step
from pacproof.theorems.library.probability import (
    prob_in_range,
    prob_monotone,
    prob_of_nothing,
    prob_subadditive,
)
from pacproof.theorems.library.samples import all_in, all_in_appended
from pacproof.theorems.library.selections import (
    pick_from_appended,
    selection_extended,
    selection_of_nothing,
    selection_of_the_last,
)
from pacproof.theorems.library.tuples import append, append_entries, is_selection, pick, s, t, z

n = nat("n")
d, i = variables("d i", INT)
c = variable("c", REAL)
kept, rest = variables("kept rest", tuple_sort(INT))
E, F = variable("E", set_sort(Z)), variable("F", set_sort(tuple_sort(Z)))
events = variable("events", function_sort(tuple_sort(INT), set_sort(Z)))
R = variable("R", function_sort(tuple_sort(Z), set_sort(Z)))


def _chooses(positions: Term, size: Operand, among: Operand) -> Term:
    return (length(positions) == size) & is_selection(positions, among)


@lemma(
    for_all(
        (n, d, P, E, events, c),
        implies(
            for_all(z, implies(E(z), exists(kept, _chooses(kept, d, n) & events(kept, z)))),
            for_all(kept, implies(_chooses(kept, d, n), prob(P, events(kept)) <= c)),
            prob(P, E) <= binomial(n, d) * c,
        ),
    )
)
def union_over_selections(p: Proof) -> None:
    """The union bound, with an event for each way to keep d of n positions."""
    base, step = p.induction()
    covered, unlikely = base.intro()
    none = tuple_of(0, i, 0)
    with base.show(for_all(z, implies(E(z), (d == 0) & events(none, z)))) as only:
        only.intro()
        only.obtain("kept", covered(z))
        only.qed(selection_of_nothing(kept), extensionality(kept, none))
    cases = base.have(
        prob(P, E) <= if_else(d == 0, c, 0),
        only,
        prob_of_nothing(P, E),
        prob_monotone(P, E, events(none)),
        unlikely(none),
        selection_of_nothing(none),
    )
    base.algebra(base.goal, cases, base.have(binomial(0, d) == if_else(d == 0, 1, 0), binomial))

    step.fix()
    fewer = step.assume()
    covered, unlikely = step.intro()
    ending = function_of(rest, events(append(rest, n)))
    early = set_of(z, exists(kept, _chooses(kept, d, n) & events(kept, z)))
    late = set_of(z, E(z) & ~early(z))
    with step.show(
        for_all(z, implies(late(z), exists(rest, _chooses(rest, d - 1, n) & ending(rest, z))))
    ) as ends:
        ends.intro()
        ends.obtain("kept", covered(z))
        ends.obtain("rest", selection_of_the_last(n, kept))
        ends.witness(rest)
    with step.show(
        for_all(rest, implies(_chooses(rest, d - 1, n), prob(P, ending(rest)) <= c))
    ) as rare:
        rare.intro()
        rare.use(
            unlikely(append(rest, n)),
            selection_extended(n, rest),
            append_entries(rest, n).parts()[0],
        )
    step.algebra(
        step.goal,
        step.use(fewer(d, P, early, events, c), selection_extended(n)),
        step.use(fewer(d - 1, P, late, ending, c), ends, rare),
        step.use(prob_subadditive(P, E, early, late)),
        step.use(pascal(n, d)),
    )


def _fits(rebuild: Term, positions: Term, size: Operand) -> Term:
    return set_of(s, (length(s) == size) & all_in(s, rebuild(pick(s, positions))))


@lemma(
    for_all(
        (n, P, kept, R, c),
        implies(
            is_selection(kept, n),
            for_all(t, prob(P, R(t)) <= c),
            (length(kept) <= n)
            & (prob(iid(P, n), _fits(R, kept, n)) <= power(c, n - length(kept))),
        ),
    )
)
def the_other_draws_fit(p: Proof) -> None:
    """The draws that are not kept are independent of the set that is built from the kept ones."""
    base, step = p.induction()
    base.intro()
    base.qed(
        selection_of_nothing(kept), first_powers(c), prob_in_range(iid(P, 0), _fits(R, kept, 0))
    )

    step.fix()
    fewer = step.assume()
    _, small = step.intro()
    event, spare = _fits(R, kept, n + 1), n - length(kept)
    bound = power(c, n + 1 - length(kept))
    with step.show(
        implies(is_selection(kept, n), step.goal), note="the last draw is not kept"
    ) as q:
        q.intro()
        _, earlier = q.use(fewer(P, kept, R, c)).parts()
        before, last = _fits(R, kept, n), set_of(z, event(append(s, z)))
        with q.show(
            for_all(s, implies(length(s) == n, prob(P, last) <= if_else(before(s), c, 0)))
        ) as each:
            each.intro()
            built = R(pick(s, kept))
            with each.show(for_all(z, implies(last(z), before(s) & built(z)))) as inside:
                inside.intro()
                inside.qed(pick_from_appended(s, z, kept), all_in_appended(s, z, built))
            each.qed(
                inside,
                prob_monotone(P, last, built),
                prob_of_nothing(P, last),
                small(pick(s, kept)),
            )
        q.algebra(
            prob(iid(P, n + 1), event) <= bound,
            q.use(given_the_earlier_draws(P, n, event, before, c), each),
            earlier,
            q.have(c >= 0, small(s), prob_in_range(P, R(s))),
            q.have(bound == c * power(c, spare), power_step(spare, c)),
        )
    with step.show(implies(~is_selection(kept, n), step.goal), note="the last draw is kept") as q:
        q.intro()
        q.obtain("rest", selection_of_the_last(n, kept))
        q.use(fewer(P, rest, R, c))
        start = set_of(s, event(append(s, z)))
        with q.show(for_all(z, prob(iid(P, n), start) <= bound)) as each:
            each.intro()
            completed = function_of(t, R(append(t, z)))
            each.use(fewer(P, rest, completed, c))
            with each.show(for_all(s, implies(start(s), _fits(completed, rest, n)(s)))) as inside:
                inside.intro()
                inside.qed(
                    append_entries(s, z).parts()[0],
                    pick_from_appended(s, z, rest),
                    all_in_appended(s, z, completed(pick(s, rest))),
                )
            each.use(prob_monotone(iid(P, n), start, _fits(completed, rest, n)), inside)
        q.use(given_the_last_draw(P, n, event, bound), each)


_rebuilt = R(pick(s, kept))


@lemma(
    for_all(
        (n, d, P, F, R, c),
        implies(
            c >= 0,
            for_all(
                s,
                implies(
                    F(s),
                    (length(s) == n)
                    & exists(
                        kept, _chooses(kept, d, n) & all_in(s, _rebuilt) & (prob(P, _rebuilt) <= c)
                    ),
                ),
            ),
            prob(iid(P, n), F) <= binomial(n, d) * power(c, n - d),
        ),
    )
)
def compression_lemma(p: Proof) -> None:
    """On F, some d of the n draws give a set of probability at most c that holds them all."""
    _, compressed = p.intro()
    nothing = set_of(z, FALSE)
    if_small = function_of(t, if_else(prob(P, R(t)) <= c, R(t), nothing))
    small = p.have(for_all(t, prob(P, if_small(t)) <= c), p.use(prob_of_nothing(P, nothing)))
    fits = function_of(kept, _fits(if_small, kept, n))
    with p.show(
        for_all(kept, implies(_chooses(kept, d, n), prob(iid(P, n), fits(kept)) <= power(c, n - d)))
    ) as rare:
        rare.intro()
        rare.use(the_other_draws_fit(n, P, kept, if_small, c), small)
    with p.show(
        for_all(s, implies(F(s), exists(kept, _chooses(kept, d, n) & fits(kept, s))))
    ) as covered:
        covered.intro()
        size, found = covered.use(compressed(s)).parts()
        covered.obtain("kept", found)
        covered.witness(kept)
        covered.qed(size)
    p.use(union_over_selections(n, d, iid(P, n), F, fits, power(c, n - d)), covered, rare)
