"""What the results assume or take as defined."""

import pacproof as pp

# From line 16 of "manuscript.tex".
assumption_1 = pp.Setting(r"""
Let $X_1, \dots, X_n$ be independent random variables with values in $[0, 1]$.
Define $S = \sum_{i=1}^n X_i$.
""")

# Imported as 9aebaaae2ce9 from 10957b976238.
