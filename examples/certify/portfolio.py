"""The portfolio of Example 1, on continuous returns.

A row holds the returns of three assets in one scenario. Split a budget among them so that the worst
return is as high as it can be. The decision is the three shares, and that floor.
"""

import numpy as np
from scipy.optimize import linprog

# The solver meets a constraint only to within its own tolerance.
SLACK = 1e-7


def decide(sample):
    returns = np.array(sample).reshape(-1, 3)
    result = linprog(
        c=[0, 0, 0, -1],
        A_ub=np.column_stack([-returns, np.ones(len(returns))]),
        b_ub=np.zeros(len(returns)),
        A_eq=[[1, 1, 1, 0]],
        b_eq=[1],
        bounds=[(0, 1)] * 3 + [(None, None)],
    )
    if not result.success:
        raise ValueError(result.message)
    return {"shares": result.x[:3], "floor": result.x[3]}


def satisfies(decision, constraint):
    return decision["shares"] @ constraint >= decision["floor"] - SLACK
