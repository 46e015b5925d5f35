"""What the commands of LaTeX stand for in a line."""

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
    "and": "wedge land",
    "or": "vee lor",
    "not": "neg lnot",
    "∈": "in",
    "∞": "infty",
    "…": "dots ldots dotsc cdots",
    "|": "vert",
    "‖": "| Vert parallel",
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
    "\\frac": "frac dfrac tfrac cfrac",
    "\\binom": "binom dbinom tbinom",
    "\\over": "over",
    "\\choose": "choose",
    "\\sqrt": "sqrt",
    "\\\\": "\\ cr",
    # Wide spaces separate formulas as columns do.
    "&": "quad qquad",
}
SIGNS = {name: sign for sign, line in _SPELLINGS.items() for name in line.split()}
FUNCTIONS = frozenset({"exp", "log", "ln", "min", "max", "sum", "prod", "cosh", "sinh", "tanh"})

COMMAND = re.compile(r"\\([a-zA-Z]+|.|$)", re.DOTALL)
_END = "(?![a-zA-Z])"
_GROUP = r"\s*\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
_DISPLAYS = "(?:align|aligned|equation|eqnarray|gather|gathered|multline|split|displaymath|math)"
_SIZE = r"(?:left|right|middle|[bB]igg?[lrm]?)"
# What changes only the looks of a formula.
UNSEEN = re.compile(
    rf"\\(?:label|tag\*?){_GROUP}|\\(?:left|right)\s*\."
    rf"|\\(?:{_SIZE}|(?:display|text|script)style|(?:no)?limits|nonumber|notag|qedhere){_END}"
    r"|\\[,;:!\s]|~"
)
# These end a formula or start one, so that they can stand only around the line.
FENCE = re.compile(r"\$+|\\[][()]")
# Signs of more than one command.
PHRASES = {
    re.compile(rf"\\(?:begin|end)\s*\{{{_DISPLAYS}\*?\}}"): "&",
    re.compile(rf"\\(?:left|[bB]igg?l)\s*(?:\||\\vert{_END})"): "\\lvert",
    re.compile(rf"\\(?:right|[bB]igg?r)\s*(?:\||\\vert{_END})"): "\\rvert",
    re.compile(r"\\not\s*="): "!=",
    re.compile(r"\\\\\*?(?:\[\s*-?[\d.]+\s*(?:pt|mm|cm|em|ex)\s*\])"): "\\\\",
    re.compile(r"\\(?:text|mbox)\s*\{\s*and\s*\}"): "and",
    re.compile(r"\\(?:text|mbox)\s*\{\s*or\s*\}"): "or",
    re.compile(rf"\\mathrm\s*(?:\{{e\}}|e{_END})"): "\\e",
}
# A relation under a remark, as in \overset{(a)}{\le}.
ANNOTATED = re.compile(rf"\\(?:overset|underset|stackrel){_GROUP}\s*\{{\s*([<=>]|\\[a-z]+)\s*\}}")
REMARK = re.compile(rf"\\(?:tag\*?|overset|underset|stackrel){_GROUP}")
CONDITION = re.compile(
    r"[<>=≤≥≠∈]|\\(?:[lgn]eq?(?:slant|q)?|[lg]t|(?:not)?in|forall)(?![a-zA-Z])"
    r"|\b(?:if|for|when\w*|provided|unless|assuming|even|odd)\b"
)
# A space that was asked for, and that is wider than the \, of a product.
SPACE = re.compile(r"\\[;:\s]|~|\\,\s*\\,")

_WORDS = "words are not read; give a condition with --given"
ADVICE = {
    "lg": "write \\log_2 or \\log_{10}",
    "pm": "state each sign on its own",
    "forall": "it can only start the statement, as in \\forall n \\in \\mathbb{N}.",
    "exists": "a statement is about all values of its variables",
    "mathbb": "declare variables with --nat, --int or --real, and their ranges with --given",
    "to": "limits are not read; write \\Rightarrow for an implication",
    "%": "write a percentage as a decimal, such as 0.05",
    **dict.fromkeys(("approx", "sim", "simeq", "lesssim", "ll"), "state an inequality instead"),
    **dict.fromkeys(("text", "mbox"), _WORDS),
}


def is_latex(text: str) -> bool:
    """Such a line means what TeX would print."""
    return "\\" in text or "$" in text
