"""What holds of every statement, tried on random ones."""

import re
from pathlib import Path
from random import Random

import pytest

import pacproof as pp
from pacproof.checks.language.writer import reading

PARAGRAPHS = (Path(__file__).parent / "paragraphs.txt").read_text(encoding="utf-8").splitlines()

# Each form is in plain text and in LaTeX. A capital between @ is a part to fill in.
DECLARATIONS = (
    "Let x, y in (0, 1), u, v in R^d, f : R -> R and a_1, ..., a_n > 0. "
    "Let X, Y be random variables. ",
    r"Let $x, y \in (0, 1)$, $u, v \in \mathbb{R}^d$, $f : \mathbb{R} \to \mathbb{R}$ and "
    r"$a_1, \dots, a_n > 0$. Let $X, Y$ be random variables. ",
)
LEAVES = {
    "N": [("x", "x"), ("y", "y"), ("n", "n"), ("3", "3"), ("a_1", "a_{1}"), ("pi", r"\pi")],
    "V": [("u", "u"), ("v", "v")],
    "R": [("X", "X"), ("Y", "Y")],
    "F": [("@N <= @N", r"$@N \le @N$"), ("@N != @N", r"$@N \ne @N$"), ("@R > @N", "$@R > @N$")],
}
FORMS = {
    "N": [
        ("(@N + @N)", r"\left(@N + @N\right)"),
        ("(@N - @N)", "(@N - @N)"),
        ("(@N * @N)", r"(@N \cdot @N)"),
        ("((@N)/(@N))", r"\frac{@N}{@N}"),
        ("(@N)^2", "(@N)^{2}"),
        ("exp(@N)", r"(\mathrm{e}^{@N})"),
        ("log(@N)", r"\ln(@N)"),
        ("sqrt(@N)", r"\sqrt{@N}"),
        ("abs(@N)", r"\lvert @N \rvert"),
        ("floor(@N)", r"\lfloor @N \rfloor"),
        ("min(@N, @N)", r"\min\{@N, @N\}"),
        ("f(@N)", "f(@N)"),
        ("(sum_{i=1}^n a_i * @N)", r"(\sum_{i=1}^{n} a_i \cdot @N)"),
        ("(max_{j in [n]} (a_j + @N))", r"(\max_{1 \le j \le n} (a_j + @N))"),
        ("⟨@V, @V⟩", r"\langle @V, @V \rangle"),
        ("‖@V‖_1", r"\lVert @V \rVert_1"),
        ("E[@R]", r"\mathbb{E}[@R]"),
        ("Var(@R)", r"\operatorname{Var}(@R)"),
        ("P(@R >= @N)", r"\Pr[@R \geq @N]"),
        ("1{@N < @N}", r"\mathbf{1}\{@N < @N\}"),
    ],
    "V": [("(@V - @V)", "(@V - @V)"), ("(@N * @V)", r"(@N \cdot @V)")],
    "R": [("(@R + @N)", "(@R + @N)"), ("(@R * @R)", r"(@R \times @R)"), ("exp(@R)", r"\exp(@R)")],
    "F": [
        *LEAVES["F"],
        ("(@F and @F)", "(@F and @F)"),
        ("(@F or @F)", "(@F or @F)"),
        ("(for all t > 0, t >= @N or @F)", r"(for every $t > 0$, $t \ge @N$ or @F)"),
        ("(there is k in [n] such that a_k < @N)", r"($a_k < @N$ for some $k \in [n]$)"),
        ("(almost surely, @F)", "(with probability one, @F)"),
    ],
}


def grown(random, form, depth):
    plain, latex = (re.split("@([A-Z])", each) for each in form)
    for at in range(1, len(plain), 2):
        choices = (FORMS if random.random() < depth / 3 else LEAVES)[plain[at]]
        plain[at], latex[at] = grown(random, random.choice(choices), depth - 1)
    return "".join(plain), "".join(latex)


@pytest.fixture(scope="module")
def statements():
    random, sentences = Random(20), ("Assume that @F. Then @F.",) * 2
    return [
        [
            start + rest
            for start, rest in zip(DECLARATIONS, grown(random, sentences, 3.5), strict=True)
        ]
        for _ in range(40)
    ]


def test_plain_text_and_latex_agree(statements):
    for plain, latex in statements:
        assert pp.formula(plain).same(pp.formula(latex)), (plain, latex)


def test_a_reading_reads_back_as_the_same_term(statements):
    for plain, _ in statements:
        term = pp.formula(plain)
        assert reading(term) is not None, plain
        assert pp.formula(reading(term)).same(term), plain


def test_a_foreign_word_is_refused_wherever_it_stands():
    random, words = Random(21), ("roughly", "nice", "asymptotically", "never", "unless", "compact")
    for text in PARAGRAPHS:
        gaps = [0, len(text), *(found.start() for found in re.finditer(" ", text))]
        for at in random.sample(gaps, 6):
            word = random.choice(words)
            is_in_formula = text[:at].count("$") % 2
            spelled = rf"\text{{ {word} }}" if is_in_formula and random.random() < 0.5 else word
            with pytest.raises(pp.InputError):
                pp.formula(f"{text[:at]} {spelled} {text[at:]}")


def mangled(random, corpus):
    def pieces():
        return re.findall(r"\\?[A-Za-z]+|\d+|.", random.choice(corpus))

    found = pieces()
    for _ in range(random.choice((1, 1, 2, 4))):
        at, other = random.randrange(len(found) + 1), random.choice((found, pieces())) or [""]
        start = random.randrange(len(other))
        taken = other[start : start + random.choice((0, 1, 1, 2, 8))]
        found[at : at + random.choice((0, 1, 1, 3, 1000))] = taken
    return "".join(found)


def test_a_mangled_statement_is_read_or_refused():
    random, outcomes = Random(22), set()
    for _ in range(800):
        try:
            reading(pp.formula(mangled(random, PARAGRAPHS)))
            outcomes.add("read")
        except pp.InputError:
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}


@pytest.mark.parametrize(
    "opening",
    ["(", "|", "||", "-", "E ", "P(", "not ", "for all y, ", "if x > 0 then ", r"\frac{", r"\text{",
     r"\underbrace{", r"\underset{", "x^", "sum_{i=1}^x ", "x > 0 where ", "x > 0. Hence "],
)  # fmt: skip
def test_deep_nesting_is_refused(opening):
    with pytest.raises(pp.InputError):
        pp.formula(f"Let x > 0. Then {opening * (9000 // len(opening))}")
