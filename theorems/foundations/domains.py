"""Where a mean looks at its function, and which definitions need no more than their domains say."""

from collections.abc import Callable

import pacproof as pp
from pacproof.checks.core.logic.domains import Domains
from pacproof.theorems.foundations.probability import empirical, mean, prob
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.tuples import occurs

_Inside = Callable[[pp.Term, pp.Term], pp.Term]


def _is_a_sample(s: pp.Term, P: pp.Term, n: pp.Term, *, inside: _Inside) -> pp.Term:
    i = pp.variable("i", pp.INT)
    return (pp.length(s) == n) & pp.for_all(i, pp.implies(pp.below(i, n), inside(P, s[i])))


def _has_mass(P: pp.Term, point: pp.Term) -> pp.Term:
    z = pp.variable("z", point.sort)
    return prob(P, pp.set_of(z, z == point)) > 0


# By key. The tests derive, for each, that its domain implies what its body needs.
SETTLED = {
    "pi": "6f6a9463f6ce7326297fa9cb347e5364",
    "integer_power": "6540203d6f262a6bed9ea1cf086a3491",
    "real_power": "3a42cebfd1b836c930f0fb35750b87f4",
    "small_subsets": "3af01c4c3e7ac7069347d7c5931b56eb",
    "powers_of_two": "04dc41ae170c3ae876d80f9462fc588d",
    "finite_class_bound": "9063b87d2f6a5b26097b65b8eb4c8071",
    "histogram_bound": "838467036981fbf5841ba3099a366e9f",
    "occam_bound": "ef65d4d98fd323646119244df209dc17",
    "heavy_atoms_bound": "0323919b8e7ad637010c13d911209054",
    "compression_bound": "450c701ca3aa64ef4611d7d2e54d2285",
    "vc_bound": "56e99ceabe9cb2ed219e736d3c45895e",
    "binomial_tail": "73efc241ad50841335cdf13b14701ae2",
    "waiting_sum": "1d48c6c5562b890a70a412d4698b3995",
    "observed_bound": "d91004f0564094b057b8ecc6c828047e",
    "stable_bound": "2f69267ec9021e79fe82a6ad20ca8701",
    "subsample_bound": "0322d9b92a1f0d50538e5064b9813a78",
    "pac": "ce2fd875b55c452d980bd19bf889e68a",
    "binary_sum": "bb08138e8e58caa2521d072dbdaa6e8c",
    "tau": "4df3f964b4d545986a7eac79f2dbf98b",
    "in_rho": "c9f07377c4b7a082e4dc35aae7f84ce9",
    "sigma": "ec9c8f37dee24c64f98130fc1e09bd08",
    "region": "8a0dbb63368c7683fca62cce42893688",
    "places": "e735785f3ed7c4f70db7f70e2282c1fa",
    "growing_gap": "92f63fa0a41d7be3e25f1c1a0f611473",
    "output_count": "1dd791b70e2a90d6a9b56e496676011d",
    "jointly_measurable": "e938ffcacbce11c75f911c87255adcce",
    "measurable": "bd44223fc9466c81cc4fefcb40db42ce",
    "law_failure": "c8128d3f127028371fcc5e70b05b67ed",
    "pac_for_laws": "f127ed69d9f01b6128492c95f4877d04",
}

domains = Domains(
    on_support={mean.key: (0, 1)},
    supports={iid.key: _is_a_sample, empirical.key: lambda z, s, inside: occurs(z, s)},
    has_mass=_has_mass,
    settled=frozenset(SETTLED.values()),
)
