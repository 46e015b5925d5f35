"""McDiarmid's inequality for independent variables, which need not share a distribution."""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.classics.concentration.mcdiarmid import has_differences, tails_under_any_mean
from pacproof.theorems.classics.paper import ATTRIBUTION, PAPER
from pacproof.theorems.foundations.exponential import exp
from pacproof.theorems.foundations.probability import bounded
from pacproof.theorems.library.boundedness import bounded_composition
from pacproof.theorems.library.chance.definitions.independence import Us, independent_in
from pacproof.theorems.library.chance.definitions.means import E, has_mean
from pacproof.theorems.library.chance.definitions.space import (
    LAW,
    M,
    Omega,
    Pr,
    S,
    Sigma,
    T,
    i,
    j,
    omega,
    rv,
)
from pacproof.theorems.library.chance.expectation.linearity import (
    mean_is_expectation,
    mean_of_bounded,
)
from pacproof.theorems.library.chance.joint.events import (
    DRAWS,
    EVENTS,
    VALUES,
    apart,
    joint_law,
    n,
    outcomes,
    together,
    values,
)
from pacproof.theorems.library.chance.tactics.measurability import have
from pacproof.theorems.library.laws.definitions import is_measurable, is_sigma_algebra
from pacproof.theorems.library.laws.events import events_form_algebra, same_event
from pacproof.theorems.library.laws.finite import MeanOf, Unsplit
from pacproof.theorems.library.laws.iteration import iterated_is_mean
from pacproof.theorems.library.laws.means import parts_of_law
from pacproof.theorems.library.laws.uniqueness import (
    image,
    image_is_mean,
    means_agree,
    measure_of_image,
)
from pacproof.theorems.library.means import bounded_between
from pacproof.theorems.library.sums import sum_of, total, total_step

k, other = pp.nat("k"), pp.variable("other", VALUES)
f, c = (
    pp.variable("f", pp.function_sort(VALUES, pp.REAL)),
    pp.variable("c", pp.function_sort(pp.INT, pp.REAL)),
)
t, v, level = pp.variables("t v level", pp.REAL)
G = pp.variable("G", EVENTS.sort)

_value, _separate = f(together(Us)(omega)), pp.function_of(outcomes, f(apart(Us)(outcomes)))
_GIVEN = (
    LAW,
    is_sigma_algebra(T),
    independent_in(Sigma, M, T, Us, 0, n - 1),
    is_measurable(EVENTS, f),
    has_differences(f, n, c),
)


