"""The variables that --nat, --int and --real declare."""

from collections.abc import Iterable, Mapping

from pacproof.checks.core.errors import InputError
from pacproof.checks.core.logic.formulas import nat, variable
from pacproof.checks.core.logic.sorts import INT, REAL
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.language.names import canonical
from pacproof.checks.language.tokens import tokenize

Texts = str | Iterable[str]

# No option may declare one of these. Every other word gives way to a variable.
_RESERVED = "exp log ln log2 log10 sqrt abs floor ceil min max factorial binomial sum pi and or not"
RESERVED = frozenset(_RESERVED.split())


def texts_of(given: object, option: str) -> list[str]:
    texts = [given]
    if isinstance(given, Iterable) and not isinstance(given, str | Term):
        texts = list(given)
    if not all(isinstance(text, str) for text in texts):
        raise InputError(f"{option} takes a string or a list of strings, not {given!r}")
    return list(map(str, texts))


def declared_by(declared: Mapping[str, Texts], option: str) -> dict[str, Term]:
    """By their names as given. `option` is how an error writes the name of an option."""
    kinds: dict[str, str] = {}
    spellings: dict[str, str] = {}
    for kind, lists in declared.items():
        flag = option.format(kind)
        for name in ",".join(texts_of(lists, flag)).replace(",", " ").split():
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
    return {name: _variable(canonical(name), kind) for name, kind in kinds.items()}


def _variable(name: str, kind: str) -> Term:
    return nat(name) if kind == "nat" else variable(name, INT if kind == "int" else REAL)
