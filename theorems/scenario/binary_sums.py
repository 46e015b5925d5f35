"""A sum of different powers of two determines its terms."""

import pacproof as pp
from pacproof.theorems.library.induction import by_recursion
from pacproof.theorems.library.powers_of_two import two_to
from pacproof.theorems.scenario.paper import PAPER
from pacproof.theorems.scenario.strictest import subsets

k, i = pp.nat("k"), pp.variable("i", pp.INT)
S, T = pp.variables("S T", pp.set_sort(pp.INT))

binary_sum = pp.define_recursive(
    "binary_sum",
    (k, S),
    pp.INT,
    on=k,
    base=0,
    step=lambda binary_sum: binary_sum(k - 1, S) + pp.if_else(S(k - 1), two_to(k - 1), 0),
    words="σ: the sum of the powers 2^i with i in S and i < k",
    run=lambda k, S: sum(1 << i for i in range(k) if S(i)),
    well_defined=pp.Proof.qed,
)

claim = pp.Claim(
    "scenario.binary-sums",
    kind="step",
    source=PAPER.at("Proposition 11, proof"),
    statement=pp.for_all(
        (k, S, T),
        pp.implies(
            binary_sum(k, S) == binary_sum(k, T),
            pp.for_all(i, pp.implies(pp.below(i, k), pp.iff(S(i), T(i)))),
        ),
    ),
    remarks="A set of powers of two below 2^k is given by its exponents.",
)
_EXPONENTS = pp.Described("every set of exponents below k", lambda k: subsets(k))
claim.over(k=range(5), S=_EXPONENTS, T=_EXPONENTS)


@claim.instances(k=[8, 10])
def injective_on_bit_vectors(k: int) -> bool:
    import z3

    weights = [pp.evaluate(binary_sum(k, S), {S: {at}}) for at in range(k)]
    left, right = z3.BitVecs("left right", k)

    def added(bits: object) -> object:
        chosen = [z3.ZeroExt(k - 1, z3.Extract(at, at, bits)) for at in range(k)]
        return z3.Sum([bit * weight for bit, weight in zip(chosen, weights, strict=True)])

    solver = z3.SimpleSolver()
    solver.add(left != right, added(left) == added(right))
    return bool(solver.check() == z3.unsat)


@pp.lemma(pp.for_all((k, S), pp.below(binary_sum(k, S), two_to(k))))
def below_the_next_power(p: pp.Proof) -> None:
    by_recursion(p, binary_sum, two_to)


@claim.proof
def by_the_top_digit(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    step.intro()
    step.have(
        pp.iff(S(k), T(k)) & (binary_sum(k, S) == binary_sum(k, T)),
        binary_sum,
        below_the_next_power,
        note="2^k outweighs all the smaller powers together",
    )
