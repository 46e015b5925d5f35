"""A line as typed means what its spelled-out form does, or is refused."""

from random import Random

import pytest

import pacproof as pp
from pacproof import InputError
from pacproof.checks.core.logic.printing import as_latex

NAMES = {"nat": "n k m", "real": "a b x y epsilon delta x_1 y2 p_hat n_min x' x_i"}


def read(text, **names):
    return pp.formula(text, **(names or NAMES))


def pairs(table):
    return [tuple(map(str.strip, line.split("  ::  "))) for line in table.strip().splitlines()]


SAME = r"""
2n > 1  ::  2*n > 1
2ab^2 > 1  ::  2*a*b^2 > 1
nε + εn > nx_1  ::  n*epsilon + epsilon*n > n*x_1
n(n + 1)/2 > (a + b)(a - b)  ::  n*(n + 1)/2 > (a + b)*(a - b)
2^n n! > n!(n - k)!  ::  2^n*n! > n!*(n - k)!
x²y > n^2 2^n  ::  x^2*y > n^2*2^n
xe^x > e + e^-x  ::  x*exp(x) > exp(1) + exp(-x)
e^{-2nx^2} > (n/e)^n  ::  exp(-2*n*x^2) > (n/exp(1))^n
2|x| - |y| > |x||y| + |a|b  ::  2*abs(x) - abs(y) > abs(x)*abs(y) + abs(a)*b
x ln x + xlnx > log log n  ::  x*log(x) + x*log(x) > log(log(n))
log x log y > ln x^2 + log n!  ::  log(x)*log(y) > log(x^2) + log(n!)
log_2(x) + log_{b} x > log²x  ::  log(x, 2) + log(x, b) > log(x)^2
\prod_{j=1}^n j x + 1 > 1/\sum_{k=1}^n k + k  ::  prod(j*x, j, 1, n) + 1 > 1/sum(k, k, 1, n) + k
x > 0 \text{ if } y > 0  ::  y > 0 -> x > 0
2pi > 2π√n  ::  2*pi > 2*pi*sqrt(n)
x ∈ (0,1]  ::  0 < x and x <= 1
x in [a, ∞) -> y ∈ (-∞, 1)  ::  a <= x -> y < 1
x, y ∈ [0, 1)  ::  0 <= x and x < 1 and (0 <= y and y < 1)
a, b > 0  ::  a > 0 and b > 0
k \in \{1, 2, \dots, n\}  ::  1 <= k and k <= n
x ∈ {0, 1}  ::  x = 0 or x = 1
∑_{j=1}^n j^2 + 1 > ∏_{j=1}^{n} j  ::  sum(j^2, j, 1, n) + 1 > prod(j, j, 1, n)
Σ_{j=1}^n j > 0  ::  sum(j, j, 1, n) > 0
sum(jx, j, 1, 2n) > 0  ::  sum(j*x, j, 1, 2*n) > 0
kl(a || b) + kl(a ‖ b) = \mathrm{kl}\left(a \,\|\, b\right)  ::  kl(a, b) + kl(a, b) = kl(a, b)
$\frac12 x \leq \frac1n + \dfrac{a}{b}\frac ab$.  ::  1/2*x <= 1/n + (a/b)*(a/b)
\[ x^2y \ne x^{2y} + x^ay \]  ::  x^2*y != x^(2*y) + x^a*y
\sqrt2x \ge \sqrt[4]{x} + \sqrt(x)  ::  sqrt(2)*x >= x^(1/4) + sqrt(x)
\binom nk^2 = {n \choose k} + {a + b \over 2}  ::  binomial(n, k)^2 = binomial(n, k) + (a + b)/2
\left|2|x|\right| < \big\lfloor x \big\rfloor  ::  abs(2*abs(x)) < floor(x)
\min\{a, b\} \le \exp\left[x\right] \cdot \ln{2n}  ::  min(a, b) <= exp(x)*log(2*n)
\log\frac1\delta \le \log_2^2 n + \log_2x  ::  log(1/delta) <= log(n, 2)^2 + log(x, 2)
\hat p + \hat{p} > x_{1} + y_2 + n_{\min} + x'  ::  p_hat + p_hat > x_1 + y2 + n_min + x'
\varepsilon n2^n \not= \mathrm{e}^{x}  ::  epsilon*n*2^n != exp(x)
\sum\limits^n_{j=0}j x \ge \sum_{j=1}^n\sum_{t=1}^jt  ::  sum(j*x,j,0,n) >= sum(sum(t,t,1,j),j,1,n)
a > 0 \text{ and } b > 0 \implies ab > 0  ::  a > 0 and b > 0 -> a*b > 0
a &= b, \\ x &\le y  ::  a = b and x <= y
a &= b \\ &\quad - x \\ &\le y \\  ::  a = b - x <= y
a = \left(b + \right. \\ \left. x\right)  ::  a = b + x
&a \le b \\ &x \le y  ::  a <= b and x <= y
2\;x \le a\,b \le a\;b \tag{AM-GM}  ::  2*x <= a*b <= a*b
a > 0 \land b > 0 \lor (x > 0) \wedge (y > 0)  ::  a > 0 and b > 0 or x > 0 and y > 0
(e^x + e^-x)/2 > e^x/2  ::  (exp(x) + exp(-x))/2 > exp(x)/2
\left[\frac n2\right]^2 \le 2[a + b]  ::  (n/2)^2 <= 2*(a + b)
"""


