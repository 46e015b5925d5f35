"""On random small spaces, what the language writes has the value that a plain enumeration gives."""

import random
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import permutations, product
from math import log, prod

import pytest

import pacproof as pp
from pacproof.checks.claims.examination import Examination
from pacproof.checks.evaluation.instances import leading_names, survey
from pacproof.checks.evaluation.scopes import Scope
from pacproof.checks.evaluation.spaces import OUTCOMES
from pacproof.values import Draws, IndependentDraws, MeanOf, Unsplit, family, sequence

SETTING = r"""Let $X, Y$ be random variables, $A, B$ events and $Z_1, \dots, Z_3$ random variables.
Let $H$ be a finite set, $p, q$ distributions on $H$ and $f : H \to \mathbb{R}$.
Let $a_1, \dots, a_3$ be real numbers, $u, v \in \mathbb{R}^2$ and $c$ a real number."""
POINTS, ELEMENTS, TIMES = range(8), range(3), (1, 2, 3)
SLACK = Fraction(1, 10**9)


def signs(bit):
    return [1 - 2 * (w >> bit & 1) for w in POINTS]


class Space:
    """Three bits, often fair, and few shapes of variables, so that the notions often hold."""

    def __init__(self, seed):
        draw = random.Random(seed)
        shares = [1] * 8 if seed % 3 else [draw.randint(1, 4) for _ in POINTS]
        self.weights = [Fraction(share, sum(shares)) for share in shares]
        r, s, t = map(signs, range(3))
        rs = [x * y for x, y in zip(r, s, strict=True)]
        noise = [draw.randint(-2, 3) for _ in POINTS]
        self.X, self.Y = (draw.choice([r, s, noise, [(x + 1) // 2 for x in r]]) for _ in "XY")
        self.A, self.B = ([x > 0 for x in draw.choice([r, s, rs])] for _ in "AB")
        walk = [[sum(step[w] for step in (r, s, t)[:k]) for w in POINTS] for k in TIMES]
        falling = [[x - k for x in row] for k, row in enumerate(walk)]
        self.Z = [[r, s, t], [r, s, rs], [r, r, r], [noise, s, t], walk, falling][
            seed % 6 - seed // 6
        ]
        self.p, self.q = ([draw.randint(1, 5) for _ in ELEMENTS] for _ in "pq")
        self.p, self.q = ([Fraction(x, sum(each)) for x in each] for each in (self.p, self.q))
        self.f, self.a = ([draw.randint(-3, 3) for _ in range(3)] for _ in "fa")
        self.u, self.v = (tuple(draw.randint(-3, 3) for _ in range(2)) for _ in "uv")

    def scope(self):
        def law(weights):
            return MeanOf(pp.Distribution(dict(enumerate(weights))))

        def table(values):
            return dict(enumerate(values))

        return {
            "Sigma": Unsplit(), "M": law(self.weights), "X": table(self.X), "Y": table(self.Y),
            "A": {w for w in POINTS if self.A[w]}, "B": {w for w in POINTS if self.B[w]},
            "Z": family(list(map(table, self.Z))), "H": tuple(ELEMENTS), "f": table(self.f),
            "p": law(self.p), "q": law(self.q), "a": family(self.a), "u": self.u, "v": self.v,
        }  # fmt: skip

    def E(self, of, *variables):
        return sum(self.weights[w] * of(*(each[w] for each in variables)) for w in POINTS)

    def cov(self, X, Y):
        return self.E(lambda x, y: x * y, X, Y) - self.E(int, X) * self.E(int, Y)

    def given(self, X, *known):
        atoms = [[each[w] for each in known] for w in POINTS]
        return [
            self.E(lambda x, b, a=a: x * (b == a), X, atoms) / self.E(lambda b, a=a: b == a, atoms)
            for a in atoms
        ]

    def law(self, *variables):
        found = Counter()
        for w in POINTS:
            found[tuple(each[w] for each in variables)] += self.weights[w]
        return found

    def independent(self, *variables):
        joint, laws = self.law(*variables), [self.law(each) for each in variables]
        return all(
            joint[sum(values, ())] == prod(map(Counter.get, laws, values))
            for values in product(*laws)
        )

    def drifts(self):
        steps = ((self.given(self.Z[k], *self.Z[:k]), self.Z[k - 1]) for k in (1, 2))
        return [now[w] - before[w] for now, before in steps for w in POINTS]


VALUES = {
    r"\mathbb{E}[X Y^2]": lambda s: s.E(lambda x, y: x * y * y, s.X, s.Y),
    r"\mathbb{P}(X \ge Y)": lambda s: s.E(lambda x, y: x >= y, s.X, s.Y),
    r"\mathrm{Var}(X + Y)": lambda s: s.cov(s.X, s.X) + 2 * s.cov(s.X, s.Y) + s.cov(s.Y, s.Y),
    r"\mathrm{Cov}(X, Z_1)": lambda s: s.cov(s.X, s.Z[0]),
    r"\mathbb{P}(A \cap B^c) + 2 \mathbb{P}(A \cup B)": lambda s: s.E(
        lambda a, b: (a and not b) + 2 * (a or b), s.A, s.B
    ),
    r"\mathbb{P}(A \mid B)": lambda s: s.E(min, s.A, s.B) / s.E(int, s.B),
    r"\mathbb{E}[X \mathbf{1}\{Y > 0\}]": lambda s: s.E(lambda x, y: x * (y > 0), s.X, s.Y),
    r"\mathbb{E}[\mathbb{E}[X \mid Y]^2]": lambda s: s.E(lambda x: x * x, s.given(s.X, s.Y)),
    r"\mathbb{E}[\max_{1 \le i \le 3} Z_i - \prod_{i=1}^3 Z_i]": lambda s: s.E(
        lambda *z: max(z) - prod(z), *s.Z
    ),
    r"\mathbb{P}(\text{for all } k \in \{1, \dots, 3\}, \sum_{i=1}^k Z_i \ge 0)": lambda s: s.E(
        lambda *z: all(sum(z[:k]) >= 0 for k in TIMES), *s.Z
    ),
    r"\mathbb{E}_{h \sim p}[f(h)^2]": lambda s: sum(s.p[h] * s.f[h] ** 2 for h in ELEMENTS),
    r"\mathrm{TV}(p, q)": lambda s: sum(abs(s.p[h] - s.q[h]) for h in ELEMENTS) / 2,
    r"\mathrm{KL}(p \| q)": lambda s: sum(s.p[h] * log(s.p[h] / s.q[h]) for h in ELEMENTS),
    r"\sum_{h \in H} f(h) + |H| \max_{h \in H} f(h) - \inf_{h \in H} f(h)": lambda s: (
        sum(s.f) + 3 * max(s.f) - min(s.f)
    ),
    r"\sum_{i=1}^2 a_i a_{i+1} + \min_{1 \le i \le 3} a_i": lambda s: (
        s.a[1] * (s.a[0] + s.a[2]) + min(s.a)
    ),
    r"\langle u, u - 2 v \rangle + \|v\| + \|u\|_1 + 3 \|u\|_\infty": lambda s: (
        sum(x * (x - 2 * y) + abs(x) for x, y in zip(s.u, s.v, strict=True))
        + (s.v[0] ** 2 + s.v[1] ** 2) ** 0.5
        + 3 * max(map(abs, s.u))
    ),
}
PAIRS = (0, 1), (0, 2), (1, 2)
TRUTHS = {
    r"$X \ge 0$ almost surely": lambda s: min(s.X) >= 0,
    r"with probability at least $1/2$, $X > Y$ or $X > 1$": lambda s: (
        s.E(lambda x, y: x > min(y, 1), s.X, s.Y) >= Fraction(1, 2)
    ),
    "$X$ and $Y$ are independent": lambda s: s.independent(s.X, s.Y),
    "$A$ and $B$ are independent": lambda s: s.independent(s.A, s.B),
    r"$Z_1, \dots, Z_3$ are independent": lambda s: s.independent(*s.Z),
    r"$Z_1, \dots, Z_3$ are pairwise independent": lambda s: all(
        s.independent(s.Z[i], s.Z[j]) for i, j in PAIRS
    ),
    r"$Z_1, \dots, Z_3$ are identically distributed": lambda s: all(
        s.law(s.Z[i]) == s.law(s.Z[j]) for i, j in PAIRS
    ),
    r"$Z_1, \dots, Z_3$ are exchangeable": lambda s: all(
        s.law(*order) == s.law(*s.Z) for order in permutations(s.Z)
    ),
    r"$Z_1, \dots, Z_3$ is a martingale": lambda s: not any(s.drifts()),
    r"$Z_1, \dots, Z_3$ is a supermartingale": lambda s: max(s.drifts()) <= 0,
    r"$Z_1, \dots, Z_3$ is a submartingale": lambda s: min(s.drifts()) >= 0,
    r"$Z_1, \dots, Z_3$ is a martingale difference sequence": lambda s: (
        not any(x for k in range(3) for x in s.given(s.Z[k], *s.Z[:k]))
    ),
    "$X$ is Rademacher": lambda s: s.law(s.X) == {(1,): 0.5, (-1,): 0.5},
    "$X$ is Bernoulli($1/2$)": lambda s: s.law(s.X) == {(1,): 0.5, (0,): 0.5},
}
SPACES = list(map(Space, range(18)))


@cache
def statement(conclusion, setting=SETTING):
    return pp.formula(f"{setting} Then {conclusion}.")


def holds(term, values, carriers=None):
    if carriers is None:
        sorts = {OUTCOMES: POINTS, pp.sort_variable("H"): ELEMENTS}
        carriers = {sort: each for sort, each in sorts.items() if sort in term.sort_variables}
    scope = Scope({name: [values[name]] for name in leading_names(term)}, carriers)
    found = survey(term, scope, is_a_rehearsal=True)
    assert found.undecided is None
    assert found.instances or found.witness is not None
    return found.witness is None


def has_value(text, expected, values, setting=SETTING, carriers=None):
    """Exactly, unless the enumeration needed a float."""
    at_most = statement(rf"$c \le {text}$", setting)
    low = Fraction(expected) - SLACK * (type(expected) is float)
    found = [holds(at_most, {**values, "c": c}, carriers) for c in (low, low + 2 * SLACK)]
    return found == [True, False]


@pytest.mark.parametrize("text", VALUES)
def test_a_term_has_the_enumerated_value(text):
    for space in SPACES[::3] + SPACES[1:4]:
        assert has_value(text, VALUES[text](space), space.scope())


@pytest.mark.parametrize("text", TRUTHS)
def test_a_notion_holds_just_where_the_enumeration_says(text):
    expected = list(map(TRUTHS[text], SPACES))
    assert set(expected) == {True, False}
    assert [holds(statement(text), space.scope()) for space in SPACES] == expected


@pytest.mark.parametrize("text", [text for text in VALUES if "Z_i" in text])
def test_paths_of_independent_draws_merge_into_the_enumerated_value(text):
    space, values = Space(0), (2, -1)
    space.Z = [[values[w >> bit & 1] for w in POINTS] for bit in range(3)]
    space.weights = [Fraction(2 ** w.bit_count(), 27) for w in POINTS]
    draws = Draws("Z", pp.Distribution({2: "1/3", -1: "2/3"}))
    scope = {"Sigma": Unsplit(), "M": IndependentDraws(), "Z": draws}
    setting = r"Let $Z_1, \dots, Z_3$ be random variables and $c$ a real number."
    assert has_value(text, VALUES[text](space), scope, setting, carriers={})


def test_a_stopped_sum_and_a_rank_have_the_enumerated_values():
    setting = r"""Let $(F_t)_{t \ge 0}$ be a filtration, $Z_1, \dots, Z_3$ random variables and $N$
    a stopping time with $1 \le N \le 3$. Let $c$ be a real number, and let $Q$ be the $2$-th
    smallest of $Z_1, \dots, Z_3$."""
    stops = [1 if w & 1 else 2 if w & 2 else 3 for w in POINTS]
    known = [Unsplit(tuple(tuple(POINTS[at :: 2**k]) for at in range(2**k))) for k in range(3)]
    more = {"N": dict(enumerate(stops)), "F": sequence(known, then=Unsplit(), first=0)}
    for space in SPACES[:6]:
        expected = space.E(lambda n, *z: sum(z[:n]) + 5 * z[n - 1] + sorted(z)[1], stops, *space.Z)
        text = r"\mathbb{E}[\sum_{i=1}^N Z_i + 5 Z_N + Q]"
        assert has_value(text, expected, space.scope() | more, setting)


# True bounds, each beside a neighbour that a careless prover would take for it.
BOUNDS = {
    r"$\mathbb{P}(|X| \ge 2) \le \mathbb{E}[|X|] / 2$": lambda s: (
        s.E(lambda x: 2 * (abs(x) >= 2) - abs(x), s.X) <= 0
    ),
    r"$\mathbb{P}(X \ge 1) \le \mathbb{E}[X]$": lambda s: s.E(lambda x: (x >= 1) - x, s.X) <= 0,
    r"$\mathbb{E}[X]^2 \le \mathbb{E}[X^2]$": lambda s: s.cov(s.X, s.X) >= 0,
    r"$\mathbb{E}[X] \mathbb{E}[Y] = \mathbb{E}[X Y]$": lambda s: s.cov(s.X, s.Y) == 0,
    r"$\mathbb{P}(A \cup B) \le \mathbb{P}(A) + \mathbb{P}(B)$": lambda s: s.E(min, s.A, s.B) >= 0,
    r"$\mathbb{P}(A \cup B) = \mathbb{P}(A) + \mathbb{P}(B)$": lambda s: s.E(min, s.A, s.B) == 0,
    r"$\mathrm{Var}(X + Y) \le \mathrm{Var}(X) + \mathrm{Var}(Y)$": lambda s: s.cov(s.X, s.Y) <= 0,
    r"$\min_{1 \le i \le 3} a_i \le a_2$": lambda s: min(s.a) <= s.a[1],
    r"$\max_{1 \le i \le 3} a_i \le \sum_{i=1}^3 a_i$": lambda s: max(s.a) <= sum(s.a),
}


def test_nothing_that_the_prover_proves_fails_on_a_space():
    proved, failing = set(), {text for text in BOUNDS if not all(map(BOUNDS[text], SPACES))}
    for text in BOUNDS:
        claim = pp.Claim("differential", statement=statement(text))
        if Examination.of(claim).found(claim.statement, 500_000) is not None:
            proved.add(text)
    assert len(failing) == 5
    assert proved
    assert proved.isdisjoint(failing)
