"""Paragraphs mean what the manual says, and what could be misread is refused."""

import re
from pathlib import Path

import pytest

import pacproof as pp
from pacproof.checks.language.reader import read
from pacproof.checks.language.writer import reading

HERE = Path(__file__).parent
PARAGRAPHS = (HERE / "paragraphs.txt").read_text(encoding="utf-8").splitlines()
GROUPS = (HERE / "variants.txt").read_text(encoding="utf-8").strip().split("\n\n")[1:]
MANUAL = (HERE.parents[2] / "docs" / "language.md").read_text(encoding="utf-8")

A = "Let a_1, ..., a_n be real numbers. "
X = "Let X, Y be random variables. "
XS = "Let X_1, ..., X_n be random variables. "
APART = "Let X_1, ..., X_n be independent random variables. "
F = "Let S be a set and f : S -> R. "


def test_paragraphs_are_read_and_their_readings_read_back():
    for text in (*PARAGRAPHS, *re.findall(r"(?s)```latex\n(.*?)```", MANUAL)):
        term = pp.formula(text)
        assert pp.formula(reading(term)).same(term), text


@pytest.mark.parametrize("group", GROUPS, ids=lambda group: group[:40])
def test_variants_say_the_same(group):
    first, *others = group.splitlines()
    for text in others:
        assert pp.formula(text).same(pp.formula(first)), text


