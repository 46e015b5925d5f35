"""The report's pictures for the scenario paper, computed from the executable definitions."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import combinations, product
from math import comb, cos, sin, tau

import pacproof as pp
from pacproof.theorems.library.regions import arc
from pacproof.theorems.scenario import disc_geometry as geometry
from pacproof.theorems.scenario import growing_gap, half_circle
from pacproof.theorems.scenario.bounds import compression_bound, heavy_atoms_bound, vc_bound
from pacproof.theorems.scenario.mex import least_missing
from pacproof.theorems.scenario.prop_11_capacity_as_printed import FIRST_TWO
from pacproof.theorems.scenario.small_algorithms import up_to_largest
from pacproof.theorems.scenario.sum import add_up


def _subsets(members: Iterable[int]) -> Iterator[tuple[int, ...]]:
    listed = tuple(members)
    return (part for size in range(len(listed) + 1) for part in combinations(listed, size))


def _name(members: Iterable[int]) -> str:
    inside = ",".join(map(str, members))
    return f"{{{inside}}}" if inside else "∅"


def _failure_curves(
    constraints: Iterable[object],
    decide: Callable[..., object],
    satisfies: Callable[..., bool],
    sizes: Iterable[int],
    *epsilons: Fraction,
) -> list[list[pp.figures.Point]]:
    """P(V > ε) under the uniform distribution, for an algorithm that ignores order and repeats."""
    algorithm = pp.finite.FiniteAlgorithm(constraints, decide, satisfies)
    risks = {N: pp.finite.risk_distribution(algorithm, N, depends_on="set") for N in sizes}
    return [
        [(N, sum(p for V, p in chances.items() if V > epsilon)) for N, chances in risks.items()]
        for epsilon in epsilons
    ]


def hulls_and_strip() -> list[pp.figures.Panel]:
    indices, chosen = (1, 2, 3), (1, 2)
    sets = {geometry.tau(t): t for t in sorted(_subsets(indices), key=geometry.number_of)}
    decision = geometry.decision([geometry.strip(geometry.tau(chosen)[1])])
    met = [i for i in indices if geometry.meets(decision, geometry.hull(len(indices), i))]
    circle = [arc(Fraction(step, 200)) for step in range(201)]

    def drawing(
        moved: dict[pp.figures.Point, pp.figures.Point], named: int
    ) -> list[pp.figures.Series]:
        x, y = moved[decision]
        strip = [(0, y), (x, y), *(point for point in circle if point[1] > y)]
        hulls = {i: geometry.hull_corners(len(indices), i) for i in indices}
        return [
            pp.figures.Series("", "outline", [(0, 0), *circle, (0, 0)]),
            pp.figures.Series("the strip", "hatched", strip),
            *(
                pp.figures.Series(f"σ(3, {i})", "region", [moved[c] for c in hulls[i]])
                for i in indices
            ),
            pp.figures.Series(
                "τ(t)", "dots", [moved[at] for at in sets], [*map(_name, sets.values())][:named]
            ),
        ]

    corners = [*sets, geometry.TOP]
    evenly = {at: arc(Fraction(place, len(sets))) for place, at in enumerate(corners)}
    margin = Fraction(1, 20)
    return [
        pp.figures.Panel(
            "The points in their order, spread out",
            f"Given the strip at the height of τ({_name(chosen)}), disc decides "
            f"τ({_name(sets[decision])}). It lies in σ(3, i) for i ∈ {_name(met)} alone.",
            drawing(evenly, named=len(sets)),
            window=((-margin, -margin), (1 + 3 * margin, 1 + 5 * margin)),
        ),
        pp.figures.Panel(
            "Where the points really are",
            "The top of the disc, magnified and stretched upwards. All the points but τ(∅) crowd "
            "here, so each hull is a sliver.",
            drawing({at: at for at in corners}, named=5),
            "x₁",
            "x₂",
            window=((0, Fraction(91, 100)), (Fraction(9, 20), Fraction(101, 100))),
        ),
    ]


def _on_powers_of_two(decide: Callable[[tuple[int, ...]], object], k: int, length: int) -> int:
    return len(set(map(decide, product([1 << i for i in range(k)], repeat=length))))


def _against_capacity(title: str, setting: str, counts: list[tuple[int, int]]) -> pp.figures.Panel:
    outputs = pp.figures.Series("outputs", "exact", counts)
    capacity = pp.figures.Series("capacity k²", "bound", [(k, k * k) for k, _ in counts])
    printed = pp.figures.Series(
        "as printed, C(k, 2)", "printed", [(k, comb(k, 2)) for k, _ in counts]
    )

    def passing(limit: pp.figures.Series, name: str) -> str:
        beyond = pp.figures.excesses(outputs, limit)
        return f"first exceed {name} at k = {beyond[0][0]}" if beyond else f"stay within {name}"

    return pp.figures.Panel(
        title,
        f"{setting} The outputs {passing(printed, 'C(k, 2)')}, and {passing(capacity, 'k²')}.",
        [outputs, capacity, printed],
        "constraints k",
        "different classifiers",
    )


def outputs_against_capacity() -> list[pp.figures.Panel]:
    sizes = range(3, 17)
    return [
        _against_capacity(
            str(FIRST_TWO),
            "It has such a scheme. Samples of length 3 from k powers of two.",
            [(k, _on_powers_of_two(FIRST_TWO, k, 3)) for k in sizes],
        ),
        _against_capacity(
            "sum",
            "Samples of length 3 from k powers of two.",
            [(k, _on_powers_of_two(add_up, k, 3)) for k in sizes],
        ),
        _against_capacity(
            "growing gap",
            "Samples of any length from the naturals below k.",
            [(k, len(set(map(growing_gap.decide, _subsets(range(k)))))) for k in sizes],
        ),
    ]


def _half_circle_decides(title: str, places: tuple[int, ...]) -> pp.figures.Panel:
    points = half_circle.points(11)
    decision = half_circle.decide(points[place] for place in places)

    def spot(place: Fraction | int) -> pp.figures.Point:
        """Clockwise from the top. Floats only place the ink."""
        angle = tau * place / len(points)
        return Fraction(sin(angle)), Fraction(cos(angle))

    met = [at for at, point in enumerate(points) if half_circle.is_satisfied(decision, point)]
    violated = [at for at in range(len(points)) if at not in met]
    ring = [spot(Fraction(step, 10)) for step in range(10 * len(points) + 1)]
    series = [
        pp.figures.Series("", "outline", ring),
        pp.figures.Series(
            "satisfied", "dots", [*map(spot, met)], ["sampled" * (at in places) for at in met]
        ),
        pp.figures.Series("violated", "failure", [*map(spot, violated)]),
    ]
    reading = f"After {len(places)} samples, {len(violated)} of {len(points)} points are violated."
    edge = Fraction(8, 5)
    return pp.figures.Panel(title, reading, series, window=((-edge, -edge), (edge, edge)))


def half_circle_decisions() -> list[pp.figures.Panel]:
    return [
        _half_circle_decides("The sample lies in a half turn", (1, 2, 4)),
        _half_circle_decides("It does not", (1, 4, 8)),
    ]


def half_circle_failure() -> list[pp.figures.Panel]:
    epsilons, sizes = (Fraction(1, 4), Fraction(1, 2)), range(1, 31)
    rules = half_circle.decide, half_circle.is_satisfied
    curves = {
        M: _failure_curves(half_circle.points(M), *rules, sizes, *epsilons) for M in (3, 7, 11)
    }
    panels = []
    for at, epsilon in enumerate(epsilons):
        series = [pp.figures.Series(f"M = {M}", "exact", curves[M][at]) for M in curves]
        ends = {M: [N for N, p in curves[M][at] if p > Fraction(1, 10)] for M in curves}
        last = ", ".join(f"N = {above[-1]} on {M} points" for M, above in ends.items() if above)
        reading = f"Up to N = {sizes[-1]}, it is last above 1/10 at {last}."
        panels.append(pp.figures.Panel(f"ε = {epsilon}", reading, series, "samples N", "P(V > ε)"))
    return panels


def bounds_beside_probabilities() -> list[pp.figures.Panel]:
    epsilon, count = Fraction(1, 6), 5
    sizes = range(48, 145, 8)

    def panel(
        title: str, setting: str, exact: list[pp.figures.Point], bound: Callable[[int], pp.Term]
    ) -> pp.figures.Panel:
        return pp.figures.against_bound(
            title,
            f"{setting}, on {count} equally likely constraints, with ε = {epsilon}.",
            pp.figures.Series("exact", "exact", exact),
            pp.figures.Series("bound", "bound", [(N, pp.evaluate(bound(N))) for N in sizes]),
            "samples N",
            "P(V > ε)",
        )

    (of_mex,) = _failure_curves(range(count), least_missing, lambda x, a: x != a, sizes, epsilon)
    (of_largest,) = _failure_curves(
        range(count), up_to_largest, lambda x, a: a in x, sizes, epsilon
    )
    largest = "The algorithm that satisfies everything up to the largest sample"
    return [
        panel("Theorem 4, d = 1", largest, of_largest, lambda N: vc_bound(1, epsilon, N)),
        panel(
            "Theorem 6, d = 1, I = 1",
            largest,
            of_largest,
            lambda N: compression_bound(1, 1, epsilon, N),
        ),
        panel(
            "Proposition 12",
            "Mex, which never breaks two constraints at once",
            of_mex,
            lambda N: heavy_atoms_bound(epsilon, N),
        ),
    ]


FIGURES = (
    pp.figures.Figure(
        "What half circle decides",
        ("scenario.conj-18",),
        "Two samples from a circle of 11 points. A half turn runs clockwise.",
        half_circle_decisions,
    ),
    pp.figures.Figure(
        "Half circle is not PAC",
        ("scenario.conj-18", "scenario.remark-19"),
        "The exact probability that the risk of half circle exceeds ε, when its M points are "
        "equally likely. On each circle it falls in the end. A larger circle delays that, so no "
        "sample size serves every distribution.",
        half_circle_failure,
    ),
    pp.figures.Figure(
        "Outputs against a scheme's capacity",
        (
            "scenario.prop-11",
            "scenario.prop-11.capacity.as-printed",
            "scenario.prop-11.outputs.as-printed",
            "scenario.stable-without-scheme",
        ),
        "From k constraints, a compression scheme of size d = 2 with I = 1 rebuilds at most k² "
        "classifiers. An algorithm with more outputs has no such scheme. The paper puts the "
        "capacity at C(k, 2).",
        outputs_against_capacity,
    ),
    pp.figures.Figure(
        "The paper's Figure 1: strips shatter the hulls",
        ("scenario.prop-14", "scenario.prop-14.needs-strips"),
        "The points τ(t) for t ⊆ {1, 2, 3}, the hulls σ(3, i) and one strip. The hull σ(3, i) "
        "contains τ(t) exactly when i ∈ t, and a strip makes disc decide any τ(t) that is wanted.",
        hulls_and_strip,
    ),
    pp.figures.Figure(
        "The scenario bounds beside exact probabilities",
        ("scenario.thm-4", "scenario.thm-6", "scenario.prop-12"),
        "Each bound is evaluated from the symbol in which its claim is stated.",
        bounds_beside_probabilities,
    ),
)
