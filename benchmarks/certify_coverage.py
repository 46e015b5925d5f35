"""Simulates `certify` on programs that violate rows, where the true risk is known exactly.

Each figure may be exceeded in a share β of the runs. The same figure divided by four should be
exceeded more often than that, or the experiment could not have failed.
"""

import sys
from collections import Counter

import numpy as np
from measure import at_most
from scipy.stats import norm
from sklearn.svm import LinearSVC

import pacproof as pp

RUNS, ROWS, BETA = 60, 200, 0.2
CENTRE = np.array([1.2, 1.2])
SLACK = 1e-4


def labelled(chance):
    labels = chance.choice([-1, 1], (ROWS, 1))
    return np.hstack([chance.normal(size=(ROWS, 2)) + labels * CENTRE, labels])


def soft_margin(sample):
    table = np.array(sample)
    model = LinearSVC(loss="hinge", tol=1e-7, max_iter=1_000_000, random_state=0)
    return model.fit(table[:, :2], table[:, 2])


def is_outside_margin(model, row):
    return row[2] * (model.coef_[0] @ row[:2] + model.intercept_[0]) >= 1 - SLACK


def margin_risk(model):
    weights, offset = model.coef_[0], model.intercept_[0]
    means = weights @ CENTRE + np.array([offset, -offset])
    return norm.cdf((1 - SLACK - means) / np.linalg.norm(weights)).mean()


def cheapest_level(sample):
    """A level costs its height, and each row above it 0.15."""
    levels = sorted((row[0] for row in sample), reverse=True)
    return levels[min(range(len(levels)), key=lambda k: levels[k] + 0.15 * k)]


def discarding(chance):
    return chance.exponential(size=ROWS)


EXPERIMENTS = {
    "soft margin": (labelled, soft_margin, is_outside_margin, margin_risk, None),
    "discarding by cost": (
        discarding,
        cheapest_level,
        lambda level, row: row[0] <= level,
        lambda level: np.exp(-level),
        1,
    ),
}


def main() -> int:
    results = []
    for name, (draw, decide, satisfies, risk_of, dimension) in EXPERIMENTS.items():
        given, exceeded, quartered, own = Counter(), Counter(), Counter(), 0
        for seed in range(RUNS):
            data = draw(np.random.default_rng(seed))
            found = pp.certify(
                data=data, decide=decide, satisfies=satisfies, beta=BETA, dimension=dimension
            )
            risk = risk_of(found.decision)
            own += abs(risk - risk_of(decide(data.reshape(ROWS, -1)))) < 1e-4
            for figure in ("epsilon", "epsilon_if_stable", "epsilon_if_convex"):
                if (epsilon := getattr(found, figure)) is not None:
                    given[figure] += 1
                    exceeded[figure] += risk > epsilon
                    quartered[figure] += risk > epsilon / 4
        print(f"{name}: the decision on all rows was the one certified in {own} of {RUNS} runs")
        for figure, count in given.items():
            results.append(at_most(f"  {figure} exceeded", exceeded[figure], RUNS, BETA, "runs"))
            print(f"    given in {count} runs; a quarter of it was exceeded in {quartered[figure]}")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