@pp.lemma(
    pp.for_all(
        (k, f, n, c, values, other),
        pp.implies(
            has_differences(f, n, c),
            pp.all_of(k <= n, pp.length(values) == n, pp.length(other) == n),
            pp.for_all(j, pp.implies(k <= j, j < n, values[j] == other[j])),
            f(values) - f(other) <= total(k, c),
        ),
    )
)
def differences_add_up(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.use(pp.extensionality(values, other))
    base.qed(total)
    fewer, differences, *_ = step.intro()
    between = pp.tuple_of(n, i, pp.if_else(i == k, other[i], values[i]))
    step.use(fewer(f, n, c, between, other))
    step.use(differences.unfolded(has_differences)(values, between, k))
    step.qed(total_step(k, c))


_cut = pp.function_of(values, pp.if_else(pp.length(values) == n, f(values), 0))


@pp.lemma(pp.for_all((f, n, c), pp.implies(has_differences(f, n, c), bounded(_cut))))
def differences_give_a_bound(p: pp.Proof) -> None:
    p.intro()
    some = pp.tuple_of(n, i, other[0])
    most = abs(f(some)) + abs(total(n, c))
    with p.show(pp.for_all(values, pp.between(-most, _cut(values), most))) as each:
        each.fix()
        each.qed(
            differences_add_up(n, f, n, c, values, some),
            differences_add_up(n, f, n, c, some, values),
        )
    p.use(bounded_between(_cut, -most, most), each)


@pp.lemma(
    pp.for_all(
        (Sigma, M, T, Us, n, f, c),
        pp.implies(*_GIVEN, bounded(_separate) & has_mean(M, rv(_value), DRAWS(_separate))),
    )
)
def mean_by_separate_draws(p: pp.Proof) -> None:
    levels = p.intro()[3].unfolded(is_measurable)
    p.use(parts_of_law(Sigma, M))
    p.use(iterated_is_mean(n, M))
    p.use(differences_give_a_bound(f, n, c))
    with p.show(is_measurable(EVENTS, _cut)) as measurable:
        measurable.unfold(is_measurable)
        measurable.fix("level")
        high = levels(level)
        measurable.use(same_event(T, n, measurable.goal.args[2], high.statement.args[2]), high)
    for mean, value, whole in ((M, together(Us), rv(_value)), (DRAWS, apart(Us), _separate)):
        p.use(image_is_mean(mean, value))
        p.use(pp.extensionality(p.use(bounded_composition(_cut, value)).statement.args[0], whole))
    laws = image(M, together(Us)), image(DRAWS, apart(Us))
    p.use(means_agree(EVENTS, *laws, _cut), p.use(joint_law(Sigma, M, T, Us, n)))
    p.use(mean_of_bounded(M, rv(_value)))


_tail = exp(-2 * t**2 / v)

claim = pp.Claim(
    "classics.mcdiarmid.independent",
    kind="theorem",
    source=PAPER.at("Concentration"),
    statement=pp.for_all(
        (Sigma, M, T, Us, n, f, c, v, t),
        pp.implies(
            *_GIVEN,
            sum_of(n, i, c(i) ** 2) <= v,
            v > 0,
            t >= 0,
            (Pr(_value - E(_value) >= t) <= _tail) & (Pr(_value - E(_value) <= -t) <= _tail),
        ),
    ),
    remarks=("The variables U(0), …, U(n − 1) lie in a set with the σ-algebra T.", ATTRIBUTION),
).over(
    carriers={Omega: range(4), S: range(2)},
    Sigma=[Unsplit()],
    M=[MeanOf(pp.Distribution({at: Fraction(3 if at < 2 else 1, 8) for at in range(4)}))],
    T=[Unsplit()],
    U=[lambda i: lambda omega: omega >> i & 1],
    n=[2],
    f=[lambda s: s[0] + 2 * s[-1] if s else 0],
    c=[lambda i: i + 1],
    v=[5],
    t=[1, 2],
)


@claim.well_defined
def the_mean_exists(p: pp.Proof) -> None:
    p.intro()
    exists = mean_is_expectation(M, rv(_value), DRAWS(_separate))
    p.qed(parts_of_law(Sigma, M), mean_by_separate_draws(Sigma, M, T, Us, n, f, c), exists)


@claim.proof
def as_for_separate_draws(p: pp.Proof) -> None:
    differences = p.intro()[4].unfolded(has_differences)
    p.use(parts_of_law(Sigma, M))
    p.use(mean_by_separate_draws(Sigma, M, T, Us, n, f, c))
    p.use(mean_is_expectation(M, rv(_value), DRAWS(_separate)))
    with p.show(has_differences(_separate, n, c)) as each:
        each.unfold(has_differences)
        one, two = each.fix("one"), each.fix("two")
        each.intro()
        each.use(differences(apart(Us)(one), apart(Us)(two), i))
    tails = p.use(tails_under_any_mean(M, n, _separate, c, v, t))
    agree = p.use(joint_law(Sigma, M, T, Us, n))
    p.obtain("G", p.have(pp.exists(G, G == EVENTS), only=True))
    p.have(is_sigma_algebra(G) & is_measurable(G, f), events_form_algebra(T, n))
    fars = f(values) - E(_value) >= t, f(values) - E(_value) <= -t
    for condition, tail in zip(fars, tails.parts(), strict=True):
        far = pp.set_of(values, condition)
        p.use(agree(far), have(p, G(far)))
        p.use(measure_of_image(M, together(Us), far))
        separate = p.use(measure_of_image(DRAWS, apart(Us), far)).statement.args[1].args[1]
        p.use(pp.extensionality(separate, tail.statement.args[0].args[1]))
