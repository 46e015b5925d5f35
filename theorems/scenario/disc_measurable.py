"""Whether “disc” violates a constraint is a Borel question.

It does just when the constraint lowers the optimum. The optimum exceeds a level when each sampled
constraint in turn meets the sampled hulls beyond it, because the strips are nested.
"""

from fractions import Fraction

import pacproof as pp
from pacproof.theorems.library.laws.algebras import by_closure, same_members
from pacproof.theorems.library.laws.definitions import (
    front,
    is_event,
    is_sigma_algebra,
    jointly_measurable,
)
from pacproof.theorems.library.laws.events import (
    K,
    events_form_algebra,
    one_draw_is_event,
    same_event,
)
from pacproof.theorems.library.laws.measurable import countable_dense_set, grid
from pacproof.theorems.library.plane import POINT, dot_right, maximises, unit_disc
from pacproof.theorems.library.tuples import occurs
from pacproof.theorems.scenario import disc_optimum
from pacproof.theorems.scenario.definitions import N
from pacproof.theorems.scenario.disc import (
    CODE,
    disc,
    feasible,
    i,
    in_feasible,
    in_strip,
    is_hull,
    j,
    m,
    meets,
    n,
    region,
    s,
    u,
    x,
    y,
    z,
)
from pacproof.theorems.scenario.laws import measurable

Sigma = pp.variable("Sigma", pp.set_sort(pp.set_sort(CODE)))
C, heights = pp.variable("C", pp.set_sort(POINT)), pp.variable("heights", pp.set_sort(pp.REAL))
label, w = pp.variable("label", pp.INT), pp.variable("w", POINT)


def _labelled(code: pp.Term, first: pp.Term, second: pp.Term) -> pp.Term:
    return pp.first(code) == pp.pair(first, second)


holds_borel_sets = pp.define(
    "holds_borel_sets",
    (Sigma,),
    is_sigma_algebra(Sigma)
    & pp.for_all((m, i), Sigma(pp.set_of(z, _labelled(z, m, i))))
    & pp.for_all(
        heights,
        pp.implies(
            pp.for_all((y, u), pp.implies(heights(y), u <= y, heights(u))),
            Sigma(pp.set_of(z, heights(pp.second(z)))),
        ),
    ),
    words="the σ-algebra Σ tells apart the labels (m, i), and holds each half-line of heights",
)
_BOREL = holds_borel_sets(Sigma)


def _coded(first: pp.Term, second: pp.Term) -> pp.Term:
    return pp.pair(pp.pair(first, second), Fraction(0))


@pp.lemma(
    pp.for_all(
        (z, x),
        pp.iff(
            region(z)(x),
            pp.if_else(
                is_hull(z),
                region(pp.pair(pp.first(z), Fraction(0)))(x),
                unit_disc()(x) & (pp.second(x) >= pp.minimum(pp.second(z), 1)),
            ),
        ),
    )
)
def in_region(p: pp.Proof) -> None:
    """A hull depends on its label alone, and a strip on its height."""
    p.intro()
    p.qed(region, in_strip(pp.minimum(pp.second(z), 1), x))


def _by_label(code: pp.Term, of_hull: pp.Term, of_strip: pp.Term) -> pp.Term:
    """A formula by cases on the code's label (m, label). `of_hull` is about that label."""
    is_one = pp.between(0, label, m)
    cases = pp.any_of(pp.all_of(is_one, of_hull), pp.all_of(~is_one, of_strip))
    return pp.exists((m, label), pp.all_of(_labelled(code, m, label), cases))


def _label_of(code: pp.Term) -> tuple[pp.Term, pp.Term]:
    return pp.first(pp.first(code)), pp.second(pp.first(code))


def _same_by_label(p: pp.Proof, code: pp.Term, *by: pp.Fact) -> None:
    """The goal is an equivalence with such a formula."""
    forth, back = p.split()
    forth.assume()
    forth.witness(*_label_of(code))
    forth.qed(by)
    back.obtain("label", back.obtain("m", back.assume())[1])
    back.qed(by)


_HULL = region(_coded(m, label))
_TOUCHING = pp.set_of(z, pp.exists(x, C(x) & region(z)(x)))


