"""The forms in which the logic's own constructs are printed, in plain text and in LaTeX."""

import re
from collections.abc import Sequence

from pacproof.checks.core.logic.layout import (
    AND,
    ATOM,
    BINDER,
    IFF,
    IMPLIES,
    NOT,
    OR,
    POWER,
    PRODUCT,
    RELATION,
    SUM,
    Form,
    Layout,
    Slot,
    Template,
    chain,
)


def may_break(latex: str, at: int) -> bool:
    """LaTeX cannot be cut within braces."""
    before = re.sub(r"\\[{}]", "", latex[:at])
    return before.count("{") == before.count("}") and "\\left" not in before


def _template(source: str, level: int, needs: Sequence[int], is_latex: bool) -> Template:
    """$0, $1, … are the parts, each with the level that it needs. A line may break at ¦."""
    pieces: list[str | Slot | None] = []
    for found in re.finditer(r"\$(\d)|¦|[^$¦]+", source):
        if found[1]:
            least = needs[int(found[1])] if needs else BINDER
            pieces.append((int(found[1]), least, not is_latex or may_break(source, found.start())))
        else:
            pieces.append(None if found[0] == "¦" else found[0])
    return tuple(pieces), level


def _form(text: str, latex: str = "", level: int = ATOM, *needs: int) -> Form:
    return _template(text, level, needs, False), _template(latex or text, level, needs, True)


def _infix(text: str, latex: str, level: int = RELATION, *needs: int) -> Form:
    return _form(f"$0 ¦{text} $1", f"$0 {latex} ¦$1", level, *(needs or (SUM, SUM)))


def _word(word: str, *, parts: str = "($0)") -> Form:
    return _form(word + parts, rf"\mathrm{{{word}}}{parts}")


FORMS = {
    "true": _form("true", r"\top"),
    "false": _form("false", r"\bot"),
    "not": _form("¬ $0", r"\neg $0", NOT, NOT),
    "and": _infix("∧", r"\wedge", AND, AND, AND),
    "or": _infix("∨", r"\vee", OR, RELATION, RELATION),
    "implies": _infix("⇒", r"\Rightarrow", IMPLIES, OR, OR),
    "implies binder": _infix("⇒", r"\Rightarrow", BINDER, OR, BINDER),
    "iff": _infix("⇔", r"\Leftrightarrow", IFF, OR, OR),
    "eq": _infix("=", "="),
    "ne": _infix("≠", r"\neq"),
    "le": _infix("≤", r"\leq"),
    "lt": _infix("<", "<"),
    "ge": _infix("≥", r"\geq"),
    "gt": _infix(">", ">"),
    "in": _infix("∈", r"\in"),
    "notin": _infix("∉", r"\notin"),
    "add": _infix("+", "+", SUM, SUM, PRODUCT),
    "sub": _infix("−", "-", SUM, SUM, PRODUCT),
    "mul": _form("$0·$1", r"$0 \cdot ¦$1", PRODUCT, PRODUCT, POWER),
    "div": (
        _template("$0/$1", PRODUCT, (PRODUCT, POWER), False),
        _template(r"\frac{$0}{$1}", POWER, (), True),
    ),
    "fraction": _form("$0/$1", r"\frac{$0}{$1}", PRODUCT),
    "neg": _form("−$0", "-$0", SUM, PRODUCT),
    "pow": _form("$0^$1", "{$0}^{$1}", POWER, ATOM, ATOM),
    "quotient": _form("⌊$0/$1⌋", r"\lfloor $0/$1 \rfloor", ATOM, ATOM, ATOM),
    "remainder": _form("($0 mod $1)", r"($0 \bmod $1)", ATOM, ATOM, ATOM),
    "floor": _form("⌊$0⌋", r"\lfloor $0 \rfloor"),
    "abs": _form("|$0|", r"\lvert $0 \rvert"),
    "length": _form("|$0|", r"\lvert $0 \rvert"),
    "min": _form("min($0, ¦$1)", r"\min($0, ¦$1)"),
    "max": _form("max($0, ¦$1)", r"\max($0, ¦$1)"),
    "ite": _form(
        "if $0 ¦then $1 ¦else $2",
        r"\text{if}\ $0\ \text{then}\ ¦$1\ \text{else}\ ¦$2",
        *(BINDER, IFF, IFF, BINDER),
    ),
    "apply": _form("$0($1)", "", ATOM, ATOM, BINDER),
    "item": _form("$0[$1]", "", ATOM, ATOM, BINDER),
    "tuple": _form("($1 : $0 < $2)"),
    "pair": _form("($0, ¦$1)"),
    "first": _word("fst"),
    "second": _word("snd"),
    "natural": _word("nat"),
    "choose": _word("some"),
    "forall": _form("∀ $0. ¦$1", r"\forall $0.\; ¦$1", BINDER),
    "exists": _form("∃ $0. ¦$1", r"\exists $0.\; ¦$1", BINDER),
    "lambda": _form("$0 ↦ ¦$1", r"$0 \mapsto ¦$1", BINDER),
    "set": _form("{$0 | ¦$1}", r"\{ $0 \mid ¦$1 \}"),
    "range": _form("$0 ∈ $1", r"$0 \in $1", RELATION, BINDER, POWER),
    "sorted": _form("($0 : $1)"),
    "comma": _form("$0, ¦$1", "", NOT),
    "variables": _form("$0, ¦$1", r"$0,\, ¦$1", NOT),
    "beside": _form("$0 $1", "", BINDER),
    # Around a part that its level alone would leave bare.
    "as factor": _form("$0", "", ATOM, PRODUCT),
    "as base": _form("$0", "", ATOM, POWER),
    "Bool": _word("Bool", parts=""),
    "Int": _form("ℤ", r"\mathbb{Z}"),
    "Real": _form("ℝ", r"\mathbb{R}"),
    "Nat": _form("ℕ", r"\mathbb{N}"),
    "Tuple": _form("$0*", "{$0}^{*}", POWER, POWER),
    "Dist": _word("Dist"),
    "Set": _word("Set"),
    "Fun": _form("$0 → $1", r"$0 \to $1", SUM, POWER, BINDER),
    "Pair": _form("$0 × $1", r"$0 \times $1", SUM, POWER, POWER),
}


def built(form: str, *parts: Layout) -> Layout:
    return FORMS[form], parts


def joined(form: str, parts: Sequence[Layout]) -> Layout:
    return chain(parts[0], [(FORMS[form], part) for part in parts[1:]])