@pytest.mark.parametrize(
    ("short", "written_out"),
    [
        (A + "Then sum_i a_i * 2 + 1 > 0.", A + "Then (sum_{i=1}^n (a_i * 2)) + 1 > 0."),
        (A + "Then max_i a_i - 1 > 0.", A + "Then (max_{i=1}^n a_i) - 1 > 0."),
        (X + "Then E X^2 + 1 > E X E Y.", X + "Then E[X^2] + 1 > E[X] * E[Y]."),
        (
            A + "Assume a_{i+1} >= a_i for all i. Then a_1 > 0.",
            A + "Assume for all i in {1, ..., n - 1}, a_{i+1} >= a_i. Then a_1 > 0.",
        ),
        (
            A + "Assume a_i > 0 and a_i < 1 for some i. Then a_1 > 0.",
            A + "Assume there is i in [n] such that a_i > 0 and a_i < 1. Then a_1 > 0.",
        ),
        (
            A + "Assume a_i > 0 for all i <= n - 1. Then a_1 > 0.",
            A + "Assume a_i > 0 for all i in {1, ..., n - 1}. Then a_1 > 0.",
        ),
        (
            A + "Assume a_i > 0 for all i != 2. Then a_1 > 0.",
            A + "Assume for all i in [n] with i != 2, a_i > 0. Then a_1 > 0.",
        ),
        (
            "Let X be a random variable. Let Y, Z be independent copies of X. Then Y > 0.",
            "Let X, Y, Z be random variables. Assume Y, Z are independent. Assume X, Y, Z are "
            "identically distributed. Assume X, Y, Z are independent. Then Y > 0.",
        ),
        (
            APART + "Let Y_1, ..., Y_n be independent copies of X_1, ..., X_n. Then Y_1 > 0.",
            APART + "Let Y_1, ..., Y_n be independent random variables. Assume X_1, ..., X_n, "
            "Y_1, ..., Y_n are independent. Assume that for all i in [n], X_i, Y_i are "
            "identically distributed. Then Y_1 > 0.",
        ),
        (X + "Then X > 0 or Y > 0.", X + "Then almost surely, X > 0 or Y > 0."),
        (
            XS + "Then X_i > 0 for some i.",
            XS + "Then there is i in [n] such that (X_i > 0 almost surely).",
        ),
        (
            XS + "Then with probability at least 1/2, X_i > 0 for all i.",
            XS + "Then P(for all i in [n], X_i > 0) >= 1/2.",
        ),
        (
            X + "Assume X, Y are sub-Gaussian with variance proxy 1. Then X > 0.",
            X + "Assume (X is sub-Gaussian with variance proxy 1 and "
            "Y is sub-Gaussian with variance proxy 1). Then X > 0.",
        ),
        (
            X + "Let Z_1, ..., Z_n be random variables, each independent of X. Then X > 0.",
            X + "Let Z_1, ..., Z_n be random variables. "
            "Assume for all i, Z_i is independent of X. Then X > 0.",
        ),
        (X + "Then E[X] = 0.", X + "Assume X is integrable. Then E[X] = 0."),
        (X + "Then E[X^2] <= 1.", X + "Then X^2 is integrable and E[X^2] <= 1."),
        (
            X + "Then there is t in R such that E[exp(t X)] = 2.",
            X + "Then there is t in R such that exp(t X) is integrable and E[exp(t X)] = 2.",
        ),
        (
            F + "Then sup_{s in S} f(s) >= 1.",
            F + "Assume sup_{s in S} f(s) < inf. Then sup_{s in S} f(s) >= 1.",
        ),
        (
            "Let D_1, ..., D_n be a martingale difference sequence. Then E[D_1] = 0.",
            "Let D_1, ..., D_n be a martingale difference sequence with respect to its natural "
            "filtration. Then E[D_1] = 0.",
        ),
        (
            "Let q > 0. Define b_k = q^k. Then b_{-1} = 1/q.",
            "Let q > 0. Define b_k = q^k for all k in Z. Then b_{-1} = 1/q.",
        ),
        (
            "Let f : R^n -> R. For all i in [n] and all x in R^n and all y in R, "
            "f(x_1, ..., x_{i-1}, y, x_{i+1}, ..., x_n) > 0.",
            "Let f : R^n -> R. For all i in [n] and all x in R^n and all real x_i', "
            "f(x_1, ..., x_{i-1}, x_i', x_{i+1}, ..., x_n) > 0.",
        ),
        ("Let 0 < x and y > 1. Then x < y.", "Let 0 < x. Let y > 1. Then x < y."),
        ("Let $0 < x$, $y < 1$. Then $x < y$.", "Let 0 < x. Let y < 1. Then x < y."),
        (
            A + "Assume a_1 = 0 and a_{i+1} <= a_i for all i. Then a_n <= 0.",
            A + "Assume a_1 = 0. Assume a_{i+1} <= a_i for all i. Then a_n <= 0.",
        ),
        ("Let e > 0. Then e^2 > 1.", "Let x > 0. Then x^2 > 1."),
        ("Let 0 < x < e. Then x > 1.", "Let 0 < x < exp(1). Then x > 1."),
        ("Let Gamma > 0. Then Gamma^2 > 1.", "Let x > 0. Then x^2 > 1."),
        (
            "Let x > 0. If x > 1, then x^2 > x. Hence x^3 > x.",
            "Let x > 0. Assume x > 1. Then x^2 > x and x^3 > x.",
        ),
        (
            "Let f : R -> R. Assume f is convex on [0, 1]. Then f(0) > 0.",
            "Let f : R -> R. Assume that for all x in [0, 1], for all y in [0, 1], for all t in "
            "[0, 1], f(t x + (1 - t) y) <= t f(x) + (1 - t) f(y). Then f(0) > 0.",
        ),
    ],
)
def test_what_is_understood(short, written_out):
    assert pp.formula(short).same(pp.formula(written_out))


