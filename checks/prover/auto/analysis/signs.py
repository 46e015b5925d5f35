"""Proves the sign of a polynomial in variables, logarithms, exponentials and roots."""

from collections.abc import Callable, Iterator
from functools import partial, reduce
from itertools import islice
from operator import mul

from pacproof.checks.core.kernel.rules import Rejected, Theorem
from pacproof.checks.core.logic.formulas import implies
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.auto.analysis.algebraic import by_solver, by_squaring, without_squares
from pacproof.checks.prover.auto.analysis.anchors import anchored
from pacproof.checks.prover.auto.analysis.field import Poly, factors, in_order, product
from pacproof.checks.prover.auto.analysis.forms import identity
from pacproof.checks.prover.auto.analysis.pieces import by_pieces
from pacproof.checks.prover.auto.analysis.regions import Region, first_of
from pacproof.checks.prover.auto.analysis.substitutions import by_reciprocal, by_root
from pacproof.checks.prover.auto.derived_rules import above, by_schema
from pacproof.checks.prover.auto.rulebook import roles

_MAX_DEPTH = 8
_MAX_ANCHORS = 2
_MAX_UNKNOWNS_FOR_TANGENTS = 4


def decide(region: Region, poly: Poly, strict: bool) -> Theorem:
    return first_of(_attempts(region, poly, strict))


def _attempts(region: Region, poly: Poly, strict: bool) -> Iterator[Callable[[], Theorem]]:
    field = region.field
    goal, atoms = above(field.term(poly), strict=strict), field.reach(poly)
    roots = [atom for atom in in_order(field.atoms_of(poly)) if atom.kind == "sqrt"]
    if squared := [root for root in roots if poly.degrees()[root.index] > 1]:
        yield partial(without_squares, region, poly, squared[-1], strict=strict)
        return
    found = factors(poly)[1]
    if len(found) > 1 or found[0][1] > 1:
        yield partial(_by_factors, region, poly, strict)
        if field.is_transcendental(poly):
            return
    variables = field.variables(poly)
    if not field.is_transcendental(poly):
        attempts = [partial(by_solver, region, goal, atoms)]
        if roots and len(poly) > 1 and variables:
            # In one variable, squaring leaves the solvers a much easier problem.
            squaring = partial(by_squaring, region, poly, roots[-1], strict=strict)
            attempts.insert(len(variables) > 1, squaring)
        yield from attempts
        if not variables:
            yield partial(_by_logarithms, region, poly, strict)
        if not any(field.is_transcendental(each.poly) for each in region.constraints):
            return
    elif len(atoms) <= _MAX_UNKNOWNS_FOR_TANGENTS or len(poly) == 1:
        yield partial(by_solver, region, goal, atoms, with_tangents=True)
    if region.depth >= _MAX_DEPTH or not variables:
        return
    yield partial(_by_logarithms, region, poly, strict)
    yield from islice(anchored(region, poly, strict=strict), _MAX_ANCHORS)
    if len(variables) == 1:
        yield partial(by_pieces, region, poly, *variables, strict=strict)
        yield partial(by_reciprocal, region, poly, *variables, strict=strict)
    else:
        yield partial(by_solver, region, goal, atoms)
    if len(every_root := [atom for atom in atoms if atom.kind == "sqrt" and atom.variables]) == 1:
        yield partial(by_root, region, poly, *every_root, strict=strict)
    if roots and roots[-1].is_transcendental:
        yield partial(by_squaring, region, poly, roots[-1], strict=strict)


def _by_factors(region: Region, poly: Poly, strict: bool) -> Theorem:
    field = region.field
    parts, changing = [], []
    for factor, power in factors(poly)[1]:
        if direction := region.sign(factor):
            parts.append((factor * direction, power))
        elif power % 2 or strict:
            changing.append(factor)
        else:
            parts.append((factor, power))
    if changing:
        return region.split_on(min(changing, key=field.is_transcendental), poly, strict=strict)
    scale = poly / reduce(mul, (part**power for part, power in parts))
    parts.append((scale, 1))
    signed = [at for at, (_, power) in enumerate(parts) if strict or power % 2]

    def multiplied(*terms: Term) -> Term:
        return reduce(mul, (term**power for term, (_, power) in zip(terms, parts, strict=True)))

    whole, terms = field.term(poly), [field.term(part) for part, _ in parts]
    return by_schema(
        lambda p, *each: implies(
            p == multiplied(*each),
            *(above(each[at], strict=strict) for at in signed),
            above(p, strict=strict),
        ),
        (whole, *terms),
        identity(whole, multiplied(*terms)),
        *(region.positive(parts[at][0], strict=strict) for at in signed),
    )


def _by_logarithms(region: Region, poly: Poly, strict: bool) -> Theorem:
    """Compares two products with exponentials in them by their logarithms."""
    field, log = region.field, roles.log
    atoms, is_constant = field.atoms_of(poly), not field.variables(poly)
    exponentials = frozenset(a for a in atoms if a.kind == "exp" and (a.variables or is_constant))
    sides = [product(powers) * rest for powers, rest in field.groups(poly, exponentials)]
    sides.sort(key=region.sign)
    has_logarithm = any(atom.kind == "log" and atom.variables for atom in atoms)
    if has_logarithm or [region.signs(side) for side in sides] != [{-1}, {1}]:
        raise Rejected("it does not compare two products")
    low, high, whole = field.term(-sides[0]), field.term(sides[1]), field.term(poly)
    monotone = roles.log_monotone(*(high, low) if strict else (low, high))
    return by_schema(
        lambda p, a, b, x, y: implies(
            p == b - a,
            (b <= a) == (y <= x) if strict else (a <= b) == (x <= y),
            above(y, x, strict=strict),
            above(p, strict=strict),
        ),
        (whole, low, high, log(low), log(high)),
        identity(whole, high - low),
        region.use(monotone),
        region.prove(above(log(high), log(low), strict=strict)),
    )
