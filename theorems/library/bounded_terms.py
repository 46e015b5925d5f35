"""Powers, roots and finite sums of bounded functions are bounded."""

import pacproof as pp
from pacproof.theorems.foundations.probability import Z, bounded, f, z
from pacproof.theorems.library.means import (
    bounded_between,
    bounded_product,
    bounded_sum,
)
from pacproof.theorems.library.powers import first_powers, power, power_step
from pacproof.theorems.library.roots import sqrt, sqrt_monotone, sqrt_squared
from pacproof.theorems.library.sums import sum_of, total, total_step

n, i = pp.nat("n"), pp.variable("i", pp.INT)
h = pp.variable("h", pp.function_sort(pp.INT, pp.function_sort(Z, pp.REAL)))


def _of(value: pp.Operand) -> pp.Term:
    return pp.function_of(z, pp.lift(value, pp.REAL))


@pp.rule.shape
@pp.lemma(pp.for_all((n, f), pp.implies(bounded(f), bounded(_of(power(f(z), n))))))
def bounded_power(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.use(bounded_between(_of(power(f(z), 0)), 1, 1), first_powers)
    step.fix()
    lower = step.assume()
    step.intro()
    product = step.use(bounded_product(f, _of(power(f(z), n))), lower(f))
    same = pp.extensionality(_of(power(f(z), n + 1)), _of(f(z) * power(f(z), n)))
    step.qed(product, step.use(same, step.use(power_step(n))), only=True)


@pp.rule.shape
@pp.lemma(pp.for_all(f, pp.implies(bounded(f), pp.for_all(z, f(z) >= 0), bounded(_of(sqrt(f(z)))))))
def bounded_root(p: pp.Proof) -> None:
    is_bounded, sign = p.intro()
    limit, within = p.obtain("c", is_bounded.unfolded(bounded))
    p.unfold(bounded)
    p.witness(sqrt(limit))
    p.intro()
    p.algebra(p.goal, within(z), sign(z), sqrt_monotone(f(z), limit), sqrt_squared(f(z)))


def _summed(count: pp.Operand) -> pp.Term:
    return _of(sum_of(count, i, h(i)(z)))


@pp.rule.shape
@pp.lemma(pp.for_all((n, h), pp.implies(pp.for_all(i, bounded(h(i))), bounded(_summed(n)))))
def bounded_total(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.use(bounded_between(_summed(0), 0, 0), total)
    step.fix()
    shorter = step.assume()
    (each,) = step.intro()
    longer = step.use(bounded_sum(_summed(n), h(n)), step.use(shorter(h)), each(n))
    with step.show(pp.for_all(z, _summed(n + 1)(z) == _summed(n)(z) + h(n)(z))) as agree:
        agree.intro()
        agree.use(total_step(n, pp.function_of(i, h(i)(z))))
    same = pp.extensionality(_summed(n + 1), _of(_summed(n)(z) + h(n)(z)))
    step.qed(longer, step.use(same, agree), only=True)
