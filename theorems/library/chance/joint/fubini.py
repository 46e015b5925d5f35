"""Fubini's theorem for two laws, and a bounded function that is measurable in both arguments."""

import pacproof as pp
from pacproof.theorems.library.chance.definitions.space import G, Omega, is_random_in, omega
from pacproof.theorems.library.chance.events.operations import initial_total_is_measurable
from pacproof.theorems.library.chance.tactics.measurability import have
from pacproof.theorems.library.laws.algebras import (
    ALGEBRA,
    by_closure,
    holds_all_and_nothing,
    same_members,
)
from pacproof.theorems.library.laws.definitions import (
    E,
    M,
    Sigma,
    c,
    i,
    is_law,
    is_measurable,
    is_sigma_algebra,
    k,
    measure,
    n,
)
from pacproof.theorems.library.laws.means import LAW, parts_of_law, same_values
from pacproof.theorems.library.laws.pairs import (
    BOTH,
    PRODUCT,
    RECTANGLE,
    F,
    N,
    holds_rectangles,
    measure_of_rectangle,
    pair_is_law,
    product_algebra,
    product_induction,
    product_is_algebra,
    product_mean,
    pulled_by_parts,
    row,
    row_weights_are_measurable,
    rows_are_members,
    x,
)
from pacproof.theorems.library.laws.transfer import margins, margins_shrink
from pacproof.theorems.library.laws.uniqueness import (
    C,
    T,
    Y,
    agreement,
    agreement_is_dynkin,
    enough_steps,
    eta,
    image,
    image_is_law,
    level_set,
    mean_by_levels,
    means_agree,
    measure_of_image,
    preimage,
    staircase,
    y,
)
from pacproof.theorems.library.means import bounded_between
from pacproof.theorems.library.tuples import Z, z

table = pp.variable("table", pp.function_sort(Y, Z, pp.REAL))
f, g = pp.variables("f g", pp.function_sort(Y, pp.REAL))
U, V = pp.variable("U", pp.function_sort(Omega, Y)), pp.variable("V", pp.function_sort(Omega, Z))
FIRST, SECOND = pp.function_of(x, pp.first(x)), pp.function_of(x, pp.second(x))


def on_pairs(function: pp.Term) -> pp.Term:
    """A function of two arguments, as a function of the pair."""
    both = pp.variable("x", pp.pair_sort(function.sort.args[0], function.sort.args[1].args[0]))
    return pp.function_of(both, function(pp.first(both), pp.second(both)))


_ALGEBRAS = is_sigma_algebra(T), ALGEBRA
_JOINTLY = is_measurable(PRODUCT, on_pairs(table))
_LIMITED = pp.for_all((y, z), pp.between(-c, table(y, z), c))


@pp.lemma(
    pp.for_all(
        (T, Sigma),
        pp.implies(
            *_ALGEBRAS, is_random_in(PRODUCT, T, FIRST) & is_random_in(PRODUCT, Sigma, SECOND)
        ),
    )
)
def parts_are_random(p: pp.Proof) -> None:
    p.intro()
    _, rectangles = product_is_algebra(T, Sigma).parts()
    boxes = (C, pp.set_of(z, pp.TRUE)), (pp.set_of(y, pp.TRUE), E)
    for part, sides, name, other in zip(p.split(), boxes, "CE", (Sigma, T), strict=True):
        part.unfold(is_random_in)
        q = part.split()[1]
        q.intro(C=name)
        q.use(holds_all_and_nothing(other, pp.TRUE))
        q.use(same_members(PRODUCT, q.goal.args[2], q.use(rectangles(*sides)).statement.args[2]))


_RANDOM = is_sigma_algebra(G), is_random_in(G, T, U), is_random_in(G, Sigma, V)
_paired = pp.function_of(omega, pp.pair(U(omega), V(omega)))


@pp.lemma(
    pp.for_all((G, T, Sigma, U, V, F), pp.implies(*_RANDOM, PRODUCT(F), G(preimage(F, _paired))))
)
def pair_is_random(p: pp.Proof) -> None:
    _, *random, _ = p.intro()
    parts = [each.unfolded(is_random_in).parts()[1] for each in random]
    pulled_by_parts(p, PRODUCT(F), G, omega, _paired(omega), parts)


