"""Found by `pacproof search`. Analyze it with `--longest 4`."""

# It refutes consistent -> vc <= strong_compression

constraints = range(3)

# The sampled constraints, and those that the decision satisfies.
TABLE = {
    (): {2},
    (0,): {0, 2},
    (1,): {0, 1, 2},
    (2,): {1, 2},
    (0, 1): {0, 1, 2},
    (0, 2): {0, 2},
    (1, 2): {1, 2},
    (0, 1, 2): {0, 1, 2},
}


def decide(sample):
    return frozenset(TABLE[tuple(sorted(set(sample)))])


def satisfies(decision, constraint):
    return constraint in decision
