"""Statements as authors write them, each beside what its author means or beside its refusal."""

import pytest

import pacproof as pp
from pacproof.checks.language.writer import reading

A = "Let a_1, ..., a_n be real numbers. "
R = "Let x, y be real numbers. "
X = "Let X, Y be random variables. "
S = "Let (a_n)_{n >= 1} be a sequence of real numbers. "
XS = "Let (X_n)_{n >= 1} be random variables. "
H = "Let H be a finite set, X a random variable and f : H x R -> R. "
XN = "Let X_1, ..., X_n be random variables. "
SUMS = A + "Define S_k = sum_{i=1}^k a_i for k = 0, ..., n. "
SUBSET = "Let S be a finite set and A be a "
SQUARE = "Let x > 0. Define f(x) = x^2 for x > 0. "


def limit_is_zero(term):
    return f"(lim_{{n -> inf}} {term} exists and lim_{{n -> inf}} {term} = 0)"


SERIES = "sum_{n=1}^inf X_n^2"
AB = "Let a_1, ..., a_n, b_1, ..., b_n be real numbers. "
EVENTS = "Let A, B, C be events. "
MEANT = [
    (
        R + "Assume x > 0 and either y > 0 or y < -1. Then x > 0.",
        R + "Assume x > 0 and (y > 0 or y < -1). Then x > 0.",
    ),
    (R + "Then either x > 1 and y > 1, or x < 0.", R + "Then (x > 1 and y > 1) or x < 0."),
    (
        R + "Then there is z in [0, x] such that z^2 = x^2, provided that x > 0.",
        R + "Assume x > 0. Then there is z in [0, x] such that z^2 = x^2.",
    ),
    (
        X + "Let t > 0. Then t > 2 implies X > t with probability at most 1/t.",
        X + "Let t > 0. Then (if t > 2, then P(X > t) <= 1/t).",
    ),
    (
        A + "Assume a_i > 0, where i in [n]. Then a_i^3 > 0.",
        A + "Let i in [n]. Assume a_i > 0. Then a_i^3 > 0.",
    ),
    (r"Let $d, n > 0$. Then $\frac{d + 1}{dn} > 0$.", "Let d, n > 0. Then (d + 1)/(d*n) > 0."),
    (
        X + "Then there is c > 0 such that X > c whenever Y > 0.",
        X + "Then there is c > 0 such that (if Y > 0, then X > c).",
    ),
    (
        X + "Assume there is b > 0 such that there is c > b such that X > c if Y > 0. Then X > 0.",
        X + "Assume there is b > 0 such that there is c > b such that (if Y > 0, then X > c)."
        " Then X > 0.",
    ),
    (
        R + "If xy > 0, then either x > 0 and y > 0, or x < 0 and y < 0.",
        R + "If xy > 0, then (x > 0 and y > 0) or (x < 0 and y < 0).",
    ),
    (R + "Then not both x > 1 and y > 1.", R + "Then not (x > 1 and y > 1)."),
    (R + "Then not either x > 1 or y > 1.", R + "Then not (x > 1 or y > 1)."),
    (
        R + "Then either x > 1 and y > 1 or x < 0.",
        R + "Then (x > 1 and y > 1) or x < 0.",
    ),
    (
        A + "Assume for all i < n, a_i <= a_{i+1}, and a_1 > 0. Then a_n > 0.",
        A + "Assume (for all i < n, a_i <= a_{i+1}) and a_1 > 0. Then a_n > 0.",
    ),
    (
        X + "Then with probability at most 1/2, X > 0, and with probability at most 1/3, Y > 0.",
        X + "Then P(X > 0) <= 1/2 and P(Y > 0) <= 1/3.",
    ),
    *(
        (f"Define f(x) = x^2{words}. Then f is nondecreasing.", SQUARE + "Then f is nondecreasing.")
        for words in (", where x > 0", " where x > 0", ", x > 0")
    ),
    (
        "Let x in R^d. Then for all z, ||z|| >= ||z - x|| - ||x||.",
        "Let x in R^d. Then for all z in R^d, ||z|| >= ||z - x|| - ||x||.",
    ),
    (
        A + "Then for all t > 0, t + sum_{t=1}^n a_t^2 >= 1.",
        A + "Then for all real t > 0, t + sum_{i=1}^n a_i^2 >= 1.",
    ),
    (
        A + "Then for all 1 <= k <= n, sum_{i <= k} a_i >= k.",
        A + "Then for all integers 1 <= k <= n, sum_{i=1}^k a_i >= k.",
    ),
    (
        A + "Then for all k, max_{i <= k} a_i >= 0.",
        A + "Then for all k, max_{i=1}^k a_i >= 0.",
    ),
    (
        AB + "Then sum_i a_i b_i <= max_i |a_i| sum_j |b_j|.",
        AB + "Then sum_i a_i b_i <= max_i (|a_i| (sum_j |b_j|)).",
    ),
    (
        AB + "Assume b_i > 0 for all i. Then max_i a_i / min_j b_j > 0.",
        AB + "Assume b_i > 0 for all i. Then max_i (a_i / (min_j b_j)) > 0.",
    ),
    (AB + "Then max_i (a_i sum_j b_j) > 0.", AB + "Then max_i (a_i * (sum_j b_j)) > 0."),
    (A + "Then prod_i (a_i n) > 0.", A + "Then prod_{i=1}^n (a_i * n) > 0."),
    (X + "Then (E[X - 1])^2 > 0.", X + "Then (E(X - 1))^2 > 0."),
    (
        X + r"Then $\inf\{t > 0 : P(X > t) \le 1/2\} + 1 \ge 0$.",
        X + r"Then $(\inf_{t > 0 : \Pr(X > t) \le 1/2} t) + 1 \ge 0$.",
    ),
    (
        A + "Then a_i = 0 for all i if and only if sum_i a_i^2 = 0.",
        A + "Then (for all i, a_i = 0) iff sum_j a_j^2 = 0.",
    ),
    (
        A + "Then for all i, a_i >= 0 iff a_i + max_i |a_i| >= max_i |a_i|.",
        A + "Then for all i, a_i >= 0 iff a_i + max_j |a_j| >= max_j |a_j|.",
    ),
    (
        X + "Then X >= 0 almost surely implies E[X] >= 0.",
        X + "Assume X >= 0. Then E[X] >= 0.",
    ),
    (
        XS + "Then P(X_1 > 0 | lim_{n -> inf} X_n = 0) = 1.",
        XS + f"Then P(X_1 > 0 | {limit_is_zero('X_n')}) = 1.",
    ),
    (
        XS + "Then E[1{lim_{n -> inf} X_n = 0}] = 1.",
        XS + f"Then E[1{{{limit_is_zero('X_n')[1:-1]}}}] = 1.",
    ),
    (
        XS + f"Assume {SERIES} < inf. Then P({SERIES} > 1) = 0.",
        XS + f"Assume {SERIES} < inf. Then P({SERIES} converges and {SERIES} > 1) = 0.",
    ),
    (
        S + "Then a_{2^k + 1} > 0 for all k >= 0.",
        S + "Let k be a natural number. Then a_{whole(2^k + 1)} > 0.",
    ),
    (
        S + "Then sum_{k=0}^inf 2^k a_{2^k} <= 1.",
        S + "Then sum_{k=0}^inf 2^k a_{whole(2^k)} <= 1.",
    ),
    (
        X + r"Then ${\mathbb P}\left\{X \ge 1\right\} \le \mathds{E}_{}\left[ X \right]$.",
        X + "Then P(X >= 1) <= E[X].",
    ),
    (
        r"Let $X$ be a \underline{random variable}. Then $X > 0$.",
        "Let X be a random variable. Then X > 0.",
    ),
    (
        XS + "If lim_{n -> inf} X_n = 0, then lim_{n -> inf} X_n^2 = 0.",
        XS + f"Then almost surely, {limit_is_zero('X_n')} implies {limit_is_zero('X_n^2')}.",
    ),
    (
        A + "Then max_{i < j} (a_i - a_j) > 0.",
        A + "Then max_{i=1}^{n-1} max_{j=i+1}^n (a_i - a_j) > 0.",
    ),
    (
        XN + "Let Y be an independent copy of X_1, independent of X_1, ..., X_n. Then Y > 0.",
        XN + "Let Y be a random variable. Assume X_1, Y are identically distributed. Assume Y is "
        "independent of X_1. Assume Y is independent of X_1, ..., X_n. Then Y > 0.",
    ),
    (SUMS + "Then max_k S_k >= 0.", SUMS + "Then max_{k=0}^n S_k >= 0."),
    (
        SUMS + "Assume S_k > S_{k-1} for all k. Then a_1 > 0.",
        SUMS + "Assume S_k > S_{k-1} for all k in [n]. Then a_1 > 0.",
    ),
    (
        A + "Let k in [n]. Then a_k + a_{k+1} + ... + a_n > 0.",
        A + "Let k in [n]. Then a_k + sum_{i=k+1}^n a_i > 0.",
    ),
    (X + "Then E(X - Y) E(Y) > 0.", X + "Then E[X - Y] * E[Y] > 0."),
    (
        S + "Assume there is N such that a_n = 0 for all n >= N. Then a_1 = 0.",
        S + "Assume there is N in R such that for all n in Z with 1 <= n and n >= N, a_n = 0. "
        "Then a_1 = 0.",
    ),
    (
        X + "Then E[X^2] >= 0 and E[X^2] < inf.",
        X + "Then X^2 is integrable and E[X^2] >= 0 and X^2 is integrable.",
    ),
    (
        H + "Let g in H be such that f(g, X) = 0 almost surely. Then f(g, 0) = 0.",
        H + "Let g in H. Assume f(g, X) = 0. Then f(g, 0) = 0.",
    ),
    (
        X + "Let t > 0. Then with probability at most 1/t, X > t, provided that t > 2.",
        X + "Let t > 0. Then (if t > 2, then P(X > t) <= 1/t).",
    ),
    (
        "There is a universal constant C such that for all x in [0, 1], x <= C.",
        "There is C in R such that for all x in [0, 1], x <= C.",
    ),
    (
        X + "Assume E[X] <= C for some absolute constant C > 0. Then E[X] <= 1.",
        X + "Assume there is C > 0 such that E[X] <= C. Then E[X] <= 1.",
    ),
    (
        A + "Then sum_i a_i^2 = 0 if and only if a_i = 0 for all i.",
        A + "Then sum_i a_i^2 = 0 if and only if (for all i, a_i = 0).",
    ),
    (
        A + "Then a_1^2 >= 0, and max_i a_i > 0 iff a_i > 0 for some i.",
        A + "Then a_1^2 >= 0 and (max_i a_i > 0 iff (there is i such that a_i > 0)).",
    ),
    (
        A + "Then sum_i a_i > 0 provided that a_i > 0 for all i.",
        A + "Assume a_i > 0 for all i. Then sum_i a_i > 0.",
    ),
    (A + "Then a_i^3 > 0 if a_i > 0 for all i.", A + "Then for all i, if a_i > 0, then a_i^3 > 0."),
    (
        X + "Then E[X^2] = 0 if and only if X = 0 almost surely.",
        X + "Then E[X^2] = 0 if and only if (almost surely, X = 0).",
    ),
    (X + "Then E[X] >= 0 if X >= 0 almost surely.", X + "Assume X >= 0. Then E[X] >= 0."),
    (X + "Then E[X] >= 0 if X >= 0 with probability 1.", X + "Assume X >= 0. Then E[X] >= 0."),
    (
        S + "Then a_n <= C/n for some C > 0 and all n.",
        S + "Then there is C > 0 such that for all n, a_n <= C/n.",
    ),
    (
        S + "Then for some C > 0 and all n, a_n <= C/n.",
        S + "Then there is C > 0 such that for all n, a_n <= C/n.",
    ),
    (
        S + "Assume a_n <= C for some C > 0 and for all n. Then a_1 <= C.",
        S + "Let C > 0. Assume a_n <= C for all n. Then a_1 <= C.",
    ),
    (
        S + "Then lim_{n -> inf} a_n = 0 iff lim_{n -> inf} |a_n| = 0.",
        S + f"Then {limit_is_zero('a_n')} iff {limit_is_zero('|a_n|')}.",
    ),
    (
        S + "Assume lim_{n -> inf} a_n = 0 or a_1 = 0. Then a_2 = 0.",
        S + f"Assume {limit_is_zero('a_n')} or a_1 = 0. Then a_2 = 0.",
    ),
    (XS + "Then P(lim_{n -> inf} X_n = 0) = 1.", XS + f"Then P({limit_is_zero('X_n')}) = 1."),
    (
        XS + "Assume with probability at least 1/2, lim_{n -> inf} X_n = 0. Then X_1 > 0.",
        XS + f"Assume P({limit_is_zero('X_n')}) >= 1/2. Then X_1 > 0.",
    ),
    (
        SUBSET + "nonempty subset of S. Then |A| >= 1.",
        SUBSET + "subset of S. Assume there is h in S such that h in A. Then |A| >= 1.",
    ),
    (
        "Let n be a positive integer. Then 2^n > n^2 for all n >= 5.",
        "Let n be a positive integer. Then 2^m > m^2 for all integers m >= 5.",
    ),
    (
        A + "Then prod_i (a_i prod_j a_j) > 0.",
        A + "Then prod_{i=1}^n (a_i * (prod_{j=1}^n a_j)) > 0.",
    ),
]

