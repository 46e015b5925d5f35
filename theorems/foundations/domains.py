"""Where a mean looks at its function."""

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


domains = Domains(
    on_support={mean.key: (0, 1)},
    supports={iid.key: _is_a_sample, empirical.key: lambda z, s, inside: occurs(z, s)},
    has_mass=_has_mass,
)
