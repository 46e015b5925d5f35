# The modules whose marked lemmas a method of the prover needs whatever the goal's symbols are.
# Each group is imported when it is first needed. See rule.found_in for all other lemmas.
GROUNDWORK = {
    "numbers": (
        "constants", "exp_bounds", "exponential", "powers", "real_powers", "roots", "rounding",
    ),
    "sums": ("binomials", "factorials", "products", "series"),
    "families": (
        "families.lemmas.numbers", "families.lemmas.ranges", "families.lemmas.sums", "series",
    ),
    "derivatives": ("calculus.derivatives", "calculus.elementary", "calculus.monotonicity"),
    "recursions": ("families.lemmas.recursions",),
    "limits": ("families.lemmas.limits", "families.lemmas.series"),
}  # fmt: skip
