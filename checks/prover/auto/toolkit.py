"""How the library tells the prover when each of its commonest lemmas may help."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from pacproof.checks.core.kernel.rules import Theorem
from pacproof.checks.core.logic.coercion import Operand
from pacproof.checks.core.logic.symbols import Symbol
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.language.vocabulary import Vocabulary
from pacproof.checks.prover.facts import Source


class Hint(NamedTuple):
    """A formula that may help a proof. The kernel derives it only if the proof needs it."""

    formula: Term
    derive: Callable[[], Theorem]
    # The round of the search from which it is offered.
    level: int = 0
    # Whether it is a step in the evaluation of a call, all of which are needed if one is.
    unrolls: bool = False


@dataclass(frozen=True, eq=False)
class Rule:
    """Instantiates a lemma, or opens a definition, wherever all its patterns occur."""

    source: Source | Symbol
    patterns: Sequence[Term]
    # For a variable of the lemma that is not the patterns' variable of the same name.
    values: Mapping[str, Operand] = field(default_factory=dict)
    # How many rounds later than its patterns the instance is offered.
    delay: int = 0
    # Whether the calls that the instance brings in only restate the matched ones.
    restates: bool = False
    # Whether it lowers an integer argument, so that it evaluates a call with literal ones.
    unrolls: bool = False
    # An equation that must hold by algebra alone.
    when: Term | None = None
    # Patterns to find in the term of a sum, which is the last argument of the first pattern.
    inside: Sequence[Term] = ()


@dataclass(frozen=True)
class Functional:
    """A symbol that is linear and monotone in its last argument, such as a mean or a sum."""

    symbol: Symbol
    # Lemmas whose left sides are the symbol at f + g, at c·f and at a constant.
    of_sum: Source
    scaled: Source
    of_constant: Source
    # Lemmas that compare the symbol at two functions. The first that fits is used.
    monotone: Sequence[Source]
    congruent: Sequence[Source]
    # Other symbols, each with the lemma that gives it by this one, or None if its definition does.
    restated: Mapping[Symbol, Source | None]


@dataclass(frozen=True)
class Shapes:
    """What the prover needs beyond numbers. It is imported only for a goal that does."""

    functionals: Sequence[Functional]
    # Lemmas that give a property of a term, such as being bounded, from that of its parts.
    closures: Sequence[Source]


@dataclass(frozen=True)
class Toolkit:
    """Nothing here is trusted: every instance goes through the kernel."""

    vocabulary: Vocabulary
    rules: Sequence[Rule]
    # Rational bounds on a call of one rational argument, whose value is given.
    estimate: Callable[[Term, Fraction], Hint | None]
