"""Filtrations, and the one that a family generates."""

import pacproof as pp
from pacproof.theorems.library.chance.definitions.space import (
    BOREL,
    T,
    is_random_in,
    is_subalgebra,
    joined,
    sigma_in,
)
from pacproof.theorems.library.chance.definitions.time import history, history_in, is_filtration
from pacproof.theorems.library.chance.events.generated import (
    join_includes,
    join_is_least,
    random_in_larger,
)
from pacproof.theorems.library.chance.shorthand import (
    F,
    Sigma,
    Us,
    Xs,
    each,
    first,
    i,
    j,
    k,
    last,
    measurable,
    omega,
    whenever,
)
from pacproof.theorems.library.chance.tactics.means import qed, use
from pacproof.theorems.library.laws.definitions import is_sigma_algebra

FILTRATION = is_filtration(Sigma, F, first, last)


@pp.lemma(
    whenever(
        (Sigma, F, first, last, i, j),
        FILTRATION,
        first <= i,
        i <= j,
        j <= last,
        is_subalgebra(F(j), F(i)),
    )
)
def earlier_within_later(p: pp.Proof) -> None:
    within, nested = p.intro()[0].unfolded(is_filtration).parts()
    use(p, within(i))
    p.unfold(is_subalgebra)
    qed(p, use(p, nested(i, j)))


@pp.lemma(
    whenever(
        (Sigma, F, first, last, i, j),
        FILTRATION,
        first <= i,
        j <= last,
        is_filtration(Sigma, F, i, j),
    )
)
def shorter_filtration(p: pp.Proof) -> None:
    facts = p.intro()[0].unfolded(is_filtration).parts()
    p.unfold(is_filtration)
    within, nested = p.split()
    within.intro(i="k")
    within.qed(facts[0](k))
    points = nested.fix("early"), nested.assume(), nested.fix("late"), nested.assume()
    use(nested, facts[1](points[0], points[2]))


_past = pp.function_of(k, joined(F, first, k))


@pp.lemma(
    whenever(
        (Sigma, F, first, last, j),
        is_sigma_algebra(Sigma),
        each(is_subalgebra(Sigma, F(i))),
        is_filtration(Sigma, _past, j, last),
    )
)
def joins_are_filtration(p: pp.Proof) -> None:
    p.intro()
    p.unfold(is_filtration)
    within, nested = p.split()
    within.intro(i="k")
    qed(within)
    nested.intro(i="k", j="later")
    later = pp.variable("later", pp.INT)
    with nested.show(each(is_subalgebra(_past(later), F(i)), high=k)) as includes:
        includes.intro()
        use(includes, join_includes(F, first, later, i))
    use(nested, join_is_least(_past(later), F, first, k))
    qed(nested)


_own = pp.function_of(i, sigma_in(T, Us(i)))
_ARE_RANDOM = is_sigma_algebra(Sigma), each(is_random_in(Sigma, T, Us(i)))


@pp.lemma(
    whenever(
        (Sigma, T, Us, first, last, j),
        *_ARE_RANDOM,
        is_filtration(Sigma, history_in(T, Us, first), j, last),
    )
)
def history_in_is_filtration(p: pp.Proof) -> None:
    p.intro()
    p.unfold(history_in)
    use(p, joins_are_filtration(Sigma, _own, first, last, j))


@pp.lemma(
    whenever(
        (T, Us, first, i, j),
        is_sigma_algebra(T),
        pp.between(first, i, j),
        is_random_in(history_in(T, Us, first)(j), T, Us(i)),
    )
)
def known_to_history_in(p: pp.Proof) -> None:
    p.intro()
    p.unfold(history_in)
    use(p, join_includes(_own, first, j, i))
    use(p, random_in_larger(joined(_own, first, j), _own(i), T, Us(i)))


ARE_RANDOM = each(measurable(Xs(i, omega), Sigma))


@pp.lemma(
    whenever(
        (Sigma, Xs, first, last, j),
        is_sigma_algebra(Sigma),
        ARE_RANDOM,
        is_filtration(Sigma, history(Xs, first), j, last),
    )
)
def history_is_filtration(p: pp.Proof) -> None:
    p.intro()
    p.unfold(history)
    use(p, history_in_is_filtration(Sigma, BOREL, Xs, first, last, j))


@pp.lemma(
    whenever(
        (Xs, first, i, j), pp.between(first, i, j), measurable(Xs(i, omega), history(Xs, first)(j))
    )
)
def known_to_history(p: pp.Proof) -> None:
    p.intro()
    p.unfold(history)
    use(p, known_to_history_in(BOREL, Xs, first, i, j))
    qed(p)
