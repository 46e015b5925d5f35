"""The paper, and its slips that have one obvious reading."""

import pacproof as pp

PAPER = pp.Paper(
    "Berger and Jungers",
    "PAC Learnability of Scenario Decision-Making Algorithms",
    outline=(
        "Theorem 4", "Theorem 6", "after Definition 7", "Theorem 8", "Proposition 9",
        "Proposition 10", "§3.1", "Proposition 11", "Proposition 12", "§3.4", "Proposition 14",
        "§3.5", "Proposition 15", "Table 1", "Theorem 17", "Conjecture 18", "after Conjecture 18",
        "Remark 19",
    ),
    version="arXiv 2501.08887, version 1",
    results=(
        "Theorem 4", "Theorem 6", "Theorem 8", "Proposition 9", "Proposition 10", "Proposition 11",
        "Proposition 12", "Proposition 14", "Proposition 15", "Theorem 17", "Conjecture 18",
    ),
    parts={"Theorem 8": 4},
)  # fmt: skip

SLIPS = (
    pp.Erratum(
        kind="slip",
        grade="slip",
        place="Definition 2",
        printed="P ranges over the probability distributions on X.",
        repair="Constraints are drawn from P, so it is a distribution on Z.",
    ),
    pp.Erratum(
        kind="slip",
        grade="slip",
        place="Definition 5",
        printed="The conditions are asked of samples of length at least m, but m is that length.",
        repair="Ask them of samples of length at least d, from which d positions can be kept.",
    ),
    pp.Erratum(
        kind="slip",
        grade="slip",
        place="Definition 7",
        printed="The conditions are asked of samples of length at least m, but m is that length.",
        repair="Ask them of samples of length at least d, as the proof of Proposition 10 does.",
    ),
)
