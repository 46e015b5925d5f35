"""What a σ-algebra is closed under, and a tactic that follows a set's formula down to its atoms."""

from collections.abc import Callable

import pacproof as pp
from pacproof.checks.core.logic.substitution import open_binder
from pacproof.theorems.library.laws.definitions import UNION, E, Sigma, i, is_sigma_algebra, k, sets
from pacproof.theorems.library.tuples import Z, z

F, G = pp.variables("F G", E.sort)
b, number = pp.variable("b", pp.BOOL), pp.variable("number", pp.NAT)
numbered = pp.variable("numbered", pp.function_sort(pp.NAT, pp.set_sort(Z)))
ALGEBRA = is_sigma_algebra(Sigma)


def _holds(condition: pp.Operand) -> pp.Term:
    return Sigma(pp.set_of(z, condition))


@pp.lemma(
    pp.for_all((Sigma, G, E), pp.implies(Sigma(E), pp.for_all(z, pp.iff(G(z), E(z))), Sigma(G)))
)
def same_members(p: pp.Proof) -> None:
    p.intro()
    p.use(pp.extensionality(G, E))


@pp.lemma(pp.for_all((Sigma, E), pp.implies(ALGEBRA, Sigma(E), _holds(~E(z)))))
def closed_under_complement(p: pp.Proof) -> None:
    algebra, _ = p.intro()
    p.use(algebra.unfolded(is_sigma_algebra).parts()[1](E))


@pp.lemma(pp.for_all((Sigma, b), pp.implies(ALGEBRA, _holds(b))))
def holds_all_and_nothing(p: pp.Proof) -> None:
    (algebra,) = p.intro()
    nothing = pp.set_of(z, pp.FALSE)
    p.have(Sigma(nothing), algebra.unfolded(is_sigma_algebra).parts()[0])
    p.use(closed_under_complement(Sigma, nothing))
    p.qed(*(same_members(Sigma, pp.set_of(z, b), pp.set_of(z, c)) for c in (pp.FALSE, ~pp.FALSE)))


@pp.lemma(
    pp.for_all(
        (Sigma, G, sets),
        pp.implies(
            ALGEBRA,
            pp.for_all(k, Sigma(sets(k))),
            pp.for_all(z, pp.iff(G(z), UNION(z))),
            Sigma(G),
        ),
    )
)
def closed_under_countable_union(p: pp.Proof) -> None:
    algebra, *_ = p.intro()
    p.use(algebra.unfolded(is_sigma_algebra).parts()[2](sets))
    p.use(same_members(Sigma, G, UNION))


@pp.lemma(pp.for_all((Sigma, E, F), pp.implies(ALGEBRA, Sigma(E), Sigma(F), _holds(E(z) | F(z)))))
def closed_under_union(p: pp.Proof) -> None:
    p.intro()
    two = pp.function_of(i, pp.if_else(i == 0, E, F))
    with p.show(pp.for_all(z, pp.iff(E(z) | F(z), pp.exists(k, two(k, z))))) as covers:
        covers.fix()
        forth, _ = covers.split()
        forth.assume()
        forth.witness(pp.if_else(E(z), 0, 1))
    p.use(closed_under_countable_union(Sigma, pp.set_of(z, E(z) | F(z)), two), covers)


@pp.lemma(pp.for_all((Sigma, E, F), pp.implies(ALGEBRA, Sigma(E), Sigma(F), _holds(E(z) & F(z)))))
def closed_under_intersection(p: pp.Proof) -> None:
    p.intro()
    p.use(closed_under_complement(Sigma, E))
    p.use(closed_under_complement(Sigma, F))
    p.use(closed_under_union(Sigma, pp.set_of(z, ~E(z)), pp.set_of(z, ~F(z))))
    either = pp.set_of(z, ~E(z) | ~F(z))
    p.use(closed_under_complement(Sigma, either))
    p.use(same_members(Sigma, pp.set_of(z, E(z) & F(z)), pp.set_of(z, ~either(z))))


@pp.lemma(pp.for_all((Sigma, b, E), pp.implies(ALGEBRA, pp.implies(b, Sigma(E)), _holds(b & E(z)))))
def closed_under_guards(p: pp.Proof) -> None:
    p.intro()
    p.use(holds_all_and_nothing(Sigma, b))
    p.qed(*(same_members(Sigma, pp.set_of(z, b & E(z)), each) for each in (E, pp.set_of(z, b))))


