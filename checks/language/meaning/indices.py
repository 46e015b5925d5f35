"""The range of an index that is given none, as in "for all i"."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pacproof.checks.core.logic.coercion import lift
from pacproof.checks.core.logic.formulas import conjuncts
from pacproof.checks.core.logic.sorts import INT
from pacproof.checks.core.logic.symbols import at_call
from pacproof.checks.core.logic.terms import Term, number
from pacproof.checks.language import notations
from pacproof.checks.language.meaning.kinds import opened
from pacproof.checks.language.meaning.outcomes import unused
from pacproof.checks.language.meaning.overloads import argument, key_of, written
from pacproof.checks.language.spellings import is_local, local


class Use(NamedTuple):
    """A subscript, and the ends of its family."""

    subscript: Term
    first: Term
    last: Term | None
    # For the limit of a sum: which of the two ends holds it.
    held: str = "both"


def split(term: Term) -> tuple[Term | None, int]:
    """An integer as a part that is no literal, and a literal that is added to it."""
    if term.op == "number":
        return None, term.data
    if term.op == "neg" and term.args[0].op == "number":
        return None, -term.args[0].data
    if term.op in ("add", "sub") and term.args[1].op == "number":
        rest, step = split(term.args[0])
        return rest, step + term.args[1].data * (1 if term.op == "add" else -1)
    if term.op == "add" and term.args[0].op == "number":
        rest, step = split(term.args[1])
        return rest, step + term.args[0].data
    return term, 0


def shifted(term: Term, by: int) -> Term:
    rest, step = split(term)
    step += by
    if rest is None:
        return number(step) if step >= 0 else -number(-step)
    return rest + step if step > 0 else rest - -step if step else rest


def excess(one: Term, other: Term) -> int | None:
    """By how much one integer exceeds another, if that is plain to see."""
    (mine, step), (theirs, their_step) = split(one), split(other)
    is_alike = mine is theirs or (mine is not None and theirs is not None and mine.same(theirs))
    return step - their_step if is_alike else None


def uses_of(index: Term, *terms: Term) -> list[Use]:
    seen: set[Term] = set()

    def within(term: Term) -> Iterator[Use]:
        if index.key not in term.free or term in seen:
            return
        seen.add(term)
        key = key_of(term)
        if term.op == "call" and is_local(term.data):
            yield from (use for use in _declared_use(term) if index.key in use.subscript.free)
            yield from within(opened(term))
        elif (use := _use(term)) and index.key in use.subscript.free and not use.subscript.loose:
            yield use
        elif key in notations.BETWEEN.values() or key == notations.SMALLEST:
            yield from _through_limits(index, *written(term)[-3:])
        for arg in () if key == notations.WHERE_DEFINED else term.args:
            yield from within(arg)
        if key == notations.WHERE_DEFINED:
            yield from within(written(term)[0])

    return [use for term in terms for use in within(term)]


def _use(term: Term) -> Use | None:
    if key_of(term) != notations.SUBSCRIPT:
        return None
    first, last = argument(term, "first"), argument(term, "last")
    if first is None:  # A coordinate.
        first, last = lift(1), argument(term, "d")
    return Use(written(term)[1], first, last)


def _declared_use(call: Term) -> Iterator[Use]:
    """Of a family that is defined for k = 0, …, n."""
    found = local(call.data)
    if found is None or not found.is_indexed or call.data.domain is None:
        return
    index = call.data.parameters[-found.own]
    ends: list[Term | None] = [None, None]
    for guard in conjuncts(call.data.domain):
        for side in (0, 1) if guard.op == "le" else ():
            if guard.args[1 - side].same(index) and index.key not in guard.args[side].free:
                ends[side] = at_call(call, guard.args[side])
    subscript = call.args[-found.own]
    if ends[0] is not None and not any(e is not None and e.loose for e in (subscript, *ends)):
        yield Use(subscript, ends[0], ends[1])


def _through_limits(index: Term, low: Term, high: Term, body: Term) -> Iterator[Use]:
    inner = unused(body)
    while inner.key == index.key:
        inner = Term("var", (), inner.data + "'", INT)
    for use in uses_of(inner, body(inner)):
        step = excess(use.subscript, inner)
        for limit, held in ((low, "first"), (high, "last")):
            if step is not None and index.key in limit.free and not limit.loose:
                yield Use(shifted(limit, step), use.first, use.last, held)


def earliest(uses: Sequence[Use]) -> list[Term]:
    """The first index of any of the families, if that is plain to see."""
    found = _extreme([use.first for use in uses], -1)
    return found[: len(found) == 1]


def range_of(index: Term, uses: Sequence[Use]) -> tuple[list[Term], list[Term], list[Term]]:
    """Its lower bounds, its upper bounds, and what else keeps every subscript in range."""
    lasts = [use.last for use in uses]
    upper = _extreme([each for each in lasts if each is not None], 1)
    # It is an index of one of the families, unless their ends cannot be compared.
    lower, upper = (
        earliest(uses),
        upper[: len(upper) == 1 and all(e is not None for e in lasts)],
    )
    others = []
    for subscript, first, last, held in uses:
        step = excess(subscript, index)
        if held != "last":
            lower += [] if step is None else [shifted(first, -step)]
            others += [first <= subscript] if step is None else []
        if held != "first" and last is not None:
            upper += [] if step is None else [shifted(last, -step)]
            others += [subscript <= last] if step is None else []
    return _extreme(lower, 1), _extreme(upper, -1), list(dict.fromkeys(others))


def _extreme(bounds: Sequence[Term], sign: int) -> list[Term]:
    """Without those that another plainly exceeds in this direction."""
    kept: list[Term] = []
    for bound in bounds:
        gaps = [excess(bound, other) for other in kept]
        if all(gap is None or gap * sign > 0 for gap in gaps):
            kept = [*(other for other, gap in zip(kept, gaps, strict=True) if gap is None), bound]
    return kept