@pp.lemma(pp.for_all((Sigma, C), pp.implies(_BOREL, Sigma(_TOUCHING))))
def touching_is_measurable(p: pp.Proof) -> None:
    algebra, labels, half_lines = p.intro()[0].unfolded(holds_borel_sets).parts()
    reached = pp.set_of(
        y, pp.exists(x, pp.all_of(C(x), unit_disc()(x), pp.second(x) >= pp.minimum(y, 1)))
    )
    p.use(algebra)
    with p.show(pp.for_all((y, u), pp.implies(reached(y), u <= y, reached(u)))) as downwards:
        downwards.witness(downwards.obtain("x", downwards.intro()[0])[0])
    p.use(half_lines(reached), downwards)
    cases = _by_label(z, pp.exists(x, C(x) & _HULL(x)), reached(pp.second(z)))
    by_closure(p, Sigma, z, cases, lambda q, _: q.qed(labels))
    with p.show(pp.for_all(z, pp.iff(_TOUCHING(z), cases))) as same:
        same.fix()
        _same_by_label(same, z, in_region(z))
    p.use(same_members(Sigma, _TOUCHING, pp.set_of(z, cases)), same)


def _in_hulls(point: pp.Term, count: pp.Operand) -> pp.Term:
    return pp.for_all(i, pp.implies(pp.below(i, count), is_hull(s[i]), region(s[i])(point)))


reaches = pp.define(
    "reaches",
    (C, n, j, s),
    pp.exists(x, pp.all_of(C(x), _in_hulls(x, n), region(s[j])(x))),
    words="some point of C meets the hulls among the first n constraints, and the one at j",
)


