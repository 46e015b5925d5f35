"""A user's file adds a symbol with its spellings, its readings and its rules."""

import json

MODULE = """\
import pacproof as pp
from pacproof.theorems.foundations.exponential import exp, log

x, c = pp.variables("x c", pp.REAL)
f = pp.variable("f", pp.function_sort(pp.REAL, pp.REAL))

softplus = pp.define(
    "softplus",
    (x,),
    log(1 + exp(x)),
    spelled=("softplus $0", "sp($0)"),
    run=pp.reals.certified("softplus", lambda ball: ball.exp().log1p()),
    floats=lambda np, x: np.logaddexp(0, x),
)
capped = pp.define("capped", (c, f), pp.for_all(x, f(x) <= c), spelled="$1 is $0-capped")


@pp.rule.about(softplus(x))
@pp.lemma(pp.for_all(x, softplus(x) > x))
def softplus_above(p):
    p.unfold(softplus)
    p.auto()


above = pp.Claim("mine.above", statement=r"Let $a, b > 0$. Then $\\softplus a + sp(b) > a + b$.")
near = pp.Claim("mine.near", statement="Let a >= 0. Then sp(a) <= a + 1/2.", expect="refuted")
trait = pp.Claim("mine.trait", statement="Let g : R -> R be 2-capped. Then g(0) < 3.")
"""


def test_a_symbol_from_a_users_file(pacproof, tmp_path):
    (tmp_path / "mine.py").write_text(MODULE, encoding="utf-8")
    done = pacproof("check", "mine.py", "--json", "--jobs", "1", cwd=tmp_path)
    claims = {each["id"]: each for each in json.loads(done.stdout)["claims"]}
    assert claims["mine.above"]["verdict"] == claims["mine.trait"]["verdict"] == "proved"
    assert "softplus_above" in json.dumps(claims["mine.above"])
    # softplus(0) = log 2, which is above 1/2.
    assert (claims["mine.near"]["verdict"], claims["mine.near"]["witness"]) == (
        "refuted",
        {"a": "0"},
    )
    assert "$2$-capped" in claims["mine.trait"]["reading"]
