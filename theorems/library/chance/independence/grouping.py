"""Each of several independent σ-algebras is independent of all the earlier ones together."""

import pacproof as pp
from pacproof.theorems.library.chance.definitions.independence import (
    independent_algebras,
    independent_pair,
)
from pacproof.theorems.library.chance.definitions.space import is_subalgebra, joined
from pacproof.theorems.library.chance.events.almost_sure import (
    probability_congruent,
    probability_in_range,
    probability_of_sure,
)
from pacproof.theorems.library.chance.events.limits import bound_of_limit
from pacproof.theorems.library.chance.ranges import same_product
from pacproof.theorems.library.chance.shorthand import (
    LAW,
    MEAN,
    A,
    As,
    B,
    F,
    G,
    M,
    Pr,
    Sigma,
    each,
    event,
    everywhere,
    first,
    i,
    j,
    k,
    last,
    n,
    omega,
    whenever,
)
from pacproof.theorems.library.chance.tactics.means import algebra, have, qed, use
from pacproof.theorems.library.laws.algebras import same_members
from pacproof.theorems.library.laws.definitions import is_sigma_algebra, measure
from pacproof.theorems.library.laws.dynkin import dynkin, is_dynkin
from pacproof.theorems.library.laws.means import measure_monotone, measure_of_difference
from pacproof.theorems.library.products import empty_product, last_factor, product_between

smaller = pp.variable("smaller", F.sort)
_chances = pp.function_of(i, Pr(As(i, omega)))


def _independent(high: pp.Operand = last, low: pp.Operand = first) -> pp.Term:
    return independent_algebras(Sigma, M, F, low, high)


def _all(high: pp.Operand, low: pp.Operand = first, sets: pp.Term = As) -> pp.Term:
    return each(sets(i, omega), low, high)


def _product_rule(p: pp.Proof, independence: pp.Fact, sets: pp.Term, *by: pp.Fact) -> pp.Fact:
    """For a family that is given by cases, which the solver follows."""
    rule = independence.unfolded(independent_algebras).parts()[1](sets)
    with p.show(rule.statement.args[0]) as members:
        members.intro()
        members.qed(*by)
    return p.use(rule, members)


@pp.lemma(whenever((Sigma, M, F, first, last), _independent(), each(is_subalgebra(Sigma, F(i)))))
def independent_are_within(p: pp.Proof) -> None:
    p.qed(p.intro()[0].unfolded(independent_algebras).parts()[0])


def _whole_space(p: pp.Proof) -> pp.Fact:
    use(p, independent_are_within(Sigma, M, F, first, last))
    return have(p, each(F(i, event(pp.TRUE))))


@pp.lemma(
    whenever(
        (Sigma, M, F, first, last, As, B),
        MEAN,
        _independent(),
        first <= last,
        each(F(i, As(i)), high=last - 1),
        F(last, B),
        Pr(pp.all_of(_all(last - 1), B(omega)))
        == product_between(first, last - 1, _chances) * Pr(B(omega)),
    )
)
def last_splits_off(p: pp.Proof) -> None:
    _, independence, _, members, _ = p.intro()
    sets = pp.function_of(i, pp.if_else(i == last, B, As(i)))
    rule = _product_rule(p, independence, sets, members(i))
    whole, factors = rule.statement.args[0].args[1], rule.statement.args[1].args[2]
    both = event(pp.all_of(_all(last - 1), B(omega)))
    with p.show(everywhere(both(omega) == whole(omega))) as same:
        same.fix()
        forth, back = same.split()
        forth.assume()
        every = back.assume()
        back.qed(every, every(last))
    p.use(pp.extensionality(both, whole), same)
    earlier = use(p, same_product(first, last - 1, factors, first, _chances))
    final = p.have(factors(last) == Pr(B(omega)), only=True)
    joint = p.have(measure(M, both) == measure(M, whole))
    algebra(p, p.goal, rule, joint, earlier, final, use(p, last_factor(first, last, factors)))


@pp.lemma(
    whenever(
        (Sigma, M, F, first, last), MEAN, _independent(), first <= last, _independent(last - 1)
    )
)
def without_last(p: pp.Proof) -> None:
    p.intro()
    whole = _whole_space(p)
    p.unfold(independent_algebras)
    within, rule = p.split()
    qed(within)
    rule.intro()
    split = use(
        rule, last_splits_off(Sigma, M, F, first, last, As, event(pp.TRUE)), use(rule, whole(last))
    )
    both = split.statement.args[0].args[1]
    rule.use(pp.extensionality(both, event(_all(last - 1))))
    same = rule.have(measure(M, both) == Pr(_all(last - 1)))
    algebra(rule, rule.goal, split, same, use(rule, probability_of_sure(M, event(pp.TRUE))))


