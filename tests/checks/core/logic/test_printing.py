"""A statement can be read in one way only, in every view."""

import pickle
import random
from fractions import Fraction

import pytest

import pacproof as pp
from pacproof.checks.claims.statements import typeset
from pacproof.checks.core.logic.ascii import to_ascii
from pacproof.checks.core.logic.terms import number
from pacproof.checks.output.report.mathml import typeset as as_mathml
from pacproof.checks.output.views.text import equations
from pacproof.checks.output.views.wrapping import wrap_formula
from pacproof.theorems.foundations.exponential import exp
from pacproof.theorems.library.binomials import binomial
from pacproof.theorems.library.constants import pi
from pacproof.theorems.library.roots import sqrt
from pacproof.theorems.library.rounding import whole
from pacproof.theorems.library.sums import sum_of

x, y = pp.variables("x y", pp.REAL)
n = pp.variable("n", pp.INT)


def symbol(name="f", notation=None, latex=None, arity=2, shift=7):
    return pp.define(name, (x, y)[:arity], Fraction(shift), notation=notation, latex=latex)


@pytest.mark.parametrize(
    "name",
    ["max", "exp", "pi", "π", "C", "sqrt", "floor", "sum", "binomial", "false", "and", "own_max",
     "\u0435\u0445\u0440", "\uff4dax", "\u0421", "ma_x"],
)  # fmt: skip
def test_a_symbol_that_looks_like_one_of_ours_is_marked(name):
    assert str(symbol(name)(1, 2)) == f"own_{name}(1, 2)"


def test_the_library_is_known_by_content():
    same = pp.define("whole", (x,), pp.floor(x), domain=x == pp.floor(x), notation="2$0")
    assert str(same(y) == whole(y)) == "whole(y) = whole(y)"
    assert str(binomial(4, 2) < exp(pi())) == "C(4, 2) < exp(π)"


@pytest.mark.parametrize(
    ("name", "shown"),
    [("pi", "π'"), ("max", "max'"), ("true", "true'"), ("C", "C"), ("\u0417", "u0417"),
     ("a\u3164", "au3164"), ("a\u1438b", "au1438b"), ("\u05d0", "u05d0"), ("größe", "größe")],
)  # fmt: skip
def test_a_variable_passes_for_nothing_else(name, shown):
    v = pp.variable(name, pp.REAL)
    assert str(pp.exists(v, v == 3)) == f"∃ {shown} ∈ ℝ. {shown} = 3"


def test_a_function_variable_does_not_pass_for_the_binomial():
    C = pp.variable("C", pp.function_sort(pp.INT, pp.INT, pp.INT))
    assert str(C(4, 2)) == "C'(4, 2)"


@pytest.mark.parametrize(
    "both", ["eps epsilon", "ϵ epsilon", "a \u0430", "A \u0391", "Delta Δ", "e é", "x1 x_1"]
)
def test_variables_that_look_alike_are_told_apart(both):
    one, other = pp.variables(both, pp.REAL)
    assert str(one < other).count("'") == 1
    assert str(pp.for_all(one, pp.exists(other, one < other))).endswith("'")
    assert equations(dict.fromkeys(both.split(), "1"))[1].endswith("' = 1")


@pytest.mark.parametrize(
    "notation",
    ["1 = 2", "$0 + $1", "$0 $1", "$0$1", "g($0$1)", "g($0)", "g($0, $1, $2)", "2$0 ⊕ $1",
     "$0($1)", "$0[$1]", "($0, $1)", "$0^$1", "max($0, $1)", "C($0, $1)", "⟨$0, $1⟩", "$0 ⩽ $1",
     "$0 \uff0b $1", "$0 \u2217 $1", "$0 and $1", "$0 ⊕ $1 = 2", "g($0, $1) ∨ 1", "0·g($0, $1)",
     "$0\u200b$1", "$0 \u2800 $1", "g($0, $1", "g($0), h($1)", "$0) ⊕ ($1", "g($v0, $b1)",
     "\u0435xp($0, $1)", "$0 ⋀ $1", "g($0,\n$1)", "|$0 − $1|", "g($0)($1)", "2 g($0, $1)",
     "$0 g($1)", "g($0⌋ = ⌊$1)", "g[$0) = ($1]", "e^($0, $1)"],
)  # fmt: skip
def test_a_notation_that_could_mislead_gives_way_to_the_name(notation):
    shown = typeset(symbol(notation=notation)(1, 2))
    assert (shown.text, shown.latex) == ("f(1, 2)", "f(1, 2)")


