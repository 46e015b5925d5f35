"""A question: a statement, its variables and its hypotheses, read and checked."""

from collections import ChainMap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial

from pacproof.checks.core.errors import InputError
from pacproof.checks.core.logic.definedness import definedness
from pacproof.checks.core.logic.formulas import for_all, implies, nat, variable
from pacproof.checks.core.logic.sorts import BOOL, INT, REAL
from pacproof.checks.core.logic.substitution import transform
from pacproof.checks.core.logic.terms import TRUE, Term
from pacproof.checks.language.cursor import MAX_LENGTH
from pacproof.checks.language.names import canonical
from pacproof.checks.language.parser import parse_formula
from pacproof.checks.language.places import Place
from pacproof.checks.language.quantifiers import quantified
from pacproof.checks.language.tokens import tokenize
from pacproof.checks.language.vocabulary import RESERVED, symbols
from pacproof.checks.refuter.points import Kind

Texts = str | Iterable[str]

MAX_VARIABLES = 12
MAX_HYPOTHESES = 20


@dataclass(frozen=True, eq=False)
class Question:
    """The formulas have the variables free, except `statement`."""

    text: str
    # Only the variables that occur, in the order of their declaration.
    kinds: Mapping[str, Kind]
    # What is given, then what the statement itself assumes. Each guards those after it.
    hypotheses: tuple[Term, ...]
    conclusion: Term
    places: Mapping[Term, Sequence[Place]]
    # The comparisons of the conclusion, if it is a chain.
    links: tuple[Term, ...] = ()

    @cached_property
    def variables(self) -> Mapping[str, Term]:
        return _variables(self.kinds)

    @property
    def body(self) -> Term:
        return implies(*self.hypotheses, self.conclusion) if self.hypotheses else self.conclusion

    @property
    def statement(self) -> Term:
        return self.closed(self.body)

    def closed(self, formula: Term) -> Term:
        return for_all(list(self.variables.values()), formula)

    def about(self, link: Term) -> "Question":
        """One link, under the same hypotheses."""
        free = link.free.union(*(each.free for each in self.hypotheses))
        kinds = {name: self.kinds[name] for name, var in self.variables.items() if var.key in free}
        return replace(self, text=self.source(link), kinds=kinds, conclusion=link, links=())

    def source(self, part: Term) -> str:
        """A part as it was typed. The terms of two sums may be one, whatever their indices."""
        sources = list(dict.fromkeys(place.source for place in self.places.get(part, ())))
        return " or ".join(sources if part.loose else sources[:1]) or str(part)


def sides(formula: Term) -> tuple[Term, ...]:
    """The numbers that a formula compares, in the order typed. Any other formula has none."""
    if formula.op == "not" and formula.args[0].op == "eq":
        formula = formula.args[0]
    if formula.op not in ("eq", "le", "lt") or formula.args[0].sort is BOOL:
        return ()
    return formula.args[::-1] if formula.hint == "reversed" else formula.args


def formula(
    text: str, *, nat: Texts = (), int: Texts = (), real: Texts = (), given: Texts = ()
) -> Term:
    """The statement that a line in `ask`'s notation makes about all values of its variables.

    Names are given as "a,b", "a b" or a list, and `given` is one hypothesis or several.
    """
    return read_question(text, {"nat": nat, "int": int, "real": real}, given, "{}=").statement


def read_question(
    text: str, declared: Mapping[Kind, Texts], given: Texts = (), option: str = "--{}"
) -> Question:
    """`option` is how an error writes the name of an option."""
    kinds, given = _kinds(declared, option), _texts(given, option.format("given"))
    if not isinstance(text, str):
        raise InputError(f"the statement must be a string, not {text!r}")
    if len(given) > MAX_HYPOTHESES:
        raise InputError(f"there are {len(given)} hypotheses; give at most {MAX_HYPOTHESES}")
    bound, start = quantified(text[:MAX_LENGTH])
    known = {canonical(name): kind for name, kind in kinds.items()}
    for name, kind in bound:
        if known.get(name, kind) != kind:
            raise InputError(f"the statement gives {name} a range, and so does an option; keep one")
        known[name] = kind
        if name not in map(canonical, kinds):
            kinds |= _kinds({kind: name}, "∀")
    return _read(text, start, kinds, given, option)