@pp.lemma(
    whenever((Sigma, M, F, first, last, j), MEAN, _independent(), first <= j, _independent(low=j))
)
def without_first(p: pp.Proof) -> None:
    _, independence, _ = p.intro()
    whole = _whole_space(p)
    p.unfold(independent_algebras)
    within, rule = p.split()
    qed(within)
    (members,) = rule.intro()
    sets = pp.function_of(i, pp.if_else(i < j, event(pp.TRUE), As(i)))
    longer = _product_rule(rule, independence, sets, members(i), whole(i))
    joint, factors = longer.statement.args[0].args[1], longer.statement.args[1].args[2]
    with rule.show(everywhere(_all(last, j) == joint(omega))) as same:
        same.fix()
        for half in same.split():
            half.qed(half.intro()[0](i))
    rule.use(pp.extensionality(event(_all(last, j)), joint), same)
    sure = use(rule, probability_of_sure(M, event(pp.TRUE)))
    rule.qed(use(rule, same_product(first, last, factors, j, _chances), sure))


@pp.lemma(
    whenever(
        (Sigma, M, F, first, last, i, j),
        MEAN,
        _independent(),
        first <= i,
        j <= last,
        _independent(j, i),
    )
)
def subrange_is_independent(p: pp.Proof) -> None:
    p.intro()
    with p.show(whenever((n,), first - 1 <= last - n, _independent(last - n))) as shorter:
        base, step = shorter.induction()
        base.intro()
        step.intro()
        step.qed(without_last(Sigma, M, F, first, last - n))
    with p.show(pp.implies(j < i, _independent(j, i))) as empty:
        empty.intro()
        empty.unfold(independent_algebras)
        _, rule = empty.split()
        rule.intro()
        none = pp.function_of(k, Pr(As(k, omega)))
        qed(
            rule,
            use(rule, probability_of_sure(M, rule.goal.args[0].args[1])),
            empty_product(i, j, none),
        )
    p.qed(empty, shorter(last - j), without_first(Sigma, M, F, first, j, i))


@pp.lemma(
    whenever(
        (Sigma, M, F, smaller, first, last),
        _independent(),
        each(is_subalgebra(F(i), smaller(i))),
        independent_algebras(Sigma, M, smaller, first, last),
    )
)
def smaller_are_independent(p: pp.Proof) -> None:
    independence, _ = p.intro()
    use(p, independent_are_within(Sigma, M, F, first, last))
    p.unfold(independent_algebras)
    within, rule = p.split()
    qed(within)
    rule.intro()
    use(rule, independence.unfolded(independent_algebras).parts()[1](As))


def _splits(members: pp.Term) -> pp.Term:
    return Pr(pp.all_of(members(omega), B(omega))) == Pr(members(omega)) * Pr(B(omega))


_UNAFFECTED = pp.set_of(A, Sigma(A) & _splits(A))


@pp.lemma(whenever((Sigma, M, B), LAW, Sigma(B), is_dynkin(_UNAFFECTED)))
def independent_events_are_dynkin(p: pp.Proof) -> None:
    """The events that are independent of B."""
    p.intro()
    p.unfold(is_dynkin)
    whole, difference, union = (part for part in p.split())
    chance = Pr(B(omega))

    def meet(members: pp.Term) -> pp.Term:
        return event(pp.all_of(members(omega), B(omega)))

    def close(q: pp.Proof, *by: pp.Fact | pp.Term) -> None:
        qed(q, algebra(q, q.goal.args[1], *by))

    space = event(pp.TRUE)
    close(
        whole,
        use(whole, probability_congruent(M, meet(space), B)),
        use(whole, probability_of_sure(M, space)),
    )
    larger, lesser = difference.fix("A"), difference.fix("C")
    difference.assume()
    rest = difference.goal.args[0].args[1]
    cut = use(difference, measure_of_difference(M, meet(larger), meet(lesser)))
    same = use(difference, probability_congruent(M, meet(rest), cut.statement.args[0].args[1]))
    close(
        difference,
        cut,
        same,
        use(difference, measure_of_difference(M, larger, lesser)),
        _splits(larger),
        _splits(lesser),
    )
    sets = union.fix()
    members, _ = union.assume().parts()
    reached = union.goal.args[0].args[1]
    cuts, joint = pp.function_of(i, meet(sets(i))), measure(M, meet(reached))
    ranges = [use(union, probability_in_range(M, one)) for one in (B, reached, meet(reached))]
    with union.show(pp.for_all(n, measure(M, cuts(n)) <= measure(M, reached) * chance)) as upper:
        upper.fix()
        inside = upper.have(everywhere(pp.implies(sets(n, omega), reached(omega))))
        algebra(
            upper,
            upper.goal,
            use(upper, members(n)),
            use(upper, measure_monotone(M, sets(n), reached), inside),
            *ranges,
        )
    covers = union.have(
        everywhere(pp.implies(meet(reached)(omega), pp.exists(n, cuts(n, omega)))), only=True
    )
    below = use(
        union, bound_of_limit(Sigma, M, cuts, meet(reached), measure(M, reached) * chance), covers
    )
    share = pp.if_else(chance > 0, joint / chance, 1)
    with union.show(pp.for_all(n, measure(M, sets(n)) <= share)) as lower:
        lower.fix()
        inside = lower.have(everywhere(pp.implies(cuts(n, omega), meet(reached)(omega))))
        facts = (
            use(lower, measure_monotone(M, cuts(n), meet(reached)), inside),
            use(lower, probability_in_range(M, sets(n))),
        )
        algebra(lower, lower.goal, use(lower, members(n)), *facts)
    close(union, below, use(union, bound_of_limit(Sigma, M, sets, reached, share)), *ranges)


