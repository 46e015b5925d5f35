"""`ask` against an evaluator that shares no code with it, on generated statements."""

import math
import operator
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal, localcontext
from fractions import Fraction
from itertools import product
from random import Random

import pacproof as pp
from pacproof.checks.claims.examine import examine
from pacproof.checks.claims.verdicts import judge
from pacproof.checks.claims.visible_lemmas import stock_for
from pacproof.checks.core.kernel.rules import Rejected
from pacproof.checks.core.logic.definedness import definedness
from pacproof.checks.prover.auto.prover import Prover
from pacproof.checks.tools.ask.asking import Asked

DECLARED = {"nat": ["n"], "int": ["k"], "real": ["x"]}
GRID = {
    "n": [Fraction(each) for each in (0, 1, 2, 3, 5)],
    "k": [Fraction(each) for each in (0, 1, -1, 2, -3)],
    "x": [Fraction(each) for each in ("0", "1", "-1", "1/2", "-5/2", "4")],
}
RELATIONS = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "!=": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}
ARITY = {"+": 2, "-": 2, "*": 2, "/": 2, "^": 2, "min": 2, "max": 2, "binomial": 2, "sum": 3}
OPERATIONS = [*"++--**//^^", "min", "max", "binomial", "sum", "abs", "floor", "ceil", "factorial"]
IRRATIONAL = ["exp", "log", "sqrt"]


class NoValue(Exception):
    pass


class TooClose(Exception):
    """The reference cannot tell: a rounded value is at a jump, or a number is huge."""


class Rounded(Fraction):
    """Right to 50 digits."""


def require(condition):
    if not condition:
        raise NoValue


def apart(left, right):
    if Rounded in (type(left), type(right)) and abs(left - right) < (1 + abs(left)) / 10**25:
        raise TooClose


def integer(number):
    apart(number, round(number))
    require(number.denominator == 1)
    if abs(number) > 40:
        raise TooClose
    return int(number)


def by_decimals(name, number):
    if abs(number) > 10**9 or (name == "exp" and abs(number) > 30):
        raise TooClose
    with localcontext(prec=60):
        return Rounded(getattr(Decimal(number.numerator) / number.denominator, name)())


def raised(base, exponent):
    apart(base, 0)
    apart(exponent, round(exponent))
    require(base != 0 or exponent >= 0)
    if exponent.denominator == 1:
        return base ** integer(exponent)
    require(base >= 0)
    return base and by_decimals("exp", exponent * by_decimals("ln", base))


def operate(op, a, b=None):
    if op in ("floor", "ceil"):
        apart(a, round(a))
        return Fraction(getattr(math, op)(a))
    if op in ("/", "log", "sqrt"):
        apart(b if op == "/" else a, 0)
        require({"/": b != 0, "log": a > 0, "sqrt": a >= 0}[op])
    if op in ("factorial", "binomial"):
        require(integer(a) >= 0)
        if op == "factorial":
            return Fraction(math.prod(range(1, int(a) + 1)))
        return Fraction(math.comb(int(a), int(b)) if integer(b) >= 0 else 0)
    if op in IRRATIONAL:
        return by_decimals(op.replace("log", "ln"), a)
    binary = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
    return abs(a) if op == "abs" else {**binary, "^": raised, "min": min, "max": max}[op](a, b)


def number(tree, point):
    if isinstance(tree, str):
        return point[tree] if tree.isalpha() else Fraction(tree)
    op, *parts = tree
    if op == "sum":
        first, last = (integer(number(part, point)) for part in parts[1:])
        operands = [number(parts[0], {**point, "j": Fraction(j)}) for j in range(first, last + 1)]
        result = sum(operands, Fraction(0))
    else:
        operands = [number(part, point) for part in parts]
        result = operate(op, *operands)
    if result and not 10**-12 < abs(result) < 10**12:
        raise TooClose
    return Rounded(result) if Rounded in map(type, operands) else result


def truth(tree, point):
    op, left, right = tree
    if op in RELATIONS:
        sides = number(left, point), number(right, point)
        apart(*sides)
        return RELATIONS[op](*sides)
    if op == "or":
        return truth(left, point) or truth(right, point)
    return truth(right, point) if truth(left, point) else op == "->"


def status(tree, point):
    """True, False, "undefined", or None if the reference cannot tell."""
    try:
        return truth(tree, point)
    except NoValue:
        return "undefined"
    except TooClose:
        return None