@pytest.mark.parametrize(
    ("notation", "text", "latex"),
    [
        ("$0 ⊕ $1", "(x + 1) ⊕ 2", "(x + 1) ⊕ 2"),
        ("($0 ∪ $1)", "((x + 1) ∪ 2)", "((x + 1) ∪ 2)"),
        ("JS($0 ‖ $1)", "JS((x + 1) ‖ 2)", r"\mathrm{JS}((x + 1) ‖ 2)"),
        ("R_$1[$0]", "R_2[x + 1]", "R_{2}[x + 1]"),
        ("R^*($0, $1)", "R^*(x + 1, 2)", "R^*(x + 1, 2)"),
        ("‖$0‖_$1", "‖(x + 1)‖_2", "‖(x + 1)‖_{2}"),
        ("$0 beats $1", "(x + 1) beats 2", r"(x + 1)\ \mathrm{beats}\ 2"),
        ("g{$0, $1%}", "g{x + 1, 2%}", r"g\{x + 1, 2\%\}"),
    ],
)
def test_a_notation_with_a_mark_of_its_own_is_shown(notation, text, latex):
    shown = typeset(symbol(notation=notation)(x + 1, 2))
    assert (shown.text, shown.latex) == (text, latex)


def test_a_notation_cannot_pass_for_the_librarys():
    assert typeset(symbol(notation="KL($0 ‖ $1)")(1, 2)).text == "f(1, 2)"


@pytest.mark.parametrize(
    "latex",
    [r"$0 \oplus $1", r"\mathrm{JS}($0 \,\|\, $1)", r"\hat{R}_{$0}($1)", r"\mathcal{L}($0, $1)",
     r"\operatorname{err}\left($0, $1\right)", r"\lVert $0 \rVert_{$1}", r"\Phi_{$0}^{$1}"],
)  # fmt: skip
def test_latex_with_a_mark_of_its_own_is_shown(latex):
    shown = typeset(symbol(notation="g($0, $1)", latex=latex)(1, 2))
    assert shown.latex == latex.replace("$0", "1").replace("$1", "2")
    assert as_mathml(shown).startswith("<math>")


@pytest.mark.parametrize(
    "latex",
    ["$0 + $1", r"\binom{$0}{$1}", r"\frac{$0}{$1}", r"\max($0, $1)", r"\mathrm{exp}($0, $1)",
     "{$0}{$1}", r"$0\,$1", r"g($0\phantom{$1})", "g($0 % $1)", "g($0)", r"$0 \leq $1",
     r"\pi($0, $1)", "{$0}^{$1}", r"$0 \cdot $1", r"\mathbb{E}[$0, $1]", r"g($0\,$1)",
     "g({$0, $1)", r"\mathrm{$0} \oplus $1"],
)  # fmt: skip
def test_latex_that_could_mislead_gives_way_to_the_notation(latex):
    assert typeset(symbol(notation="g($0, $1)", latex=latex)(1, 2)).latex == "g(1, 2)"


@pytest.mark.parametrize("latex", [r"$0 \oplus $1", r"$0\,\oplus\,$1", "$0⊕$1"])
def test_infix_latex_gets_brackets_that_its_notation_does_not_need(latex):
    shown = typeset(symbol(notation="g($0, $1)", latex=latex)(x + 1, 2) * 3)
    assert shown.text == "g(x + 1, 2)·3"
    assert shown.latex == f"({latex.replace('$0', '(x + 1)').replace('$1', '2')}) \\cdot 3"


def test_symbols_that_look_alike_are_told_apart():
    f, g = symbol("f", "$0 ⊕ $1"), symbol("g", "$0 ⊕ $1")
    assert str(f(1, 2) < g(1, 2)) == "f(1, 2) < g(1, 2)"
    assert str(symbol("f", "g($0, $1)")(1, 2) < symbol("g")(1, 2)) == "f(1, 2) < g(1, 2)"
    assert str(symbol("eps")(1, 2) < symbol("epsilon")(1, 2)) == "eps(1, 2) < ε'(1, 2)"
    assert str(symbol("f", "R_$0", arity=1)(x) < pp.variable("R_x", pp.REAL)) == "f(x) < R_x"


def test_a_call_shows_a_sort_that_its_arguments_leave_open():
    Z = pp.sort_variable("Z")
    z = pp.variable("z", Z)
    everything = pp.define("everything", (), pp.set_of(z, z == z))
    assert str(everything(sorts={Z: pp.INT})) == "(everything : Set(ℤ))"


