"""Comparisons of measurable variables are events, in any σ-algebra and in every larger one."""

import pacproof as pp
from pacproof.theorems.library.chance.definitions.space import is_subalgebra
from pacproof.theorems.library.chance.shorthand import (
    ALGEBRA,
    A,
    G,
    H,
    Sigma,
    X,
    Y,
    c,
    event,
    everywhere,
    measurable,
    omega,
    whenever,
    x,
    y,
)
from pacproof.theorems.library.chance.tactics.almost_sure import qed, use
from pacproof.theorems.library.laws.algebras import by_closure, same_members
from pacproof.theorems.library.laws.definitions import is_measurable
from pacproof.theorems.library.laws.measurable import excess_is_measurable

_BOTH = ALGEBRA, measurable(x), measurable(y)


@pp.lemma(whenever((G, X, Y), measurable(y), everywhere(x == y), measurable(x)))
def same_variable(p: pp.Proof) -> None:
    p.intro()
    p.use(pp.extensionality(X, Y))


@pp.lemma(whenever((G, X, Y), *_BOTH, G(event(x < y))))
def less_is_event(p: pp.Proof) -> None:
    p.intro()
    use(p, excess_is_measurable(G, Y, X, 0))
    use(p, same_members(G, event(x < y), event(y > x + 0)))


@pp.lemma(whenever((G, X, Y), *_BOTH, G(event(x <= y))))
def at_most_is_event(p: pp.Proof) -> None:
    p.intro()
    use(p, less_is_event(G, Y, X))
    by_closure(p, G, omega, ~(y < x))
    use(p, same_members(G, event(x <= y), event(~(y < x))))


@pp.lemma(whenever((G, X, Y), *_BOTH, G(event(x == y))))
def equal_is_event(p: pp.Proof) -> None:
    p.intro()
    use(p, at_most_is_event(G, X, Y))
    use(p, at_most_is_event(G, Y, X))
    by_closure(p, G, omega, (x <= y) & (y <= x))
    use(p, same_members(G, event(x == y), event((x <= y) & (y <= x))))


@pp.lemma(whenever((G, H, A), is_subalgebra(G, H), H(A), G(A)))
def event_of_larger(p: pp.Proof) -> None:
    p.qed(p.intro()[0].unfolded(is_subalgebra).parts()[1](A))


@pp.lemma(whenever((G, H, X), is_subalgebra(G, H), measurable(x, H), measurable(x)))
def measurable_in_larger(p: pp.Proof) -> None:
    _, levels = p.intro()
    p.unfold(is_measurable)
    p.fix()
    use(p, event_of_larger(G, H, event(x > c)), levels.unfolded(is_measurable)(c))


@pp.lemma(whenever((G,), ALGEBRA, is_subalgebra(G, G)))
def within_itself(p: pp.Proof) -> None:
    p.intro()
    p.unfold(is_subalgebra)


@pp.lemma(
    whenever((Sigma, G, H), is_subalgebra(Sigma, G), is_subalgebra(G, H), is_subalgebra(Sigma, H))
)
def within_larger(p: pp.Proof) -> None:
    p.intro()
    p.unfold(is_subalgebra)
    algebra, inside = p.split()
    qed(algebra)
    inside.intro()
    use(inside, event_of_larger(G, H, A))
    use(inside, event_of_larger(Sigma, G, A))
