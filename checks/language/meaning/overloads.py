"""Chooses among the symbols that share a spelling, and fills in what the spelling leaves out."""

from collections.abc import Callable, Sequence

from pacproof.checks.core.logic.coercion import lift
from pacproof.checks.core.logic.sorts import INT, REAL, Sort
from pacproof.checks.core.logic.symbols import Symbol
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.language import spellings
from pacproof.checks.language.meaning.kinds import is_natural
from pacproof.checks.language.spellings import Form

# Gives an operand as a term, for a parameter of some sort.
Operand = Callable[[Sort], Term]
# Gives a parameter that is not written, by its name.
Implied = Callable[[str], Term | None]


class Ambiguous(Exception):
    """Two symbols fit equally well."""


def chosen(key: str, operands: Sequence[Operand], implied: Implied) -> Term | None:
    fits = [
        fit
        for symbol, form in spellings.symbols(key)
        if len(form.slots) == len(operands) and (fit := _fit(symbol, form, operands, implied))
    ]
    least = min((cost for cost, _ in fits), default=0)
    best = {term.key: term for cost, term in fits if cost == least}
    if len(best) > 1:
        raise Ambiguous(" and ".join(term.data.name for term in best.values() if term.op == "call"))
    return next(iter(best.values()), None)


def _fit(
    symbol: Symbol, form: Form, operands: Sequence[Operand], implied: Implied
) -> tuple[int, Term] | None:
    sorts: dict[Sort, Sort] = {}
    terms: dict[int, Term] = {}
    cost = 0
    for at, parameter in enumerate(symbol.parameters):
        if at not in form.slots:
            found = implied(parameter.data)
            if found is None or not parameter.sort.match(found.sort, sorts):
                return None
            # A family's symbol is preferred to a sequence's, which has no last index.
            terms[at], cost = found, cost - 1
    for at, operand in zip(form.slots, operands, strict=True):
        parameter = symbol.parameters[at]
        wanted = parameter.sort.substitute(sorts)
        given = operand(wanted)
        if wanted is INT and given.sort is REAL:
            terms[at], cost = whole(given), cost + 100
        else:
            terms[at] = lift(given, wanted)
            cost += 20 * (terms[at] is not given)
        if parameter.hint == "natural":
            cost += -10 if is_natural(given) else 10
        if not parameter.sort.match(terms[at].sort, sorts):
            return None
    return cost, symbol(*(terms[at] for at in sorted(terms)))


def spelled(key: str, *terms: Term, **implied: Term) -> Term:
    """For a notation of the library that is known to fit."""
    found = chosen(key, [lambda _, term=term: term for term in terms], implied.get)
    if found is None:
        raise LookupError(f"the library spells nothing as {key} for {[t.sort for t in terms]}")
    return found


def whole(term: Term) -> Term:
    """A real number that must be an integer, as one."""
    return term if term.sort is INT else spelled("whole", term)


def key_of(term: Term) -> str | None:
    """The first spelling of the symbol that the term calls."""
    forms = spellings.forms_of(term.data) if term.op == "call" else []
    return forms[0].key if forms else None


def written(call: Term) -> list[Term]:
    """The arguments that the first spelling shows, in its order."""
    return [call.args[at] for at in spellings.forms_of(call.data)[0].slots]


def argument(call: Term, name: str) -> Term | None:
    pairs = zip(call.data.parameters, call.args, strict=True)
    return next((given for parameter, given in pairs if parameter.data == name), None)
