"""The notes, and the slips in their definitions, each of which has one obvious reading."""

import pacproof as pp

# The notes number nothing, so a place is a short name for a passage.
PAPER = pp.Paper(
    "Lecture notes",
    "Probably Approximately Correct",
    outline=(
        "Introduction", "PAC bounds, definition", "PAC bounds, theorem", "PAC bounds, sample size",
        "PAC bounds, corollary", "Law of large numbers", "General PAC bounds", "Chernoff bound",
        "Union bound", "Finite class", "Histograms", "Histogram bound", "Histogram limit",
        "Countable class, priors", "Kraft's inequality", "Countable class, theorem",
        "Penalized minimiser", "Code for histograms", "Closing algorithm", "Closing remark",
    ),
    version="an undated copy",
    # What the notes mark as a theorem or a corollary.
    results=(
        "PAC bounds, theorem", "PAC bounds, corollary", "Finite class", "Histogram limit",
        "Countable class, theorem",
    ),
)  # fmt: skip

RISK_SLIP = pp.Erratum(
    kind="slip",
    grade="slip",
    place="Introduction, statistical risk",
    printed="The risk is the mean of $l(f(X, Y))$.",
    repair="Read $l(f(X), Y)$: the classifier sees the input, and the loss compares two labels.",
)

PAC_SLIP = pp.Erratum(
    kind="slip",
    grade="slip",
    place="PAC Bounds, the definition",
    printed="The event inside the probability is about the mean of the learner's risk.",
    repair="Drop the mean. It is a fixed number, so the probability could only be 0 or 1.",
)

CELLS_SLIP = pp.Erratum(
    kind="slip",
    grade="slip",
    place="Application to histograms",
    printed="The cells run from 1 to n, and their class of classifiers has the index n.",
    repair="Read m, the number of cells, in both places; n is the size of the sample.",
)
