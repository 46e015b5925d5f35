"""What the commands of LaTeX stand for."""

import re

_SPELLINGS = {
    "*": "cdot times ast",
    "/": "div",
    "<": "lt",
    ">": "gt",
    "<=": "le leq leqslant leqq",
    ">=": "ge geq geqslant geqq",
    "!=": "ne neq",
    "->": "Rightarrow Longrightarrow implies",
    "<->": "Leftrightarrow Longleftrightarrow iff",
    "\\to": "to rightarrow longrightarrow",
    "and": "wedge land",
    "or": "vee lor",
    "not": "neg lnot",
    "∀": "forall",
    "∃": "exists",
    "∈": "in",
    "∉": "notin",
    "⊆": "subseteq",
    "⊂": "subset",
    "∩": "cap",
    "∪": "cup",
    "∖": "setminus",
    "∅": "emptyset varnothing",
    "∼": "sim",
    "∞": "infty",
    "⊤": "top intercal",
    "…": "dots ldots dotsc dotsb cdots",
    ":": "colon",
    ":=": "coloneqq coloneq triangleq",
    "|": "vert",
    "\\mid": "mid",
    "‖": "| Vert parallel",
    "\\lVert": "lVert",
    "\\rVert": "rVert",
    "⟨": "langle",
    "⟩": "rangle",
    "⌊": "lfloor",
    "⌋": "rfloor",
    "⌈": "lceil",
    "⌉": "rceil",
    "[": "lbrack",
    "]": "rbrack",
    "\\{": "{ lbrace",
    "\\}": "} rbrace",
    "\\lvert": "lvert",
    "\\rvert": "rvert",
    "\\frac": "frac dfrac tfrac cfrac nicefrac",
    "\\binom": "binom dbinom tbinom",
    "\\over": "over",
    "\\choose": "choose",
    "\\sqrt": "sqrt",
    "ℙ": "Pr",
    "\\\\": "\\ cr",
    # Wide spaces separate formulas as columns do.
    "&": "quad qquad",
}
SIGNS = {name: sign for sign, line in _SPELLINGS.items() for name in line.split()}

COMMAND = re.compile(r"\\([a-zA-Z]+|.|$)", re.DOTALL)
_END = "(?![a-zA-Z])"
_GROUP = r"\s*\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_DISPLAYS = "(?:align|aligned|equation|eqnarray|gather|gathered|multline|split|displaymath|math)"
_RESULTS = "(?:theorem|lemma|proposition|corollary|claim)"
_SIZE = r"(?:left|right|middle|[bB]igg?[lrm]?)"
# What changes only the looks of a formula.
UNSEEN = re.compile(
    rf"\\(?:label|(?:tag|[hv]space)\*?|[hv]?phantom){_GROUP}|\\(?:left|right)\s*\."
    rf"|\\(?:begin|end)\s*\{{{_RESULTS}\*?\}}"
    rf"|\\(?:{_SIZE}|(?:display|text|script)style|(?:no)?limits|nonumber|notag|qedhere"
    rf"|allowdisplaybreaks|noindent|(?:en|thin|med|thick)space|(?:math)?strut){_END}"
    r"|\\[,;:!\s]|~|_\s*\{\s*\}"
)
FENCE = re.compile(rf"\$\$?|\\[][()]|\\(?:begin|end)\s*\{{{_DISPLAYS}\*?\}}")
WORDS = re.compile(
    r"\\(?:text(?:rm|it|bf|normal|up)?|mbox|emph)\s*\{"
    r"|\\underline\s*\{(?=[a-zA-Z-]{3}[a-zA-Z\s-]*\})"
)


def _font(fonts: str, letters: str) -> re.Pattern[str]:
    letter = rf"\\(?:{fonts})\s*(?:\{{\s*(?:{letters})\s*\}}|(?:{letters}))"
    return re.compile(rf"\\(?:operatorname\*?|mathop)\s*\{{\s*{letter}\s*\}}|{letter}")


def _braced(letter: str) -> re.Pattern[str]:
    """What a macro for an operator prints, before its subscript or its bracket."""
    inside = _font(_BOARD, letter).pattern
    return re.compile(rf"\{{\s*(?:{inside})\s*\}}(?=\s*(?:[_([]|\\[{{!,]|\\{_SIZE}))")


def _set(words: str) -> str:
    """A group with these words, in any font or size."""
    return rf"\{{\s*(?:\\[a-z]+\s*){{0,2}}?(?:\{{\s*(?:{words})\s*\}}|(?:{words}))\s*\}}"


def _above(words: str) -> str:
    return rf"\\(?:overset|stackrel)\s*{_set(words)}\s*"


