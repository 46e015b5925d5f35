"""Lemma 1: One look"""

from paper import paper
from setting import assumption_1

import pacproof as pp

# From line 21 of "manuscript.tex".
TEXT = r"""
Under Assumption~1, for every $t \ge 0$,
\[ \Pr(S - \mathbb{E}[S] \ge t) \le e^{-2t^2/n}. \]
"""

STATEMENT = r"""
for every $t \ge 0$,
\[ \Pr(S - \mathbb{E}[S] \ge t) \le e^{-2t^2/n}. \]
"""

claim = pp.Claim(
    "review.lemma-1",
    kind="lemma",
    source=paper.at("Lemma 1"),
    text=TEXT,
    statement=STATEMENT,
    setting=assumption_1,
)

# Imported as 98a145fbe71c from 9fd6adaf0f4e.
