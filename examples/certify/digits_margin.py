"""A soft-margin classifier that tells handwritten 3s from 8s: `python digits_margin.py`.

The images are those of E. Alpaydin, as scikit-learn ships and credits them. They are stored in the
order in which a few people wrote them, so they are no independent draws of handwriting, and
`certify` refuses them. Here rows are drawn from them at random, with replacement. Those draws are
independent, and their risk is the one on the whole collection, so the bound can be checked.
"""

import numpy as np
from sklearn.datasets import load_digits
from sklearn.svm import LinearSVC

import pacproof as pp

SLACK = 1e-3


def decide(sample):
    table = np.array(sample)
    model = LinearSVC(C=0.1, loss="hinge", tol=1e-6, max_iter=1_000_000, random_state=0)
    return model.fit(table[:, :-1], table[:, -1])


def satisfies(model, row):
    """Outside the margin, where a row costs nothing. A wrong label is a violation too."""
    return row[-1] * (model.coef_[0] @ row[:-1] + model.intercept_[0]) >= 1 - SLACK


if __name__ == "__main__":
    images, digits = load_digits(return_X_y=True)
    is_wanted = np.isin(digits, [3, 8])
    collection = np.column_stack([images / 16, np.where(digits == 3, 1, -1)])[is_wanted]
    rows = np.random.default_rng(1).choice(collection, size=2_000)
    found = pp.certify(data=rows, decide=decide, satisfies=satisfies, confidence="99%")
    print(found)
    risk = np.mean([not satisfies(found.decision, row) for row in collection])
    print(f"\nThe true risk, on the whole collection: {risk:.4f}")
