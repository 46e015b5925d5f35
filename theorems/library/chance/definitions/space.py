"""The space Ω with its law (Sigma, M), and the σ-algebras that random variables generate."""

from typing import Any

import pacproof as pp
from pacproof.checks.evaluation.approximate import BuiltIn, always, known_from
from pacproof.theorems.library.chance.finite import algebras as finite
from pacproof.theorems.library.chance.finite.algebras import Omega as Omega
from pacproof.theorems.library.chance.finite.algebras import S as S
from pacproof.theorems.library.laws.definitions import is_law, is_sigma_algebra, measure
from pacproof.theorems.library.laws.finite import Borel

EVENT, VARIABLE = pp.set_sort(Omega), pp.function_sort(Omega, pp.REAL)
ALGEBRA = pp.set_sort(EVENT)

omega = pp.variable("omega", Omega)
Sigma, G, H = pp.variables("Sigma G H", ALGEBRA)
M = pp.variable("M", pp.function_sort(VARIABLE, pp.REAL))
A, B = pp.variables("A B", EVENT)
X, Y = pp.variables("X Y", VARIABLE)
first, last, i, j = pp.variables("first last i j", pp.INT)
# A random element U of a set S, on which T is the σ-algebra.
T, C = pp.variable("T", pp.set_sort(pp.set_sort(S))), pp.variable("C", pp.set_sort(S))
U, V = pp.variables("U V", pp.function_sort(Omega, S))
F = pp.variable("F", pp.function_sort(pp.INT, ALGEBRA))

LAW = is_law(Sigma, M)


def rv(value: pp.Operand) -> pp.Term:
    """The real random variable with this value at ω."""
    return pp.function_of(omega, pp.lift(value, pp.REAL))


def event(condition: pp.Operand) -> pp.Term:
    return pp.set_of(omega, condition)


def Pr(condition: pp.Operand) -> pp.Term:
    """The probability of a condition on ω."""
    return measure(M, event(condition))


def each(
    formula: pp.Term, low: pp.Operand = first, high: pp.Operand = last, index: pp.Term = i
) -> pp.Term:
    """The formula holds at every index of a range."""
    return pp.for_all(index, pp.implies(pp.between(low, index, high), formula))


def define(name: str, parameters: tuple[pp.Term, ...], body: pp.Term, **how: Any) -> pp.Symbol:
    """A definition that prints as a call without Sigma, M and the outcome."""
    shown = ", ".join(
        f"$b{at}" if each.sort in (EVENT, VARIABLE) else f"${at}"
        for at, each in enumerate(parameters)
        if each.data not in ("Sigma", "M")
    )
    upright = "\\mathrm{" + name.replace("_", "\\_") + "}"
    how |= {"notation": f"{name}({shown})", "latex": f"{upright}({shown})"}
    return pp.define(name, parameters, body, **how)


almost_surely = pp.define(
    "almost_surely",
    (M, A),
    measure(M, event(~A(omega))) == 0,
    words="A fails with probability 0",
    run=finite.almost_surely,
    notation="almost_surely($b1)",
    latex=r"($b1)\ \text{a.s.}",
    spelled="$1 almost surely",
    floats=BuiltIn("almost surely", 1, lambda np, M, A: M.surely(A)),
)


def surely(condition: pp.Operand) -> pp.Term:
    """The condition on ω holds almost surely."""
    return almost_surely(M, event(condition))


conditional_probability = pp.define(
    "conditional_probability",
    (M, A, B),
    Pr(A(omega) & B(omega)) / measure(M, B),
    domain=measure(M, B) > 0,
    words="the probability of A given B",
    notation="Pr[$b1 | $b2]",
    latex=r"\mathbb{P}($b1 \mid $b2)",
    spelled=r"\mathbb{P}($1 \mid $2)",
)