@pp.lemma(
    pp.for_all(
        (n, Sigma, K, C, j),
        pp.implies(_BOREL, n <= K, pp.below(j, K), is_event(Sigma, K, reaches(C, n, j))),
    )
)
def reaching_is_event(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.use(one_draw_is_event(Sigma, K, j, _TOUCHING), touching_is_measurable(Sigma, C))
    base.use(same_event(Sigma, K, reaches(C, 0, j), pp.set_of(s, _TOUCHING(s[j]))), reaches)
    step.fix()
    fewer = step.assume()
    labels = step.intro()[0].unfolded(holds_borel_sets).parts()[1]
    step.use(events_form_algebra(Sigma, K))
    cut = pp.set_of(x, C(x) & _HULL(x))
    cases = _by_label(s[n], reaches(cut, n, j, s), reaches(C, n, j, s))

    def atom(q: pp.Proof, part: pp.Term) -> None:
        if part.op == "call":
            q.use(fewer(Sigma, K, part.args[0], j))
        else:
            named = part.args[1].args
            q.use(
                one_draw_is_event(Sigma, K, n, pp.set_of(z, _labelled(z, *named))), labels(*named)
            )

    by_closure(step, is_event(Sigma, K), s, cases, atom)
    with step.show(pp.for_all(s, pp.iff(reaches(C, n + 1, j, s), cases))) as same:
        same.fix()
        own = pp.set_of(x, C(x) & region(_coded(*_label_of(s[n])))(x))
        before = pp.if_else(is_hull(s[n]), reaches(own, n, j, s), reaches(C, n, j, s))
        with same.show(pp.iff(reaches(C, n + 1, j, s), before)) as last:
            last.unfold(reaches)
            last.qed(in_region(s[n]), last.have(n >= 0), only=True)
        _same_by_label(same, s[n])
    step.use(same_event(Sigma, K, reaches(C, n + 1, j), pp.set_of(s, cases)), same)


def _meets_first(point: pp.Term, count: pp.Operand) -> pp.Term:
    return pp.for_all(i, pp.implies(pp.below(i, count), region(s[i])(point)))


def _each_reaches(members: pp.Term, count: pp.Operand, among: pp.Operand) -> pp.Term:
    return pp.for_all(j, pp.implies(pp.below(j, among), reaches(members, count, j, s)))


_IN_DISC = pp.for_all(x, pp.implies(C(x), unit_disc()(x)))


@pp.lemma(
    pp.for_all(
        (n, K, C, s),
        pp.implies(
            _IN_DISC,
            n < K,
            _each_reaches(C, K, K),
            pp.exists(x, pp.all_of(C(x), _in_hulls(x, K), _meets_first(x, n + 1))),
        ),
    )
)
def the_highest_point_serves(p: pp.Proof) -> None:
    base, step = p.induction()
    base.obtain("x", base.use(base.intro()[2](0)).unfolded(reaches))
    base.witness(x)
    step.fix()
    fewer = step.assume()
    *_, each = step.intro()
    step.obtain("x", fewer(K, C, s))
    step.obtain("w", step.use(each(n + 1)).unfolded(reaches))
    higher = pp.if_else(pp.second(x) >= pp.second(w), x, w)
    step.witness(higher)
    *_, meets_all = step.split()
    meets_all.intro()
    meets_all.qed(in_region(s[i], x), in_region(s[i], w))


def _beyond(level: pp.Operand) -> pp.Term:
    return pp.set_of(x, unit_disc()(x) & (pp.first(x) > level))


def _optimum_is_beyond(count: pp.Operand, level: pp.Operand) -> pp.Term:
    return pp.all_of(pp.exists(x, _beyond(level)(x)), _each_reaches(_beyond(level), count, count))


@pp.lemma(
    pp.for_all(
        (n, s, x),
        pp.all_of(
            pp.iff(feasible(front(s, n))(x), unit_disc()(x) & _meets_first(x, n)),
            feasible(front(s, n))(disc(front(s, n))),
            pp.implies(
                feasible(front(s, n))(x),
                (pp.first(x) < pp.first(disc(front(s, n)))) | (x == disc(front(s, n))),
            ),
        ),
    )
)
def optimum_of_front(p: pp.Proof) -> None:
    p.intro()
    early = front(s, n)
    members, attained, unique = p.split()
    with members.show(pp.for_all(i, pp.implies(pp.below(i, n), occurs(s[i], early)))) as listed:
        listed.intro()
        listed.unfold(occurs)
        listed.witness(i)
    members.qed(in_feasible(early, x), listed, occurs)
    best = disc_optimum.claim(early, disc(early)).unfolded(maximises)
    attained.qed(best)
    unique.intro()
    unique.qed(best, disc_optimum.claim(early, x).unfolded(maximises), dot_right)


@pp.lemma(pp.for_all((n, s, y), pp.iff(pp.first(disc(front(s, n))) > y, _optimum_is_beyond(n, y))))
def optimum_by_reaching(p: pp.Proof) -> None:
    p.intro()
    best = disc(front(s, n))
    forth, back = p.split()
    forth.assume()
    inside = forth.have(unit_disc()(best) & _meets_first(best, n), optimum_of_front(n, s, best))
    some, each = forth.split()
    some.witness(best)
    some.qed(inside)
    each.intro()
    each.unfold(reaches)
    each.witness(best)
    each.qed(inside)
    back.assume()
    found = back.have(
        pp.exists(x, _beyond(y)(x) & _meets_first(x, n)),
        the_highest_point_serves(n - 1, n, _beyond(y), s),
    )
    back.obtain("x", found)
    back.qed(optimum_of_front(n, s, x))


@pp.lemma(pp.for_all(Sigma, pp.implies(_BOREL, pp.for_all(N, measurable(Sigma, disc, meets, N)))))
def disc_is_measurable(p: pp.Proof) -> None:
    p.intro()
    p.unfold(measurable, jointly_measurable)
    p.use(events_form_algebra(Sigma, N + 1))
    _, dense = p.obtain("grid", countable_dense_set)
    level = grid(m, label)
    drops = pp.exists(
        (m, label), pp.all_of(_optimum_is_beyond(N, level), ~_optimum_is_beyond(N + 1, level))
    )

    def atom(q: pp.Proof, part: pp.Term) -> None:
        members, count, position, _ = part.args
        q.use(reaching_is_event(count, Sigma, N + 1, members, position))

    by_closure(p, is_event(Sigma, N + 1), s, drops, atom)
    asked, before, after = p.goal.args[2], disc(front(s, N)), disc(front(s, N + 1))
    with p.show(pp.for_all(s, pp.iff(asked(s), drops))) as same:
        same.fix()
        with same.show(pp.iff(asked(s), pp.first(after) < pp.first(before))) as lowers:
            facts = [optimum_of_front(k, s, point) for k in (N, N + 1) for point in (before, after)]
            lowers.qed(facts, meets, lowers.have(N >= 0), only=True)
        forth, back = same.split()
        forth.assume()
        forth.obtain("label", forth.obtain("m", dense(pp.first(after), pp.first(before)))[1])
        forth.witness(m, label)
        back.obtain("label", back.obtain("m", back.assume())[1])
        for part in (forth, back):
            part.qed(optimum_by_reaching(N, s, level), optimum_by_reaching(N + 1, s, level))
    p.use(same_members(is_event(Sigma, N + 1), asked, pp.set_of(s, drops)), same)
