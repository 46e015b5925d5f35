"""Theorem 3: Both sides"""

from paper import paper
from setting import assumption_1

import pacproof as pp

# From line 41 of "manuscript.tex".
TEXT = r"""
Under Assumption~1, for any confidence level $\delta \in (0, 1)$,
with probability at least $1 - \delta$,
\[ |S - \mathbb{E}[S]| \le \sqrt{n \log(1/\delta) / 2}. \]
"""

STATEMENT = r"""
for any $\delta \in (0, 1)$,
with probability at least $1 - \delta$,
\[ |S - \mathbb{E}[S]| \le \sqrt{n \log(1/\delta) / 2}. \]
"""

claim = pp.Claim(
    "review.theorem-3",
    kind="theorem",
    source=paper.at("Theorem 3"),
    text=TEXT,
    statement=STATEMENT,
    setting=assumption_1,
    expect="refuted",
    errata=[
        pp.Erratum(
            "mistake",
            "Theorem 3",
            printed=r"The bound on $|S - \mathbb{E}[S]|$ has $\log(1/\delta)$ under the root.",
            why=r"Lemma 1 is used twice, and each use may fail with probability $\delta$.",
            repair=r"Write $\log(2/\delta)$, so that each side fails with at most $\delta/2$.",
            repaired_by="review.theorem-3-repaired",
        )
    ],
)

repaired = pp.Claim(
    "review.theorem-3-repaired",
    source=paper.at("Theorem 3"),
    title="Theorem 3, repaired",
    statement=STATEMENT.replace(r"\log(1/\delta)", r"\log(2/\delta)"),
    setting=assumption_1,
)

# Imported as 0e92a576b2f5 from 3debcbac143e.