_of_both = pp.function_of(omega, table(U(omega), V(omega)))


@pp.lemma(
    pp.for_all(
        (G, T, Sigma, U, V, table), pp.implies(*_RANDOM, _JOINTLY, is_measurable(G, _of_both))
    )
)
def measurable_of_two(p: pp.Proof) -> None:
    levels = p.intro()[-1].unfolded(is_measurable)
    p.unfold(is_measurable)
    p.fix()
    high = p.use(pair_is_random(G, T, Sigma, U, V, levels(c).statement.args[2]), levels(c))
    p.use(same_members(G, p.goal.args[1], high.statement.args[1]))


@pp.lemma(
    pp.for_all((T, Sigma, table, y), pp.implies(ALGEBRA, _JOINTLY, is_measurable(Sigma, table(y))))
)
def rows_are_measurable(p: pp.Proof) -> None:
    levels = p.intro()[-1].unfolded(is_measurable)
    p.unfold(is_measurable)
    p.fix()
    high = levels(c).statement.args[2]
    p.use(rows_are_members(T, Sigma, high, y), levels(c))
    p.use(same_members(Sigma, p.goal.args[1], row(high)))


def _within(error: pp.Term) -> pp.Term:
    return is_measurable(T, g) & pp.for_all(y, pp.between(g(y), f(y), g(y) + error))


@pp.lemma(
    pp.for_all(
        (T, f),
        pp.implies(
            is_sigma_algebra(T),
            pp.for_all(eta, pp.implies(eta > 0, pp.exists(g, _within(eta)))),
            is_measurable(T, f),
        ),
    )
)
def uniform_limit_is_measurable(p: pp.Proof) -> None:
    _, near = p.intro()
    positive, _, small = p.obtain("margins", margins_shrink)[1].parts()
    chosen = pp.function_of(i, pp.some(g, _within(margins(i))))
    with p.show(pp.for_all(k, pp.set_of(g, _within(margins(k)))(chosen(k)))) as good:
        good.fix()
        _, found = good.obtain("g", near(margins(k)), positive(k))
        good.qed(good.use(pp.choice(pp.set_of(g, _within(margins(k))))(g), found), only=True)
    closer = pp.variable("closer", chosen.sort)
    stated = pp.for_all(k, pp.set_of(g, _within(margins(k)))(closer(k)))
    with p.show(pp.exists(closer, stated)) as some:
        some.witness(chosen)
        some.qed(good)
    _, good_ones = p.obtain("closer", some)
    p.unfold(is_measurable)
    p.fix()
    above = pp.exists(k, closer(k, y) > c)
    by_closure(p, T, y, above, lambda q, _: q.qed(good_ones, is_measurable))
    with p.show(pp.for_all(y, pp.iff(f(y) > c, above))) as same:
        same.fix()
        same.qed(good_ones, small(f(y) - c), only=True)
    p.use(same_members(T, p.goal.args[1], pp.set_of(y, above)), same)


_row_means = pp.function_of(y, M(table(y)))


@pp.lemma(
    pp.for_all(
        (T, Sigma, M, table, c),
        pp.implies(is_sigma_algebra(T), LAW, _JOINTLY, _LIMITED, is_measurable(T, _row_means)),
    )
)
def row_means_are_measurable(p: pp.Proof) -> None:
    """Each is within η of a staircase, whose steps are the weights of the rows of level sets."""
    levels = p.intro()[2].unfolded(is_measurable)
    p.use(parts_of_law(Sigma, M))
    limit = uniform_limit_is_measurable(T, _row_means)
    with p.show(limit.statement.args[0].args[1]) as near:
        near.intro()
        near.obtain("n", enough_steps(eta, 2 * c))
        near.witness(pp.function_of(y, staircase(M, table(y), -c, n)))
        measurable, close = near.split()
        close.fix()
        close.use(mean_by_levels(n, M, table(y), -c, eta))
        steps = pp.function_of((i, y), measure(M, level_set(table(y), -c, i)))
        with measurable.show(pp.for_all(i, is_measurable(T, steps(i)))) as each:
            each.fix()
            high = level_set(on_pairs(table), -c, i)
            weights = each.use(
                row_weights_are_measurable(T, Sigma, M, high), levels(-c + (i + 1) * eta)
            )
            with each.show(pp.for_all(y, steps(i, y) == weights.statement.args[1](y))) as same:
                same.fix()
                same.use(pp.extensionality(level_set(table(y), -c, i), row(high)))
            each.use(pp.extensionality(steps(i), weights.statement.args[1]), same)
        measurable.use(initial_total_is_measurable(n, T, steps), each)
        have(measurable, measurable.goal)
    p.use(limit, near)


