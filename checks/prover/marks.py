"""How a lemma says, beside itself, when the prover may use it.

A mark only advises: whatever the prover makes of it goes through the kernel.
"""

from __future__ import annotations

import inspect
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal, TypeAlias, TypeVar

from pacproof.checks.core.errors import InputError
from pacproof.checks.core.logic.coercion import Operand
from pacproof.checks.core.logic.symbols import Symbol
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.prover.facts import Source

Kind: TypeAlias = Literal[
    "about", "rewrite", "linear", "congruent", "monotone", "shape", "backward", "derivative",
    "separates", "limit", "role", "estimate", "settle", "simplify", "attack", "name",
]  # fmt: skip
Marked = TypeVar("Marked", bound=Source | Symbol)
# The kinds whose source is a function. `method` explains the last four.
CODE = ("estimate", "settle", "simplify", "attack", "name")


@dataclass(frozen=True, eq=False)
class Mark:
    kind: Kind
    # A lemma, an axiom or a claim; a symbol, which stands for its definition; or a function.
    source: Any
    # The rest is for `about`, which explains it.
    patterns: Sequence[Term] = ()
    values: Mapping[str, Operand] = field(default_factory=dict)
    delay: int = 0
    restates: bool = False
    unrolls: bool = False
    closed: bool = False
    when: Term | None = None
    inside: Sequence[Term] = ()


_BY_MODULE: defaultdict[str, list[Mark]] = defaultdict(list)
_MODULES_ABOUT: defaultdict[str, list[str]] = defaultdict(list)


def marks_in(module: str) -> Sequence[Mark]:
    return _BY_MODULE.get(module, ())


def modules_about(symbol: Symbol) -> Sequence[str]:
    return _MODULES_ABOUT.get(symbol.key, ())


def _record(mark: Mark) -> None:
    frame = inspect.currentframe()
    while frame is not None and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    _BY_MODULE[frame.f_globals.get("__name__", "") if frame else "__main__"].append(mark)


def _marked(kind: Kind, source: Marked, **details: Any) -> Marked:
    if not isinstance(source, Source | Symbol):
        raise InputError(f"rule.{kind} marks a lemma, so it stands above @lemma(...), not below")
    _record(Mark(kind, source, **details))
    return source


def about(
    *patterns: Term,
    values: Mapping[str, Operand] | None = None,
    when: Term | None = None,
    delay: int = 0,
    restates: bool = False,
    unrolls: bool = False,
    closed: bool = False,
    inside: Sequence[Term] = (),
) -> Callable[[Marked], Marked]:
    """The lemma is a fact wherever all the patterns occur. They are written in its variables.

    `values` gives the variables that the patterns leave open, and `when` is an equation that must
    hold by algebra alone. With `delay` the fact is offered so many rounds later. `restates` says
    that the terms which it brings in are only the matched ones in other words, and `unrolls` that
    it lowers an integer argument. A `closed` fact is offered only if the problem already has every
    sum, mean or the like that it mentions. `inside` has patterns to find in the term of a sum.
    """
    if not patterns or not all(type(each) is Term and each.op != "var" for each in patterns):
        raise InputError("rule.about takes one or more terms, such as rule.about(exp(a))")

    def mark(source: Marked) -> Marked:
        return _marked(
            "about",
            source,
            patterns=patterns,
            values=values or {},
            when=when,
            delay=delay,
            restates=restates,
            unrolls=unrolls,
            closed=closed,
            inside=inside,
        )

    return mark


def rewrite(lemma: Marked) -> Marked:
    """Its conclusion is an equation, whose left side is replaced by its right side."""
    return _marked("rewrite", lemma)


def linear(lemma: Marked) -> Marked:
    """It moves a symbol, such as a sum or a mean, through f + g or c·f, or gives it at c."""
    return _marked("linear", lemma)


def separates(lemma: Marked) -> Marked:
    """It splits a function at x + y or x·y, so that what is constant can leave a sum."""
    return _marked("separates", lemma)


def congruent(lemma: Marked) -> Marked:
    """A symbol has one value at two functions that agree wherever it looks."""
    return _marked("congruent", lemma)


def monotone(lemma: Marked) -> Marked:
    """A symbol's values at two functions compare as the functions do wherever it looks."""
    return _marked("monotone", lemma)


def shape(lemma: Marked) -> Marked:
    """It gives a side condition, such as a sign, of a term from those of its parts."""
    return _marked("shape", lemma)


def backward(lemma: Marked) -> Marked:
    """A goal that is its conclusion, or can be solved into it, is reduced to its hypotheses."""
    return _marked("backward", lemma)


def derivative(lemma: Marked) -> Marked:
    """It gives the derivative of a function of one real, or of an operator from its parts'."""
    return _marked("derivative", lemma)


def limit(lemma: Marked) -> Marked:
    """It gives the limit of a sequence, perhaps from the limits of its parts."""
    return _marked("limit", lemma)


def role(source: Marked) -> Marked:
    """A method of the prover cites this lemma or symbol of the library by its name."""
    return _marked("role", source)


def estimate(estimator: Callable[[Term, Fraction], Any]) -> Callable[[Term, Fraction], Any]:
    """The function gives rational bounds on a call whose one argument is rational, or None."""
    _record(Mark("estimate", estimator))
    return estimator


def method(
    kind: Literal["settle", "simplify", "attack", "name"], function: Callable[..., Any]
) -> None:
    """The prover by structure calls the function with a context and a term, for a step or None.

    To `settle` is to prove a side condition that is a predicate. To `simplify` is to give an
    equation for a call that no lemma rewrites. An `attack` also gets the prover, for its subgoals.
    A `name` is different: it gets the ids that a proof cites, and says how papers call them.
    """
    _record(Mark(kind, function))


def found_in(symbol: Symbol, *modules: str) -> None:
    """The marked lemmas about the symbol are in these modules or packages.

    They are imported only for a goal that has the symbol. Those outside the library may cite the
    papers, so the proofs of built-in units go without them.
    """
    _MODULES_ABOUT[symbol.key] += modules
