"""The constraints of §3.2 and §3.5: decisions are naturals, and N(a) excludes the decision a."""

from pacproof import NAT, define, variables

x, a = variables("x a", NAT)

avoids = define(
    "avoids",
    (x, a),
    x != a,
    words="the decision x satisfies the constraint N(a) = ℕ ∖ {a}, which is written a",
    run=lambda x, a: x != a,
)