# The sign of independent draws from one law.
IID = "\\iid"
_IID = r"i\.?\s?i\.?\s?d\.?|IID"
_DEFINED = r"def\.?|\\Delta|\\triangle"
_BOARD = "mathbb|mathbbm|mathds|Bbb"
_OPERATOR = rf"{_BOARD}|mathbf|mathrm|mathsf|operatorname"
# Signs of more than one command.
PHRASES = {
    re.compile(rf"\\(?:left|[bB]igg?l)\s*(?:\||\\vert{_END})"): "\\lvert",
    re.compile(rf"\\(?:right|[bB]igg?r)\s*(?:\||\\vert{_END})"): "\\rvert",
    re.compile(rf"\\(?:left|[bB]igg?l)\s*(?:\\\||\\Vert{_END})"): "\\lVert",
    re.compile(rf"\\(?:right|[bB]igg?r)\s*(?:\\\||\\Vert{_END})"): "\\rVert",
    re.compile(rf"\\(?:middle|[bB]igg?m)\s*(?:\||\\vert{_END})"): "\\mid",
    re.compile(r"\\not\s*="): "!=",
    re.compile(rf"\\not\s*\\in{_END}"): "∉",
    re.compile(r"\\\\\*?(?:\[\s*-?[\d.]+\s*(?:pt|mm|cm|em|ex)\s*\])"): "\\\\",
    re.compile(rf"\\mathrm\s*(?:\{{e\}}|e{_END})"): "\\e",
    re.compile(r"\\begin\s*\{d?cases\}"): "\\cases",
    re.compile(r"\\end\s*\{d?cases\}"): "\\endcases",
    re.compile(rf"{_above(_DEFINED)}(?:\{{=\}}|=)"): ":=",
    re.compile(r"\\vcentcolon\s*="): ":=",
    re.compile(rf"{_above(_IID)}(?:\{{\s*\\sim\s*\}}|\\sim)|\\sim\s*_{_set(_IID)}"): IID,
    re.compile(r"\\math(?:sf|rm)\s*(?:\{T\}|T)"): "⊤",
    _font(_BOARD, "R"): "ℝ",
    _font(_BOARD, "N"): "ℕ",
    _font(_BOARD, "Z"): "ℤ",
    re.compile(rf"(?!\\(?:mathrm|mathsf|operatorname) ){_font(_OPERATOR, 'E').pattern}"): "𝔼",
    re.compile(rf"(?!\\(?:mathrm|mathsf|operatorname) ){_font(_OPERATOR, 'Pr|P').pattern}"): "ℙ",
    _braced("E"): "𝔼",
    _braced("P"): "ℙ",
    _font(_BOARD, "V"): "𝕍",
    _font(f"{_BOARD}|mathbf", "1|I"): "𝟙",
    _font("mathbf|boldsymbol|bm|vec", "0"): "𝟘",
}
_GAP = r"(?:\s|\\[,;:!])*"
_ARG = rf"\\?arg{_GAP}\\?(?:min|max){_END}"
ARG = re.compile(rf"\\(?:operatorname\*?|mathrm|mathop)\s*\{{\s*{_ARG}\s*\}}|{_ARG}")

# A relation under a label, as in \overset{(a)}{\le}. Any other mark may change what it says.
_LABEL = r"(?:\([\w*.\\\s]{1,12}\)|\\(?:eq)?ref\{[^{}]*\}|\(\\ref\{[^{}]*\}\))"
_NOTE = rf"\\(?:text|mathrm|mbox)\s*\{{\s*(?:{_LABEL}|[A-Z][a-z][\w\s'’-]*|[A-Z][A-Z-]+)\s*\}}"
ANNOTATED = re.compile(
    rf"\\(?:overset|underset|stackrel)\s*\{{\s*(?:{_LABEL}|{_NOTE})\s*\}}"
    r"\s*\{\s*([<=>]|\\[a-z]+)\s*\}"
)
REMARK = re.compile(rf"\\(?:tag\*?|overset|underset|stackrel){_GROUP}")
UNDERSET = re.compile(rf"\\underset(?=({_GROUP})({_GROUP}))")
BRACE = re.compile(r"\\(?:under|over)brace\s*(?=\{)")
BRACE_LABEL = re.compile(rf"\s*[_^](?:{_GROUP}|\s*\\[a-zA-Z]+(?:{_GROUP})?|\s*\w)")
CONDITION = re.compile(
    r"[<>=≤≥≠∈]|\\(?:[lgn]eq?(?:slant|q)?|[lg]t|(?:not)?in|forall|to)(?![a-zA-Z])"
    r"|\b(?:if|for|when\w*|provided|unless|assuming|even|odd|eventually|asymptotic\w*)\b",
    re.IGNORECASE,
)
# A space that was asked for, and that is wider than the \, of a product.
SPACE = re.compile(r"\\[;:\s]|~|\\,\s*\\,|\\(?:h|en|med|thick)space")

MATRICES = "matrices are not read yet"
GROWTH = "orders of growth such as O(·) are not read yet; write the bound with its constant"
ADVICE = {
    "lg": "write \\log_2 or \\log_{10}",
    "mapsto": "name the function, as in: Define $f(x) = x^2$",
    "pm": "state each sign on its own",
    "%": "write a percentage as a decimal, such as 0.05",
    **dict.fromkeys(("approx", "simeq", "lesssim", "gtrsim", "ll"), "state an inequality instead"),
    **dict.fromkeys(("int", "iint", "oint"), "integrals are not read yet"),
    **dict.fromkeys(("nabla", "partial"), "gradients and derivatives are not read yet"),
    **dict.fromkeys(("det", "succeq", "preceq", "succ", "prec", "otimes"), MATRICES),
    **dict.fromkeys(("limsup", "liminf"), "write \\lim, or a bound for all large indices"),
}


def is_latex(text: str) -> bool:
    """Such a text means what TeX would print."""
    return "\\" in text or "$" in text
