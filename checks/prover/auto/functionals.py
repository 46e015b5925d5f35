"""Moves means, probabilities, sums and counts through +, constants and pointwise facts."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial, reduce
from typing import NamedTuple

from pacproof.checks.core.kernel import rules
from pacproof.checks.core.kernel.rules import Rejected, Theorem
from pacproof.checks.core.logic.coercion import lift
from pacproof.checks.core.logic.polynomials import constant
from pacproof.checks.core.logic.sorts import INT, REAL
from pacproof.checks.core.logic.substitution import bind, rebuild, subterms, transform
from pacproof.checks.core.logic.terms import Term, number
from pacproof.checks.prover.algebra import by_arithmetic, is_structure
from pacproof.checks.prover.auto.hints import calls_in
from pacproof.checks.prover.auto.instances import schema_of
from pacproof.checks.prover.auto.lemma_stock import fact_of
from pacproof.checks.prover.auto.linear import Functional
from pacproof.checks.prover.auto.sequents import Facts, Tactic
from pacproof.checks.prover.facts import Source, opening
from pacproof.checks.prover.matching import Pattern, match
from pacproof.checks.prover.schemas import Instance, variables_in

_ONE, _ZERO = number(1, REAL), number(0, REAL)
_MOST_MONOMIALS = 12
_MOST_FACTS = 3

# Terms, each with its coefficient.
Combination = list[tuple[Term, Term]]


class _Value(NamedTuple):
    """A term of a goal as a call of a functional, with the theorem that says so."""

    functional: Functional
    call: Term
    restating: tuple[Theorem, ...]

    def at(self, function: Term) -> Term:
        return rebuild(self.call, (*self.call.args[:-1], function))

    def is_beside(self, other: "_Value") -> bool:
        """Whether both are over one distribution, or over one range."""
        function = self.call.args[-1]
        is_alike = self.call.data is other.call.data and function.sort is other.call.args[-1].sort
        return is_alike and other.at(function).same(self.call)

    def point(self, *beside: Term) -> Term:
        taken = {each.data for term in (self.call, *beside) for each in variables_in(term)}
        name = next(name for at in range(len(taken) + 1) if (name := f"z{at}") not in taken)
        return Term("var", (), name, self.call.args[-1].sort.args[0])


class Linearity:
    """`side` proves what the lemmas assume: that a function is bounded, or below another."""

    def __init__(self, functionals: Sequence[Functional], facts: Facts, side: Tactic) -> None:
        self._functionals, self._facts, self._side = functionals, facts, side

    def calls(self, *formulas: Term) -> list[Term]:
        found = {call.key: call for formula in formulas for call in calls_in(formula)}
        return [call for call in found.values() if self._functional(call)]

    def is_nested(self, formula: Term) -> bool:
        """Whether a mean or a sum stands inside another's function."""
        inside = subterms(*(call.args[-1] for call in self.calls(formula)))
        return any(part.op == "call" and self._functional(part) for part in inside)

    def pointwise(self, goal: Term) -> Theorem:
        """A linear comparison, from the same comparison at each point, and perhaps one fact."""
        if not self._compares_values(goal):
            raise Rejected("the goal compares no means and no sums")
        if (choice := self._choice_in(goal)) is not None:
            return self._in_both_cases(goal, choice)
        left, right = (lift(side, REAL) for side in goal.args)
        if not any(self._functional(term) for _, term in self._summands(left - right, _ONE)):
            raise Rejected("the goal is not linear in any mean or sum")
        if goal.op != "lt":
            with suppress(Rejected):
                return by_arithmetic(goal, self._compared(goal.op, left - right))
        usable = [fact for fact in self._facts if self._compares_values(fact.statement)]
        usable = [fact for fact in usable if goal.op != "eq" or fact.statement.op == "eq"]
        for fact in usable[:_MOST_FACTS]:
            low, high = (lift(side, REAL) for side in fact.statement.args)
            with suppress(Rejected):
                rest = self._compared(
                    "eq" if goal.op == "eq" else "le", (left - right) - (low - high)
                )
                return by_arithmetic(goal, [fact, *rest])
        raise Rejected("the goal was not found to hold at each point")

    def _choice_in(self, term: Term) -> Term | None:
        """An `abs`, `min` or `max` of values."""
        if term.op == "ite" and self.calls(*term.args[1:]):
            return term
        parts = term.args if is_structure(term) else ()
        return next((found for part in parts if (found := self._choice_in(part)) is not None), None)

    def _in_both_cases(self, goal: Term, choice: Term) -> Theorem:
        condition, cases = choice.args[0], []
        for case, value in zip((condition, ~condition), choice.args[1:], strict=True):
            narrowed = transform(goal, partial(_replaced, choice, value))
            within = Linearity(self._functionals, (*self._facts, rules.assume(case)), self._side)
            cases.append(rules.discharge(case, within.pointwise(narrowed)))
        return by_arithmetic(goal, cases)

    def expansion(self, term: Term) -> Theorem:
        """The value as a combination of the values at the monomials of its function."""
        value = self._value(term)
        z = value.point()
        monomials = _monomials(value.call.args[-1](z), z)
        parts = [(c, bind("lambda", z, _product(factors))) for factors, c in monomials.items()]
        if any(
            factors and f.same(value.call.args[-1])
            for factors, (_, f) in zip(monomials, parts, strict=True)
        ):
            raise Rejected("there is nothing to expand")
        whole, total, steps = self._combined(value, parts, z)
        same = self._cited(value.functional.congruent[-1:], value.call == value.at(whole))
        return by_arithmetic(lift(term, REAL) == total, [*value.restating, same, *steps])

    def sign(self, term: Term) -> Theorem:
        value = lift(term, REAL)
        return by_arithmetic(value >= 0, self._compared("le", -value))

    def _compares_values(self, formula: Term) -> bool:
        is_numeric = formula.op in ("le", "lt", "eq") and formula.args[0].sort in (INT, REAL)
        return is_numeric and bool(self.calls(formula))

    def _functional(self, term: Term) -> Functional | None:
        symbol = (term.args[0] if term.op == "real" else term).data
        found = (f for f in self._functionals if symbol is f.symbol or symbol in f.restated)
        return next(found, None)

    def _value(self, term: Term) -> _Value:
        functional = self._functional(term)
        assert functional is not None
        call = term.args[0] if term.op == "real" else term
        if call.data is functional.symbol:
            return _Value(functional, call, ())
        lemma = functional.restated[call.data]
        equation = self._equation(lemma, lift(term, REAL)) if lemma else opening(call).theorem
        return _Value(functional, equation.statement.args[1], (equation,))

    def _compared(self, op: str, difference: Term) -> list[Theorem]:
        """Theorems from which arithmetic gets that the difference is 0, or at most 0."""
        values: list[tuple[Term, _Value]] = []
        rest = []
        for c, term in self._summands(difference, _ONE):
            value = self._value(term) if self._functional(term) else None
            if value and (not values or values[0][1].is_beside(value)):
                values.append((c, value))
            else:
                rest.append(_times(c, term))
        if not values:
            raise Rejected("the goal is not linear in any mean or sum")
        first = values[0][1]
        z = first.point(difference)
        whole, _, steps = self._combined(first, [(c, v.call.args[-1]) for c, v in values], z)
        level = -_sum(rest)
        weight = self._constant(first, _ONE, z).statement.args[1]
        if constant(weight) != 1 and constant(level) != 0:
            level = level / weight
        bound = first.at(bind("lambda", z, level))
        lemma = first.functional.congruent if op == "eq" else first.functional.monotone
        compared = self._cited(lemma, Term(op, (first.at(whole), bound)))
        steps += [each for _, value in values for each in value.restating]
        plain = [fact for fact in self._facts if not fact.statement.height]
        return [compared, self._constant(first, level, z), *steps, *plain]

    def _summands(self, term: Term, c: Term) -> Iterator[tuple[Term, Term]]:
        if term.op in ("add", "sub") and self.calls(term):
            yield from self._summands(term.args[0], c)
            yield from self._summands(term.args[1], c if term.op == "add" else _negated(c))
        elif term.op == "neg":
            yield from self._summands(term.args[0], _negated(c))
        elif term.op == "div" and self.calls(term.args[0]):
            yield from self._summands(term.args[0], c / term.args[1])
        elif term.op == "mul" and self.calls(term):
            factor, inner = sorted(
                term.args, key=lambda arg: (bool(self._functional(arg)), bool(self.calls(arg)))
            )
            yield from self._summands(inner, _times(c, factor))
        else:
            yield c, term

    def _combined(
        self, value: _Value, parts: Combination, z: Term
    ) -> tuple[Term, Term, list[Theorem]]:
        """The function Σ c·f, the combination of the values at each f, and why they are equal."""
        steps, bodies, totals = [], [], []
        for c, function in parts:
            body = _times(c, function(z))
            if z.key not in body.free:
                steps.append(self._constant(value, body, z))
                totals.append(steps[-1].statement.args[1])
            else:
                totals.append(_times(c, value.at(function)))
                if body.op == "mul" and not c.same(_ONE):
                    scaled = value.at(bind("lambda", z, body))
                    steps.append(self._equation(value.functional.scaled, scaled))
            bodies.append(body)
            if bodies[1:]:
                added = value.at(bind("lambda", z, _sum(bodies)))
                steps.append(self._equation(value.functional.of_sum, added))
        return bind("lambda", z, _sum(bodies)), _sum(totals), steps

    def _constant(self, value: _Value, level: Term, z: Term) -> Theorem:
        return self._equation(value.functional.of_constant, value.at(bind("lambda", z, level)))

    def _equation(self, lemma: Source, left: Term) -> Theorem:
        schema = schema_of(fact_of(lemma))
        equation, scope = schema.conclusion
        found = match(Pattern(equation.args[0], scope), left, schema.nothing_known)
        if found is None:
            raise Rejected(f"{schema.fact.name} does not fit `{left}`")
        return self._detached(Instance(schema, found))

    def _cited(self, lemmas: Sequence[Source], conclusion: Term) -> Theorem:
        for lemma in lemmas:
            for instance in schema_of(fact_of(lemma)).concluding(conclusion, ()):
                return self._detached(instance)
        raise Rejected("no lemma compares these values")

    def _detached(self, instance: Instance) -> Theorem:
        theorem = instance.derive()
        for _ in instance.schema.hypotheses:
            hypothesis = theorem.statement.args[0]
            theorem = rules.detach(theorem, self._side(hypothesis, self._facts))
        return theorem


