"""The normal form of a term, with the equation that says so.

Numbers are polynomials in their other parts. A sum, a mean or any other linear symbol is pushed
through + and constants, so that it stands only at monomials. The marks and the equations among the
facts rewrite the rest.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from operator import add

from pacproof.checks.core.kernel.rules import Theorem
from pacproof.checks.core.logic.formulas import implies
from pacproof.checks.core.logic.operators import BINDERS
from pacproof.checks.core.logic.sorts import BOOL, INT, REAL
from pacproof.checks.core.logic.substitution import rebuild
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.rulebook import roles
from pacproof.checks.prover.auto.structure.comparisons import Pointwise, pointwise
from pacproof.checks.prover.auto.structure.context import Context
from pacproof.checks.prover.auto.structure.laurent import (
    ONE,
    Monomial,
    Poly,
    factors_of,
    poly_of,
    product_of,
)
from pacproof.checks.prover.auto.structure.laws import cited, rewritten, schema_for
from pacproof.checks.prover.auto.structure.parts import (
    aggregates_in,
    is_aggregate,
    is_inverse,
    outer_parts,
    replaced,
    size_of,
)
from pacproof.checks.prover.auto.structure.steps import (
    Step,
    by,
    chained,
    congruent,
    is_about_integers,
    is_ring,
    parts_of,
    reflexive,
    restated,
    ring,
    symmetric,
)
from pacproof.checks.prover.auto.structure.universals import equations_in
from pacproof.checks.prover.matching import head_of

# The most steps of a recurrence that are taken.
_MOST_UNROLLED = 12
_STEPS_PER_PART = 150


def normalise(context: Context, term: Term) -> Step | None:
    if term.op in BINDERS or term.op in ("choose", "number"):
        return None
    context.spend(_STEPS_PER_PART)
    if is_ring(term):
        return _polynomial(context, term)
    if (inner := size_of(term)) is not None:
        return _size(context, inner)
    tidied = _arguments(context, term)
    term = tidied.right if tidied else term
    if term.op == "div":
        return chained(tidied, _quotient(context, term))
    if is_ring(term):
        return chained(tidied, context.rewriting(term))
    changed = _unrolled(context, term) or _by_a_rule(context, term) or _root(context, term)
    if changed is None:
        inside = _under_its_binder(context, term)
        tidied, term = chained(tidied, inside), inside.right if inside else term
        changed = (inside and _by_a_rule(context, term)) or _by_a_fact(context, term)
        changed = changed or _linearly(context, term)
        if not changed and term.op == "call":
            changed = context.laws.by_a_method("simplify", context, term)
    return chained(tidied, changed, changed and context.rewriting(changed.right))


def _in_places(
    build: Callable[..., Term], parts: Sequence[Term], changes: Sequence[Step | None]
) -> Step | None:
    """What `build` makes of the parts, with each rewritten by its equation."""
    if not any(changes):
        return None
    after = [change.right if change else part for part, change in zip(parts, changes, strict=True)]

    def around(at: int, hole: Term) -> Term:
        return build(*after[:at], hole, *parts[at + 1 :])

    def derive() -> Theorem:
        steps = (congruent(partial(around, at), each) for at, each in enumerate(changes) if each)
        whole = chained(*steps)
        assert whole is not None
        return whole.derive()

    return Step(Term("eq", (build(*parts), build(*after))), derive)


def _arguments(context: Context, term: Term) -> Step | None:
    # A coordinate of a built tuple is taken at once, so the other coordinates do not matter.
    is_taken = term.op in ("item", "length") and term.args[0].op == "tuple"
    changes = [
        None if is_taken and not at else context.rewriting(arg) for at, arg in enumerate(term.args)
    ]
    return _in_places(lambda *args: rebuild(term, args), term.args, changes)


def _squared_norm(context: Context, term: Term) -> Step | None:
    """Takes a root off a sum that is squared, before its normal form hides its sign."""
    for part in outer_parts(term):
        root = part.args[0] if part.op == "pow" and part.data == 2 else None
        if root is None or root.data is not roles.sqrt or not is_aggregate(root.args[0]):
            continue
        if law := cited(roles.sqrt_squared, root.args, context.by_shape):
            square = chained(ring(part, root * root), parts_of(law)[1])
            return square and congruent(partial(replaced, term, part), square)
    return None


def _polynomial(context: Context, term: Term) -> Step | None:
    if plainer := _squared_norm(context, term):
        return chained(plainer, context.rewriting(plainer.right))
    leaves = list({leaf.key: leaf for leaf in _leaves(term)}.values())

    def build(*values: Term) -> Term:
        table = {leaf.key: value for leaf, value in zip(leaves, values, strict=True)}

        def filled(part: Term) -> Term:
            if not is_ring(part):
                return table[part.key]
            return Term(part.op, tuple(map(filled, part.args)), part.data) if part.args else part

        return filled(term)

    inside = _in_places(build, leaves, list(map(context.rewriting, leaves)))
    return chained(inside, _reduced(context, inside.right if inside else term))


def _leaves(term: Term) -> Iterator[Term]:
    if is_ring(term):
        for arg in term.args:
            yield from _leaves(arg)
    else:
        yield term


def _reduced(context: Context, term: Term) -> Step | None:
    """For a polynomial in normal forms: x·(1/x), √x·√x and |x|·|x| go, and it is put in order."""
    poly = poly_of(term)
    for monomial, relation in _relations(context, poly):
        cofactor, rest = poly.divided(monomial)
        smaller = rest.term() + cofactor.term() * relation.right
        left = relation.statement.args[0]
        step = chained(
            ring(term, rest.term() + cofactor.term() * left),
            congruent(lambda hole: rest.term() + cofactor.term() * hole, relation),  # noqa: B023
        )
        return chained(step, context.rewriting(smaller))
    ordered = poly.term(term.sort)
    return None if ordered.same(term) else ring(term, ordered)


def _relations(context: Context, poly: Poly) -> Iterator[tuple[Monomial, Step]]:
    for monomial in (each for each in poly.in_order() if len(each) > 1):
        for factor in (each for each in factors_of(monomial) if each.sort is REAL):
            key = factor.key
            if is_inverse(factor) and factor.args[1].key in monomial:
                if nonzero := context.check(factor.args[1] != 0):
                    one = by(lambda a: implies(a != 0, a * (1 / a) == 1), factor.args[1:], nonzero)
                    yield (key, factor.args[1].key), one
            elif relation := _beside_its_square(context, factor, monomial):
                yield relation
            elif monomial.count(key) < 2:
                continue
            elif (inner := size_of(factor)) is not None:
                yield (key, key), by(lambda a: abs(a) * abs(a) == a * a, [inner])
            elif factor.op == "call" and factor.data is roles.sqrt:
                if law := cited(roles.sqrt_squared, factor.args, context.check):
                    yield (key, key), parts_of(law)[1]
            elif is_inverse(factor) and factor.args[1].data is roles.sqrt:
                root = factor.args[1]
                law, nonzero = cited(roles.sqrt_squared, root.args, context.check), None
                if law and (nonzero := context.check(root != 0)):
                    yield (
                        (key, key),
                        by(_inverse_squared, (root, *root.args), parts_of(law)[1], nonzero),
                    )


def _beside_its_square(
    context: Context, factor: Term, monomial: Monomial
) -> tuple[Monomial, Step] | None:
    """√x·(1/x) is 1/√x, and (1/√x)·x is √x."""
    root = factor.args[1] if is_inverse(factor) else factor
    if root.op != "call" or root.data is not roles.sqrt:
        return None
    (x,) = root.args
    other = x if is_inverse(factor) else 1 / x
    if other.key not in monomial or not (positive := context.check(x > 0)):
        return None

    def law(r: Term, s: Term) -> Term:
        equation = (1 / r) * s == r if is_inverse(factor) else r * (1 / s) == 1 / r
        return implies(r * r == s, s > 0, equation)

    square = cited(roles.sqrt_squared, [x], context.check)
    if square is None:
        return None
    return (factor.key, other.key), by(law, (root, x), parts_of(square)[1], positive)


def _inverse_squared(root: Term, square: Term) -> Term:
    return implies(root * root == square, root != 0, (1 / root) * (1 / root) == 1 / square)


def _quotient(context: Context, term: Term) -> Step | None:
    """x/y is x times the inverse of each factor of y."""
    top, bottom = term.args
    if bottom.op == "number":
        return context.rewriting(term) if bottom.data else None
    step = None
    if bottom.op == "mul" and len(poly_of(bottom).terms) == 1:
        left, right = bottom.args
        if (first := context.check(left != 0)) and (second := context.check(right != 0)):
            law = by(
                lambda a, b, c: implies(b != 0, c != 0, a / (b * c) == a * (1 / b) * (1 / c)),
                (top, left, right),
                first,
                second,
            )
            return chained(law, context.rewriting(law.right))
    if bottom.op == "add" and (negative := context.check(bottom < 0)):
        step = by(lambda a, b: implies(b < 0, a / b == -(a / -b)), term.args, negative)
    elif is_inverse(bottom) and (nonzero := context.check(bottom.args[1] != 0)):
        if bottom.args[0].same(ONE):
            step = by(
                lambda a, b: implies(b != 0, a / (1 / b) == a * b), (top, bottom.args[1]), nonzero
            )
    elif not top.same(ONE) and (nonzero := context.check(bottom != 0)):
        step = by(lambda a, b: implies(b != 0, a / b == a * (1 / b)), term.args, nonzero)
    return step and chained(step, context.rewriting(step.right))


def _size(context: Context, inner: Term) -> Step | None:
    tidied = context.rewriting(inner)
    steps = [tidied and congruent(abs, tidied)]
    inner = tidied.right if tidied else inner
    poly = poly_of(inner)
    if positive := context.check(inner >= 0):
        return chained(*steps, by(lambda a: implies(a >= 0, abs(a) == a), [inner], positive))
    for factor in poly.unknowns if len(poly.terms) == 1 and inner.sort is REAL else ():
        rest = poly.divided((factor.key,))[0].term()
        if rest.free and (sign := context.check(factor >= 0)):
            law = by(lambda a, b: implies(a >= 0, abs(a * b) == a * abs(b)), (factor, rest), sign)
            apart = congruent(abs, ring(inner, factor * rest))
            return chained(*steps, apart, law, context.rewriting(law.right))
    if poly.terms[poly.in_order()[0]] > 0 if poly else True:
        return chained(*steps)
    mirrored = by(lambda a: abs(a) == abs(-a), [inner])
    return chained(*steps, mirrored, context.rewriting(mirrored.right))


def _root(context: Context, term: Term) -> Step | None:
    """A square that divides all that is under a root leaves it, so that ‖c·x‖ is |c|·‖x‖."""
    if term.op != "call" or term.data is not roles.sqrt or not aggregates_in(term):
        return None
    poly = poly_of(term.args[0])
    for factor in (each for each in poly.unknowns if not is_aggregate(each)):
        quotient, rest = poly.divided((factor.key, factor.key))
        if not rest and (
            law := cited(roles.root_of_a_square, (factor, quotient.term()), context.check)
        ):
            return chained(
                congruent(roles.sqrt, ring(term.args[0], law.statement.args[0].args[0])), law
            )
    return None


def _unrolled(context: Context, term: Term) -> Step | None:
    """x^(n + 1) is x·x^n. A sum loses its last term if it is short, or an induction added that."""
    if term.op != "call" or (schema := context.laws.unrolling.get(head_of(term))) is None:
        return None
    counts = [arg for arg in term.args if arg.sort is INT]
    excess = poly_of(counts[-1]).offset
    if is_aggregate(term):
        length = poly_of(counts[-1] - counts[0] + 1).constant
        excess = (
            excess * (not counts[-1].free.isdisjoint(context.counters))
            if length is None
            else length
        )
    return rewritten(schema, term, context.check) if 0 < excess <= _MOST_UNROLLED else None


def _by_a_rule(context: Context, term: Term) -> Step | None:
    if (
        term.op == "ite"
        and term.args[0].op in ("le", "lt", "eq", "and")
        and is_about_integers(term.args[0])
        and not term.hint
    ):
        for holds, branch in ((term.args[0], 1), (~term.args[0], 2)):
            if known := context.check(holds):
                return by(partial(_branch, branch), term.args, known)
    for schema in context.laws.about("rewrite", term):
        if equation := rewritten(schema, term, context.check):
            return chained(equation, _opening(context, equation.right))
    return None


def _opening(context: Context, term: Term) -> Step | None:
    same = reflexive(term)
    unfolded = context.unfolded(same)
    if unfolded is same:
        return None
    symbols = context.laws.abbreviations(term)
    return restated(same, Term("eq", (term, unfolded.right)), symbols)


def _branch(branch: int, condition: Term, *values: Term) -> Term:
    holds = condition if branch == 1 else ~condition
    return implies(holds, Term("eq", (Term("ite", (condition, *values)), values[branch - 1])))


def _by_a_fact(context: Context, term: Term) -> Step | None:
    if term.sort is BOOL:
        return None
    for equation in equations_in(context):
        if is_aggregate(equation.left):
            step = _as_known(context, equation.fact.step, equation.left, term)
        elif equation.head.key in term.free and (step := equation.applied(context, term)):
            step = _from_normal(context, step, term)
        else:
            continue
        if step:
            return step
    return None


def _as_known(context: Context, fact: Step, left: Term, term: Term) -> Step | None:
    """The fact gives the value of a sum, which may be this one."""
    if not is_aggregate(term) or left.data is not term.data or left.free != term.free:
        return None
    if not fact.statement.args[0].same(left):
        fact = symmetric(fact)
    tidied = _arguments(context, left)
    tidied = chained(tidied, _under_its_binder(context, tidied.right if tidied else left))
    return (
        chained(tidied and symmetric(tidied), fact)
        if (tidied.right if tidied else left).same(term)
        else None
    )


def _from_normal(context: Context, equation: Step, term: Term) -> Step | None:
    """The equation's left side has the term's arguments, but not yet in their normal forms."""

    def tidied(part: Term) -> Step | None:
        if part.op not in ("apply", "item", "length"):
            return None
        changes = [tidied(part.args[0]), *map(context.rewriting, part.args[1:])]
        return _in_places(lambda *args: rebuild(part, args), part.args, changes)

    left = equation.statement.args[0]
    change = None if left.same(term) else tidied(left)
    if not (change.right if change else left).same(term):
        return None
    return chained(change and symmetric(change), equation)


def _under_its_binder(context: Context, term: Term) -> Step | None:
    if not any(arg.sort.name == "Fun" for arg in term.args) or term.op == "apply":
        return None
    if (each := pointwise(context, term, "eq")) is None:
        return None
    equation = each.inside.rewriting(each.body)
    if term.op == "call" and term.data in context.laws.functionals:
        equation = chained(equation, _separated(each, equation.right if equation else each.body))
    return equation and each.lifted(equation)


def _separated(each: Pointwise, body: Term) -> Step | None:
    """exp(c + x) is exp(c)·exp(x), and so on, where c does not vary with the point."""
    context, poly = each.inside, poly_of(body)

    def varies(part: Term) -> bool:
        return each.point.key in part.free

    for atom in filter(varies, poly.unknowns):
        inverted = atom.args[1] if is_inverse(atom) else atom
        argument = size_of(inverted) if inverted.op == "ite" else next(iter(inverted.args), None)
        if argument is None or argument.sort is not REAL:
            continue
        for schema in context.laws.about("separates", inverted):
            for split in _splits(poly_of(argument), varies):
                whole = abs if inverted.op == "ite" else inverted.data
                if law := rewritten(schema, whole(split), context.check):
                    step = chained(congruent(whole, ring(argument, split)), law)
                    assert step is not None
                    step = congruent(partial(replaced, body, inverted), step)
                    step = chained(step, context.rewriting(step.right))
                    assert step is not None
                    return chained(step, _separated(each, step.right))
    return None


def _splits(poly: Poly, varies: Callable[[Term], bool]) -> Iterator[Term]:
    groups = poly.grouped(varies)
    if () in groups and len(groups) > 1:
        yield groups[()].term() + (poly - groups[()]).term()
    elif len(groups) == 1:
        ((monomial, coefficient),) = groups.items()
        if monomial and coefficient.constant != 1:
            yield coefficient.term() * product_of(monomial)


def _linearly(context: Context, term: Term) -> Step | None:
    """For a call whose function is in normal form: one step towards its monomials."""
    functional = context.laws.functionals.get(term.data) if term.op == "call" else None
    if functional is None or (each := pointwise(context, term, "eq")) is None:
        return None
    if each.point.key not in each.body.free:
        return rewritten(schema_for(functional.of_constant), term, context.check)
    groups = poly_of(each.body).grouped(lambda part: each.point.key in part.free)
    parts = [
        coefficient.term()
        if not monomial
        else product_of(monomial)
        if coefficient.constant == 1
        else coefficient.term() * product_of(monomial)
        for monomial, coefficient in groups.items()
    ]
    if len(groups) == 1 and next(iter(groups.values())).constant == 1:
        return None
    if not groups or not any(groups):
        return None
    whole = reduce(add, parts)
    regrouped = None if whole.same(each.body) else each.lifted(ring(each.body, whole))

    def pushed(body: Term, count: int) -> Step | None:
        call = each.at(body)
        if count == 1:
            is_scaled = body.op == "mul" and each.point.key not in body.args[0].free
            is_scaled &= each.point.key in body.free
            return (
                rewritten(schema_for(functional.scaled), call, context.check) if is_scaled else None
            )
        if (step := rewritten(schema_for(functional.of_sum), call, context.check)) is None:
            return None
        changes = [pushed(body.args[0], count - 1), pushed(body.args[1], 1)]
        return chained(step, _in_places(add, step.right.args, changes))

    step = pushed(whole, len(parts))
    return step and (chained(regrouped, step) if regrouped or whole.same(each.body) else None)
