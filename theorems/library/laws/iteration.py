"""The iterated mean is a mean, and its draws are independent."""

import pacproof as pp
from pacproof.checks.core.logic.substitution import subterms
from pacproof.theorems.foundations.probability import bounded
from pacproof.theorems.library.laws.definitions import (
    E,
    F,
    G,
    M,
    c,
    h,
    i,
    is_mean,
    iterated,
    measure,
    n,
)
from pacproof.theorems.library.laws.events import of_length
from pacproof.theorems.library.laws.means import (
    MEAN,
    keeps_affine,
    keeps_combinations,
    keeps_order,
    keeps_range,
    mean_of_two_values,
    measure_monotone,
    same_values,
)
from pacproof.theorems.library.means import bounded_between
from pacproof.theorems.library.probability import indicator_of
from pacproof.theorems.library.samples import EMPTY, continuation_bounded
from pacproof.theorems.library.tuples import append, append_entries, j, s, t, z

f, g = pp.variables("f g", h.sort)
DRAWS = iterated(M, n)


def ending(function: pp.Term, sample: pp.Term = s) -> pp.Term:
    """The function of one more draw."""
    return pp.function_of(z, function(append(sample, z)))


def averaged(function: pp.Term) -> pp.Term:
    """The function with its last draw averaged out."""
    return pp.function_of(s, M(ending(function)))


@pp.lemma(pp.for_all((M, n, h), iterated(M, n + 1, h) == DRAWS(averaged(h))))
def iterated_step(p: pp.Proof) -> None:
    p.intro()
    p.qed(pp.opening(iterated(M, n + 1, h)))


@pp.lemma(pp.for_all((M, h), pp.implies(MEAN, bounded(h), bounded(averaged(h)))))
def averaged_is_bounded(p: pp.Proof) -> None:
    p.obtain("c", p.intro()[1].unfolded(bounded))
    with p.show(pp.for_all(s, pp.between(-c, averaged(h)(s), c))) as each:
        each.fix()
        each.use(keeps_range(M, ending(h), -c, c))
    p.use(bounded_between(averaged(h), -c, c), each)


