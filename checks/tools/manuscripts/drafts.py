"""Guesses statements from the formulas of a result or a proof. A referee must confirm each."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import Any

from pylatexenc import latexwalker

from pacproof.checks.core.errors import InputError
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.language.grammar.cursor import MAX_LENGTH
from pacproof.checks.language.names import canonical
from pacproof.checks.language.options import RESERVED
from pacproof.checks.language.reader import Statement, read, sides
from pacproof.checks.language.tokens import Token, tokenize
from pacproof.checks.refuter.points import Kind

_DISPLAYS = re.compile(r"(align|equation|eqnarray|gather|multline|displaymath)\*?")
_RELATION = r"[<>=≤≥]|\\(?:[lg]eq?(?:slant)?|[lg]t)(?![a-zA-Z])"
_SAYS_SOMETHING = re.compile(rf"{_RELATION}|\\(?:in|neq?)(?![a-zA-Z])")
_RANGE = re.compile(r"([^=<>]*)\\in\s*\{?\\mathbb\s*\{?([NZR])\}?\}?[\s.,]*")
_RANGES: dict[str, Kind] = {"N": "nat", "Z": "int", "R": "real"}
_ASSUMES = re.compile(
    r"\b(let|if|suppose|assum\w+|for|given|where|when\w*|provided|such that|with|fix|set\w*"
    r"|choos\w+|tak\w+|defin\w+)\b(?!.*\b(then|have|holds?|get|obtain)\b)(\s+[\w-]+){0,3}\s*$",
    re.IGNORECASE,
)
_COUNTS = frozenset("ijkmndKMNT")
_LIKELY_FUNCTIONS = frozenset([*"fghoFGHOPE", "Omega", "Theta", "Phi", "phi", "psi", "Gamma"])


@dataclass(frozen=True)
class Draft:
    text: str
    kinds: dict[str, Kind]
    given: tuple[str, ...] = ()

    def read(self) -> Statement:
        declared = {kind: self.names(kind) for kind in _RANGES.values()}
        return read(self.text, **declared, given=self.given)

    def names(self, kind: Kind) -> list[str]:
        return [name for name, own in self.kinds.items() if own == kind]


@dataclass(frozen=True)
class Drafts:
    of_result: list[Draft]
    of_proof: list[Draft]
    # The formulas of the result that say something, and are in no draft of it.
    unread: list[str]


def drafts_of(text: str, proofs: Sequence[str]) -> Drafts:
    formulas = list(_formulas(text))
    ranges = {
        canonical(name): _RANGES[found[2]]
        for _, formula in formulas
        if (found := _RANGE.fullmatch(formula))
        for name in found[1].split(",")
    }
    assumed, concluded = _sorted(formulas, ranges)
    own = [_under(each, assumed) for each in concluded]
    steps: dict[str, Draft] = {}
    for proof in proofs:
        local, claimed = _sorted(list(_formulas(proof)), ranges, in_part=True)
        # What a proof assumes may hold for one case only, so it serves only for new variables.
        known = {name for each in (*assumed, *concluded) for name in each.kinds}
        given = [*assumed, *(each for each in local if not known & each.kinds.keys())]
        steps |= {each.text: _under(each, given) for each in claimed}
    used = {text for each in own for text in (each.text, *each.given)}
    unread = [f for _, f in formulas if _as_line(f) not in used and not _RANGE.fullmatch(f)]
    return Drafts(own, [each for text, each in steps.items() if text not in used], unread)


def _formulas(text: str) -> Iterator[tuple[str, str]]:
    """Each formula with a relation in it, after the words that lead up to it."""
    end = 0
    try:
        nodes = list(_mathematics(latexwalker.LatexWalker(text).get_latex_nodes()[0]))
    except (latexwalker.LatexWalkerError, RecursionError):
        return
    for node in nodes:
        inside = [each for each in node.nodelist if each is not None]
        formula = text[inside[0].pos : inside[-1].pos + inside[-1].len] if inside else ""
        if _SAYS_SOMETHING.search(formula):
            yield " ".join(text[end : node.pos].split())[-200:], " ".join(formula.split())
            end = node.pos + node.len


def _mathematics(nodes: Sequence[Any]) -> Iterator[Any]:
    for node in nodes:
        is_display = _DISPLAYS.fullmatch(getattr(node, "environmentname", ""))
        if is_display or isinstance(node, latexwalker.LatexMathNode):
            yield node
        else:
            arguments = getattr(getattr(node, "nodeargd", None), "argnlist", None) or ()
            yield from _mathematics([*arguments, *(getattr(node, "nodelist", None) or ())])


def _sorted(
    formulas: Sequence[tuple[str, str]], ranges: dict[str, Kind], *, in_part: bool = False
) -> tuple[list[Draft], list[Draft]]:
    """The hypotheses and the conclusions, going by their form and the words before them."""
    assumed: list[Draft] = []
    concluded: list[Draft] = []
    is_assumed = False
    for words, formula in formulas:
        is_assumed = bool(_ASSUMES.search(words)) or (is_assumed and words in ("and", ", and"))
        whole = _draft(formula, ranges)
        parts = _readable_links(formula, ranges) if in_part and not (whole or is_assumed) else []
        for draft in [whole] if whole else parts:
            conclusion = draft.read().conclusion
            if is_assumed or _is_condition(conclusion):
                assumed += [draft] if whole else []
            elif draft.kinds or not in_part:
                concluded.append(draft)
    return assumed, concluded


def _is_condition(formula: Term) -> bool:
    """It gives the range of a variable, or says what a name stands for."""
    if formula.op in ("and", "or"):
        return all(map(_is_condition, formula.args))
    compared = [each.args[0] if each.op == "real" else each for each in sides(formula)]
    is_simple = all(each.op == "var" or not each.free for each in compared)
    return any(each.op == "var" for each in compared) and (is_simple or formula.op == "eq")


def _readable_links(formula: str, ranges: dict[str, Kind]) -> list[Draft]:
    """A chain often starts at a probability, and goes on in numbers."""
    cuts, depth = [(0, 0)], 0
    for found in re.finditer(rf"(?P<relation>{_RELATION})|[][(){{}}]", formula):
        depth += (found[0] in "([{") - (found[0] in ")]}")
        cuts += [found.span()] if found["relation"] and depth == 0 else []
    cuts.append((len(formula), len(formula)))
    spans = [(start, end) for (_, start), (end, _) in pairwise(cuts)]

    def is_readable(span: tuple[int, int]) -> bool:
        return _draft("0 = " + formula[slice(*span)], ranges) is not None

    runs = [list(run) for is_read, run in groupby(spans, is_readable) if is_read]
    drafts = (_draft(formula[run[0][0] : run[-1][1]], ranges) for run in runs if run[1:])
    return [each for each in drafts if each]


def _as_line(formula: str) -> str:
    bare = re.sub(r"\s*\\(?:nonumber|notag)\b", "", formula[: 2 * MAX_LENGTH])
    bare = re.sub(r"^(?:[\s&]|\\\\)+|(?<!\\)(?:[\s&.,;]|\\[\\,; ])+$", "", bare)
    return bare if "\\" in bare else f"${bare}$"


def _draft(formula: str, ranges: dict[str, Kind]) -> Draft | None:
    text = _as_line(formula)
    try:
        names = _variables(tokenize(text, "")) if len(text) <= MAX_LENGTH else None
        if names is None:
            return None
        counts = {name for name in names if name.partition("_")[0] in _COUNTS}
        guessed: dict[str, Kind] = {name: "nat" if name in counts else "real" for name in names}
        kinds = Draft(text, {name: ranges.get(name, guessed[name]) for name in names}).read().kinds
    except InputError:
        return None
    return Draft(text, dict(kinds))


def _variables(tokens: Sequence[Token]) -> list[str] | None:
    """None if a name is likely to be no number."""
    names: list[str] = []
    for at, token in enumerate(tokens):
        if token.kind != "name" or token.text in (*RESERVED, "prod", "cosh", "sinh", "tanh", "kl"):
            continue
        if re.match(r"\\(math|text|operator)", token.spelling):
            return None
        letters, mark, label = token.spelling.partition("_")
        if token.spelling[0] in "\\{":
            found = [token.text]
        else:
            *found, last = re.findall(r"[^\W\d]'*", letters) or [letters]
            found = list(map(canonical, [*found, last + mark + label]))
        following = [each.text for each in tokens[at + 1 :]]
        if following[0] in ("(", "["):
            inside = re.split(r"[])]", "".join(following))[0]
            if found[-1].partition("_")[0] in _LIKELY_FUNCTIONS or not re.search(r"\w[+-]", inside):
                return None
        if len(found) > 3:
            return None
        names += [name for name in found if name != "e"]
    return list(dict.fromkeys(names))


def _under(draft: Draft, hypotheses: Sequence[Draft]) -> Draft:
    """With the hypotheses that share its variables, or those of another such hypothesis."""
    for _ in range(2):
        for each in hypotheses:
            if each.text not in draft.given and each.kinds.keys() & draft.kinds.keys():
                wider = replace(
                    draft, kinds=draft.kinds | each.kinds, given=(*draft.given, each.text)
                )
                try:
                    wider.read()
                except InputError:  # Too many, or their names clash.
                    continue
                draft = wider
    return draft
