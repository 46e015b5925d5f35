"""The forms of calls: the laws of logarithms, exponentials, roots, powers and recurrences.

They make terms that are equal by those laws equal as polynomials, which a tight bound needs.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction

from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Rejected, Theorem
from pacproof.checks.core.logic.formulas import implies
from pacproof.checks.core.logic.polynomials import constant as constant_value
from pacproof.checks.core.logic.polynomials import polynomial, shape
from pacproof.checks.core.logic.substitution import as_real
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.algebra import by_arithmetic
from pacproof.checks.prover.auto.analysis.field import (
    UNIT,
    Kind,
    Poly,
    Ratio,
    constant,
    factors,
    fraction,
)
from pacproof.checks.prover.auto.analysis.forms import Form
from pacproof.checks.prover.auto.analysis.regions import Region
from pacproof.checks.prover.auto.derived_rules import (
    ONE,
    ZERO,
    by_algebra,
    by_schema,
    given,
    real,
)
from pacproof.checks.prover.auto.rulebook import conclusion_of, roles, statement_of
from pacproof.checks.prover.facts import opening

_PRIMES = (2, 3, 5, 7, 11, 13)
# The largest multiples of an exponent that become powers.
_MAX_MULTIPLE, _MAX_CONSTANT_POWER = 12, 200
# The most steps of a recurrence that are taken.
_MAX_PEELED = 16


def read(region: Region, term: Term) -> Form:
    if equation := region.equations.get(term.key):
        return region.form.replaced(equation)
    atom = region.field.atoms.get(term.key)
    if atom and not any(each.term.key in region.equations for each in atom.inside):
        return Form(term, Ratio(atom.poly))
    if term.op == "var":
        return _atom(region, term, "variable")
    laws: dict[object, Callable[[Region, Term], Form]] = {
        roles.pi: lambda region, call: _atom(region, call, "pi"),
        roles.exp: _exp,
        roles.log: _log,
        roles.sqrt: _sqrt,
        roles.log_to_base: lambda region, call: region.form.replaced(opening(call).theorem),
        roles.power: _power,
        roles.integer_power: _power,
        roles.real_power: _power,
        roles.factorial: _factorial,
        roles.binomial: _binomial,
        roles.sum_between: _sum,
    }
    call = term.args[0] if term.op == "real" else term
    if call.op == "call" and call.data in laws:
        with suppress(Rejected):
            return laws[call.data](region, call)
    elif call.op == "call" and call.data in region.work.search.rulebook.derivatives:
        with suppress(Rejected):
            return _smooth(region, call)
    return _stand_in(region, term)


def _atom(region: Region, term: Term, kind: Kind, argument: Ratio | None = None) -> Form:
    return Form(term, Ratio(region.field.atom(term, kind, argument).poly))


def _stand_in(region: Region, term: Term) -> Form:
    """A variable takes the place of a term that no law opens."""
    stand_ins = region.work.stand_ins
    earlier = next((each for each in stand_ins if shape(each) == shape(term)), term)
    if not earlier.same(term):
        return region.form.replaced(by_arithmetic(term == earlier, ()))
    if earlier not in stand_ins:
        stand_ins[earlier] = region.work.new_variable()
    return region.form.replaced(rules.assume(earlier == stand_ins[earlier]))


def _tidied(region: Region, call: Term, kind: Kind, argument: Ratio) -> Form:
    """The call as an atom, with its argument written as the field writes it."""
    written = region.field.quotient(argument)
    region.field.atom(call.data(written), kind, argument)
    if written.same(call.args[0]):
        return _atom(region, call, kind)
    return region.form.replaced(_congruent(region, call, written))


def _congruent(region: Region, call: Term, argument: Term) -> Theorem:
    return by_schema(
        lambda a, b: implies(a == b, call.data(a) == call.data(b)),
        (call.args[0], argument),
        region.form.equal(call.args[0], argument),
    )


def _exp(region: Region, call: Term) -> Form:
    field, exp, (exponent,) = region.field, call.data, call.args
    ratio = region.form(exponent).ratio.reduced()

    def as_product(part: Poly) -> Theorem:
        left, right = field.term(part), field.term(ratio.top - part)
        law = roles.exp_of_equal_sum(left, right, exponent).theorem
        return given(law, region.form.equal(exponent, left + right))

    def known(argument: Term, value: Theorem) -> Form:
        equation = by_algebra(
            call == value.statement.args[1], _congruent(region, call, argument), value
        )
        return region.form.replaced(equation)

    if ratio.top.is_zero():
        return known(ZERO, roles.exp_of_zero.fact.theorem)
    for factor, powers in field.monomials(ratio.top) if ratio.bottom.is_one() else ():
        if [(atom.kind, power) for atom, power in powers] != [("log", 1)]:
            continue
        atom, multiple = powers[0][0], fraction(factor)
        if _is_small(multiple, _MAX_MULTIPLE if atom.variables else _MAX_CONSTANT_POWER):
            if len(ratio.top) > 1:
                return region.form.replaced(as_product(factor * atom.poly))
            if multiple > 1:
                return region.form.replaced(as_product(int(multiple) // 2 * atom.poly))
            if multiple == 1:
                return known(atom.term, region.use(roles.exp_of_log(*atom.term.args)))
    if ratio.top.leading_coefficient() < 0:
        opposite = field.quotient(ratio.negated())
        law = roles.opposite_exponents(exponent, opposite).theorem
        product = given(law, region.form.equal(exponent + opposite, ZERO))
        return region.form.replaced(
            by_schema(lambda a, b: implies(a * b == 1, a == 1 / b), (call, exp(opposite)), product)
        )
    multiple = factors(ratio.top)[0]
    if ratio.bottom.is_one() and multiple > 1 and _is_small(multiple, _MAX_MULTIPLE):
        return region.form.replaced(as_product(ratio.top / int(multiple)))
    return _tidied(region, call, "exp", ratio)


def _smooth(region: Region, call: Term) -> Form:
    """A function that a lemma differentiates. Other lemmas may give some of its values."""
    rulebook, ratio = region.work.search.rulebook, region.form(*call.args).ratio.reduced()
    written = call.data(region.field.quotient(ratio))
    for mark in rulebook.of_kind("rewrite"):
        value = statement_of(mark)
        if value.op == "eq" and value.args[0].same(written):
            same = _congruent(region, call, *written.args)
            known = by_algebra(call == value.args[1], same, mark.source.fact.theorem)
            return region.form.replaced(known)
    form = _tidied(region, call, "smooth", ratio)
    slope = conclusion_of(rulebook.derivatives[call.data](*written.args).statement).args[2]
    region.field.atoms[written.key].slope = lambda: region.form(slope).ratio
    return form


def _is_small(multiple: Fraction, most: int) -> bool:
    return multiple.denominator == 1 and abs(multiple) <= most


def _small_factors(whole: int) -> Iterator[int]:
    for prime in _PRIMES:
        while whole > 1 and whole % prime == 0:
            whole //= prime
            yield prime
    if whole > 1:
        yield whole


def _positive_factors(region: Region, ratio: Ratio) -> list[list[Poly]]:
    """Those of the top and those of the bottom, with repeats. Each seems to be positive."""
    (top_scale, top), (bottom_scale, bottom) = map(factors, ratio)
    scale = abs(top_scale / bottom_scale)
    sides = []
    for whole, found in ((scale.numerator, top), (scale.denominator, bottom)):
        side = [constant(each) for each in _small_factors(whole)]
        for factor, power in found:
            direction = region.sign(factor)
            side += [factor * direction] * power if direction else [factor**power]
        sides.append(side)
    return sides


def _log(region: Region, call: Term) -> Form:
    field, log, (argument,) = region.field, call.data, call.args
    ratio = region.form(argument).ratio.reduced()
    if ratio.top.is_zero():
        raise Rejected("the logarithm of 0 has no value")
    top, bottom = _positive_factors(region, ratio)
    if len(top) == 1 and not bottom:
        return _log_of_factor(region, call, ratio)
    if not all(region.sign(factor) > 0 for factor in (*top, *bottom)):
        return _tidied(region, call, "log", ratio)
    facts = [roles.log_of_one.fact.theorem]

    def multiplied(start: Term, side: list[Poly]) -> Term:
        positive = region.prove(start > 0)
        for factor in side:
            both = positive, region.positive(factor, strict=True)
            values = start, field.term(factor)
            facts.append(given(roles.log_of_product(*values).theorem, *both))
            positive = by_schema(lambda a, b: implies(a > 0, b > 0, a * b > 0), values, *both)
            start = start * values[1]
        return start

    facts.append(_congruent(region, log(multiplied(argument, bottom)), multiplied(ONE, top)))
    powers = Counter(map(field.term, top))
    powers.subtract(map(field.term, bottom))
    total = sum((real(power) * log(factor) for factor, power in powers.items()), ZERO)
    return region.form.replaced(by_algebra(call == total, *facts))


def _log_of_factor(region: Region, call: Term, ratio: Ratio) -> Form:
    log = call.data
    atom = region.field.atoms.get(region.field.term(ratio.top).key)
    if atom is None or atom.kind not in ("exp", "sqrt"):
        return _tidied(region, call, "log", ratio)
    (inner,), same = atom.term.args, _congruent(region, call, atom.term)
    if atom.kind == "exp":
        inverse = roles.log_of_exp(inner).theorem
        return region.form.replaced(by_algebra(call == inner, same, inverse))
    squared = by_schema(
        lambda a, b: implies(a == b, log(a) == log(b)),
        (atom.term * atom.term, inner),
        rules.conjunct(region.use(roles.sqrt_squared(inner)), 1),
    )
    doubled = region.use(roles.log_of_product(atom.term, atom.term))
    return region.form.replaced(by_algebra(call == log(inner) / 2, same, squared, doubled))


def _sqrt(region: Region, call: Term) -> Form:
    """Squares and denominators leave the root."""
    field, sqrt, (argument,) = region.field, call.data, call.args
    top, bottom = region.form(argument).ratio.reduced()
    scale, found = factors(top * bottom)
    whole = Counter(_small_factors(abs(scale.numerator) * scale.denominator))
    outside = UNIT / scale.denominator
    for factor, power in whole.items():
        root = math.isqrt(factor)
        outside *= root**power if root * root == factor else factor ** (power // 2)
    for factor, power in found:
        outside *= (factor * direction) ** (power // 2) if (direction := region.sign(factor)) else 1
    inside = top * bottom / outside**2
    if outside.is_one() and bottom.is_one() and not inside.is_constant():
        if len(found) > 1 and (direction := region.sign(found[0][0])):
            part = found[0][0] * direction
            return _root_of_product(region, call, field.term(part), field.term(inside / part))
        return _tidied(region, call, "sqrt", Ratio(inside))
    if inside.is_zero() or inside.is_one():
        root_term = square = field.term(inside)
        is_root = by_algebra((root_term >= 0) & (root_term * root_term == square))
    else:
        square = field.term(inside)
        root_term = field.atom(sqrt(square), "sqrt", Ratio(inside)).term
        if root_term.same(call):
            return _atom(region, call, "sqrt")
        is_root = region.use(roles.sqrt_squared(square))
    factor_term = field.quotient(Ratio(outside * region.sign(bottom), bottom))
    equation = by_schema(
        lambda s, a, r, b, c: implies(
            (s >= 0) & (s * s == a), (r >= 0) & (r * r == b), c >= 0, a == c * c * b, s == c * r
        ),
        (call, argument, root_term, square, factor_term),
        region.use(roles.sqrt_squared(argument)),
        is_root,
        region.prove(factor_term >= 0),
        region.form.equal(argument, factor_term * factor_term * square),
    )
    return region.form.replaced(equation)


def _root_of_product(region: Region, call: Term, left: Term, right: Term) -> Form:
    (argument,) = call.args
    law = roles.sqrt_of_product(left, right, argument).theorem
    signs = region.prove(left >= 0), region.prove(right >= 0)
    return region.form.replaced(given(law, *signs, region.form.equal(argument, left * right)))


def _power(region: Region, call: Term) -> Form:
    """A power of a positive base is an exponential."""
    base, exponent = call.args
    if call.data is roles.real_power:
        equation = region.use(roles.real_power_as_exp(base, exponent))
    elif call.data is roles.power:
        equation = region.use(roles.power_as_exp(exponent, base))
    else:
        equation = rules.conjunct(region.use(roles.integer_power_as_exp(exponent, base)), 0)
    return region.form.replaced(equation)


def _offset(count: Term) -> Fraction:
    """The constant term. Recurrences bring it to 0, so that n! and (n + 1)! share an unknown."""
    offset = dict(polynomial(count)).get(frozenset(), Fraction(0))
    if abs(offset) > _MAX_PEELED:
        raise Rejected(f"`{count}` is too far from a count that is known")
    return offset


def _between_reals(equation: Theorem) -> Theorem:
    sides = equation.statement.args
    return by_schema(lambda i, j: implies(i == j, as_real(i) == as_real(j)), sides, equation)


def _factorial(region: Region, call: Term) -> Form:
    value, (count,) = as_real(call), call.args
    if (offset := _offset(count)) > 0:
        return region.form.replaced(_between_reals(region.use(roles.factorial_from_below(count))))
    if offset < 0:
        step = region.use(roles.factorial_from_below(count + 1))
        lower = value == call.data(count + 1) / (count + 1)
        return region.form.replaced(by_arithmetic(lower, [step, region.prove(count >= 0)]))
    bounds = region.use(roles.factorial_at_least(count))
    if constant_value(count) is not None:
        return region.form.replaced(by_arithmetic(value == 1, [bounds]))
    form = _stand_in(region, value)
    stand_in = region.field.term(form.ratio.top)
    region.learn(by_arithmetic(stand_in >= 1, [rules.conjunct(bounds, 0), form.theorem]))
    return form


def _binomial(region: Region, call: Term) -> Form:
    factorial, (top, chosen) = roles.factorial, call.args
    parts = [as_real(factorial(each)) for each in (top, chosen, top - chosen)]
    equation = by_schema(
        lambda c, n, a, b: implies(c * a * b == n, a > 0, b > 0, c == n / (a * b)),
        (as_real(call), *parts),
        _between_reals(region.use(roles.binomial_by_factorials(chosen, top))),
        *(region.prove(part > 0) for part in parts[1:]),
    )
    return region.form.replaced(equation)


def _sum(region: Region, call: Term) -> Form:
    (first, last, summand) = call.args
    if (length := constant_value(last - first + 1)) is not None and length <= 0:
        return region.form.replaced(region.use(roles.empty_sum(first, last, summand)))
    if (offset := _offset(last if length is None else last - first + 1)) > 0:
        return region.form.replaced(region.use(roles.last_term(first, last, summand)))
    if offset == 0:
        return _stand_in(region, call)
    step = region.use(roles.last_term(first, last + 1, summand))
    shorter = call == call.data(first, last + 1, summand) - summand(last + 1)
    return region.form.replaced(by_arithmetic(shorter, [step]))
