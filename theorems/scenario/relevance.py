"""Which of the paper's claims bear on an algorithm, by what `analyze` finds of it."""

from functools import partial

from pacproof.finite import Relevance

_at = partial(Relevance, "Berger and Jungers")

RELEVANCE = (
    _at(
        "Theorem 4",
        ("scenario.thm-4",),
        "It states that consistency and a finite VC dimension give PAC. The VC dimension {vc}.",
        given=("consistent",),
    ),
    _at(
        "Theorem 6",
        ("scenario.thm-6", "scenario.strong-gives-scheme"),
        "It states that consistency and a compression scheme, such as strong compression, give "
        "PAC. The least size of strong compression {strong_compression}.",
        given=("consistent",),
    ),
    _at(
        "Theorem 8",
        ("scenario.thm-8.i", "scenario.thm-8.ii", "scenario.thm-8.iii", "scenario.thm-8.iv"),
        "It states that neither a finite VC dimension nor compression is necessary for PAC, even "
        "for a stable algorithm.",
        given=("consistent",),
    ),
    _at(
        "Theorems 4, 6",
        ("scenario.thm-4", "scenario.thm-6"),
        "They do not apply: the algorithm is not consistent.",
        unless=("consistent",),
    ),
    _at(
        "Theorem 17",
        ("scenario.thm-17",),
        "It states that an infinite dVC dimension rules PAC out. The dVC dimension {dvc}.",
    ),
    _at(
        "Remark 19",
        ("scenario.remark-19",),
        "It states that without consistency, a finite dVC dimension does not give PAC.",
        unless=("consistent",),
    ),
    _at(
        "Conjecture 18",
        ("scenario.conj-18", "scenario.monotone-compression"),
        "It asks whether a finite dVC dimension gives PAC. The second claim states that for "
        "stable, monotone algorithms, as this one is in scope, dVC ≤ d gives strong compression of "
        "size max(1, d).",
        given=("consistent", "stable", "monotone"),
    ),
    _at(
        "Conjecture 18",
        ("scenario.conj-18", "scenario.monotone-compression"),
        "It asks whether a finite dVC dimension gives PAC. The second claim is about stable, "
        "monotone algorithms only, and this one is not {lacking}.",
        given=("consistent",),
        unless=("stable", "monotone"),
    ),
)