@pytest.mark.parametrize(("typed", "spelled"), pairs(SAME))
def test_a_line_means_its_spelled_out_form(typed, spelled):
    assert read(typed) is read(spelled)


REFUSED = r"""
1/2n > 0  ::  n
1/2 n > 0  ::  n
n!/k!(n - k)! > 0  ::  (
1/2\log n > 0  ::  \log
e^2x > 0  ::  x
e^nx > 0  ::  x
e^-n x > 0  ::  x
√2x > 0  ::  x
log 2n > 0  ::  n
\log 1/\delta > 0  ::  /
ln x*y > 0  ::  *
\ln(1 + x)^2 > 0  ::  ^
\ln(1 + x)(1 - x) > 0  ::  (
\log{1 + x} > 0  ::  1 + x
\cosh^{-1} x > 0  ::  {-1}
2^10 \ge 1  ::  10
2^n! \ge 1  ::  !
x^epsilon \ge 1  ::  epsilon
x^\epsilon_1 \ge 1  ::  \epsilon_1
2e-1 \ge 1  ::  2e-1
n!=1 \lor n > 1  ::  !=
{a + b}^2 \ge 0  ::  {a + b}
x{a + b} > 0  ::  {a + b}
x - {a + b} \ge 0  ::  {a + b}
\frac{a}{b}^2 > 0  ::  ^
2\frac12 > 0  ::  \frac
2\frac{1}{2} > 0  ::  \frac
1\,000 > n  ::  000
{2}{3} \ge 1  ::  {
a > 0 b > 0  ::  b
x \le y \ (2)  ::  (
|a|b|x| > 0  ::  |
|2|x| - 1| > 0  ::  |
\epsilon < \varepsilon  ::  \varepsilon
\sum_{i=1}^n x_i > 0  ::  x_i
x_{n+1} \ge 0  ::  x_{n+1}
\sum_{j=1}^n-1 j > 0  ::  -
\sum_j j > 0  ::  \sum_j j
\max_x x > 0  ::  x
x \in \{1, \dots, n\}  ::  \in \{1, \dots, n\}
k \in \{0, 2, \dots, n\}  ::  0, 2, \dots, n
a > 0 \implies b > 0 \implies x > 0  ::  \implies
a &= b & x &= y  ::  &
a \le b \quad x \le y  ::  \quad
a &= b \\ -x &= y  ::  -
a &= b \\ & x  ::  x
a &= b - \\ &- x  ::  -
a = b \\ x = y \\ \implies a = x  ::  \implies
$a > 0$ $b > 0$  ::  b
x \pm y > 0  ::  \pm
\eps > 0  ::  \eps
\log^{(2)} n > 0  ::  (
x^{(k)} \ge 0  ::  (
\{nx\} < 1  ::  \{nx\}
[x] \le x  ::  [x]
\begin{math}a < b\end{math}\begin{math}x < y\end{math}  ::  x
x^2 \le x \tag{for $0 \le x \le 1$}  ::  \tag{for $0 \le x \le 1$}
x^2 \overset{x \in [0,1]}{\le} x  ::  \overset{x \in [0,1]}
x^2 \le x \;\; y \le 1  ::  y
x^2 \le x \, 0 \le x \le 1  ::  0
x^2 \le 2x^2 ~ x \in (0, 1)  ::  x
x^2 <= x    y <= 1  ::  y
x^2 \le x^2 \;\; (a)  ::  (
a &\le b \\ &\quad (x + y) \le 1  ::  (
\frac{x}{1+x} \le 1 \wedge x \le \frac{2x}{1+x}  ::  \wedge
a(x + y) <= a(x) + a(y)  ::  (
e^-x^2/2 <= 1  ::  /
e^x^2/2 >= 1  ::  /
\left[\frac n2\right] \le n  ::  [\frac n2\right]
k \in \{n, \dots, 1\}  ::  \{n, \dots, 1\}
"""


