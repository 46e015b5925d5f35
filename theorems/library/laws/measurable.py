"""Measurable functions: where one exceeds another, and counts."""

import pacproof as pp
from pacproof.theorems.library.counting import count, count_of, count_step
from pacproof.theorems.library.laws.algebras import ALGEBRA, by_closure, same_members
from pacproof.theorems.library.laws.definitions import Sigma, c, f, g, i, is_measurable, n, sets
from pacproof.theorems.library.tuples import j, z

a, b = pp.variables("a b", pp.REAL)
grid = pp.variable("grid", pp.function_sort(pp.INT, pp.INT, pp.REAL))


@pp.lemma(
    pp.exists(
        grid,
        pp.for_all(
            (a, b), pp.implies(a < b, pp.exists((i, j), pp.between(a, grid(i, j), b, "()")))
        ),
    )
)
def countable_dense_set(p: pp.Proof) -> None:
    """The rationals lie between any two reals."""
    p.witness(pp.function_of((i, j), i / j))
    p.intro()
    inverse = 1 / (b - a)
    p.obtain("j", p.have(pp.exists(j, j == pp.floor(inverse) + 1), only=True))
    p.obtain("i", p.have(pp.exists(i, i == pp.floor(a * j) + 1), only=True))
    p.witness(i, j)
    p.algebra(p.goal, a < b, j > inverse, i > a * j, i <= a * j + 1)


@pp.lemma(pp.for_all((Sigma, c), pp.implies(ALGEBRA, is_measurable(Sigma, pp.function_of(z, c)))))
def constant_is_measurable(p: pp.Proof) -> None:
    p.intro()
    p.unfold(is_measurable)
    level = p.fix("level")
    by_closure(p, Sigma, z, c > level)


@pp.lemma(
    pp.for_all(
        (Sigma, f, g, c),
        pp.implies(
            ALGEBRA,
            is_measurable(Sigma, f),
            is_measurable(Sigma, g),
            Sigma(pp.set_of(z, f(z) > g(z) + c)),
        ),
    )
)
def excess_is_measurable(p: pp.Proof) -> None:
    _, *measurable = p.intro()
    levels = [each.unfolded(is_measurable) for each in measurable]
    with p.show(p.goal) as q:
        _, dense = q.obtain("grid", countable_dense_set)
        apart = pp.exists((i, j), (f(z) > grid(i, j) + c) & ~(g(z) > grid(i, j)))
        by_closure(q, Sigma, z, apart, lambda r, part: r.qed(*(e(part.args[0]) for e in levels)))
        with q.show(pp.for_all(z, pp.iff(f(z) > g(z) + c, apart))) as same:
            same.fix()
            same.qed(dense(g(z), f(z) - c), only=True)
        q.use(same_members(Sigma, pp.set_of(z, f(z) > g(z) + c), pp.set_of(z, apart)), same)


def _counted(size: pp.Operand) -> pp.Term:
    return count_of(size, i, sets(i, z))


@pp.lemma(
    pp.for_all(
        (n, Sigma, sets, c),
        pp.implies(
            ALGEBRA,
            pp.for_all(i, pp.implies(pp.below(i, n), Sigma(sets(i)))),
            Sigma(pp.set_of(z, _counted(n) > c)),
        ),
    )
)
def count_is_measurable(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    by_closure(base, Sigma, z, c < 0)
    base.use(same_members(Sigma, pp.set_of(z, _counted(0) > c), pp.set_of(z, c < 0)), count)
    step.fix()
    fewer = step.assume()
    _, each = step.intro()
    step.use(fewer(Sigma, sets, c))
    step.use(fewer(Sigma, sets, c - 1))
    step.use(each(n))
    cases = (_counted(n) > c) | (sets(n, z) & (_counted(n) > c - 1))
    by_closure(step, Sigma, z, cases)
    with step.show(pp.for_all(z, pp.iff(_counted(n + 1) > c, cases))) as same:
        same.fix()
        same.qed(same.use(count_step(n, pp.set_of(i, sets(i, z)))), only=True)
    step.use(same_members(Sigma, pp.set_of(z, _counted(n + 1) > c), pp.set_of(z, cases)), same)
