"""An easy `pacproof ask`, against importing sympy, z3 and rich."""

import sys

from measure import IMPORTS, PACPROOF, at_most, median_costs

QUESTION = ("ask", "1 - x <= exp(-x)", "--real", "x", "--fresh")


def main() -> int:
    asking, imports = median_costs((*PACPROOF, *QUESTION), IMPORTS, repeats=7)
    return 0 if at_most("ask / imports", asking.seconds, imports.seconds, 1.5) else 1


if __name__ == "__main__":
    sys.exit(main())
