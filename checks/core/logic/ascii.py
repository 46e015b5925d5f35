"""Mathematics for a terminal that has only ASCII."""

import re
import unicodedata

# Signs that become words, and so need a space before and after a neighbouring name.
_WORDS = {
    "∀": "forall", "∃": "exists", "∄": "not exists", "¬": "not", "∧": "and", "∨": "or",
    "∈": "in", "∉": "not in", "⊆": "subset", "⊂": "subset", "⊇": "superset", "⊄": "not subset",
    "⊈": "not subset", "∪": "union", "∩": "intersect", "∘": "o", "∞": "inf", "√": "sqrt",
    "∛": "cbrt", "∑": "sum", "Σ": "sum", "∏": "prod", "⊤": "true", "⊥": "false", "ε": "eps",
    "ϵ": "eps", "λ": "lambda", "ℕ": "Nat", "ℤ": "Int", "ℚ": "Rat", "ℝ": "Real", "𝔹": "Bool",
    "⋂": "intersection", "⋃": "union", "∊": "in", "§": "Section", "✓": "yes", "✗": "no",
}  # fmt: skip
_SIGNS = {
    "≤": "<=", "≥": ">=", "≠": "!=", "≈": "~", "∼": "~", "≡": "==", "≔": ":=", "⇒": "=>",
    "⟹": "=>", "⇔": "<=>", "⟺": "<=>", "→": "->", "←": "<-", "↔": "<->", "↦": "|->", "⊢": "|-",
    "−": "-", "–": "-", "—": "--", "·": "*", "⋅": "*", "×": "x", "÷": "/", "⁄": "/", "±": "+-",
    "∖": "\\", "∅": "{}", "…": "...", "⋯": "...", "⌊": "floor(", "⌋": ")", "⌈": "ceil(", "⌉": ")",
    "⟨": "<", "⟩": ">", "∣": "|", "‖": "\\|", "⧺": "++", "′": "'", "″": "''", "‘": "'", "’": "'",
    "“": '"', "”": '"', "⋆": "*", "∗": "*", "•": "*", "─": "-", "│": "|", "┼": "+", "█": "#",
    "≦": "<=", "⩽": "<=", "≧": ">=", "⩾": ">=", "⟶": "->", "∙": "*", "∕": "/", "‐": "-", "ˆ": "^",
    "░": ".", "\N{COMBINING CIRCUMFLEX ACCENT}": "_hat", "\N{COMBINING MACRON}": "_bar",
}  # fmt: skip
_SCRIPTS = {"<super>": "^", "<sub>": "_"}
_GREEK = re.compile(r"GREEK (SMALL|CAPITAL) LETTER (\w+)$")
_SOFT_SPACE = "\0"


def to_ascii(text: str) -> str:
    if text.isascii():
        return text
    spelled = re.sub(r"[^\x00-\x7f]+", lambda run: _spell_run(run[0]), text)
    return re.sub(r"(?<=[^\W_])\x00+(?=[^\W_])", " ", spelled).replace(_SOFT_SPACE, "")


def _spell_run(run: str) -> str:
    pieces = []
    start = 0
    while start < len(run):
        mark = _script_mark(run[start])
        end = start + 1
        while mark and end < len(run) and _script_mark(run[end]) == mark:
            end += 1
        if mark:
            script = to_ascii(unicodedata.normalize("NFKD", run[start:end]))
            simple = re.fullmatch(r"-?\d+|\w", script)
            pieces.append(f"{mark}{script}{_SOFT_SPACE}" if simple else f"{mark}({script})")
        else:
            pieces.append(_spell(run[start]))
        start = end
    return "".join(pieces)


def _script_mark(character: str) -> str:
    return _SCRIPTS.get(unicodedata.decomposition(character).partition(" ")[0], "")


def _spell(character: str) -> str:
    if character in _SIGNS:
        return _SIGNS[character]
    if character in _WORDS:
        return f"{_SOFT_SPACE}{_WORDS[character]}{_SOFT_SPACE}"
    if greek := _GREEK.match(unicodedata.name(character, "")):
        name = greek[2].lower() if greek[1] == "SMALL" else greek[2].capitalize()
        return f"{_SOFT_SPACE}{name}{_SOFT_SPACE}"
    parts = unicodedata.normalize("NFKD", character)
    if "⁄" in parts:
        return f"({parts.replace('⁄', '/')})"
    if parts != character:  # An accented letter or a script capital.
        return "".join(
            part if part.isascii() else _spell(part)
            for part in parts
            if not unicodedata.combining(part)
        )
    return "" if unicodedata.combining(character) else character.encode("unicode_escape").decode()