REFUSED = [
    (AB + "Then max_i a_i / min_j b_j > 0.", "min_j b_j", "may be negative"),
    (AB + "Then min_i a_i sum_j b_j > 0.", "sum_j b_j", "may be negative"),
    (A + "Then prod_i a_i / n > 0.", "n", "lacks the index"),
    (XN + "Then prod_i E[exp(X_i)] exp(-n) > 0.", "exp(-n)", "lacks the index"),
    (AB + "Then sum_i a_i / sum_i b_i / 2 > 0.", "2", "lacks the index"),
    (AB + "Then 1 / max_i a_i^2 * sum_i b_i^2 > 0.", "sum_i b_i^2", "lacks the index"),
    (A + r"Then $\log \sum_i e^{a_i} / n > 0$.", "n", "lacks the index"),
    (AB + "Then √∑_i a_i √∑_i b_i > 0.", "√∑_i b_i", "lacks the index"),
    (R + "Then sup_{x in [0, 1]} x y - x^2 >= 0.", "x^2", "rename its index"),
    (S + "Let n be a natural. Then lim_{n -> inf} 1/n + 1/n^2 = 0.", "1/n^2", "rename its index"),
    ("Let x > 0. Then x^1/2 <= 1 + x.", "2", "x^(1/2)"),
    (X + "Then E[X - 1]^2 >= Var(X).", "^", "(E[X - Y])^2"),
    (X + "Then E[X - 1]^+ >= 0.", "^", "(E[X - Y])^2"),
    (X + "Then E[X - 1][Y - 1] >= 0.", "[Y - 1]", "E[XY]"),
    (X + "Then E X / 2 * Y >= 0.", "Y", "E[XY]"),
    (EVENTS + r"Then $P(A \cup B \setminus C) > 0$.", r"A \cup B", "mixture"),
    (R + "Assume x = 0, x = 1 or x = 2. Then x > 5.", "x = 1 or x = 2", "all alternatives"),
    (R + "Assume either x = 0, x = 1 or x = 2. Then x > 5.", ",", "all the alternatives"),
    (X + "Then P(X = 0, X = 1 or X = 2) = 0.", "X = 1 or X = 2", "all alternatives"),
    (R + "Assume y > 0 and x = 0 or x = 1. Then y > 0.", "y > 0 and x = 0", "either"),
    (R + "Then x^2 > 1 if x > 1, i.e., x - 1 > 0.", "i.e.,", "restates"),
    (R + "Then x^2 = x for x = 0 and x = 1.", "x = 1", '"or"'),
    (R + "Then x^2 > 1 for x > 1, and x^2 > 4, and x < 1 for x < 0.", "for", "put it first"),
    (R + "Then x > 1 if x > 2 and if x < 0, then x > 1.", "if x < 0, then x > 1", "new sentence"),
    ("For x > 2, x > 1, and for x < 0, x > 1.", "for x < 0, x > 1", "new sentence"),
    ("For x > 2, x^2 > 1, and x > 1 for x < 0.", "for", "put it first"),
    ("For x > 0, x < 1, x > x^2 and x^2 > x^3.", "x < 1", '"with"'),
    (R + "Then z y > 0 for all z > 0 and y > 0.", "y > 0", '"if"'),
    (AB + "Then a_1 > 0 if a_i > b_i for all i and b_i > 0 for all i.", "and", "whole side"),
    (A + "Then a_n > 0 iff a_i >= a_1 for all i and a_1 > 0.", "and", "whole side"),
    (X + "Then E[X] > 0 provided X >= Y almost surely and E[Y] > 0.", "and", "whole side"),
    (XS + f"Then P(2 {SERIES} > 1) <= 1/2.", f"2 {SERIES} > 1", "converges"),
    (X + "Then X > 0 implies Y > 0 with probability at least 1/2.", "1/2", "put it first"),
    (X + "Then E[X] > 0 and Y > 0 with probability at most 1/2.", "1/2", "put it first"),
    (
        X + "Then with probability at least 1/2, X < 0 or with probability at least 1/2, X >= 0.",
        "with probability at least 1/2, X >= 0",
        "P(…)",
    ),
    (R + "Then inf_{n >= 1} (n - 3/2)^2 = 1/4.", "n", "for integers"),
    (R + "Then inf{k > 0 : k > x} >= 1.", "k", "for integers"),
    (A + "Assume a_i > 0, where i in [n]. Then a_1 > 0.", "i", '"for all"'),
    (X + "Assume P(X > t) <= 1/t^2, where t > 0. Then E[X] <= 2.", "t", '"for all"'),
    ("Let f : R -> R. If f(x) >= 0, where x in R, then f(1) >= 0.", "x", '"for all"'),
    ("Let a_1, ..., a_n be reals with a_i > 0, i >= 2. Then a_1 > 0.", "i", '"for"'),
    ("For all $x$ and $t > 0$, $x t > 0$.", "t", "comma"),
    (r"Let $x, d > 0$. Then $\frac{d}{dx} x^2 = 2x$.", r"\frac{d}{dx}", "derivatives"),
    (
        R + "Then there is z > 0 with z = x if x > 0 and there is w < 0 with w = x if x < 0.",
        "there is w < 0 with w = x if x < 0",
        "new sentence",
    ),
    (r"For all integers $n$ and $t \in (0, 1)$, $n t < 1$.", "t", "comma"),
    (r"For all $x$ and $t \in (0, 1)$, $x t < 1$.", "t", "comma"),
    ("Let n, k be naturals. Then binomial(n, k) = 1 for k = 0 and k = n.", "k = n", '"or"'),
    (A + "If a_i = 0 for any i, then prod_i a_i = 0.", "any", "for some"),
    (A + "Then prod_i a_i = 0 if a_i = 0 for any i.", "any", "for some"),
    (A + "Then a_1, ..., a_n ∉ [0, 1].", "∉", "for all i"),
    (A + "Then sum_{j != i} a_j^2 < 1 for all i.", "i", "ranges over"),
    (A + "Then for all 0 < t < 1, binomial(n, t n) <= 1.", "t", "integer or a real"),
    ("Let c in (0, 1), m >= 1 and n >= 1 be integers. Then c > m n.", "c", "own noun"),
    ("For all x >= 1, sum_{1 <= k <= x} 1/k >= log(x + 1).", "x", "integer or a real"),
    ("If ab >= 1 and a, b > 0, then a + b >= 2.", "b", "product"),
    (R + "Then x = 2k, where k is an integer.", "k is an integer", "for some"),
    (R + "Then there are two reals u, v such that u^2 = v^2.", "two", "differ"),
    (R + "Assume x < B for some B > 0. Assume y > B for some B > 0. Then x < B.", "B", "letter"),
    ("Define f(x) = x^2 and g(x) = x^3 for x > 0. Then f is nondecreasing.", "x > 0", "own range"),
    ("Let X be a random variable with mean m in [0, 1]. Then X <= 1.", "in", "with values in"),
    ("Let X, Y be random variables with means a and b > 0. Then E[Y] = a.", "means", "its own"),
    (XN + "Then each X_i is positive with probability at least 1/2.", "with", "for all"),
    (
        X + "Then with probability at least 1/2, X > 0, and Y > 0 almost surely.",
        "X > 0, and Y > 0 almost surely",
        "new sentence",
    ),
    (
        X + "Let d > 0. Then with probability at least 1 - d, X <= 1/d for all d in (0, 1).",
        "d",
        "for all …, with probability",
    ),
    (R + "Then inf{x > t : t >= 1} > 0.", "{", "write it as"),
    (X + "Then inf{t > 0 : X <= t} > 0.", "inf{t > 0 : X <= t}", "may be empty"),
    (A + "Then a_i <= sum_j a_j if a_i >= 0 for all i.", "i", "what this covers"),
    (A + "Then a_i / sum_i a_i <= 1 if a_i > 0 for all i.", "i", "what this covers"),
    (A + "Then a_{i+1} >= a_1 if a_{i+1} >= a_i for all i.", "i", "what this covers"),
    (
        A + "Then a_i = 0 for all i with i > 1 iff a_n = 0.",
        "i > 1 iff a_n = 0",
        "brackets",
    ),
    (S + "Assume a_n <= C for all n and some constant C. Then a_1 = 0.", "C", "there is"),
    (S + "Then for all n and some real number C, a_n <= C.", "C", "there is"),
    (R + "Then x <= C, where C is some real number.", "C is some real number", "there is"),
    (R + "Then x > 0. Moreover, x <= C, where C is a constant.", "C is a constant", "there is"),
    (XS + f"Then P({SERIES} > 1) <= 1/2.", f"{SERIES} > 1", "converges"),
    (S + "Let K > 0. Then a_{2^K} > 0.", "{2^K}", "an integer is needed"),
    (X + "Then X > 0 whenever Y > 0 almost surely.", "Y > 0 almost surely", "both sides"),
    (X + "Then E[X] >= 0 if X >= 0 with probability at least 1/2.", "1/2", "put it first"),
    (A + "Then a_i = min_k a_k iff a_j >= a_i for all j, for all i.", "i", "both sides"),
    (XN + "Let Y be an independent copy of X_1. Then Y > 0.", "independent copy of X_1", "add"),
    (X + "Let Z be an independent copy of X. Then Z > Y.", "independent copy of X", "add"),
    (A + "Then a_n + ... + a_1 > 0.", "a_n + ... + a_1", "upwards"),
    (A + "Then a_1 + a_3 + ... + a_n > 0.", "a_1 + a_3 + ... + a_n", "steps of 1"),
    (A + "Assume a_n <= ... <= a_1. Then a_1 > 0.", "a_n <= ... <= a_1", "a_1, …, a_n"),
    (A + "Then a_i > 0 for i = n, ..., 1.", "n, ..., 1", "count up"),
    (X + "Then E(X - 1)(Y - 1) = Cov(X, Y).", "(Y - 1)", "E[XY]"),
    (X + "Then E[X - E[X]]^2 = Var(X).", "^", "E[(X - E[X])^2]"),
    (
        XN + "Then simultaneously for all i, with probability at least 1/2, X_i > 0.",
        "simultaneously",
        "with probability …, for all",
    ),
    (
        XN + "Then for all i, X_i > 0 simultaneously with probability at least 1/2.",
        "simultaneously",
        "with probability …, for all",
    ),
    (X + "Then with probability at least 1/2, X > 0; moreover, Y > 0.", "moreover", "join it"),
    ("Let t > 0. Define u = t^2. Then inf_{t > 0} u = 0.", "t", "declared already"),
    (X + "Let Z > 0. Assume Z is independent of X. Then Z > X.", "is independent of X", "random"),
    (X + "Let Z > 0 with E[Z] = 1. Then Z = 1.", "Z", "not declared as random"),
    (S + "Assume (a_n) is a martingale. Then a_1 = a_2.", "is a martingale", "random"),
    (X + S + "Assume E[a_{n+1} | X] <= a_n for all n. Then a_2 <= a_1.", "a_{n+1}", "random"),
    (H + "Let g in H be such that f(g, X) = 0. Then f(g, 0) = 0.", "f(g, X) = 0", "outcome"),
    (
        H + "Let g in H. Assume g in argmin_h f(h, X). Then f(g, 0) = 0.",
        "g in argmin_h f(h, X)",
        "not declared as random",
    ),
    (
        "Let (X_t)_{t >= 0} be a martingale and (F_t)_{t >= 0} a filtration. Then X_0 = 0.",
        "(F_t)_{t >= 0}",
        "before the martingale",
    ),
    ("Let n >= 1 be an integer. Then sup_{1 <= k <= n} (3k - k^2) <= 2.", "k", "for integers"),
    (R + "Then there is a universal constant C such that x <= C.", "C", "could depend"),
    (S + "Assume for all n, a_n <= C/n for some constant C. Then a_1 = 0.", "C", "could depend"),
    (X + "Then with probability at least 1/2, X <= C for some constant C.", "C", "could depend"),
    (X + "Assume |X| <= C for a constant C > 0. Then X = 0.", "C", "for some constant"),
    (X + "Then for a constant C > 0, E[X] <= C.", "C", "for some constant"),
    (R + "Then there is z > 0 such that x = z^2 if and only if x > 0.", "x > 0", "brackets"),
    (S + "Then a_n <= C/n for some C > 0, for all n.", "for", "order"),
    (R + "Then |x| = x if x > 0 and |x| = -x if x < 0.", "if", "second condition"),
    (R + "Then x y > 0 if x > 0, y > 0, and x < 1.", ",", "after a condition"),
    (R + "Then x^2 >= 0 and x^2 = 0 iff x = 0.", "x^2 >= 0 and x^2 = 0", "brackets"),
    (X + "Then X >= 0 implies E[X] >= 0.", "X >= 0 implies E[X] >= 0", "almost surely"),
    (X + "Then X > 0 iff Y > 0 almost surely.", "X > 0 iff Y > 0 almost surely", "one side"),
    ("Let X >= 0 and t > 0. Then P(X >= t) <= 1/t.", "P(X >= t)", "no random variable"),
    ("Let X_1, ..., X_n in [0, 1]. Then Var(X_1) = 0.", "Var(X_1)", "no random variable"),
    ("Let p in (0, 1). Then p^2 < 1 for all p >= 1/2.", "p", "declared already"),
    ("Let d > 0. Define u = 1/d. Then for all d > 0, u d = 1.", "d", "declared already"),
    ("Let d > 0 and u >= 1/d. Then for all d > 0, u d >= 1.", "d", "declared already"),
    ("Let f : R -> R. Assume f is constant. Then f(0) = f(1).", "constant", "equation"),
    ("Let (a_n)_{n >= 1} be a constant sequence. Then a_1 = a_2.", "constant", "equation"),
    (X + "Assume X is a constant. Then X = E[X].", "is a constant", "random variable"),
    ("Let f : R -> R be nonzero. Then f(0)^2 > 0.", "nonzero", "for some x"),
    ("Let S be a set and A be a finite subset of S. Then 1 > 0.", "finite", "its set"),
    ("Let A be a nonempty event. Then P(A) > 0.", "nonempty", "of an event"),
    (X + "Then E X / Y <= 1.", "Y", "E[X/Y]"),
    (A + "Then prod_i a_i / prod_i a_i^2 > 0.", "prod_i a_i^2", "brackets"),
]