value_where = define(
    "value_where",
    (M, B, X),
    rv(pp.if_else(B(omega), X(omega), 0)),
    domain=almost_surely(M, B),
    words="X, which need be defined only on the almost sure event B, and 0 elsewhere",
    spelled="$2 where $1",
)

holds_where = define(
    "holds_where",
    (M, B, A),
    event(B(omega) & A(omega)),
    domain=almost_surely(M, B),
    words="A, which need be defined only on the almost sure event B, and false elsewhere",
    spelled="$2 where $1",
)

is_subalgebra = pp.define(
    "is_subalgebra",
    (Sigma, G),
    is_sigma_algebra(G) & pp.for_all(A, pp.implies(G(A), Sigma(A))),
    words="G is a σ-algebra within Sigma",
    run=finite.is_subalgebra,
    floats=BuiltIn("subalgebra", 1, always),
)

_x, _c = pp.variables("x c", pp.REAL)
_reals = pp.variable("B", pp.set_sort(pp.REAL))
_on_reals = pp.variable("T", pp.set_sort(_reals.sort))

borel = pp.define(
    "borel",
    (),
    pp.set_of(
        _reals,
        pp.for_all(
            _on_reals,
            pp.implies(
                is_sigma_algebra(_on_reals),
                pp.for_all(_c, _on_reals(pp.set_of(_x, _x > _c))),
                _on_reals(_reals),
            ),
        ),
    ),
    words="the Borel sets: the least σ-algebra of reals that holds the half-lines",
    run=Borel,
    spelled="the Borel sets",
)
BOREL = borel()

is_random_in = pp.define(
    "is_random_in",
    (Sigma, T, U),
    is_sigma_algebra(T) & pp.for_all(C, pp.implies(T(C), Sigma(event(C(U(omega)))))),
    words="U is a random variable in a set on which T is the σ-algebra",
    run=finite.is_random_in,
    spelled="$2 is $0-measurable into $1",
    floats=BuiltIn("random", 2, always),
)

sigma_in = pp.define(
    "sigma_in",
    (T, U),
    pp.set_of(A, pp.exists(C, T(C) & pp.for_all(omega, pp.iff(A(omega), C(U(omega)))))),
    words="the σ-algebra that U generates: the preimages of the sets of T",
    run=finite.sigma_in,
    spelled=r"\sigma($1)",
    floats=lambda np, T, U: known_from(U),
)

sigma_of = pp.define(
    "sigma_of",
    (X,),
    sigma_in(BOREL, X),
    words="the σ-algebra that the real random variable X generates",
    spelled=r"\sigma($0)",
)

joined = pp.define(
    "joined",
    (F, first, last),
    pp.set_of(
        A,
        pp.for_all(
            G,
            pp.implies(is_sigma_algebra(G), each(pp.for_all(B, pp.implies(F(i, B), G(B)))), G(A)),
        ),
    ),
    words="the least σ-algebra that includes F(first), …, F(last)",
    run=finite.joined,
    floats=lambda np, F, first, last: known_from(*map(F, range(first, last + 1))),
)

_f = pp.variable("f", pp.function_sort(S, pp.REAL))

law_of = pp.define(
    "law_of",
    (M, U),
    pp.function_of(_f, M(rv(_f(U(omega))))),
    words="the distribution of U, as a mean of functions of its value",
    run=finite.law_of,
)

same_law_in = define(
    "same_law_in",
    (M, T, U, V),
    pp.for_all(C, pp.implies(T(C), Pr(C(U(omega))) == Pr(C(V(omega))))),
    words="U and V fall in each set of T with the same probability",
    run=finite.same_law_in,
    floats=BuiltIn("identical", 2, lambda np, M, T, U, V: M.have_one_law(U, V)),
)

same_law = define(
    "same_law",
    (M, X, Y),
    same_law_in(M, BOREL, X, Y),
    words="the real random variables X and Y have the same distribution",
    floats=BuiltIn("identical", 1),
)
