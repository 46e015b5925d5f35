"""Turns a question into the term that the kernel is asked to prove."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from pacproof.checks.ask.question import Question
from pacproof.checks.logic.coercion import combine, lift
from pacproof.checks.logic.definedness import definedness
from pacproof.checks.logic.formulas import (
    all_of,
    between,
    floor,
    for_all,
    function_of,
    if_else,
    implies,
    maximum,
    minimum,
    nat,
    variable,
)
from pacproof.checks.logic.sorts import INT, REAL
from pacproof.checks.logic.substitution import apply, rebuild, shift, transform
from pacproof.checks.logic.terms import TRUE, Term
from pacproof.checks.parsing.tokens import canonical
from pacproof.checks.parsing.tree import COMPARISONS, Node
from pacproof.checks.parsing.vocabulary import Vocabulary

# A literal power is a product for the solver, unless that would have more factors than this.
MAX_FACTORS = 400


@dataclass(frozen=True)
class Translation:
    """The formulas have the variables free, except `statement`."""

    variables: Mapping[str, Term]
    hypotheses: tuple[Term, ...]
    body: Term
    # The condition under which the body has a value.
    defined: Term

    def closed(self, formula: Term) -> Term:
        return for_all(list(self.variables.values()), formula)

    @property
    def statement(self) -> Term:
        return self.closed(self.body)


def translate(question: Question, vocabulary: Vocabulary) -> Translation:
    variables = {
        name: nat(canonical(name))
        if kind == "nat"
        else variable(canonical(name), INT if kind == "int" else REAL)
        for name, kind in question.variables.items()
    }
    term = _Translator(vocabulary, variables).term
    hypotheses, conclusion = tuple(map(term, question.hypotheses)), term(question.conclusion)
    body = implies(all_of(*hypotheses), conclusion) if hypotheses else conclusion
    defined = definedness(_with_guarded_sums(body, vocabulary))
    return Translation(variables, hypotheses, body, _without_guards(defined, vocabulary))


def _with_guarded_sums(term: Term, vocabulary: Vocabulary) -> Term:
    """The term of a sum need only be defined between its limits."""

    def visit(part: Term, depth: int) -> Term | None:
        if part.op != "call" or part.data is not vocabulary.sum_between:
            return None
        first, last, summand = (transform(arg, visit) for arg in part.args)
        index = Term("bound", (), 0, INT)
        within = between(shift(first, 1), index, shift(last, 1))
        guarded = if_else(within, apply(shift(summand, 1), index), 0)
        return rebuild(part, (first, last, Term("lambda", (guarded,), INT, hint=summand.hint)))

    return transform(term, visit)


def _without_guards(term: Term, vocabulary: Vocabulary) -> Term:
    """Undo `_with_guarded_sums`, so that a proof meets the sums as they were written."""

    def visit(part: Term, depth: int) -> Term | None:
        if part.op != "call" or part.data is not vocabulary.sum_between:
            return None
        first, last, guarded = part.args
        summand = Term("lambda", (guarded.args[0].args[1],), INT, hint=guarded.hint)
        return rebuild(part, tuple(transform(arg, visit) for arg in (first, last, summand)))

    return term if term is TRUE else transform(term, visit)


@cache
def _factors(term: Term) -> int:
    inside = sum(map(_factors, term.args)) or 1
    return inside * int(term.data) if term.op == "pow" else inside


def _is_natural(term: Term) -> bool:
    """Whether an integer term is plainly not negative."""
    if term.op == "number":
        return bool(term.data >= 0)
    if term.op in ("add", "mul", "pow"):
        return all(map(_is_natural, term.args))
    return term.op == "var" and term.hint == "natural"


@dataclass(frozen=True)
class _Translator:
    vocabulary: Vocabulary
    variables: Mapping[str, Term]

    def term(self, node: Node) -> Term:
        if node.op == "number":
            return lift(node.value)
        if node.op == "name":
            return self.variables[node.name]
        if node.op == "sum":
            return self.total(node)
        args = [self.term(arg) for arg in node.args]
        if node.op == "ne":
            return ~combine("eq", *args)
        if node.op in COMPARISONS or node.op in _OPERATORS:
            return combine(node.op, *args)
        words = self.vocabulary
        functions: dict[str, Callable[..., Term]] = {
            "implies": implies,
            "iff": lambda left, right: combine("eq", left, right),
            "pi": words.pi,
            "pow": self.power,
            "exp": words.exp,
            "log": words.log if len(args) == 1 else words.log_to_base,
            "sqrt": words.sqrt,
            "floor": floor,
            "ceil": words.ceiling,
            "min": minimum,
            "max": maximum,
            "factorial": lambda n: words.factorial(self.whole(n)),
            "binomial": lambda n, k: words.binomial(self.whole(n), self.whole(k)),
        }
        return functions[node.op](*args)

    def whole(self, term: Term) -> Term:
        return term if term.sort is INT else self.vocabulary.whole(term)

    def power(self, base: Term, exponent: Term) -> Term:
        if exponent.sort is REAL:
            return self.vocabulary.real_power(base, exponent)
        size = exponent.args[0] if exponent.op == "neg" else exponent
        if size.op == "number" and 0 < size.data * _factors(base) <= MAX_FACTORS:
            product = base ** int(size.data)
            return product if size is exponent else Fraction(1) / product
        if _is_natural(exponent):
            return self.vocabulary.power(base, exponent)
        return self.vocabulary.integer_power(base, exponent)

    def total(self, node: Node) -> Term:
        first, last = (self.whole(self.term(limit)) for limit in node.args[1:])
        # The index may have the name of a variable that the limits or an outer sum use.
        name = canonical(node.name)
        while any(name == each.data for each in self.variables.values()):
            name += "'"
        index = nat(name) if _is_natural(first) else variable(name, INT)
        inner = _Translator(self.vocabulary, {**self.variables, node.name: index})
        summand = function_of(index, lift(inner.term(node.args[0]), REAL))
        return self.vocabulary.sum_between(first, last, summand)


_OPERATORS = ("and", "or", "not", "add", "sub", "mul", "div", "neg", "abs")
