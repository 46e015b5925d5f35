"""Reads a statement: a paragraph, or one line with its variables and hypotheses beside it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from pacproof.checks.core.errors import InputError
from pacproof.checks.core.logic.definedness import definedness
from pacproof.checks.core.logic.formulas import implies
from pacproof.checks.core.logic.sorts import BOOL
from pacproof.checks.core.logic.substitution import transform
from pacproof.checks.core.logic.terms import TRUE, Term
from pacproof.checks.language import notations
from pacproof.checks.language.grammar.sentences import Parser
from pacproof.checks.language.meaning.conventions import closed, completed
from pacproof.checks.language.meaning.finiteness import Finiteness
from pacproof.checks.language.meaning.formulas import Formulas
from pacproof.checks.language.meaning.outcomes import surely
from pacproof.checks.language.meaning.overloads import key_of
from pacproof.checks.language.meaning.scope import Scope, scope_of
from pacproof.checks.language.meaning.traits import joined
from pacproof.checks.language.options import Texts, declared_by, texts_of
from pacproof.checks.language.places import Place
from pacproof.checks.language.prose import has_marks
from pacproof.checks.language.tree import Node

MAX_NAMES = 50
MAX_HYPOTHESES = 20


class Setting:
    """Declarations, definitions and assumptions that several claims share.

    A claim takes the names that it mentions, and all that an assumption links to them.
    """

    def __init__(self, text: str, *, setting: Setting | None = None) -> None:
        self.scope = _outer(setting)
        self.text: str = f"{setting.text} {_text(text)}" if setting else _text(text)
        # A phrase of a manuscript is still marked as not read, so no claim can be read under it.
        self.is_unfinished: bool = has_marks(self.text)
        if self.is_unfinished:
            return
        reading, parser = _start(self.scope, text, "the setting")
        given, concluded = _paragraph(reading, parser)
        if concluded:
            advice = "start each sentence with Let, Define or Assume"
            raise parser.error(concluded[0], f"a setting concludes nothing; {advice}")
        for node in given:
            reading.suppose(node)
        _require_few_names(self.scope)
        self.scope.shared = len(self.scope.hypotheses)

    def __repr__(self) -> str:
        return f"Setting({self.text!r})"


@dataclass(frozen=True, eq=False)
class Statement:
    """The formulas have the variables free, except `term`."""

    text: str
    # Only those that occur, in the order of their declaration.
    bound: tuple[Term, ...]
    # Each guards those after it.
    hypotheses: tuple[Term, ...]
    conclusion: Term
    scope: Scope
    # The comparisons of the conclusion, if it is a chain.
    links: tuple[Term, ...] = ()

    @cached_property
    def term(self) -> Term:
        return closed(self.bound, self.hypotheses, self.conclusion)

    @property
    def body(self) -> Term:
        return implies(*self.hypotheses, self.conclusion) if self.hypotheses else self.conclusion

    @property
    def variables(self) -> dict[str, Term]:
        """By the names that declare them."""
        return {self.scope.spellings.get(each.key, each.data): each for each in self.bound}

    @property
    def kinds(self) -> dict[str, str]:
        from pacproof.checks.language.outline import declared_in

        return {
            name: each.kind
            for name, each in zip(self.variables, declared_in(self.term), strict=False)
        }

    @property
    def unsorted(self) -> set[str]:
        """The names that are real only because nothing says otherwise."""
        return self.scope.unsorted

    @property
    def places(self) -> Mapping[Term, Sequence[Place]]:
        return self.scope.places

    def source(self, part: Term) -> str:
        """A part as it was typed. The terms of two sums may be one, whatever their indices."""
        sources = list(dict.fromkeys(place.source for place in self.places.get(part, ())))
        return " or ".join(sources if part.loose else sources[:1]) or str(part)

    def about(self, link: Term) -> Statement:
        """One link, under the same hypotheses."""
        return _statement(self.source(link), self._within(), link)

    def step(self, text: str) -> Statement:
        """A further statement, under the declarations and the hypotheses of this one."""
        scope = self._within()
        return _statement(_text(text), scope, _concluded(scope, text, "the step"))

    def term_of(self, text: str) -> Term:
        """A formula or a value in the names of the statement, which stay free."""
        return phrase(text, self.scope).term

    def _within(self) -> Scope:
        """With the finiteness that the conclusion takes for granted."""
        scope, finiteness = self.scope.copy(), Finiteness()
        known = {part.key for each in scope.hypotheses for part in finiteness.asserted(each)}
        start = next((at for at, each in enumerate(self.hypotheses) if each.key in known), 0)
        scope.hypotheses += [
            each
            for each in self.hypotheses[start:]
            if each.key not in known and not _is_understood(each)
        ]
        return scope


def _is_understood(hypothesis: Term) -> bool:
    while hypothesis.op == "forall":
        hypothesis = hypothesis.args[0]
    return key_of(hypothesis) in (notations.LAW, notations.MEASURABLE)


def sides(formula: Term) -> tuple[Term, ...]:
    """The numbers that a formula compares, in the order typed. Any other formula has none."""
    if formula.op == "not" and formula.args[0].op == "eq":
        formula = formula.args[0]
    if formula.op not in ("eq", "le", "lt") or formula.args[0].sort is BOOL:
        return ()
    return formula.args[::-1] if formula.hint == "reversed" else formula.args


def formula(
    text: str,
    *,
    nat: Texts = (),
    int: Texts = (),
    real: Texts = (),
    given: Texts = (),
    setting: Setting | None = None,
) -> Term:
    """What a paragraph states, or what a line states about all values of its variables.

    Names are given as "a,b", "a b" or a list, and `given` is one hypothesis or several.
    """
    return read(text, nat=nat, int=int, real=real, given=given, setting=setting, option="{}=").term


def read(
    text: str,
    *,
    nat: Texts = (),
    int: Texts = (),
    real: Texts = (),
    given: Texts = (),
    setting: Setting | None = None,
    option: str = "--{}",
) -> Statement:
    """`option` is how an error writes the name of an option."""
    if getattr(setting, "is_unfinished", False):
        raise InputError("the setting has a phrase between ⟦ and ⟧ that was not read; reword it")
    variables = declared_by({"nat": nat, "int": int, "real": real}, option)
    lines, scope, own = (
        texts_of(given, option.format("given")),
        _outer(setting),
        scope_of(variables),
    )
    if len(lines) > MAX_HYPOTHESES:
        raise InputError(f"there are {len(lines)} hypotheses; give at most {MAX_HYPOTHESES}")
    if twice := sorted(own.names.keys() & scope.names.keys()):
        raise InputError(f"{twice[0]} is declared by the setting and by an option; keep one")
    scope.names |= own.names
    scope.spellings |= own.spellings
    scope.variables += variables.values()
    advice = "declare it with {}, {} or {}".format(*map(option.format, ("nat", "int", "real")))
    return _statement(_text(text), scope, _concluded(scope, text, "the statement", advice, lines))


def _text(text: object) -> str:
    if not isinstance(text, str):
        raise InputError(f"the statement must be a string, not {text!r}")
    return text.strip()


def _outer(setting: object) -> Scope:
    if setting is not None and not isinstance(setting, Setting):
        raise InputError(f"setting= takes a Setting, not {setting!r}; write Setting(text)")
    return Scope() if setting is None else setting.scope.copy()


def _start(
    scope: Scope, text: str, what: str, advice: str | None = None
) -> tuple[Formulas, Parser]:
    parser = Parser(text, what, scope.known)
    # A line that follows sentences is a part of their paragraph.
    parser.is_prose |= scope.is_prose
    parser.sets = scope.sets
    reading = Formulas(scope, text, what, advice)
    reading.is_prose, reading.counts = parser.is_prose, parser.counts
    return reading, parser


def _paragraph(reading: Formulas, parser: Parser) -> tuple[list[Node], list[Node]]:
    given, concluded = parser.paragraph()
    reading.scope.is_prose = parser.is_prose
    return given, concluded


def _concluded(
    scope: Scope, text: str, what: str, advice: str | None = None, lines: Sequence[str] = ()
) -> Term:
    """Takes what the text declares and assumes into the scope, and gives its conclusion."""
    reading, parser = _start(scope, text, what, advice)
    given, concluded = _paragraph(reading, parser)
    if not concluded:
        raise parser.error(
            parser.next, 'nothing is concluded; add a sentence that starts with "Then"'
        )
    start = len(scope.hypotheses)
    for node in given:
        reading.suppose(node)
    end, reading.is_claiming = len(scope.hypotheses), True
    if concluded[1:]:
        conclusion = joined([surely(reading.truth(node)) for node in concluded])
    else:
        conclusion = surely(reading.conclude(concluded[0]))
    options = [
        phrase(line, scope, f"hypothesis {at}", advice, is_formula=True).term
        for at, line in enumerate(lines, 1)
    ]
    scope.hypotheses[end:end] = filter(_is_read_later, options)
    scope.hypotheses[start:start] = (each for each in options if not _is_read_later(each))
    return conclusion


def _statement(text: str, scope: Scope, conclusion: Term) -> Statement:
    variables, hypotheses, claimed = completed(scope, conclusion)
    _require_few_names(replace(scope, variables=variables))
    links = scope.chains.get(conclusion, ())
    return Statement(text, tuple(variables), tuple(hypotheses), claimed, scope, links)


def _require_few_names(scope: Scope) -> None:
    declared = [each for each in scope.variables if each.key in scope.spellings]
    if len(declared) > MAX_NAMES:
        raise InputError(f"there are {len(declared)} declared names; use at most {MAX_NAMES}")


def _is_read_later(hypothesis: Term) -> bool:
    """So that `x > 0` guards `log(x) < 1` whichever of them is given first. Any sum waits too."""

    def without_literal_power(part: Term, _: int) -> Term | None:
        is_power = key_of(part) == notations.POWER and part.data.parameters[1].hint == "natural"
        if is_power and part.args[1].op == "number":
            return transform(part.args[0], without_literal_power) ** 1
        return None

    is_total = definedness(transform(hypothesis, without_literal_power)) is TRUE
    return hypothesis.height > 0 or not is_total


@dataclass(frozen=True)
class Parsed:
    """A formula or a value whose names are free."""

    term: Term
    places: Mapping[Term, Sequence[Place]] = field(default_factory=dict)


def phrase(
    text: str,
    scope: Scope,
    what: str = "the formula",
    advice: str | None = None,
    *,
    is_formula: bool | None = None,
) -> Parsed:
    reading, parser = _start(scope, _text(text) and text, what, advice)
    node = parser.whole("1/2" if is_formula is False else "x > 0")
    with reading.nested():
        if is_formula is None:
            term = reading.value(node).term
        else:
            term = reading.truth(node) if is_formula else reading.number(node)
    return Parsed(surely(term) if term.sort is BOOL else term, scope.places)


def parse_formula(
    text: str, variables: Mapping[str, Term], *, what: str = "the statement"
) -> Parsed:
    """`variables` gives the number or the truth value that each name stands for."""
    return phrase(text, scope_of(variables), what, is_formula=True)


def parse_expression(
    text: str, variables: Mapping[str, Term], *, what: str = "the expression"
) -> Parsed:
    return phrase(text, scope_of(variables), what, is_formula=False)
