"""The standard theorems about random variables, as papers write them.

None has a proof here: the prover derives each from the library's theorem of that name.
"""

import pacproof as pp


def theorem(name: str, text: str) -> pp.Claim:
    return pp.Claim(f"in-words.{name}", statement=text, kind="theorem", title=name)


markov = theorem(
    "markov",
    r"""Let $X \ge 0$ be a random variable and $t > 0$.
    Then $\Pr(X \ge t) \le \mathbb{E}[X]/t$.""",
)

chebyshev = theorem(
    "chebyshev",
    r"""Let $X$ be a random variable with mean $\mu$, and $t > 0$.
    Then $\Pr(|X - \mu| \ge t) \le \mathrm{Var}(X)/t^2$.""",
)

cantelli = theorem(
    "cantelli",
    r"""Let $X$ be a random variable and $t > 0$.
    Then $\Pr(X - \mathbb{E}[X] \ge t) \le \mathrm{Var}(X)/(\mathrm{Var}(X) + t^2)$.""",
)

jensen = theorem(
    "jensen",
    r"""Let $f : \mathbb{R} \to \mathbb{R}$ be convex and $X$ a random variable.
    Then $f(\mathbb{E}[X]) \le \mathbb{E}[f(X)]$.""",
)

cauchy_schwarz = theorem(
    "cauchy-schwarz",
    r"""Let $X, Y$ be random variables.
    Then $\mathbb{E}[XY]^2 \le \mathbb{E}[X^2] \, \mathbb{E}[Y^2]$.""",
)

paley_zygmund = theorem(
    "paley-zygmund",
    r"""Let $X \ge 0$ be a random variable with $\mathbb{E}[X^2] > 0$, and $\theta \in [0, 1]$. Then
    $\Pr(X > \theta \, \mathbb{E}[X]) \ge (1 - \theta)^2 \mathbb{E}[X]^2 / \mathbb{E}[X^2]$.""",
)

union_bound = theorem(
    "union-bound",
    r"""Let $A_1, \dots, A_n$ be events.
    Then $\Pr(\bigcup_{i=1}^n A_i) \le \sum_{i=1}^n \Pr(A_i)$.""",
)

hoeffding = theorem(
    "hoeffding",
    r"""Let $a < b$ and $t \ge 0$.
    Let $X_1, \dots, X_n$ be independent random variables in $[a, b]$, and $S = X_1 + \dots + X_n$.
    Then $\Pr(S - \mathbb{E}[S] \ge t) \le \exp(-\frac{2t^2}{n (b - a)^2})$.""",
)

sub_gaussian_sum = theorem(
    "sub-gaussian-sum",
    r"""If $X_1, \dots, X_n$ are independent and sub-Gaussian with variance proxies
    $v_1, \dots, v_n$, then $\sum_{i=1}^n X_i$ is sub-Gaussian with variance proxy
    $\sum_{i=1}^n v_i$.""",
)

sub_gaussian_maximum = theorem(
    "sub-gaussian-maximum",
    r"""Let $\sigma > 0$, and let $X_1, \dots, X_n$ be centred and sub-Gaussian with variance proxy
    $\sigma^2$. Then $\mathbb{E}[\max_i X_i] \le \sigma \sqrt{2 \log n}$.""",
)

ville = theorem(
    "ville",
    r"""Let $(M_k)_{k \ge 0}$ be a nonnegative supermartingale and $t > 0$.
    Then $\Pr(M_k \ge t \text{ for some } k) \le \mathbb{E}[M_0]/t$.""",
)

azuma = theorem(
    "azuma",
    r"""Let $c_1, \dots, c_n > 0$ and $t \ge 0$.
    Let $D_1, \dots, D_n$ be a martingale difference sequence with $|D_i| \le c_i$.
    Then $\Pr(\sum_{i=1}^n D_i \ge t) \le \exp(-\frac{t^2}{2 \sum_{i=1}^n c_i^2})$.""",
)

optional_stopping = theorem(
    "optional-stopping",
    r"""Let $M_0, \dots, M_n$ be a martingale and $N$ a stopping time with $N \le n$.
    Then $\mathbb{E}[M_N] = \mathbb{E}[M_0]$.""",
)

conformal = theorem(
    "conformal",
    r"""Let $S_1, \dots, S_{n+1}$ be exchangeable random variables and $\alpha \in [1/(n+1), 1)$.
    Let $Q$ be the $\lceil (n+1)(1 - \alpha) \rceil$-th smallest of $S_1, \dots, S_n$.
    Then $\Pr(S_{n+1} \le Q) \ge 1 - \alpha$.""",
)

pinsker = theorem(
    "pinsker",
    r"""Let $p, q$ be distributions on a set $Z$.
    Then $\mathrm{TV}(p, q) \le \sqrt{\mathrm{KL}(p \| q)/2}$.""",
)
