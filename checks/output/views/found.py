"""What `find` prints, and `show` for a symbol."""

from collections.abc import Sequence

from pacproof.checks.claims.records import Entry, Verdict
from pacproof.checks.output.views.claim_json import entry_json
from pacproof.checks.output.views.console import Console
from pacproof.checks.runner.catalog import Catalog
from pacproof.checks.tools.finding.index import Card, Home
from pacproof.checks.tools.finding.symbols import Description, Helper

_MAIN_LEMMAS = 8


def found_json(entry: Entry, home: Home | None) -> dict[str, object]:
    return {**entry_json(entry), "import": home and home.line, "public": home and home.is_public}


def print_found(console: Console, entry: Entry, home: Home | None) -> None:
    console.paragraph(entry.id, style="bold")
    is_own_name = entry.title == entry.id.rpartition(".")[2].replace("_", " ")
    if about := ": ".join(filter(None, (entry.source, "" if is_own_name else entry.title))):
        console.paragraph(about, indent=2)
    if entry.role == "claim" and entry.expected is not Verdict.PROVED:
        console.paragraph(f"Its expected verdict is {entry.expected}.", indent=2, style="yellow")
    console.formula(entry.statement, indent=2)
    if home is not None:
        console.line("  ", (_import(home), "dim"))


def print_symbol(console: Console, symbol: Description, catalog: Catalog) -> None:
    console.paragraph(symbol.signature, style="bold")
    if symbol.meaning.words:
        console.paragraph(symbol.meaning.words)
    console.line()
    console.field("written", symbol.written)
    console.field("definition", symbol.meaning.equation or "none: it is a primitive")
    console.field("domain", symbol.domain or "it is defined everywhere")
    if symbol.home is not None:
        console.field("import", _import(symbol.home), is_wrapped=False)
    if symbol.units:
        console.heading("Main lemmas and claims")
        _print_statements(console, symbol.units[:_MAIN_LEMMAS], catalog)
    if more := symbol.units[_MAIN_LEMMAS:]:
        console.line()
        console.paragraph(f"{len(more)} more: see `pacproof find {symbol.meaning.name}`.")


def print_helper(console: Console, helper: Helper) -> None:
    console.paragraph(helper.signature, style="bold")
    if helper.words:
        console.paragraph(" ".join(helper.words.split()))
    console.line()
    console.field("kind", "it is written in Python, and is no symbol of its own")
    console.field("import", _import(helper.home), is_wrapped=False)


def _print_statements(console: Console, cards: Sequence[Card], catalog: Catalog) -> None:
    for entry in (catalog.entry(card.id) for card in cards):
        is_doubtful = entry.role == "claim" and entry.expected is not Verdict.PROVED
        remark = f" (expected: {entry.expected})" if is_doubtful else ""
        console.paragraph(f"{entry.id}{remark}", indent=2, style="dim")
        console.formula(entry.statement, indent=4)


def _import(home: Home) -> str:
    remarks = {None: "", True: "  # public", False: "  # not public: it may change"}
    return home.line + remarks[home.is_public]
