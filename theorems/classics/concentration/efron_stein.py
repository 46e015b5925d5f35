"""The variance of a function of independent variables is at most ½·Σ E(f − fᵢ)²."""

from collections.abc import Callable
from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.paper import ATTRIBUTION, PAPER
from pacproof.theorems.library.chance.definitions.independence import Us
from pacproof.theorems.library.chance.definitions.means import is_square_integrable, variance_of
from pacproof.theorems.library.chance.definitions.space import VARIABLE, S, T, sigma_in
from pacproof.theorems.library.chance.events.generated import (
    composition_is_measurable,
    random_in_own_algebra,
)
from pacproof.theorems.library.chance.expectation.linearity import (
    expectation_is_mean,
    mean_is_expectation,
)
from pacproof.theorems.library.chance.expectation.same_law import mean_by_law
from pacproof.theorems.library.chance.expectation.variance import variance_by_moments
from pacproof.theorems.library.chance.independence.products import means_multiply
from pacproof.theorems.library.chance.joint.copies import (
    ALL,
    COPIES,
    LONGER,
    NONE,
    TRADED,
    WHOLE,
    chosen,
    copies_are_independent,
    mixture,
    mixture_after_trading,
    places,
    places_are_arranged,
    result,
    traded,
    trading_keeps_the_law,
)
from pacproof.theorems.library.chance.joint.events import (
    EVENTS,
    VALUES,
    below_n,
    n,
    together,
    values,
)
from pacproof.theorems.library.chance.shorthand import (
    MEAN,
    E,
    M,
    Omega,
    Sigma,
    c,
    everywhere,
    i,
    integrable,
    j,
    omega,
    rv,
    whenever,
)
from pacproof.theorems.library.chance.tactics.means import algebra, have, mean_as, take_means, use
from pacproof.theorems.library.laws.definitions import is_measurable
from pacproof.theorems.library.laws.events import event_of_picked, events_form_algebra
from pacproof.theorems.library.laws.finite import MeanOf, Unsplit
from pacproof.theorems.library.laws.means import parts_of_law
from pacproof.theorems.library.sums import sum_of, total, total_congruent, total_step
from pacproof.theorems.library.tuples import pick, pick_entries

k = pp.nat("k")
f = pp.variable("f", pp.function_sort(VALUES, pp.REAL))
# Y(chosen) is the function, with the copies in use at the chosen indices.
Y = pp.variable("Y", pp.function_sort(chosen.sort, VARIABLE))


def _only(index: pp.Operand) -> pp.Term:
    return pp.set_of(i, i == index)


def _before(index: pp.Operand) -> pp.Term:
    return pp.set_of(i, i < index)


def _moment(one: pp.Term, other: pp.Term, family: pp.Term = Y) -> pp.Term:
    return E(family(one, omega) * family(other, omega))


def _change(index: pp.Operand, family: pp.Term = Y) -> pp.Term:
    return (family(NONE, omega) - family(_only(index), omega)) ** 2


_DIFFER = below_n(pp.iff(result(i), chosen(i) != traded(i)))


def _are_symmetric(family: pp.Term) -> pp.Term:
    """The mean of a product depends only on where the two differ."""
    same = _moment(traded, chosen, family) == _moment(NONE, result, family)
    squares = pp.for_all(chosen, is_square_integrable(M, family(chosen)))
    return squares & pp.for_all((traded, chosen, result), pp.implies(_DIFFER, same))


@pp.lemma(
    whenever(
        (k, M, Y, n),
        MEAN,
        _are_symmetric(Y),
        2 * (_moment(NONE, NONE) - _moment(NONE, _before(k))) <= sum_of(k, j, E(_change(j))),
    )
)
def one_copy_at_a_time(p: pp.Proof) -> None:
    """Each step is the mean of (a − b − c + d)² ≥ 0, for four of the mixtures."""
    base, step = p.induction()
    _, symmetric = base.intro()
    base.use(symmetric.parts()[1](NONE, _before(0), NONE))
    base.qed(total)
    fewer, _, symmetric = step.intro()
    squares, same = symmetric.parts()
    sets = NONE, _only(k), _before(k), _before(k + 1)
    for each in sets:
        step.use(squares(each))
    a, b, c, d = (Y(each, omega) for each in sets)
    # Indices below 0 do not count, so the four sets combine as the numbers 0 to 3 do, bit by bit.
    moments = [
        step.use(same(sets[one], sets[other], sets[one ^ other]))
        for one in (1, 2, 3)
        for other in range(one, 4)
    ]
    pointwise = 2 * (a * b + a * c + b * d + c * d) <= a * a + b * b + c * c + d * d + 2 * (
        a * d + b * c
    )
    expanded = a * a - 2 * (a * b) + b * b
    step.algebra(
        step.goal,
        step.use(fewer(M, Y, n)),
        take_means(step, pointwise, algebra(step, everywhere(pointwise))),
        mean_as(step, _change(k), expanded, algebra(step, everywhere(_change(k) == expanded))),
        step.use(total_step(k, pp.function_of(j, E(_change(j))))),
        *moments,
    )


