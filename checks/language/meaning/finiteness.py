"""Writes out that the means, suprema and series of a statement are finite.

Most are assumed to be. A conclusion claims it of its series and limits, of whatever is under
"there is", and of a term that is the whole smaller side of an inequality.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import pairwise

from pacproof.checks.core.logic.formulas import all_of, conjuncts, implies, minimum, variable
from pacproof.checks.core.logic.substitution import bind, open_binder, rebuild, subterms
from pacproof.checks.core.logic.symbols import at_call
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.language import notations
from pacproof.checks.language.meaning.kinds import OUTCOME, OUTCOMES, is_random, opened, renamed
from pacproof.checks.language.meaning.large import ATTAINED
from pacproof.checks.language.meaning.outcomes import surely, unused
from pacproof.checks.language.meaning.overloads import key_of, spelled, written
from pacproof.checks.language.meaning.signs import is_nonnegative, unfolded
from pacproof.checks.language.spellings import local

_CONVERGENT = (notations.SERIES, notations.LIMIT)
_BOUNDED = (notations.OVER["sup"], notations.MEAN, "Var", "KL")
_FINITE = (*_CONVERGENT, *_BOUNDED, notations.OVER["inf"], notations.MEAN_GIVEN, "Cov")
_CLAIMED = (*(notations.FINITE[key] for key in _CONVERGENT),)
_FROM_FIRST = (*_CONVERGENT, *_CLAIMED)
_OVER_SET = (notations.OVER["sup"], notations.OVER["inf"], *notations.ATTAINS.values())
_OVER_SET += (notations.FINITE[notations.OVER["sup"]], notations.FINITE[notations.OVER["inf"]])


def finite(term: Term) -> list[Term]:
    """That the value of this call itself is finite."""
    while term.op == "call" and local(term.data):
        term = opened(term)
    if key_of(term) not in _FINITE:
        return []
    found = [each for each in conjuncts(at_call(term, term.data.domain)) if key_of(each)]
    if term.hint == ATTAINED:
        over, function = written(term)
        name = "max" if key_of(term) == notations.OVER["sup"] else "min"
        point = unused(Term("pair", (over, function)), over.sort.args[0])
        is_best = spelled(notations.ATTAINS[name], point, over, function)
        found.append(renamed(bind("exists", point, is_best), "x"))
    return found


@cache
def needs(term: Term) -> tuple[Term, ...]:
    """For all that is written in the term, the inner parts first."""
    return tuple({each.key: each for each in _needs(term)}.values())


def _needs(term: Term) -> Iterator[Term]:
    if term.op in ("forall", "exists", "lambda"):
        yield from _under(term, ())
    elif term.op == "call":
        yield from _of_call(term)
    elif term.op in ("implies", "and", "ite"):
        guard, *rest = term.args
        yield from needs(guard)
        stated = set() if term.op == "ite" else {each.key for each in conjuncts(guard)}
        for arg, holds in zip(
            rest, (guard, ~guard if term.op == "ite" else guard, *[guard] * len(rest)), strict=False
        ):
            further = (each for each in needs(arg) if each not in set(needs(guard)))
            for each in (each for each in further if each.key not in stated):
                yield each if is_random(guard) else implies(holds, each)
            stated |= {each.key for each in conjuncts(arg) if term.op == "and"}
    else:
        for arg in term.args:
            yield from needs(arg)


def _of_call(call: Term) -> Iterator[Term]:
    key = key_of(call)
    if found := local(call.data):
        yield from (each for arg in call.args for each in needs(arg))
        yield from _of_definition(call, found.own)
        return
    args = written(call) if key else list(call.args)
    if key == notations.WHERE_DEFINED:
        args = args[:1]
    for arg in args:
        if arg.op != "lambda":
            yield from needs(arg)
        elif key in notations.BETWEEN.values() or key == notations.SMALLEST:
            yield from _under(arg, args[-3:-1])
        elif key in _FROM_FIRST:
            yield from _under(arg, args[:1])
        else:
            yield from _under(arg, (), args[-2] if key in _OVER_SET and arg is args[-1] else None)
    yield from finite(call)


def _of_definition(call: Term, own: int) -> Iterator[Term]:
    """At a random argument, as in R(ĥ), it is finite wherever that may fall."""
    for at in range(len(call.args) - own, len(call.args)):
        if is_random(call.args[at]):
            point = unused(call, call.args[at].sort)
            point = (
                point
                if (named := variable(call.data.parameters[at].data, point.sort)).key in call.free
                else named
            )
            general = rebuild(call, (*call.args[:at], point, *call.args[at + 1 :]))
            yield from (_for_all(point, [], each) for each in _of_definition(general, own))
            return
    yield from needs(opened(call))


def _under(binder: Term, ends: Sequence[Term], among: Term | None = None) -> Iterator[Term]:
    if binder.data is OUTCOMES and not is_random(binder):
        yield from (surely(each, may_vary=True) for each in needs(open_binder(binder, OUTCOME)))
        return
    index = unused(binder)
    while any(index.key in each.free for each in (*ends, *([] if among is None else [among]))):
        index = variable(index.data + "'", index.sort)
    guards = [] if among is None else [g for g in conjuncts(among(index)) if g.op != "true"]
    guards += [ends[0] <= index] if ends else []
    guards += [index <= ends[1]] if ends[1:] and not is_random(ends[1]) else []
    for each in needs(open_binder(binder, index)):
        yield _for_all(index, guards, each)


def _for_all(index: Term, guards: Sequence[Term], need: Term) -> Term:
    body = need.args[1] if need.op == "implies" else need
    if index.key not in body.free:
        return body if index.key in need.free else need
    return bind("forall", index, implies(all_of(*guards), need) if guards else need)


class Finiteness:
    """Goes through the hypotheses and then the conclusion, and adds nothing that is known."""

    def __init__(self, outer: "Finiteness | None" = None) -> None:
        self.known: set[str] = set(outer.known) if outer else set()
        self.depth: int = outer.depth + 1 if outer else 0

    def _new(self, conditions: Sequence[Term]) -> list[Term]:
        found = {each.key: each for each in conditions if each.key not in self.known}
        self.known |= found.keys()
        return list(found.values())

    def asserted(self, formula: Term) -> list[Term]:
        """A hypothesis, after the finiteness that it states."""
        if formula.op == "and":
            parts = [self.asserted(arg) for arg in formula.args]
            if any(each[1:] for each in parts) and _is_chain(formula):
                return [*(need for each in parts for need in each[:-1]), formula]
            return [_joined([each for part in parts for each in part], formula)]
        if formula.op in ("forall", "exists"):
            return [self._inside(formula, lambda inner, body: inner.conjoined(body))]
        if formula.op == "implies":
            inner = Finiteness(self)
            *before, guard = inner.asserted(formula.args[0])
            self.known |= {each.key for each in (*before, formula)}
            return [*before, Term("implies", (guard, inner.conjoined(formula.args[1])))]
        found = self._new(needs(formula))
        self.known.add(formula.key)
        return [*found, formula]

    def conjoined(self, formula: Term) -> Term:
        *before, last = self.asserted(formula)
        return all_of(*before, *(last.args if before and last.op == "and" else [last]))

    def _inside(self, binder: Term, change: Callable[["Finiteness", Term], Term]) -> Term:
        # No statement has such a name, so nothing that is known can be about it.
        index = variable(f"_{self.depth}''", binder.data)
        body = open_binder(binder, index)
        inner = Finiteness(self)
        found = change(inner, body)
        result = binder if found is body else renamed(bind(binder.op, index, found), binder.hint)
        self.known.add(result.key)
        return result

    def concluded(self, formula: Term) -> tuple[list[Term], Term]:
        """What a conclusion takes for granted, and all that it then claims."""
        parts = formula.args if formula.op == "and" else (formula,)
        # What one part says outright to be finite, another does not take for granted.
        said = (*conjuncts(formula), *(each for part in parts for each in _claims(part)))
        claims = {each.key for each in said} - self.known
        assumed: list[Term] = []
        claimed: list[Term] = []
        for part in parts:
            if part.op == "exists":
                claimed += self.asserted(part)
            elif part.op == "forall":
                claimed.append(self._inside(part, lambda inner, body: inner.guarded(body)))
            elif part.op in ("implies", "and"):
                claimed.append(
                    Finiteness(self).guarded(part)
                    if part.op == "implies"
                    else self._nested(part, assumed)
                )
            else:
                found = self._new(needs(part))
                assumed += [each for each in found if each.key not in claims]
                if any(each.key in claims for each in found):
                    assumed += self._new([*_from_below(part), *_members(part)])
                claimed += [*(each for each in found if each.key in claims), part]
                self.known.add(part.key)
        return assumed, _joined(claimed, formula)

    def _nested(self, formula: Term, assumed: list[Term]) -> Term:
        more, found = self.concluded(formula)
        assumed += more
        return found

    def guarded(self, formula: Term) -> Term:
        guards: list[Term] = []
        if formula.op == "implies":
            guards, formula = conjuncts(guard := self.conjoined(formula.args[0])), formula.args[1]
        assumed, claimed = self.concluded(formula)
        if guards and not assumed:
            return Term("implies", (guard, claimed))
        return implies(*guards, *assumed, claimed) if guards or assumed else claimed


def _is_chain(formula: Term) -> bool:
    if any(link.op not in ("le", "lt", "eq") for link in formula.args):
        return False
    return all({*one.args} & {*other.args} for one, other in pairwise(formula.args))


def _joined(parts: list[Term], formula: Term) -> Term:
    is_same = formula.op == "and" and len(parts) == len(formula.args)
    return Term("and", tuple(parts)) if is_same else all_of(*parts)


def _at_an_outcome(formula: Term) -> Term | None:
    """What it says to hold almost surely, if it is of that form."""
    if key_of(formula) != notations.SURELY:
        return None
    (event,) = written(formula)
    return (written(event)[0] if key_of(event) == notations.WHERE_DEFINED else event)(OUTCOME)


def _is_convergence(need: Term) -> bool:
    if need.op == "forall":
        return _is_convergence(open_binder(need, unused(need)))
    inner = need.args[1] if need.op == "implies" else _at_an_outcome(need)
    return key_of(need) in _CLAIMED if inner is None else _is_convergence(inner)


def with_convergence(formula: Term, known: frozenset[str] = frozenset()) -> Term:
    """Within P, "or", "not" and "if and only if", a_n → 0 is just false if there is no limit."""
    if not any(map(_is_convergence, needs(formula))):
        return formula
    if formula.op in ("forall", "exists"):
        index = unused(formula)
        body = with_convergence(open_binder(formula, index), known)
        return renamed(bind(formula.op, index, body), formula.hint)
    if formula.op not in ("and", "implies"):
        found = (each for each in needs(formula) if _is_convergence(each))
        return all_of(*(each for each in found if each.key not in known), formula)
    parts = []
    for arg in formula.args:
        parts.append(with_convergence(arg, known))
        known |= {each.key for each in conjuncts(parts[-1])}
    if formula.op == "implies":
        return Term("implies", tuple(parts))
    return all_of(*(each for part in parts for each in conjuncts(part)))


def may_be_infinite(formula: Term, hypotheses: Sequence[Term]) -> bool:
    """Whether a series that is not said to converge is in the larger side, where +∞ would do."""
    known = {part.key for each in hypotheses for part in conjuncts(each)}
    unsaid = (each for each in needs(formula) if _is_convergence(each))
    larger = (each.args[1] for each in subterms(formula) if each.op in ("le", "lt"))
    return any(surely(each).key not in known for each in unsaid) and any(
        key_of(unfolded(part)) == notations.SERIES for each in larger for part in subterms(each)
    )


def _claims(atom: Term) -> list[Term]:
    if atom.op in ("forall", "exists", "implies", "and"):
        return []
    found = [each for each in needs(atom) if _is_convergence(each)]
    if atom.op in ("le", "lt") and key_of(unfolded(atom.args[0])) in _BOUNDED:
        elsewhere = {each.key for each in needs(atom.args[1])}
        found += [each for each in finite(atom.args[0])[:1] if each.key not in elsewhere]
    if (sure := _at_an_outcome(atom)) is not None:
        found += [
            surely(each) for part in conjuncts(sure) for each in _claims(part) if is_random(each)
        ]
    return found


def _from_below(atom: Term) -> list[Term]:
    """A mean that is claimed to be below +∞ is still assumed to be above −∞."""
    mean = unfolded(atom.args[0]) if atom.op in ("le", "lt") else atom
    if key_of(mean) != notations.MEAN:
        return []
    (values,) = written(mean)
    wrapper = values if key_of(values) == notations.WHERE_DEFINED else None
    function = values if wrapper is None else written(wrapper)[0]
    point = unused(function)
    if is_nonnegative(function(point)):
        return []
    lower = renamed(bind("lambda", point, minimum(function(point), 0)), function.hint or "x")
    if wrapper is not None:
        lower = rebuild(wrapper, tuple(lower if arg is function else arg for arg in wrapper.args))
    return finite(rebuild(mean, tuple(lower if arg is values else arg for arg in mean.args)))


def _members(atom: Term) -> list[Term]:
    """Likewise a supremum, which over an empty set is −∞, and so no counterexample.

    Evaluation could seldom confirm a member of a set of reals, and never finds such a set empty.
    """
    if (sure := _at_an_outcome(atom)) is not None:
        found = (each for part in conjuncts(sure) for each in _members(part))
        return [surely(each, may_vary=True) for each in found]
    side = unfolded(atom.args[0]) if atom.op in ("le", "lt") else atom
    if key_of(side) != notations.OVER["sup"]:
        return []
    over = written(side)[0]
    point = unused(over, over.sort.args[0])
    is_a_ray = over(point).op in ("le", "lt") and any(map(point.same, over(point).args))
    if not over.free or is_a_ray or "Real" in point.sort.key:
        return []
    return [renamed(bind("exists", point, over(point)), over.hint or "x")]