def _is_box(members: pp.Term, sides: pp.Term = As) -> pp.Term:
    return each(F(i, sides(i))) & everywhere(members(omega) == _all(last, sets=sides))


_BOXES = pp.set_of(A, pp.exists(As, _is_box(A)))
Lambda = pp.variable("Lambda", G.sort)


@pp.lemma(
    whenever(
        (F, first, last, Lambda, B),
        each(is_sigma_algebra(F(i))),
        is_dynkin(Lambda),
        whenever((As,), each(F(i, As(i))), Lambda(event(_all(last)))),
        joined(F, first, last)(B),
        Lambda(B),
    )
)
def join_induction(p: pp.Proof) -> None:
    """A Dynkin system that holds the intersections of one event from each holds all of the join."""
    *_, boxes, member = p.intro()
    meets, _, included = dynkin(_BOXES, Lambda).statement.args[0].args
    with p.show(meets) as closed:
        closed.fix("A")
        closed.fix("C")
        named = [
            closed.obtain(name, fact)
            for name, fact in zip(("left", "right"), closed.assume().parts(), strict=True)
        ]
        (left, _), (right, _) = named
        closed.witness(pp.function_of((i, omega), pp.all_of(left(i, omega), right(i, omega))))
        sides, same = closed.split()
        qed(sides)
        same.fix()
        same.qed(*(fact.parts()[1](omega) for _, fact in named), only=True)
    with p.show(included) as inside:
        inside.fix("A")
        edges, boxed = inside.obtain("sides", inside.assume())
        use(inside, boxes(edges))
        inside.use(same_members(Lambda, A, event(_all(last, sets=edges))), boxed.parts()[1])
    _, found = p.obtain("G", dynkin(_BOXES, Lambda), closed, inside)
    _, has_boxes, within = found.parts()
    with p.show(each(whenever((A,), F(j, A), G(A)), index=j)) as includes:
        includes.intro()
        includes.suffices(_BOXES(A), has_boxes(A))
        includes.witness(pp.function_of(i, pp.if_else(i == j, A, event(pp.TRUE))))
        sides, same = includes.split()
        sides.intro()
        sides.qed(have(sides, F(i, event(pp.TRUE))))
        same.fix()
        forth, back = same.split()
        forth.intro()
        back.qed(back.assume()(j))
    p.use(member.unfolded(joined)(G), includes)
    p.use(within(B))


@pp.lemma(
    whenever(
        (Sigma, M, F, first, last, j),
        LAW,
        _independent(),
        pp.between(first, j, last),
        independent_pair(Sigma, M, joined(F, first, j - 1), F(j)),
    )
)
def independent_of_past(p: pp.Proof) -> None:
    p.intro()
    use(p, independent_are_within(Sigma, M, F, first, last))
    up_to = use(p, subrange_is_independent(Sigma, M, F, first, last, first, j))
    before = use(p, subrange_is_independent(Sigma, M, F, first, last, first, j - 1))
    p.unfold(independent_pair)
    past, present, rule = p.split()
    qed(past)
    qed(present)
    rule.intro()
    use(rule, independent_events_are_dynkin(Sigma, M, B))
    box = event(_all(j - 1))
    with rule.show(whenever((As,), each(F(i, As(i)), high=j - 1), _UNAFFECTED(box))) as boxes:
        boxes.intro()
        product = use(boxes, before.unfolded(independent_algebras).parts()[1](As))
        split = use(boxes, last_splits_off(Sigma, M, F, first, j, As, B), up_to)
        qed(boxes, algebra(boxes, _splits(box), product, split))
    use(rule, join_induction(F, first, j - 1, _UNAFFECTED, A))
