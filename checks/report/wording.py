"""The words and signs that the page and the Markdown share."""

import re
import shlex
import unicodedata
from collections.abc import Mapping
from decimal import Context, Decimal

from pacproof.checks.claims.records import Entry, Verdict
from pacproof.checks.logic.typesetting import TEXT
from pacproof.checks.runner.locations import is_built_in_name, short_path

SIGNS = {
    Verdict.PROVED: "✓",
    Verdict.CONDITIONAL: "⇒",
    Verdict.BOUNDED: "≤",
    Verdict.REFUTED: "✗",
    Verdict.CITED: "†",
    Verdict.UNKNOWN: "?",
    Verdict.ERROR: "!",
}

_REORDERING = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
_EMPHASIS = re.compile(r"(?<![\w*])\*(\w[\w ]*)\*")
_LONG_FRACTION = re.compile(r"(?<![\w./^])(\d+)/(\d{5,})(?![\w/^]|\.\d)")


def visible(text: str) -> str:
    """The text with control codes, and marks that reorder a line, spelled out."""
    if text.isprintable():
        return text
    return "".join(
        ascii(character)[1:-1] if _is_hidden(character) else character
        for character in text.replace("\r\n", "\n")
    )


def _is_hidden(character: str) -> bool:
    return character not in "\n\t" and (
        unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp")
        or unicodedata.bidirectional(character) in _REORDERING
    )


def title_of(entry: Entry) -> str:
    """A built-in docstring stresses names with stars. A user's title is shown as it is."""
    return _EMPHASIS.sub(r"\1", entry.title) if is_built_in_name(entry.module) else entry.title


def with_decimals(text: str) -> str:
    """Each fraction too long to size up by eye, followed by its first digits."""

    def approximated(found: re.Match[str]) -> str:
        top, bottom = map(Decimal, found.groups())
        return f"{found[0]} (≈ {Context(prec=4).divide(top, bottom):g})" if bottom else found[0]

    return _LONG_FRACTION.sub(approximated, text)


def equations(values: Mapping[str, str]) -> list[str]:
    """Each variable's value, under the name that the statement prints."""
    return [f"{TEXT.name(name)} = {value}" for name, value in values.items()]


def command_for(entry: Entry) -> str:
    """What reproduces the verdict, from the folder in which the report was made."""
    built_in = is_built_in_name(entry.module)
    path = short_path(entry.file)
    path = f"./{path}" if path.startswith("-") else path
    if entry.kind == "module":
        return "pacproof check" if built_in else shlex.join(["pacproof", "check", path])
    return shlex.join(["pacproof", "show", entry.id, *([] if built_in else [path])])
