"""Random statements whose quantifiers have finite ranges, and a naive evaluator for them."""

import math
import operator
from fractions import Fraction
from random import Random

import pacproof as pp
from pacproof.theorems.library.factorials import factorial
from pacproof.theorems.library.powers import power
from pacproof.theorems.library.series import sum_between
from pacproof.theorems.library.sums import sum_of

n, x = pp.nat("n"), pp.variable("x", pp.REAL)
SCOPE = {"n": range(6), "x": [-1, 0, Fraction(1, 2), 3]}
# Every guard keeps its variable well inside this.
WINDOW = range(-9, 12)

_other = pp.variable("other", pp.INT)
_i, _n = pp.variables("i n", pp.INT)
_is_below = pp.define("is_below", (_i, _n), _i < _n)
# Each says i < n.
SPELLINGS = [
    lambda i, n: i < n,
    lambda i, n: n > i,
    lambda i, n: i + 1 <= n,
    lambda i, n: ~(i >= n),
    lambda i, n: i - n < 0,
    lambda i, n: 3 * i < n + 2 * i,
    lambda i, n: i / 2 < n / 2,
    lambda i, n: -i > -n,
    lambda i, n: (i < n - 1) | (i == n - 1),
    lambda i, n: pp.maximum(i, n - 1) < n,
    lambda i, n: (2 * i) // 2 < n,
    lambda i, n: i * i * i < n * n * n,
    lambda i, n: pp.exists(_other, (i < _other) & (_other <= n)),
    lambda i, n: pp.implies(i >= n, pp.FALSE),
    _is_below,
]


class Writer:
    """The same seed gives the same statement. `style` decides only how it is written."""

    def __init__(self, seed, *, style=None, rename=False, respell=False, name=False):
        self.random, self.style = Random(seed), Random(style)
        self.rename, self.respell, self.name = rename, respell, name
        self.count = 0

    def statement(self):
        return pp.for_all((n, x), self.formula([n], 3) | self.formula([n], 1))

    def variable(self):
        self.count += 1
        # A name that shadows another, or that the scope lists, must do no harm.
        return pp.variable(f"k{self.count}", pp.INT)

    def bound(self, term):
        if not self.rename:
            return term
        hint = self.style.choice(["n", "x", "j"])
        return pp.Term(term.op, term.args, term.data, hint=hint) if term.height else term

    def named(self, term, integers):
        """Only a subterm that is defined wherever it stands may be given a name."""
        if not self.name or self.style.random() < 0.5 or not is_total(term):
            return term
        self.count += 1000
        parameters = [each for each in (*integers, x) if each.key in term.free]
        symbol = pp.define(f"part{self.count}_{self.style.randrange(10**9)}", parameters, term)
        self.count -= 1000
        return symbol(*parameters)

    def integer(self, integers):
        pick = self.random.choice
        return pick(integers) + pick([-1, 0, 0, 1]) if self.random.random() < 0.8 else n * 0 + 2

    def number(self, integers, depth):
        kind = self.random.randrange(9 if depth else 3)
        if kind < 3:
            return [self.integer(integers), x, x + self.integer(integers)][kind]
        left = self.number(integers, depth - 1)
        if kind == 3:
            term = left * self.number(integers, depth - 1)
        elif kind == 4:
            term = left / (self.integer(integers) + self.random.choice([0, 9, 9]))
        elif kind == 5:
            term = power(left, self.integer(integers) + self.random.choice([0, 4]))
        elif kind == 6:
            term = pp.if_else(self.formula(integers, 0), left, factorial(self.integer(integers)))
        else:
            k = self.variable()
            summand, last = self.number([*integers, k], depth - 1), self.integer(integers)
            term = (
                sum_of(last, k, summand)
                if kind == 7
                else sum_between(1, last, pp.function_of(k, summand))
            )
        return self.named(term, integers)

    def formula(self, integers, depth):
        kind = self.random.randrange(6) if depth else 0
        if kind == 0:
            compare = self.random.choice([operator.le, operator.lt, operator.ne])
            term = compare(self.number(integers, depth + 1), self.number(integers, 1))
        elif kind < 4:
            join = [operator.and_, operator.or_, lambda a, b: ~a | b][kind - 1]
            term = join(self.formula(integers, depth - 1), self.formula(integers, depth - 1))
        else:
            k = self.variable()
            below = self.style.choice(SPELLINGS) if self.respell else SPELLINGS[0]
            guard = below(n * 0 - 2, k) & below(k, self.integer(integers))
            body = self.formula([*integers, k], depth - 1)
            whole = (
                pp.for_all(k, pp.implies(guard, body)) if kind == 4 else pp.exists(k, guard & body)
            )
            term = self.bound(whole)
        return self.named(term, integers)


def is_total(term):
    """By looking, and generously: no symbol with a domain, and no division."""
    if term.op == "div" or (term.op == "call" and term.data in (power, factorial)):
        return False
    return all(map(is_total, term.args))


class NoValue(Exception):
    pass


def _checked(is_defined, function):
    def checked(*values):
        if not is_defined(*values):
            raise NoValue
        return function(*values)

    return checked


_PLAIN = {
    **{op: getattr(operator, op) for op in ("add", "sub", "mul", "neg", "le", "lt", "eq")},
    "not": operator.not_,
    "real": Fraction,
    "div": _checked(lambda a, b: b != 0, lambda a, b: Fraction(a) / b),
    "power": _checked(lambda a, k: k >= 0, lambda a, k: Fraction(a) ** k),
    "factorial": _checked(lambda k: k >= 0, math.factorial),
    "total": lambda count, f: sum(f(k) for k in range(count)),
    "sum_between": lambda a, b, f: sum(f(k) for k in range(a, b + 1)),
    "true": lambda: True,
    "false": lambda: False,
}


def naive(term, values, stack=()):
    """Raises `NoValue`. A quantifier looks at every integer of the window."""

    def at(position):
        return naive(term.args[position], values, stack)

    def body(k):
        return naive(term.args[0], values, (*stack, k))

    match term.op:
        case "number":
            return term.data
        case "var":
            return values[term.data]
        case "bound":
            return stack[-1 - term.data]
        case "and" | "or":
            return (all if term.op == "and" else any)(map(at, range(len(term.args))))
        case "implies":
            return not at(0) or at(1)
        case "ite":
            return at(1) if at(0) else at(2)
        case "forall" | "exists":
            return (all if term.op == "forall" else any)(list(map(body, WINDOW)))
        case "lambda":
            return body
    name = term.data.name if term.op == "call" else term.op
    return _PLAIN[name](*map(at, range(len(term.args))))
