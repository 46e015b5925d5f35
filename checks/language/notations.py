"""The notations that the grammar knows. The library says which symbols they stand for.

One notation may stand for several symbols, and the kinds of its operands choose among them.
"""

SLOT = "·"
NOTATIONS: set[str] = set()


def _notation(written: str) -> str:
    NOTATIONS.add(written)
    return written


POWER = _notation("·^{·}")
ROOT = _notation(r"\sqrt{·}")
CEILING = _notation(r"\lceil · \rceil")
FACTORIAL = _notation("·!")
BINOMIAL = _notation(r"\binom{·}{·}")
SUBSCRIPT = _notation("·_{·}")
# A function whose domain is not all of its sort, at a point.
VALUE = _notation("·(·)")

PLUS = _notation("· + ·")
MINUS = _notation("· - ·")
TIMES = _notation(r"· \cdot ·")
ZERO = _notation(r"\mathbf{0}")
INNER = _notation(r"\langle ·, · \rangle")
NORMS = {
    "2": _notation(r"\|·\|"),
    "1": _notation(r"\|·\|_1"),
    "∞": _notation(r"\|·\|_\infty"),
}

BETWEEN = {name: _notation(rf"\{name}_{{i=·}}^{{·}} ·") for name in ("sum", "prod", "max", "min")}
OVER = {
    name: _notation(rf"\{name}_{{x \in ·}} ·")
    for name in ("sum", "prod", "max", "min", "sup", "inf")
}
ATTAINS = {name: _notation(rf"· \in \arg\{name}_{{x \in ·}} ·") for name in ("min", "max")}
SERIES = _notation(r"\sum_{i=·}^{\infty} ·")
LIMIT = _notation(r"\lim_{· \le i \to \infty} ·")
SMALLEST = _notation("the ·-th smallest from · to · of ·")
LISTS = _notation("· lists a finite set")

LAW = _notation("· is a law on ·")
BOREL = _notation("the Borel sets")
MEASURABLE = _notation("· is ·-measurable")
RANDOM_IN = _notation("· is ·-measurable into ·")
GENERATED = _notation(r"\sigma(·)")
HISTORY = _notation("the history of ·")
INDEPENDENT_ALGEBRAS = _notation(r"· \perp ·")
SURELY = _notation("· almost surely")
PROBABILITY = _notation(r"\mathbb{P}(·)")
PROBABILITY_GIVEN = _notation(r"\mathbb{P}(· \mid ·)")
MEAN = _notation(r"\mathbb{E}[·]")
MEAN_GIVEN = _notation(r"\mathbb{E}[· \mid ·]")
# A variable or an event that is defined only almost surely.
WHERE_DEFINED = _notation("· where ·")

# That the value of a notation or a function exists and is finite.
FINITE = {
    OVER["sup"]: _notation(r"\sup_{x \in ·} · < \infty"),
    OVER["inf"]: _notation(r"\inf_{x \in ·} · > -\infty"),
    SERIES: _notation(r"\sum_{i=·}^{\infty} · converges"),
    LIMIT: _notation(r"\lim_{· \le i \to \infty} · exists"),
    "KL": _notation(r"KL(· \| ·) < \infty"),
}
