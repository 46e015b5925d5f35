"""The names that `pacproof` exports."""

from importlib import import_module
from typing import TYPE_CHECKING

from pacproof.checks.claims.claim import Claim, Paper
from pacproof.checks.claims.records import Erratum, Table, Verdict
from pacproof.checks.claims.units import lemma
from pacproof.checks.core.errors import InputError, Undecided, Undefined
from pacproof.checks.core.exact.distribution import Distribution
from pacproof.checks.core.kernel.rules import Rejected
from pacproof.checks.core.logic.coercion import Operand, lift
from pacproof.checks.core.logic.formulas import (
    all_of,
    any_of,
    below,
    between,
    exists,
    first,
    floor,
    for_all,
    function_of,
    if_else,
    iff,
    implies,
    length,
    maximum,
    minimum,
    nat,
    nats,
    natural,
    pair,
    second,
    set_of,
    some,
    tuple_of,
    variable,
    variables,
)
from pacproof.checks.core.logic.sorts import (
    BOOL,
    INT,
    NAT,
    REAL,
    Sort,
    distribution_sort,
    function_sort,
    pair_sort,
    set_sort,
    sort_variable,
    tuple_sort,
)
from pacproof.checks.core.logic.symbols import Symbol
from pacproof.checks.core.logic.terms import FALSE, TRUE, Term
from pacproof.checks.evaluation.evaluator import evaluate
from pacproof.checks.evaluation.scopes import Described
from pacproof.checks.evaluation.truth import SEEMS_FALSE, SEEMS_TRUE, UNDECIDED, Truth
from pacproof.checks.evaluation.universe import Context
from pacproof.checks.prover.definitions import define, define_recursive
from pacproof.checks.prover.facts import Fact, choice, extensionality, opening
from pacproof.checks.prover.proof import Proof, Reason

# Claim modules have no use for these, so each is imported when it is asked for.
_LAZY = {
    "ask": "cli.ask",
    "formula": "language.reader",
    "Setting": "language.reader",
    "Bound": "tools.bounds.answers",
    "bound": "cli.bound",
    "Certified": "output.views.certified",
    "certify": "cli.certify",
    "Checked": "output.views.checked",
    "check": "cli.check",
    "Analyzed": "output.views.analysis",
    "analyze": "cli.analyze",
    "Counted": "output.views.searched",
    "Searched": "output.views.searched",
    "search": "cli.search",
}

if TYPE_CHECKING:
    from pacproof.checks.cli.analyze import analyze
    from pacproof.checks.cli.ask import ask
    from pacproof.checks.cli.bound import bound
    from pacproof.checks.cli.certify import certify
    from pacproof.checks.cli.check import check
    from pacproof.checks.cli.search import search
    from pacproof.checks.language.reader import Setting, formula
    from pacproof.checks.output.views.analysis import Analyzed
    from pacproof.checks.output.views.certified import Certified
    from pacproof.checks.output.views.checked import Checked
    from pacproof.checks.output.views.searched import Counted, Searched
    from pacproof.checks.tools.bounds.answers import Bound
else:

    def __getattr__(name):
        if name not in _LAZY:
            raise AttributeError(name)
        return getattr(import_module(f"pacproof.checks.{_LAZY[name]}"), name)


__all__ = [
    "BOOL",
    "FALSE",
    "INT",
    "NAT",
    "REAL",
    "SEEMS_FALSE",
    "SEEMS_TRUE",
    "TRUE",
    "UNDECIDED",
    "Analyzed",
    "Bound",
    "Certified",
    "Checked",
    "Claim",
    "Context",
    "Counted",
    "Described",
    "Distribution",
    "Erratum",
    "Fact",
    "InputError",
    "Operand",
    "Paper",
    "Proof",
    "Reason",
    "Rejected",
    "Searched",
    "Setting",
    "Sort",
    "Symbol",
    "Table",
    "Term",
    "Truth",
    "Undecided",
    "Undefined",
    "Verdict",
    "all_of",
    "analyze",
    "any_of",
    "ask",
    "below",
    "between",
    "bound",
    "certify",
    "check",
    "choice",
    "define",
    "define_recursive",
    "distribution_sort",
    "evaluate",
    "exists",
    "extensionality",
    "first",
    "floor",
    "for_all",
    "formula",
    "function_of",
    "function_sort",
    "if_else",
    "iff",
    "implies",
    "lemma",
    "length",
    "lift",
    "maximum",
    "minimum",
    "nat",
    "nats",
    "natural",
    "opening",
    "pair",
    "pair_sort",
    "search",
    "second",
    "set_of",
    "set_sort",
    "some",
    "sort_variable",
    "tuple_of",
    "tuple_sort",
    "variable",
    "variables",
]
