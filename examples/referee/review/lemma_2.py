"""Lemma 2: Waiting time"""

from paper import paper

import pacproof as pp

# From line 29 of "manuscript.tex".
TEXT = r"""
Let $\varepsilon, \delta \in (0, 1)$, and let $m$ be a positive integer
with $m \ge \log(1/\delta)/\varepsilon$. Then $(1 - \varepsilon)^m \le \delta$.
"""

STATEMENT = r"""
Let $\varepsilon, \delta \in (0, 1)$, and let $m$ be a positive integer
with $m \ge \log(1/\delta)/\varepsilon$. Then $(1 - \varepsilon)^m \le \delta$.
"""

claim = pp.Claim(
    "review.lemma-2",
    kind="lemma",
    source=paper.at("Lemma 2"),
    text=TEXT,
    statement=STATEMENT,
)

# The displayed steps of the proof. One that is marked was not read, and is not checked.
claim.step(
    r"""\begin{align*}
    (1 - \varepsilon)^m &\le e^{-2 \varepsilon m} \\
                 &\le \delta.
  \end{align*}""",
    at="manuscript.tex, line 35",
    expect="refuted",
    errata=[
        pp.Erratum(
            "mistake",
            "Lemma 2, proof",
            grade="gap",
            printed=r"$(1 - \varepsilon)^m \le e^{-2 \varepsilon m}$",
            repair=r"Drop the 2. The bound $e^{-\varepsilon m}$ is enough for the lemma.",
            repaired_by="review.lemma-2",
        )
    ],
)

# Imported as a7b786e34e00 from 620c9db754a6.