@pytest.mark.parametrize(("typed", "marked"), pairs(REFUSED))
def test_what_has_two_readings_or_none_is_refused_at_its_place(typed, marked):
    with pytest.raises(InputError) as raised:
        read(typed)
    _, line, carets = str(raised.value).splitlines()
    assert line[carets.index("^") : len(carets)] == marked


@pytest.mark.parametrize(
    ("typed", "real"),
    [
        ("abc > 0", "a ab bc c"),
        ("ln x > 0", "l n x"),
        (r"pi \ge 0", "p i"),
        ("tan(n) > 0", "t a n"),
        ("x_{1} > 0", "x_1 x1"),
        ("x_{ab} > 0", "x_a b"),
        ("x <= O(n^2)", "x O n"),
        (r"\sum_{j=1}^2 x_{ijk} > 0", "x_ijk"),
        ("a <= b\nx <= y", "a b x y"),
    ],
)
def test_names_can_make_a_line_unclear(typed, real):
    with pytest.raises(InputError):
        read(typed, real=real)


@pytest.mark.parametrize("name", ["e", "kl", "cosh", "prod", "in", "ab", "log_2", "whole"])
def test_a_declared_name_keeps_its_meaning(name):
    x = pp.variable(name, pp.REAL)
    assert read(f"{name}^2 >= {name}", real=f"{name} a b") is pp.for_all(x, x**2 >= x)
    assert read(f"sum({name}, {name}, 1, 2) = 3", real="a b").same(read("sum(j, j, 1, 2) = 3"))


def test_a_statement_can_declare_its_variables():
    spelled = read("n*epsilon > k", nat="n", int="k", real="epsilon")
    assert pp.formula("∀ n ∈ ℕ, k ∈ ℤ, ε ∈ ℝ. nε > k") is spelled
    typed = r"\forall k \in \mathbb Z: \forall \epsilon\in\mathbb{R}, n\epsilon > k"
    assert read(typed, nat="n") is spelled
    with pytest.raises(InputError, match="keep one"):
        read("∀ n ∈ ℤ. n >= 0")


FORMS = [
    *("(_ + _)", "(_ - _)", "(_ * _)", "(_ / _)", "(_ ^ _)", "(-_)", "(_!)") * 2,
    *(
        f"{name}(_)"
        for name in ["exp", "log", "sqrt", "abs", "floor", "ceil", "cosh", "sinh", "tanh"]
    ),
    *(f"{name}(_, _)" for name in ["log", "min", "max", "binomial", "kl"]),
    *("sum(_, j, _, _)", "prod(_, j, _, _)", "sum(_, n, _, _)"),
]
LEAVES = ["n", "k", "x", "epsilon", "x_1", "y2", "p_hat", "e", "pi", "0", "1", "2", "12", "0.25"]


def expression(random, depth, leaves=LEAVES):
    if depth == 0 or random.random() < 0.15:
        return random.choice(leaves)
    first, *rest = random.choice(FORMS).split("_")
    inside = [*leaves, "j", "j", "j"] if rest[0].startswith(", j") else leaves
    parts = [expression(random, depth - 1, leaves if at else inside) for at in range(len(rest))]
    return first + "".join(map(str.__add__, parts, rest))


def formula(random, depth):
    if depth and random.random() < 0.4:
        left, right = formula(random, depth - 1), formula(random, depth - 1)
        return random.choice(
            ["({} and {})", "({} or {})", "({} -> {})", "({} <-> {})", "(not {})"]
        ).format(left, right)
    relation = random.choice(["<", "<=", "=", "!=", ">=", ">"])
    return f"({expression(random, 3)} {relation} {expression(random, 2)})"


def shape(term):
    """A term, but for how a fraction is held and how `and` and `or` are bracketed."""
    if term.op == "real":
        return shape(term.args[0])
    if term.op == "number" and term.data.denominator > 1:
        return ("div", None, *(("number", part) for part in term.data.as_integer_ratio()))
    parts = list(map(shape, term.args))
    if term.op in ("and", "or"):
        parts = [each for part in parts for each in (part[2:] if part[0] == term.op else [part])]
    return (term.op, term.data, *parts)


def test_a_statement_printed_as_latex_reads_back_as_itself():
    random = Random(1)
    for _ in range(400):
        statement = read(formula(random, 2), nat="n", int="k", real="x epsilon x_1 y2 p_hat")
        printed = as_latex(statement)
        assert shape(pp.formula(f"${printed}$")) == shape(statement), printed