@pp.lemma(
    pp.for_all(
        (Sigma, sets),
        pp.implies(ALGEBRA, pp.for_all(i, Sigma(sets(i))), _holds(pp.exists(i, sets(i, z)))),
    )
)
def closed_under_integer_union(p: pp.Proof) -> None:
    _, each = p.intro()
    both = pp.function_of(i, pp.set_of(z, sets(i, z) | sets(-i, z)))
    with p.show(pp.for_all(k, Sigma(both(k)))) as members:
        members.fix()
        members.use(closed_under_union(Sigma, sets(k), sets(-k)), each(k), each(-k))
    some = pp.set_of(z, pp.exists(i, sets(i, z)))
    with p.show(pp.for_all(z, pp.iff(some(z), pp.exists(k, both(k, z))))) as covers:
        covers.fix()
        forth, _ = covers.split()
        forth.obtain("i", forth.assume())
        forth.witness(abs(i))
    p.use(closed_under_countable_union(Sigma, some, both), members, covers)


@pp.lemma(
    pp.for_all(
        (Sigma, numbered),
        pp.implies(
            ALGEBRA,
            pp.for_all(number, Sigma(numbered(number))),
            _holds(pp.exists(number, numbered(number, z))),
        ),
    )
)
def closed_under_natural_union(p: pp.Proof) -> None:
    p.intro()
    listed = pp.function_of(i, numbered(pp.natural(i)))
    some = pp.set_of(z, pp.exists(number, numbered(number, z)))
    with p.show(pp.for_all(z, pp.iff(some(z), pp.exists(k, listed(k, z))))) as covers:
        covers.fix()
        forth, _ = covers.split()
        forth.obtain("number", forth.assume())
        forth.witness(number)
    p.use(closed_under_countable_union(Sigma, some, listed), covers)


_UNIONS = {pp.INT: closed_under_integer_union, pp.NAT: closed_under_natural_union}


def by_closure(
    p: pp.Proof,
    algebra: pp.Term,
    point: pp.Term,
    condition: pp.Term,
    atom: Callable[[pp.Proof, pp.Term], object] = lambda q, part: None,
) -> pp.Fact:
    """That the σ-algebra holds the set of the points that meet the condition.

    It goes through connectives and countable quantifiers. `atom(q, part)` proves the same of each
    remaining part, and may use the conditions on its left that do not mention the point.
    """

    def members(formula: pp.Term) -> pp.Term:
        return pp.set_of(point, formula)

    def restated(q: pp.Proof, formula: pp.Term, other: pp.Term) -> pp.Fact:
        follow(q, other)
        with q.show(pp.for_all(point, pp.iff(formula, other))) as same:
            same.qed(only=True)
        return q.use(same_members(algebra, members(formula), members(other)), same)

    def follow(q: pp.Proof, formula: pp.Term) -> pp.Fact:
        op, parts = formula.op, formula.args
        if point.key not in formula.free:
            return q.use(holds_all_and_nothing(algebra, formula))
        if op == "not":
            follow(q, parts[0])
            return q.use(closed_under_complement(algebra, members(parts[0])))
        if op == "implies":
            return restated(q, formula, ~pp.all_of(parts[0], ~parts[1]))
        if op in ("and", "or") and len(parts) > 2:
            joined = pp.all_of if op == "and" else pp.any_of
            return restated(q, formula, joined(parts[0], joined(*parts[1:])))
        if op == "and" and point.key not in parts[0].free:
            with q.show(pp.implies(parts[0], algebra(members(parts[1])))) as guarded:
                guarded.assume()
                follow(guarded, parts[1])
            return q.use(closed_under_guards(algebra, parts[0], members(parts[1])), guarded)
        if op in ("and", "or"):
            for part in parts:
                follow(q, part)
            closure = closed_under_intersection if op == "and" else closed_under_union
            return q.use(closure(algebra, *map(members, parts)))
        if op in ("exists", "forall") and formula.data in _UNIONS:
            name = f"{formula.hint}{len(q.lines)}"
            index = pp.variable(name, formula.data)
            body = open_binder(formula, index)
            if op == "forall":
                return restated(q, formula, ~pp.exists(index, ~body))
            with q.show(pp.for_all(index, algebra(members(body)))) as each:
                each.fix(name)
                follow(each, body)
            indexed = pp.function_of(index, members(body))
            return q.use(_UNIONS[formula.data](algebra, indexed), each)
        with q.show(algebra(members(formula))) as leaf:
            atom(leaf, formula)
        return leaf.fact

    return follow(p, condition)
