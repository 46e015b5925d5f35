"""The signs in which terms are printed: plain text, and LaTeX."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

_GREEK = dict(
    zip(
        "alpha beta gamma delta epsilon eta theta kappa lambda mu nu pi rho sigma tau phi".split(),  # noqa: SIM905
        "αβγδεηθκλμνπρστφ",
        strict=True,
    )
)
_GREEK_NAMES = {letter: name for name, letter in _GREEK.items()}


@dataclass(frozen=True)
class Style:
    """`signs` holds one template for each construct, with $0, $1, … for its parts."""

    is_latex: bool
    signs: Mapping[str, str]
    name: Callable[[str], str]

    def fill(self, sign: str, *parts: str) -> str:
        return re.sub(r"\$(\d)", lambda place: parts[int(place[1])], self.signs[sign])


def _split(name: str) -> tuple[str, str, str]:
    bare = name.rstrip("'")
    stem = bare.rstrip("0123456789")
    return stem, bare[len(stem) :], name[len(bare) :]


def _text_name(name: str) -> str:
    stem, digits, primes = _split(name)
    return _GREEK.get(stem, stem) + digits + primes


def _latex_name(name: str) -> str:
    stem, digits, primes = _split(name)
    stem = _GREEK_NAMES.get(stem, stem)
    if stem in _GREEK:
        stem = "{\\varepsilon}" if stem == "epsilon" else f"{{\\{stem}}}"
    elif len(stem) > 1 or stem == "_":
        stem = "\\mathrm{" + stem.replace("_", "\\_") + "}"
    return stem + (f"_{{{digits}}}" if digits else "") + primes


_SIGNS = {
    "true": ("true", r"\top"),
    "false": ("false", r"\bot"),
    "not": ("¬ $0", r"\neg $0"),
    "and": (" ∧ ", r" \wedge "),
    "or": (" ∨ ", r" \vee "),
    "implies": (" ⇒ ", r" \Rightarrow "),
    "iff": (" ⇔ ", r" \Leftrightarrow "),
    "eq": (" = ", " = "),
    "ne": (" ≠ ", r" \neq "),
    "le": (" ≤ ", r" \leq "),
    "lt": (" < ", " < "),
    "ge": (" ≥ ", r" \geq "),
    "gt": (" > ", " > "),
    "in": (" ∈ ", r" \in "),
    "notin": (" ∉ ", r" \notin "),
    "add": (" + ", " + "),
    "sub": (" − ", " - "),
    "mul": ("·", r" \cdot "),
    "div": ("$0/$1", r"\frac{$0}{$1}"),
    "neg": ("−$0", "-$0"),
    "pow": ("$0^$1", "{$0}^{$1}"),
    "quotient": ("⌊$0/$1⌋", r"\lfloor $0/$1 \rfloor"),
    "remainder": ("($0 mod $1)", r"($0 \bmod $1)"),
    "floor": ("⌊$0⌋", r"\lfloor $0 \rfloor"),
    "abs": ("|$0|", r"\lvert $0 \rvert"),
    "min": ("min($0, $1)", r"\min($0, $1)"),
    "max": ("max($0, $1)", r"\max($0, $1)"),
    "ite": (
        "if $0 then $1 else $2",
        r"\text{if}\ $0\ \text{then}\ $1\ \text{else}\ $2",
    ),
    "length": ("|$0|", r"\lvert $0 \rvert"),
    "item": ("$0[$1]", "$0[$1]"),
    "tuple": ("($1 : $0 < $2)", "($1 : $0 < $2)"),
    "pair": ("($0, $1)", "($0, $1)"),
    "first": ("fst($0)", r"\mathrm{fst}($0)"),
    "second": ("snd($0)", r"\mathrm{snd}($0)"),
    "natural": ("nat($0)", r"\mathrm{nat}($0)"),
    "choose": ("some($0)", r"\mathrm{some}($0)"),
    "forall": ("∀ $0. $1", r"\forall $0.\; $1"),
    "exists": ("∃ $0. $1", r"\exists $0.\; $1"),
    "lambda": ("$0 ↦ $1", r"$0 \mapsto $1"),
    "set": ("{$0 | $1}", r"\{ $0 \mid $1 \}"),
    "comma": (", ", r",\, "),
    "Bool": ("Bool", r"\mathrm{Bool}"),
    "Int": ("ℤ", r"\mathbb{Z}"),
    "Real": ("ℝ", r"\mathbb{R}"),
    "Nat": ("ℕ", r"\mathbb{N}"),
    "Tuple": ("$0*", "{$0}^{*}"),
    "Dist": ("Dist($0)", r"\mathrm{Dist}($0)"),
    "Set": ("Set($0)", r"\mathrm{Set}($0)"),
    "Fun": ("$0 → $1", r"$0 \to $1"),
    "Pair": ("$0 × $1", r"$0 \times $1"),
}

TEXT = Style(False, {sign: forms[0] for sign, forms in _SIGNS.items()}, _text_name)
LATEX = Style(True, {sign: forms[1] for sign, forms in _SIGNS.items()}, _latex_name)
