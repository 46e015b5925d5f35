"""The report's pictures for the notes, computed from the executable definitions."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from math import ceil

import pacproof as pp
from pacproof.theorems.notes import chernoff
from pacproof.theorems.notes.bounds import finite_class_bound, occam_bound, realizable_bound
from pacproof.theorems.notes.definitions import F, best_risk, delta, n
from pacproof.theorems.notes.finite_class_as_printed import printed_bound
from pacproof.theorems.notes.histogram_consistency import CLOSE_PAIR
from pacproof.theorems.notes.histogram_consistency_as_printed import P, lopsided, x
from pacproof.theorems.notes.histograms import histograms
from pacproof.theorems.notes.learners import (
    Classifier,
    Example,
    Minimiser,
    empirical_risk_of,
    risk_distribution,
    risk_of,
    worst_first,
)
from pacproof.theorems.notes.scopes import ALL_FOUR, CONSTANTS, coin, noiseless


def _exceeds(
    P: pp.Distribution[Example],
    classifiers: Iterable[Classifier],
    size: int,
    excess: pp.reals.Number,
) -> Fraction:
    """The probability that the worst minimiser's excess risk is above `excess`."""
    ordered = worst_first(P, classifiers)
    best = risk_of(P, ordered[-1])
    risks = risk_distribution(P, size, Minimiser(ordered))
    return risks.probability(lambda risk: risk - best > excess)


def _finite_class_panel(
    title: str,
    setting: str,
    confidence: Fraction,
    sizes: range,
    bias: Callable[[pp.reals.Number], Fraction],
) -> pp.figures.Panel:
    """`bias` gives the probability of the label true, from the value of the bound."""

    def failure(bound: pp.Term, size: int) -> tuple[int, Fraction]:
        values: dict[pp.Term, object] = {F: CONSTANTS, delta: confidence, n: size}
        excess = pp.evaluate(bound, values)
        return size, _exceeds(coin(bias(excess)), CONSTANTS, size, excess)

    repaired_bound = finite_class_bound(len(CONSTANTS), delta, n)
    printed = pp.figures.Series(
        "as printed", "printed", [failure(printed_bound, size) for size in sizes]
    )
    repaired = pp.figures.Series(
        "repaired", "exact", [failure(repaired_bound, size) for size in sizes]
    )
    promise = pp.figures.Series(
        f"δ = {confidence}", "bound", [(size, confidence) for size in sizes]
    )

    def outcome(series: pp.figures.Series) -> str:
        failing = [str(size) for size, _ in pp.figures.excesses(series, promise)]
        if len(failing) > 3:
            return f"fails at {len(failing)} of these {len(sizes)} sizes, first at n = {failing[0]}"
        return f"fails at n = {', '.join(failing)}" if failing else "holds at every size shown"

    failures = [*pp.figures.excesses(printed, promise), *pp.figures.excesses(repaired, promise)]
    return pp.figures.Panel(
        title,
        f"{setting} The printed bound {outcome(printed)}. The repaired one {outcome(repaired)}.",
        [printed, repaired, promise, pp.figures.Series("above δ", "failure", failures)],
        "examples n",
        "P(excess risk > bound)",
    )


def finite_class_failure() -> list[pp.figures.Panel]:
    def hard(bound: pp.reals.Number) -> Fraction:
        # The wrong classifier's excess risk is 1 − 2p.
        return Fraction(ceil(500 * (1 - bound)) - 1, 1000)

    one_coin = _finite_class_panel(
        "One coin",
        "The label is true with probability 1/6.",
        Fraction(1, 120_000),
        range(25, 71),
        lambda _: Fraction(1, 6),
    )
    return [
        one_coin._replace(logarithmic=True),
        _finite_class_panel(
            "A hard coin for each n",
            "The coin's bias, in thousandths, puts the wrong classifier just beyond the bound.",
            Fraction(1, 1000),
            range(31, 232, 10),
            hard,
        ),
    ]