def _read(text: str, start: int, kinds: dict[str, Kind], given: list[str], option: str) -> Question:
    variables = _variables(kinds)
    advice = "declare it with {}, {} or {}".format(*map(option.format, ("nat", "int", "real")))
    read = partial(parse_formula, variables=variables, advice=advice)
    lines = [read(text, start=start)]
    lines += [read(each, what=f"hypothesis {at}") for at, each in enumerate(given, 1)]
    free = {key for line in lines for key in line.term.free}
    used = [name for name in kinds if variables[name].key in free]
    if len(used) > MAX_VARIABLES:
        raise InputError(f"there are {len(used)} variables; use at most {MAX_VARIABLES}")
    if len(used) < len(kinds):
        # The index of a sum keeps its name if only an unused variable has it too.
        return _read(text, start, {name: kinds[name] for name in used}, given, option)
    conclusion, *hypotheses = (line.term for line in lines)
    hypotheses.sort(key=_is_read_later)
    while conclusion.op == "implies":
        assumed, conclusion = conclusion.args
        hypotheses.append(assumed)
    places = ChainMap(*(dict(line.places) for line in lines))
    links = lines[0].chains.get(conclusion, ())
    return Question(text.strip(), kinds, tuple(hypotheses), conclusion, places, links)


def _is_read_later(hypothesis: Term) -> bool:
    """So that `x > 0` guards `log(x) < 1` whichever of them is given first. Any sum waits too."""

    def without_literal_power(part: Term, _: int) -> Term | None:
        if part.op == "call" and part.data is symbols().power and part.args[1].op == "number":
            return transform(part.args[0], without_literal_power) ** 1
        return None

    is_total = definedness(transform(hypothesis, without_literal_power)) is TRUE
    return hypothesis.height > 0 or not is_total


def _variables(kinds: Mapping[str, Kind]) -> dict[str, Term]:
    return {
        name: nat(canonical(name))
        if kind == "nat"
        else variable(canonical(name), INT if kind == "int" else REAL)
        for name, kind in kinds.items()
    }


def _texts(given: object, option: str) -> list[str]:
    texts = [given]
    if isinstance(given, Iterable) and not isinstance(given, str | Term):
        texts = list(given)
    if not all(isinstance(text, str) for text in texts):
        raise InputError(f"{option} takes a string or a list of strings, not {given!r}")
    return list(map(str, texts))


def _kinds(declared: Mapping[Kind, Texts], option: str) -> dict[str, Kind]:
    kinds: dict[str, Kind] = {}
    spellings: dict[str, str] = {}
    for kind, lists in declared.items():
        flag = option.format(kind)
        for name in ",".join(_texts(lists, flag)).replace(",", " ").split():
            tokens, key = tokenize(name, flag), canonical(name)
            if key in RESERVED:
                raise InputError(f"{flag} declares {name}, which is reserved; use another name")
            if len(tokens) != 2 or tokens[0].kind != "name" or not key.rstrip("'").isidentifier():
                example = f'{flag}"a,b"' if flag.endswith("=") else f"{flag} a,b"
                raise InputError(
                    f"{flag} declares {name!r}, which is not a name; write, say, {example}, "
                    f"and give ranges with {option.format('given')}"
                )
            if key in spellings and kinds[spellings[key]] != kind:
                other = option.format(kinds[spellings[key]])
                raise InputError(f"{name} is declared by both {other} and {flag}; keep one")
            if spellings.setdefault(key, name) != name:
                raise InputError(
                    f"{flag} declares {spellings[key]} and {name}, which are read as one name; "
                    "rename one"
                )
            kinds[name] = kind
    return kinds
