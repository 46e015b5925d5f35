"""The manuscript under review."""

import pacproof as pp

paper = pp.Paper(
    "Anonymous",
    "Watching a Running Average",
    version="manuscript.tex, SHA-256 d95d60911915",
    results=3,
    outline=[
        "Lemma 1",
        "Lemma 2",
        "Theorem 3",
    ],
    parts={},
)