def bounds_beside_probabilities() -> list[pp.figures.Panel]:
    epsilon, sizes = Fraction(1, 5), range(5, 61, 5)
    half, third, quarter = Fraction(1, 2), Fraction(1, 3), Fraction(1, 4)
    cost, confidence = Fraction(7, 10), Fraction(1, 10)

    def realizable(size: int) -> tuple[Fraction, pp.reals.Number]:
        bound = pp.evaluate(realizable_bound(len(ALL_FOUR), epsilon, size))
        return _exceeds(noiseless(quarter), ALL_FOUR, size, epsilon), bound

    def upper_tail(size: int) -> tuple[Fraction, pp.reals.Number]:
        means = pp.Distribution.bernoulli(half).of_counts(
            size, lambda c: Fraction(c.get(1, 0), size)
        )
        bound = pp.evaluate(chernoff.bound, {chernoff.n: size, chernoff.epsilon: epsilon})
        return means.probability(lambda mean: mean >= half + epsilon), bound

    def occam(size: int) -> tuple[Fraction, pp.reals.Number]:
        P, bound = coin(third), pp.evaluate(occam_bound(cost, confidence, size))
        gaps = P.of_counts(
            size,
            lambda counts: max(risk_of(P, f) - empirical_risk_of(counts, f) for f in CONSTANTS),
        )
        return gaps.probability(lambda gap: gap > bound), confidence

    def panel(
        title: str, setting: str, event: str, at: Callable[[int], tuple[Fraction, pp.reals.Number]]
    ) -> pp.figures.Panel:
        values = {size: at(size) for size in sizes}
        exact = pp.figures.Series("exact", "exact", [(size, p) for size, (p, _) in values.items()])
        bound = pp.figures.Series("bound", "bound", [(size, b) for size, (_, b) in values.items()])
        return pp.figures.against_bound(title, setting, exact, bound, "examples n", f"P({event})")

    return [
        panel(
            "With a perfect classifier",
            f"All four classifiers on two inputs, one of probability {quarter}; ε = {epsilon}.",
            "risk > ε",
            realizable,
        ),
        panel("Chernoff", f"A fair coin, with ε = {epsilon}.", "mean ≥ p + ε", upper_tail),
        panel(
            "Occam",
            f"Two constant classifiers of cost {cost}, a coin of bias {third}; δ = {confidence}.",
            "some gap > penalty",
            occam,
        ),
    ]


def lopsided_cells() -> list[pp.figures.Panel]:
    counts, grid = (2, 3, 5, 9), [Fraction(step, 16) for step in range(16)]
    walls, inputs, risks = [], [], set()
    for row, count in enumerate(counts):
        cell = pp.function_of(x, lopsided(count - 1, x))
        starts = {pp.evaluate(cell(at)): at for at in reversed(grid)}
        low = Fraction(len(counts) - 1 - row, 5)
        high = low + Fraction(1, 10)
        for start in starts.values():
            corners: list[pp.figures.Point] = [
                (start, low),
                (1, low),
                (1, high),
                (start, high),
                (start, low),
            ]
            walls.append(pp.figures.Series("", "outline", corners))
        inputs += [(label, (at, (low + high) / 2)) for at, label in CLOSE_PAIR.support]
        risks.add(pp.evaluate(best_risk(P, histograms(cell, count)), {P: CLOSE_PAIR}))
    marks = (
        pp.figures.Series("label 1", "dots", [at for label, at in inputs if label]),
        pp.figures.Series("label 0", "failure", [at for label, at in inputs if not label]),
    )
    return [
        pp.figures.Panel(
            f"The interval [0, 1] in {', '.join(map(str, counts))} cells",
            f"In each row the best histogram has the risk {' or '.join(map(str, sorted(risks)))}.",
            [*walls, *marks],
            window=((Fraction(-1, 20), Fraction(-1, 20)), (Fraction(21, 20), Fraction(3, 4))),
        )
    ]


FIGURES = (
    pp.figures.Figure(
        "Many cells, and one of them wide",
        ("notes.histogram-consistency.as-printed",),
        "However finely the right half is cut, the two inputs share a cell.",
        lopsided_cells,
    ),
    pp.figures.Figure(
        "Where the printed finite-class bound fails",
        (
            "notes.finite-class.as-printed",
            "notes.finite-class",
            "notes.histogram-bound.as-printed",
            "notes.histogram-bound",
        ),
        "The exact probability that a minimiser's excess risk exceeds the bound, for the two "
        "constant classifiers, which are also the histograms on one cell. The bound promises at "
        "most δ. Where a curve is absent, the probability is 0.",
        finite_class_failure,
    ),
    pp.figures.Figure(
        "The notes' other bounds beside exact probabilities",
        ("notes.realizable", "notes.chernoff", "notes.occam"),
        "Each bound is evaluated from the term in which its claim is stated. Where the exact "
        "curve is absent, the probability is 0.",
        bounds_beside_probabilities,
    ),
)
