"""Prose with typeset formulas. Whatever is not a formula stays text."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from markupsafe import Markup, escape
from pylatexenc.latex2text import LatexNodes2Text

from pacproof.checks.language.prose import LONGEST, Piece, pieces
from pacproof.checks.output.report.mathml import typeset_typed
from pacproof.checks.output.views.text import visible

# It stands in for a formula. `visible` lets no text hold one.
_PLACE = "\x01"
_REFERENCE = re.compile(r"\\(?:[a-zA-Z]*ref|cite[a-z]*)\*?\s*((?:\[[^][]*\])*)\{([^{}]*)\}")


def with_formulas(text: str, prose: Callable[[str], Markup]) -> Markup:
    return Markup().join(_formula(p) if p.latex else prose(p.source) for p in pieces(text))


def manuscript(latex: str) -> Markup:
    """A paper's own wording. What cannot be read is shown as it was typed."""
    found = list(pieces(visible(latex)))
    formulas = [_formula(piece) for piece in found if piece.latex]
    source = "".join(_PLACE if piece.latex else piece.source for piece in found)
    with suppress(Exception):  # The converter's errors share no base class.
        if len(latex) <= LONGEST:
            text = _Reader().latex_to_text(_REFERENCE.sub(r"{[\2]}\1", source))
            text = re.sub(r"\s*\n\s*", lambda gap: "\n" if gap[0].count("\n") > 1 else " ", text)
            # A formula may have gone with a comment, and then the others would be misplaced.
            parts = zip(text.strip().split(_PLACE), [*formulas, Markup()], strict=True)
            return Markup().join(escape(visible(words)) + formula for words, formula in parts)
    return Markup("<code>{}</code>").format(visible(latex))


def _formula(piece: Piece) -> Markup:
    inside = typeset_typed(piece.latex, piece.source)
    kind = "formula displayed" if piece.is_displayed else "formula inline"
    return Markup('<span class="{}">{}</span>').format(kind, inside)


class _Reader(LatexNodes2Text):  # type: ignore[misc]
    def macro_node_to_text(self, node: Any) -> str:
        """The library would drop a macro that it does not know."""
        if node.macroname == "item":
            return f"\n\n{super().macro_node_to_text(node).strip().replace('*', '•', 1)} "
        if self.latex_context.get_macro_spec(node.macroname) is None:
            return f"{node.latex_verbatim().rstrip()} "
        return str(super().macro_node_to_text(node))