_turned = pp.variable("turned", pp.pair_sort(Z, Y))
_SWAP = pp.function_of(_turned, pp.pair(pp.second(_turned), pp.first(_turned)))
_OTHER_WAY = image(product_mean(M, N), _SWAP)
_LAWS = is_law(T, N), LAW


@pp.lemma(
    pp.for_all(
        (T, N, Sigma, M),
        pp.implies(
            *_LAWS,
            is_law(PRODUCT, _OTHER_WAY)
            & pp.for_all(F, pp.implies(PRODUCT(F), measure(BOTH, F) == measure(_OTHER_WAY, F))),
        ),
    )
)
def either_order_gives_the_product(p: pp.Proof) -> None:
    p.intro()
    p.use(parts_of_law(T, N))
    p.use(parts_of_law(Sigma, M))
    closed, products = product_is_algebra(T, Sigma).parts()
    turned = product_algebra(Sigma, T)
    p.use(pair_is_law(T, N, Sigma, M))
    p.use(pair_is_law(Sigma, M, T, N))
    p.use(parts_are_random(Sigma, T))
    parts = (pp.function_of(_turned, part) for part in _SWAP(_turned).args)
    measurable = pair_is_random(turned, T, Sigma, *parts), product_is_algebra(Sigma, T).parts()[0]
    p.use(image_is_law(turned, product_mean(M, N), PRODUCT, _SWAP), measurable, closed)
    agreed = agreement(PRODUCT, BOTH, _OTHER_WAY)
    with p.show(holds_rectangles(agreed)) as rectangles:
        rectangles.intro()
        rectangles.use(products(C, E))
        other = rectangles.use(measure_of_rectangle(M, N, E, C))
        rectangles.use(
            pp.extensionality(preimage(RECTANGLE, _SWAP), other.statement.args[0].args[1])
        )
        rectangles.algebra(
            rectangles.goal.args[1],
            rectangles.use(measure_of_rectangle(N, M, C, E)),
            other,
            rectangles.have(
                measure(_OTHER_WAY, RECTANGLE) == other.statement.args[0],
                measure_of_image(product_mean(M, N), _SWAP, RECTANGLE),
            ),
        )
    q = p.split()[1]
    q.intro()
    q.use(agreement_is_dynkin(PRODUCT, BOTH, _OTHER_WAY))
    q.use(product_induction(T, Sigma, agreed, F), rectangles)


_column_means = pp.function_of(z, N(pp.function_of(y, table(y, z))))


@pp.lemma(
    pp.for_all(
        (T, N, Sigma, M, table, c),
        pp.implies(*_LAWS, _JOINTLY, _LIMITED, N(_row_means) == M(_column_means)),
    )
)
def laws_commute(p: pp.Proof) -> None:
    p.intro()
    whole = on_pairs(table)
    _, agree = p.use(either_order_gives_the_product(T, N, Sigma, M)).parts()
    p.use(pair_is_law(T, N, Sigma, M))
    for mean in (BOTH, _OTHER_WAY):
        p.use(parts_of_law(PRODUCT, mean), p.use(either_order_gives_the_product(T, N, Sigma, M)))
    p.use(bounded_between(whole, -c, c))
    equal = p.use(means_agree(PRODUCT, BOTH, _OTHER_WAY, whole), agree).unfolded(product_mean)
    for found, wanted, point in zip(equal.statement.args, p.goal.args, (y, z), strict=True):
        (outer, means), plain = found.args, wanted.args[1]
        with p.show(pp.for_all(point, means(point) == plain(point))) as same:
            same.fix(point.data)
            same.use(same_values(*means(point).args, plain(point).args[1]))
        p.use(same_values(outer, means, plain), same)
    p.qed(equal)
