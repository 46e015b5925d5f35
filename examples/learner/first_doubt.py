"""Is the one-pass learner within √(log(|F|/δ)/(2n)) of the best threshold?"""

from thresholds import INPUTS, THRESHOLDS, one_pass

from pacproof.theorems.foundations.exponential import log
from pacproof.theorems.library.roots import sqrt
from pacproof.theorems.notes.referee import delta, n, referee

claimed = sqrt(log(len(THRESHOLDS) / delta) / (2 * n))

if __name__ == "__main__":
    print(referee(one_pass, THRESHOLDS, inputs=INPUTS, sizes=range(1, 7), excess_at_most=claimed))
