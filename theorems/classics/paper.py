"""Where the standard theorems are listed. They come from no one paper."""

import pacproof as pp

PAPER = pp.Paper(
    "Standard theorems",
    outline=(
        "Moments",
        "Concentration",
        "Martingales",
        "Limits",
        "Complexity",
        "Information",
        "Online learning",
        "Validation",
        "Scenarios",
    ),
)

ATTRIBUTION = "The attribution is from restatements; the original was not consulted."
