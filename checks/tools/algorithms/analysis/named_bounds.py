"""Reads `--bound` when it names a kind of `bound`, as in `convex --dimension 2`."""

import re

from pacproof.checks.core.errors import InputError
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.tools.algorithms.expressions import BOUND_VARIABLES
from pacproof.checks.tools.bounds.catalogue import all_kinds, find_kind
from pacproof.checks.tools.bounds.questions import parameters_of

_NAME = re.compile(r"[a-z]{2,}(?:-[a-z]{2,})*")
_OPTION = re.compile(r"\s+--([a-z]+)(?:=|\s+)(\S+)")


def named_bound(text: str) -> Term | None:
    """The kind's failure bound in N and epsilon, or None if the text is an expression."""
    name, *rest = text.split() or [""]
    has_options = bool(rest) and bool(re.match("--[a-z]{2}", rest[0]))
    if not (_NAME.fullmatch(name) and (has_options or name in all_kinds())):
        return None
    kind, options = find_kind(name), text.strip().removeprefix(name)
    example = " ".join([name, *(f"--{p.name} 2" for p in kind.parameters if p.default is None)])
    try:
        if unread := _OPTION.sub("", options).strip():
            raise InputError(f"{unread!r} is not a parameter with its value")
        values = parameters_of(kind, dict(_OPTION.findall(options)), "--{}".format)
    except InputError as error:
        raise InputError(f"--bound: {error}; write it in quotes, like '{example}'") from None
    term = kind.failure_bound(values, BOUND_VARIABLES["epsilon"], BOUND_VARIABLES["N"])
    if term is None:
        raise InputError(
            f"--bound: {name} is no bound on P(V > epsilon) that is known before the samples are "
            "drawn; choose a kind such as convex, stable or compression"
        )
    return term
