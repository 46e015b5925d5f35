"""The symbols that `ask` and `formula` can read."""

from pacproof.checks.language.vocabulary import Vocabulary
from pacproof.theorems.foundations.exponential import exp, log
from pacproof.theorems.library.binomials import binomial
from pacproof.theorems.library.constants import pi
from pacproof.theorems.library.divergence import kl
from pacproof.theorems.library.factorials import factorial
from pacproof.theorems.library.hyperbolic import cosh, sinh, tanh
from pacproof.theorems.library.powers import power
from pacproof.theorems.library.products import product_between
from pacproof.theorems.library.real_powers import integer_power, log_to_base, real_power
from pacproof.theorems.library.roots import sqrt
from pacproof.theorems.library.rounding import ceiling, whole
from pacproof.theorems.library.series import sum_between

vocabulary = Vocabulary(
    pi=pi,
    exp=exp,
    log=log,
    log_to_base=log_to_base,
    sqrt=sqrt,
    ceiling=ceiling,
    whole=whole,
    power=power,
    integer_power=integer_power,
    real_power=real_power,
    factorial=factorial,
    binomial=binomial,
    sum_between=sum_between,
    product_between=product_between,
    cosh=cosh,
    sinh=sinh,
    tanh=tanh,
    kl=kl,
)