_MIXTURES = pp.function_of((chosen, omega), f(mixture(chosen)(omega)))
_MEASURABLE = *COPIES, is_measurable(EVENTS, f)


def _on_all(copied: pp.Term) -> pp.Term:
    return f(pick(values, places(copied)))


@pp.lemma(
    whenever(
        (T, n, f, chosen),
        is_measurable(EVENTS, f),
        is_measurable(LONGER, pp.function_of(values, _on_all(chosen))),
    )
)
def mixture_is_measurable(p: pp.Proof) -> None:
    levels = p.intro()[0].unfolded(is_measurable)
    p.unfold(is_measurable)
    p.fix()
    high = pp.set_of(values, f(values) > c)
    p.use(
        event_of_picked(T, n + n, high, places(chosen)), levels(c), places_are_arranged(n, chosen)
    )


def _after_trading(
    p: pp.Proof, combine: Callable[..., pp.Term], *moves: tuple[pp.Term, pp.Term]
) -> pp.Fact:
    """A combination of mixtures keeps its mean when each moves to where trading takes it."""
    p.use(parts_of_law(Sigma, M))
    p.use(events_form_algebra(T, n + n))
    p.use(trading_keeps_the_law(Sigma, M, T, Us, n, traded))
    test = pp.function_of(values, combine(*(_on_all(old) for old, _ in moves)))
    before, after = (combine(*(_MIXTURES(move[at], omega) for move in moves)) for at in (0, 1))
    for old, _ in moves:
        p.use(mixture_is_measurable(T, n, f, old))
    with p.show(everywhere(test(TRADED(omega)) == after)) as same:
        same.fix()
        moved = [same.use(mixture_after_trading(Us, n, traded, *move, omega)) for move in moves]
        equal = [
            same.have(f(each.statement.args[0]) == f(each.statement.args[1]), each, only=True)
            for each in moved
        ]
        same.algebra(same.goal, *equal)
    use(p, expectation_is_mean(M, rv(before)))
    use(p, mean_by_law(M, LONGER, TRADED, WHOLE, test, E(before)))
    p.use(pp.extensionality(rv(test(TRADED(omega))), rv(after)), same)
    return p.use(mean_is_expectation(M, rv(after), E(before)))


_SQUARE = *_MEASURABLE, is_square_integrable(M, _MIXTURES(NONE))


@pp.lemma(
    whenever(
        (Sigma, M, T, Us, n, f, traded),
        *_SQUARE,
        is_square_integrable(M, _MIXTURES(traded))
        & (E(_MIXTURES(traded, omega)) == E(_MIXTURES(NONE, omega))),
    )
)
def mixtures_are_alike(p: pp.Proof) -> None:
    p.intro()
    for combine in (lambda value: value**2, lambda value: value):
        _after_trading(p, combine, (NONE, traded))
    p.unfold(is_square_integrable)


@pp.lemma(whenever((Sigma, M, T, Us, n, f), *_SQUARE, _are_symmetric(_MIXTURES)))
def mixtures_are_symmetric(p: pp.Proof) -> None:
    p.intro()
    squares, q = p.split()
    squares.use(mixtures_are_alike(Sigma, M, T, Us, n, f, squares.fix()))
    q.intro()
    q.use(mixtures_are_alike(Sigma, M, T, Us, n, f, result))
    _after_trading(q, lambda one, other: one * other, (NONE, traded), (result, chosen))


_value = f(together(Us)(omega))
_resampled = f(pp.tuple_of(n, i, Us(pp.if_else(i == j, n + i, i), omega)))
_GIVEN = *_MEASURABLE, is_square_integrable(M, rv(_value))
_CHANGE = rv((_value - _resampled) ** 2)