@pytest.mark.parametrize(("typed", "meant"), MEANT)
def test_it_means_what_its_author_does(typed, meant):
    term = pp.formula(typed)
    assert term.same(pp.formula(meant))
    assert pp.formula(reading(term)).same(term)


@pytest.mark.parametrize(("typed", "pointed_at", "advice"), REFUSED)
def test_what_could_be_misread_is_refused(typed, pointed_at, advice):
    with pytest.raises(pp.InputError) as refusal:
        pp.formula(typed)
    assert refusal.value.place.source == pointed_at
    assert advice in refusal.value.problem


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("∀ m ∈ ℕ, mean ∈ ℝ. mean^2 >= m", "∀ m ∈ ℕ, t ∈ ℝ. t^2 >= m"),
        ("∀ s, var ∈ ℝ. var^2 >= s", "∀ s, t ∈ ℝ. t^2 >= s"),
        ("∀ ab, a, b ∈ ℝ. ab >= a + b", "∀ t, a, b ∈ ℝ. t >= a + b"),
        ("∀ a ∈ ℝ. a^2 >= 0", "∀ t ∈ ℝ. t^2 >= 0"),
        ("∀ m ∈ ℕ. log(x) <= m", "∀ m ∈ ℕ. ln(x) <= m"),
        ("log(x) <= x^1/2", "ln(x) <= (x^1)/2"),
        ("log(x) > 0 and n > 0 or d > 0", "(ln(x) > 0 and n > 0) or d > 0"),
        (r"\frac{d \log n}{dx} > 0", "d*ln(n)/(d*x) > 0"),
        (
            r"\prod_{k=1}^n \sum_{j=1}^n k \sum_{i=1}^n i > 0",
            "prod(sum(k*sum(i, i, 1, n), j, 1, n), k, 1, n) > 0",
        ),
    ],
)
def test_a_bare_formula_is_not_held_to_the_rules_of_prose(typed, meant):
    names = {"nat": "n d", "real": "x"}
    assert pp.formula(typed, **names).same(pp.formula(meant, **names))