def random_statement(choose):
    """No two of these mean the same by definition, and many are made to look alike."""
    names = ["x", "\u0445", "eps", "epsilon", "pi", "max"]

    def value(depth, bound):
        if depth == 0 or choose.random() < 0.25:
            return choose.choice([*bound, *CONSTANTS])
        return choose.choice(FUNCTIONS)(value(depth - 1, bound), value(depth - 1, bound))

    def formula(depth, bound):
        if depth == 0:
            left, right = (value(choose.randrange(3), bound) for _ in "lr")
            return choose.choice([left < right, left == right])
        if choose.random() < 0.6:
            fresh = pp.variable(choose.choice(names), pp.REAL)
            return choose.choice([pp.for_all, pp.exists])(
                fresh, formula(depth - 1, [*bound, fresh])
            )
        connect = choose.choice([pp.implies, pp.any_of, pp.iff, lambda p, _: ~p])
        return connect(formula(depth - 1, bound), formula(0, bound))

    return formula(choose.randrange(3), [])


CONSTANTS = [pi(), symbol("pi", arity=0)(), symbol("c", "23", arity=0)()]
CONSTANTS += [number(2, pp.REAL), number(23, pp.REAL)]
FUNCTIONS = [
    lambda a, b: a + b, lambda a, b: a - b, lambda a, b: a * b, lambda a, b: a / b, pp.maximum,
    lambda a, _: -a, lambda a, _: a**2, lambda a, _: abs(a), lambda a, _: exp(a),
    lambda a, _: sqrt(a), lambda a, b: sum_of(2, n, a) + b, lambda a, b: sum_of(2, n, a + b),
    symbol("max"), symbol("plus", "$0 + $1"), symbol("glued", "$0$1"), symbol("left", "$0"),
    symbol("circled", "$0 ⊕ $1", "$0 + $1"), symbol("h", "h($0)"), symbol("k", "k($0, $1)", "$0"),
    lambda a, _: symbol("exp", arity=1)(a), lambda a, _: symbol("norm", "‖$0‖", arity=1)(a),
]  # fmt: skip


def test_different_statements_never_print_alike():
    choose, seen = random.Random(11), {}
    for count in range(3000):
        statement = random_statement(choose)
        shown = typeset(statement)
        views = [shown.text, to_ascii(shown.text).replace("\\u0445", "x"), shown.latex]
        views += [as_mathml(shown)] if count < 500 else []
        for view in enumerate(views):
            assert seen.setdefault(view, statement.key) == statement.key, view
    assert len(set(seen.values())) > 2000


def test_a_long_sum_is_one_node_in_every_view():
    total = x
    for k in range(999):
        total = total + y if k % 2 else total - 1
    shown = pickle.loads(pickle.dumps(typeset(total > 0)))
    assert shown.text == "x" + " − 1 + y" * 499 + " − 1 > 0"
    assert " ".join(wrap_formula(shown.layout, 80)).split() == shown.text.split()
    assert as_mathml(shown).count("<mi>y</mi>") == 499


def test_the_deepest_term_is_shown_in_every_view():
    nested = x
    for _ in range(495):
        nested = 1 - exp(nested)
    shown = pickle.loads(pickle.dumps(typeset(nested > 0)))
    assert shown.text == "1 − exp(" * 495 + "x" + ")" * 495 + " > 0"
    assert " ".join(wrap_formula(shown.layout, 80)).split() == shown.text.split()
    assert as_mathml(shown).count("<mi>exp</mi>") == 495


def test_the_body_of_a_broken_binder_starts_its_own_line():
    first, c = pp.variable("first", pp.REAL), pp.variable("c", pp.REAL)
    statement = pp.for_all((first, pp.variable("second", pp.INT), c), c > 0)
    lines = wrap_formula(typeset(statement).layout, 26)
    assert lines == ["∀ first ∈ ℝ, second ∈ ℤ,", "  c ∈ ℝ.", "  c > 0"]


def test_a_formula_breaks_at_its_loosest_operator():
    statement = pp.for_all(x, pp.implies(x > 100, x < 200, symbol()(x, 1) + exp(x) <= 2))
    lines = wrap_formula(typeset(statement).layout, 40, spell=to_ascii)
    assert lines == ["forall x in Real. x > 100 and x < 200", "  => f(x, 1) + exp(x) <= 2"]
