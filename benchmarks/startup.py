"""`pacproof --help` against importing sympy, z3 and rich."""

import sys

from measure import IMPORTS, PACPROOF, at_most, median_costs


def main() -> int:
    usage, imports = median_costs((*PACPROOF, "--help"), IMPORTS, repeats=11)
    return 0 if at_most("--help / imports", usage.seconds, imports.seconds, 0.25) else 1


if __name__ == "__main__":
    sys.exit(main())