@pp.lemma(
    pp.for_all(
        (Us, n, f, j), (rv(_value) == _MIXTURES(NONE)) & (_CHANGE == rv(_change(j, _MIXTURES)))
    )
)
def resampling_is_a_mixture(p: pp.Proof) -> None:
    p.intro()
    for part in p.split():
        same = pp.extensionality(*part.goal.args)
        with part.show(same.statement.args[0]) as each:
            each.fix("omega")
            equal = []
            for plain, copied in ((_value, NONE), (_resampled, _only(j))):
                mixed = mixture(copied)(omega)
                each.use(pp.extensionality(plain.args[1], mixed), pick_entries(*mixed.args))
                equal.append(each.have(plain == f(mixed)))
            each.algebra(each.goal, *equal)
        part.use(same, each)


claim = pp.Claim(
    "classics.efron-stein",
    kind="theorem",
    source=PAPER.at("Concentration"),
    statement=whenever(
        (Sigma, M, T, Us, n, f),
        *_GIVEN,
        variance_of(M, rv(_value)) <= sum_of(n, j, E(_CHANGE(omega))) / 2,
    ),
    remarks=(
        "The variables U(0), …, U(n − 1) lie in a set with the σ-algebra T, and U(n + i) is an "
        "independent copy of U(i). For a sum of the variables the two sides are equal.",
        ATTRIBUTION,
    ),
).over(
    carriers={Omega: range(4), S: range(2)},
    Sigma=[Unsplit()],
    M=[MeanOf(pp.Distribution({at: Fraction(2 ** at.bit_count(), 9) for at in range(4)}))],
    T=[Unsplit()],
    U=[lambda i: lambda omega: omega >> i & 1],
    n=[1],
    f=[sum, lambda s: 1 - 3 * sum(s)],
)


@pp.lemma(whenever((Sigma, M, T, Us, n, f, j), *_GIVEN, integrable(_CHANGE(omega))))
def each_change_has_a_mean(p: pp.Proof) -> None:
    p.intro()
    p.use(parts_of_law(Sigma, M))
    p.use(resampling_is_a_mixture(Us, n, f, j))
    p.have(is_square_integrable(M, _MIXTURES(NONE)))
    p.use(mixtures_are_alike(Sigma, M, T, Us, n, f, _only(j)))
    have(p, integrable(_change(j, _MIXTURES)))


@claim.well_defined
def the_means_exist(p: pp.Proof) -> None:
    p.intro()
    p.qed(each_change_has_a_mean(Sigma, M, T, Us, n, f))


@claim.proof
def by_trading_places(p: pp.Proof) -> None:
    p.intro()
    p.use(parts_of_law(Sigma, M))
    own, copy = _MIXTURES(NONE), _MIXTURES(ALL)
    p.use(resampling_is_a_mixture(Us, n, f, 0))
    p.have(is_square_integrable(M, own))
    symmetric = p.use(mixtures_are_symmetric(Sigma, M, T, Us, n, f))
    alike = p.use(mixtures_are_alike(Sigma, M, T, Us, n, f, ALL))
    pair = p.use(copies_are_independent(Sigma, M, T, Us, n))
    for copied in (NONE, ALL):
        p.use(random_in_own_algebra(EVENTS, mixture(copied)), events_form_algebra(T, n))
        p.use(
            composition_is_measurable(sigma_in(EVENTS, mixture(copied)), EVENTS, mixture(copied), f)
        )
        use(p, expectation_is_mean(M, _MIXTURES(copied)))
    product = p.use(means_multiply(*pair.statement.args, own, copy, E(own(omega)), E(copy(omega))))
    changes = pp.function_of(j, E(_change(j, _MIXTURES)))
    square = own(omega) ** 2 == own(omega) * own(omega)
    p.algebra(
        p.goal,
        p.use(one_copy_at_a_time(n, M, _MIXTURES, n), symmetric),
        p.use(symmetric.parts()[1](NONE, _before(n), ALL)),
        p.use(mean_is_expectation(*product.statement.args)),
        alike,
        p.use(variance_by_moments(M, own)),
        take_means(p, square, algebra(p, everywhere(square))),
        p.use(
            total_congruent(n, p.goal.args[1].args[0].args[1], changes),
            resampling_is_a_mixture(Us, n, f),
        ),
        variance_of(M, rv(_value)) == variance_of(M, own),
    )
