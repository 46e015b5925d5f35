"""Does a minimiser of the empirical risk meet the claimed bound, or at least the textbook one?"""

from first_doubt import claimed
from thresholds import INPUTS, THRESHOLDS, fewest_mistakes

from pacproof.theorems.notes.bounds import finite_class_bound
from pacproof.theorems.notes.referee import delta, n, referee

textbook = finite_class_bound(len(THRESHOLDS), delta, n)

if __name__ == "__main__":
    for bound in (claimed, textbook):
        finding = referee(
            fewest_mistakes,
            THRESHOLDS,
            inputs=INPUTS,
            sizes=range(1, 9),
            excess_at_most=bound,
            ignores_order=True,
        )
        print(finding)
