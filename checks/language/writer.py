"""The reading of a statement: a paragraph with all that is understood written out."""

from collections.abc import Hashable
from fractions import Fraction
from functools import cache

from pacproof.checks.core.errors import InputError
from pacproof.checks.core.logic.operators import BINDERS
from pacproof.checks.core.logic.sorts import SortError
from pacproof.checks.core.logic.substitution import bind_all
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.language import notations
from pacproof.checks.language.meaning.overloads import key_of
from pacproof.checks.language.outline import outline_of
from pacproof.checks.language.reader import read
from pacproof.checks.language.spellings import is_local
from pacproof.checks.language.writing.paragraphs import Paragraph
from pacproof.checks.language.writing.values import Unwritable


@cache
def reading(statement: Term) -> str | None:
    """None for a term outside the language. No text is given unless it reads back as the term."""
    if statement.free or statement.loose:
        return None
    try:
        text = Paragraph(outline_of(statement)).written()
        found = read(text).term
    except (Unwritable, InputError, SortError):
        return None
    return text if found.same(statement) or _form(found) == _form(statement) else None


@cache
def _form(term: Term) -> Hashable:
    """But for what Python can tell apart and no text can: 1/3 from 1 ÷ 3, or 2 from 2.0."""
    if term.op == "number":
        return Fraction(term.data)
    args = [_form(arg) for arg in term.args]
    literals = [each for each in args if isinstance(each, Fraction)]
    if term.op == "real":
        return args[0]
    if term.op == "neg" and literals:
        return -literals[0]
    if term.op == "div" and len(literals) == 2 and literals[1]:
        return literals[0] / literals[1]
    if term.op == "pow":
        return "pow", args[0], Fraction(term.data)
    if key_of(term) == notations.POWER and term.args[1].op == "number" and term.args[1].data >= 1:
        return "pow", *args
    if term.op == "call" and is_local(term.data):
        parts = (each for each in (term.data.body, term.data.domain) if each is not None)
        return tuple(_form(bind_all("lambda", term.data.parameters, each)) for each in parts), *args
    return term.op, term.data.key if term.op in ("call", *BINDERS) else term.data, *args