def test_where_gives_the_range_of_a_defined_family():
    text = (
        "Let a_0, ..., a_n > 0. Define S_k = sum_{i=1}^k a_i, where k >= 1. Then S_k > 0 for all k."
    )
    assert pp.ask(text).verdict == "proved"


def test_an_equivalence_of_limits_claims_neither():
    statement = pp.formula(S + "Then lim_{n -> inf} a_n = 0 iff lim_{n -> inf} |a_n| = 0.")
    assert reading(statement).count("exists") == 2


def test_a_condition_on_a_random_limit_does_not_claim_it():
    text = reading(pp.formula(XS + "If lim_{n -> inf} X_n = 0, then X_1 > 0."))
    assert text.count("almost surely") == 1
    assert text.index(" if ") < text.index("exists")


def test_an_event_about_a_limit_needs_no_limit_at_other_outcomes():
    for verb in ("Then {}.", "Assume {}. Then X_1 > 0."):
        text = reading(pp.formula(XS + verb.format("P(lim_{n -> inf} X_n = 0) >= 1/2")))
        assert text.count("exists") == 1
        assert text.index(r"\mathbb{P}") < text.index("exists")


def test_a_reading_keeps_to_the_words_of_a_paper():
    assert "a_{2^{k}}" in reading(pp.formula(S + "Then a_{2^k} > 0 for all k >= 0."))
    text = reading(pp.formula(X + "Then X <= 1 and for all real t, P(X - E[X] >= t) <= 1."))
    assert "such that $X$ is integrable" in text


@pytest.mark.parametrize("words", ["our $X > 0$", r"there exists an $\epsilon$-cover"])
def test_advice_is_neither_idle_nor_repeated(words):
    with pytest.raises(pp.InputError) as refusal:
        pp.formula(f"{X}Then {words}.")
    assert "nearest" not in refusal.value.problem
    assert refusal.value.problem.count("lipschitz") <= 1