def _replaced(old: Term, new: Term, part: Term, _: int) -> Term | None:
    return new if part.same(old) else None


def _monomials(body: Term, z: Term) -> dict[tuple[Term, ...], Term]:
    """The body as a polynomial in its parts that vary with z. Its coefficients do not."""
    if z.key not in body.free:
        return {(): body}
    parts = body.args * body.data if body.op == "pow" else body.args
    if body.op in ("add", "sub", "neg"):
        *kept, last = (_monomials(part, z) for part in parts)
        signed = {m: c if body.op == "add" else _negated(c) for m, c in last.items()}
        return _collected([pair for each in (*kept, signed) for pair in each.items()])
    if body.op in ("mul", "pow"):
        return reduce(_multiplied, (_monomials(part, z) for part in parts))
    if body.op == "div" and z.key not in parts[1].free:
        return {m: c / parts[1] for m, c in _monomials(parts[0], z).items()}
    return {(body,): _ONE}


def _multiplied(
    left: dict[tuple[Term, ...], Term], right: dict[tuple[Term, ...], Term]
) -> dict[tuple[Term, ...], Term]:
    return _collected(
        [
            (tuple(sorted((*m, *n), key=lambda factor: factor.key)), _times(c, d))
            for m, c in left.items()
            for n, d in right.items()
        ]
    )


def _collected(terms: list[tuple[tuple[Term, ...], Term]]) -> dict[tuple[Term, ...], Term]:
    total: dict[tuple[Term, ...], Term] = {}
    for monomial, c in terms:
        total[monomial] = total[monomial] + c if monomial in total else c
    if len(total) > _MOST_MONOMIALS:
        raise Rejected("the expansion is too long")
    return total


def _times(c: Term, term: Term) -> Term:
    return term if c.same(_ONE) else c if term.same(_ONE) else c * term


def _negated(c: Term) -> Term:
    return number(-c.data, REAL) if c.op == "number" else -c


def _sum(terms: Sequence[Term]) -> Term:
    return reduce(Term.__add__, terms) if terms else _ZERO


def _product(factors: Sequence[Term]) -> Term:
    return reduce(Term.__mul__, factors) if factors else _ONE
