"""A band that holds a patient's progression of diabetes, through cvxpy: `python diabetes_band.py`.

The data are the 442 patients of Efron, Hastie, Johnstone and Tibshirani (2004), as scikit-learn
ships and credits them. The program finds the narrowest band around a linear prediction that holds
every patient. It has four variables: two slopes, the offset, and the half-width that it minimises.
"""

import cvxpy as cp
import numpy as np
from sklearn.datasets import load_diabetes

import pacproof as pp

SLACK = 1e-4


def decide(sample):
    table = np.array(sample).reshape(-1, 3)
    slopes, offset, width = cp.Variable(2), cp.Variable(), cp.Variable()
    errors = table[:, :2] @ slopes + offset - table[:, 2]
    cp.Problem(cp.Minimize(width), [cp.abs(errors) <= width]).solve(solver=cp.CLARABEL)
    return {"slopes": slopes.value, "offset": float(offset.value), "width": float(width.value)}


def satisfies(band, row):
    predicted = band["slopes"] @ [row["bmi"], row["s5"]] + band["offset"]
    return abs(predicted - row["target"]) <= band["width"] + SLACK


if __name__ == "__main__":
    # Not scaled, since scaling by the whole table would let every row leak into the others.
    patients = load_diabetes(as_frame=True, scaled=False).frame
    found = pp.certify(
        data=patients,
        columns=["bmi", "s5", "target"],
        decide=decide,
        satisfies=satisfies,
        confidence="99%",
        dimension=4,
    )
    print(found)