@pp.lemma(pp.for_all((n, M), pp.implies(MEAN, is_mean(DRAWS))))
def iterated_is_mean(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.unfold(is_mean)
    for part in base.split():
        part.intro()
        part.qed(iterated)
    step.fix()
    fewer = step.assume()
    step.intro()
    step.use(fewer(M))
    step.unfold(is_mean)
    constant, linear, monotone = step.split()

    constant.intro()
    flat = pp.function_of(s, c)
    constant.use(keeps_range(M, ending(flat), c, c))
    constant.use(keeps_range(DRAWS, averaged(flat), c, c))
    constant.qed(iterated_step(M, n, flat))

    combined = pp.function_of(s, c * f(s) + g(s))
    for part in (linear, monotone):
        part.intro()
        for each in (f, g):
            part.use(averaged_is_bounded(M, each))
            part.use(iterated_step(M, n, each))
    ends_bounded = continuation_bounded(f, s), continuation_bounded(g, s)
    with linear.show(
        pp.for_all(s, averaged(combined)(s) == c * averaged(f)(s) + averaged(g)(s))
    ) as inner:
        inner.fix()
        inner.use(keeps_combinations(M, ending(combined), c, ending(f), ending(g)), ends_bounded)
    linear.use(keeps_combinations(DRAWS, averaged(combined), c, averaged(f), averaged(g)), inner)
    linear.qed(iterated_step(M, n, combined))
    with monotone.show(pp.for_all(s, averaged(f)(s) <= averaged(g)(s))) as inner:
        inner.fix()
        inner.use(keeps_order(M, ending(f), ending(g)), ends_bounded)
    monotone.use(keeps_order(DRAWS, averaged(f), averaged(g)), inner)


@pp.lemma(pp.for_all((n, M, f, g), pp.implies(of_length(n, f(s) == g(s)), DRAWS(f) == DRAWS(g))))
def iterated_congruent(p: pp.Proof) -> None:
    """Only the tuples of length n matter to a mean over n draws."""
    base, step = p.induction()
    base.qed(base.intro()[0](EMPTY), iterated)
    step.fix()
    fewer = step.assume()
    step.intro()
    with step.show(of_length(n, averaged(f)(s) == averaged(g)(s))) as inner:
        inner.intro()
        inner.use(same_values(M, ending(f), ending(g)), append_entries(s))
    step.use(fewer(M, averaged(f), averaged(g)), inner)
    step.qed(iterated_step(M, n, f), iterated_step(M, n, g))


@pp.lemma(
    pp.for_all(
        (n, M, f, g),
        pp.implies(MEAN, bounded(f), bounded(g), of_length(n, f(s) <= g(s)), DRAWS(f) <= DRAWS(g)),
    )
)
def iterated_monotone(p: pp.Proof) -> None:
    _, *limited, _ = p.intro()
    a, b = (
        p.obtain(name, each.unfolded(bounded))[0] for name, each in zip("ab", limited, strict=True)
    )
    least = pp.function_of(s, pp.minimum(f(s), g(s)))
    p.use(iterated_congruent(n, M, f, least))
    p.use(bounded_between(least, -a - b, a + b))
    p.use(keeps_order(DRAWS, least, g), iterated_is_mean(n, M))


@pp.lemma(
    pp.for_all(
        (n, M, F, G),
        pp.implies(of_length(n, pp.iff(F(s), G(s))), measure(DRAWS, F) == measure(DRAWS, G)),
    )
)
def sample_measure_congruent(p: pp.Proof) -> None:
    p.intro()
    p.unfold(measure)
    p.use(iterated_congruent(n, M, indicator_of(F), indicator_of(G)))


@pp.lemma(
    pp.for_all(
        (n, M, F, G),
        pp.implies(
            MEAN, of_length(n, pp.implies(F(s), G(s))), measure(DRAWS, F) <= measure(DRAWS, G)
        ),
    )
)
def sample_measure_monotone(p: pp.Proof) -> None:
    p.intro()
    both = pp.set_of(s, F(s) & G(s))
    p.use(sample_measure_congruent(n, M, F, both))
    p.use(measure_monotone(DRAWS, both, G), iterated_is_mean(n, M))


def ignores(function: pp.Term, size: pp.Operand, position: pp.Operand) -> pp.Term:
    """On tuples of this size, the function does not depend on the entry at this position."""
    agree = pp.for_all(i, pp.implies(pp.below(i, size), i != position, s[i] == t[i]))
    return pp.for_all(
        (s, t),
        pp.implies(pp.length(s) == size, pp.length(t) == size, agree, function(s) == function(t)),
    )


def _where_drawn(function: pp.Term) -> pp.Term:
    return pp.function_of(s, pp.if_else(E(s[j]), function(s), 0))


@pp.lemma(
    pp.for_all(
        (n, M, h, j, E),
        pp.implies(
            MEAN,
            bounded(h),
            pp.below(j, n),
            ignores(h, n, j),
            DRAWS(_where_drawn(h)) == measure(M, E) * DRAWS(h),
        ),
    )
)
def one_draw_factors(p: pp.Proof) -> None:
    """A draw is independent of a function of the others."""
    base, step = p.induction()
    base.intro()
    step.fix()
    fewer = step.assume()
    *_, blind = step.intro()
    step.use(averaged_is_bounded(M, h))
    inner, share = averaged(_where_drawn(h)), measure(M, E)
    wanted = DRAWS(inner) == share * DRAWS(averaged(h))
    with step.show(pp.implies(j < n, wanted)) as earlier:
        earlier.intro()
        with earlier.show(ignores(averaged(h), n, j)) as still:
            still.intro()
            with still.show(pp.for_all(z, h(append(s, z)) == h(append(t, z)))) as each:
                each.fix()
                each.use(
                    blind(append(s, z), append(t, z)), append_entries(s, z), append_entries(t, z)
                )
            still.use(same_values(M, ending(h), ending(h, t)), each)
        earlier.use(fewer(M, averaged(h), j, E), still)
        with earlier.show(of_length(n, inner(s) == _where_drawn(averaged(h))(s))) as each:
            each.intro()
            drawn = ending(_where_drawn(h))
            each.qed(
                same_values(M, drawn, ending(h)), keeps_range(M, drawn, 0, 0), append_entries(s)
            )
        earlier.use(iterated_congruent(n, M, inner, _where_drawn(averaged(h))), each)
    with step.show(pp.implies(j == n, wanted)) as last:
        last.intro()
        scaled = pp.function_of(s, share * averaged(h)(s) + 0)
        with last.show(of_length(n, inner(s) == scaled(s))) as each:
            each.intro()
            one = append(s, s[0])
            with each.show(pp.for_all(z, h(append(s, z)) == h(one))) as flat:
                flat.fix()
                flat.use(blind(append(s, z), one), append_entries(s, z), append_entries(s, s[0]))
            level = each.use(keeps_range(M, ending(h), h(one), h(one)), flat).parts()[1]
            cases = mean_of_two_values(M, ending(_where_drawn(h)), E, h(one), 0)
            each.algebra(each.goal, each.use(cases, flat, append_entries(s)), level)
        last.use(iterated_congruent(n, M, inner, scaled), each)
        last.use(keeps_affine(DRAWS, scaled, share, averaged(h), 0), iterated_is_mean(n, M))
    steps = [step.use(iterated_step(M, n, each)) for each in (h, _where_drawn(h))]
    step.algebra(step.goal, step.have(wanted), *steps)


def outermost_condition(goal: pp.Term) -> pp.Term:
    """In a goal of definedness, what the outermost iterated mean needs."""
    calls = (part for part in subterms(goal) if part.op == "call")
    return next(call for call in calls if call.data.itself is not None)


def defined_throughout(p: pp.Proof, needed: pp.Term) -> pp.Fact:
    """What an iterated mean needs to be defined, if its function is defined at every tuple.

    `needed` is the condition that a goal of definedness has for it.
    """
    mean, size, function, where = needed.args
    count = pp.nat("count")
    test, inside = pp.variable("test", function.sort), pp.variable("inside", where.sort)
    point = pp.variable("point", where.sort.args[0])
    call = needed.data(mean, count, test, inside)
    rule = pp.for_all((count, test, inside), pp.implies(pp.for_all(point, inside(point)), call))
    with p.show(rule) as general:
        base, step = general.induction()
        base.intro()
        base.qed(pp.opening(base.goal))
        fewer, _ = step.intro()
        step.qed(fewer, pp.opening(step.goal))
    return general(size, function, where)