@pytest.mark.parametrize(
    ("text", "pointed_at", "advice"),
    [
        ("Let $s > 0$ and let $X$ be $s$-sub-Gaussian. Then $X > 0$.", "s$-sub-Gaussian", "s^2"),
        (
            "Let $X$ be a sufficiently regular random variable. Then $X > 0$.",
            "sufficiently regular",
            'nearest phrase is "random variable"',
        ),
        ("Let $f : R \\to R$ be convexe. Then $f(0) > 0$.", "convexe", 'phrase is "convex"'),
        ("Let $f : R \\to R$ be proper. Then $f(0) > 0$.", "proper", "say it in symbols"),
        ("Let $x > 0$. Then $\\Psi(x) \\le 1/x$.", "\\Psi", "not declared"),
        ("Let $n$ be a positive integer. Then $n = O(\\log n)$.", "O(\\log n)", "not read yet"),
        ("Let A be a matrix. Then A > 0.", "matrix", "matrices"),
        ("Let x > 0. Assume y > 1. Then x y > 0.", "y", "declare it"),
        (A + "Assume a_i > 0. Then a_1 > 0.", "i", 'add "for all i"'),
        (X + "Then E X Y > 0.", "Y", "E[XY]"),
        (X + "Assume X < B almost surely for some B > 0. Then X < 1.", "B > 0", "there is"),
        (X + "Then with probability at least 1/2, X > 0. Hence Y > 0.", "Hence", "two readings"),
        (X + "With probability at least 1/2 over the draw of X, X > Y.", "X", "Y is random too"),
        (X + "Assume X and Y are independent of X. Then X > 0.", "independent of X", "each"),
        (
            XS + "Let Y_1, ..., Y_n be an independent copy of X_1, ..., X_n. Then Y_1 > 0.",
            "independent copy of X_1, ..., X_n",
            "originals are independent",
        ),
        (XS + A + "Assume a_i = X_i for all i. Then a_1 > 0.", "a_i", "not declared as random"),
        ("Let X_1, ..., X_n be random variables with mean m_i. Then X_1 > 0.", "m_i", "list"),
        ("Let c be a universal constant. Then c > 0.", "universal", "there is a constant"),
        ("Let x > 0. If x > 1, then x > 0. Moreover, x > 1.", "Moreover", "Assume"),
        ("Let x > 0. If x > 1 then x > 0, and if x < 1 then x > 2.", "if x < 1 then x > 2", "new"),
        ("Let 0 < x, y > 1. Then x > 0.", "0 < x, y > 1", '"and"'),
        ("Let x > 0. Then x > -1, and x > 2 if x > 3.", "if", "put it first"),
        ("Let x and y > 0 be real. Then x > 0.", "y", "comma"),
        ("Let $x > 0$. Then $\\underbrace{x}_{\\le 1} > 0$.", "_{\\le 1}", "remark"),
    ],
)
def test_a_refusal_points_at_its_cause(text, pointed_at, advice):
    with pytest.raises(pp.InputError) as refusal:
        pp.formula(text)
    assert refusal.value.place.source == pointed_at
    assert advice in refusal.value.problem


@pytest.mark.parametrize(
    ("conclusion", "claimed"),
    [
        (r"$\lim_{n \to \infty} X_n = 0$ almost surely", "converges"),
        (r"$\lim_{n \to \infty} \frac{1}{n} \sum_{i=1}^n 1/X_i = 0$", "converges"),
        (r"$\sum_{n=1}^\infty X_n \le 1$", "summable"),
        (r"$\sup_n X_n \le 1$ almost surely", "has_supremum"),
    ],
)
def test_a_random_limit_is_claimed_to_exist_and_not_assumed_to(conclusion, claimed):
    statement = read(r"Let $(X_n)_{n \ge 1}$ be positive random variables. Then " + conclusion)
    assert not any(claimed in str(each) for each in statement.hypotheses)
    assert statement.conclusion.op == "and"
    assert claimed in str(statement.conclusion.args[0])
    assert pp.formula(reading(statement.term)).same(statement.term)


def test_the_limits():
    def with_names(count):
        names = [f"x{at}" for at in range(count)]
        return f"Let {', '.join(names)} be real numbers. Then {' + '.join(names)} > 0."

    assert len(read(with_names(50)).bound) == 50
    with pytest.raises(pp.InputError, match="at most 50"):
        read(with_names(51))
    assert read("Let x > 0. Then x > 0.".ljust(10_000)).bound
    with pytest.raises(pp.InputError, match="at most 10,000"):
        read("Let x > 0. Then x > 0.".ljust(10_001))


def test_a_claim_takes_from_its_setting_what_is_linked_to_it():
    setting = pp.Setting("Let x, y, z be real. Assume x < y. Assume z > 0. Define d = 2 x.")
    assert list(read("Then d < 1.", setting=setting).variables) == ["x", "y"]