def text(tree):
    if isinstance(tree, str):
        return tree
    op, *parts = tree
    written = [text(part) for part in parts]
    if op == "sum":
        written.insert(1, "j")
    if op.isalpha() and op not in ("and", "or"):
        return f"{op}({', '.join(written)})"
    return f"({written[0]} {op} {written[1]})"


def expression(random, names, depth):
    if depth == 0 or random.random() < 0.2:
        return random.choice([*names * 4, "0", "1", "1", "2", "3", "0.5"])
    op = random.choice(OPERATIONS + IRRATIONAL)
    if op == "sum":
        limits = (expression(random, names, 0) for _ in "ab")
        return (op, expression(random, [*names, "j"], depth - 1), *limits)
    return (op, *(expression(random, names, depth - 1) for _ in range(ARITY.get(op, 1))))


def formula(random, names, depth=1):
    if depth and random.random() < 0.35:
        parts = (formula(random, names, depth - 1) for _ in "ab")
        return (random.choice(["and", "or", "->", "->"]), *parts)
    sides = expression(random, names, 2), expression(random, names, random.randrange(3))
    return (random.choice(list(RELATIONS)), *sides)


def statuses(tree, names):
    points = product(*(GRID[name] for name in names))
    return {status(tree, dict(zip(names, point, strict=True))) for point in points}


def answer(statement, seconds):
    """In this process, and with the library's lemmas taken as proved."""
    evidence = examine(Asked("ask", statement=statement), seconds=seconds)
    attempts = {name: getattr(evidence, name) for name in ("proof", "refutation")}
    own = {name: each and replace(each, uses=()) for name, each in attempts.items()}
    return judge({"ask": replace(evidence, side_proofs=(), **own)})["ask"]


def test_answers_agree_with_the_reference():
    random, verdicts, plausible = Random(1), Counter(), 0
    while verdicts.total() < 600:
        names = random.sample(list(GRID), random.choice([0, 1, 1, 1, 2]))
        tree = formula(random, names)
        seen = statuses(tree, names)
        # Those that hold on the grid take most of the time, so there is a quota of them.
        plausible += bool(names) and False not in seen
        if names and False not in seen and plausible > 60:
            continue
        asked = pp.formula(text(tree), **DECLARED)
        result = answer(asked, seconds=60 if False in seen else 0.25)
        verdicts[result.verdict, asked.op == "forall"] += 1
        if False in seen:
            assert result.verdict == "refuted", (text(tree), result.reason)
        elif result.verdict in ("refuted", "undefined"):
            witness = result.evidence.trials.witness
            with suppress(ValueError):  # An irrational witness is beyond the reference.
                point = {name: Fraction(value) for name, value in witness.items()}
                meant = False if result.verdict == "refuted" else "undefined"
                assert status(tree, point) in (meant, None), (text(tree), witness)
        elif result.verdict == "proved":
            assert "undefined" not in seen, text(tree)
            for _ in range(20):
                n, k, top = (random.randint(-12, 12) for _ in range(3))
                point = {"n": Fraction(abs(n)), "k": Fraction(k), "x": Fraction(top, 3)}
                assert status(tree, point) in (True, None), (text(tree), point)
        else:
            assert result.verdict == "unknown", (text(tree), result.reason)
    assert verdicts["refuted", True] > 250
    assert verdicts["proved", False] > 30
    assert verdicts["proved", True] > 3
    assert verdicts["undefined", True] > 10


def test_the_prover_alone_proves_only_the_right_value():
    """Evaluation refutes a false statement first, which would hide a wrong proof."""
    random, proved = Random(2), Counter()

    def proves(statement, point):
        given = [f"{name} = {value}" for name, value in point.items()]
        asked = pp.formula(statement, **DECLARED, given=given)
        prover = Prover(stock_for(None), steps=500_000)
        try:
            for goal in (definedness(asked), asked):
                prover.search(goal, depth=0)
        except Rejected:
            return False
        return True

    for _ in range(70):
        name = random.choice(list(GRID))
        point, tree = {name: random.choice(GRID[name])}, expression(random, [name], 2)
        try:
            value = number(tree, point)
        except NoValue:
            assert not proves(f"{text(tree)} = {text(tree)}", point), (text(tree), point)
            proved["undefined"] += 1
        except TooClose:
            continue
        else:
            near = f"abs({text(tree)} - ({Fraction(value).limit_denominator(10**6)}))"
            assert not proves(f"{near} > 0.001", point), (text(tree), point)
            proved["right"] += proves(f"{near} <= 0.001", point)
    assert proved["right"] > 15
    assert proved["undefined"] > 3
