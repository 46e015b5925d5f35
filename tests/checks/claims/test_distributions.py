"""The label "any" is earned by the statement, the axioms and the verdict together."""

import json

import pytest

import pacproof as pp
from pacproof.checks.claims.distributions import reach_of_statement
from pacproof.checks.claims.records import Reach
from pacproof.checks.claims.units import units_of
from pacproof.checks.claims.verdicts import DISCRETE_AXIOMS
from pacproof.theorems.foundations import probability, sampling
from pacproof.theorems.foundations.probability import E, P, Z, empirical, f, mean, prob, s, z
from pacproof.theorems.foundations.sampling import iid
from pacproof.theorems.library.calculus.suprema import sup
from pacproof.theorems.library.laws.definitions import M, Sigma, is_law, iterated, measure
from pacproof.theorems.library.probability import chance, mass
from pacproof.theorems.library.roots import sqrt
from pacproof.theorems.library.tuples import distinct, occurs
from pacproof.theorems.notes import definitions as notes

w, y, k = pp.variable("w", Z), pp.variable("y", pp.REAL), pp.variable("k", pp.NAT)
Q = pp.variable("Q", pp.distribution_sort(pp.NAT))
only = pp.define("only", (w,), pp.set_of(z, z == w))
spike = pp.define("spike", (w,), pp.function_of(z, pp.if_else(w == z, 1, 0)))
is_rare = pp.define("is_rare", (E,), pp.for_all(P, prob(P, E) <= 0))
R, x = pp.variable("R", pp.distribution_sort(pp.REAL)), pp.variable("x", pp.REAL)
EVERY_SET = pp.set_of(E, pp.TRUE)
all_sets = pp.define("all_sets", (w,), pp.set_of(E, pp.TRUE))
own_law = pp.define("is_law", (Sigma, M), pp.TRUE)


def small(*variables, value):
    return pp.for_all(variables, value <= 1)


def under_laws(*variables, value):
    return pp.for_all((Sigma, M, *variables), pp.implies(is_law(Sigma, M), value <= 1))


def on_every_set(algebra, *variables):
    functions = pp.function_sort(algebra.sort.args[0].args[0], pp.REAL)
    law = pp.variable("M", pp.function_sort(functions, pp.REAL))
    return pp.for_all((law, *variables), pp.implies(is_law(algebra, law), pp.FALSE))


def of_examples(condition):
    return small(notes.P, notes.x, value=chance(notes.P, notes.z, condition))


STATEMENTS = {
    None: {
        "numbers": small(y, value=y),
        "one distribution": small(s, E, value=prob(empirical(s), E)),
        "the law of one distribution": pp.for_all((Sigma, s), is_law(Sigma, mean(empirical(s)))),
        "a look-alike of is_law": pp.for_all((Sigma, M), own_law(Sigma, M)),
    },
    Reach.MEANS: {
        "an event": small(P, E, value=prob(P, E)),
        "through a definition": pp.for_all(E, is_rare(E)),
        "assumed only": pp.for_all(E, pp.implies(is_rare(E), pp.for_all(z, ~E(z)))),
        "a label": of_examples(pp.second(notes.z) == pp.TRUE),
        "no loss": small(P, f, value=chance(P, z, f(z) == 0)),
        "equal scores": small(P, f, value=chance(iid(P, 2), s, f(s[0]) == f(s[1]))),
        "a rounded score": small(P, f, y, value=chance(P, z, pp.floor(f(z)) == pp.floor(y))),
        "ties": small(P, value=chance(iid(P, 2), s, distinct(s))),
        "sampled": small(
            P, E, value=chance(iid(P, 2), s, pp.for_all(z, pp.implies(occurs(z, s), E(z))))
        ),
        "an image": small(P, f, value=mean(P, pp.function_of(z, sup(pp.set_of(y, y == f(z)))))),
    },
    Reach.LAWS: {
        "a law": under_laws(E, value=measure(M, E)),
        "every set of naturals": on_every_set(
            pp.set_of(pp.variable("K", pp.set_sort(pp.NAT)), pp.TRUE)
        ),
        "a transfer": pp.for_all(E, pp.implies(is_rare(E), under_laws(value=measure(M, E)))),
    },
    Reach.DISCRETE: {
        "a point mass": small(P, w, value=mass(P, w)),
        "the mass of a number": small(Q, k, value=mass(Q, k)),
        "a named singleton": small(P, w, value=prob(P, only(w))),
        "a named indicator": small(P, w, value=mean(P, spike(w))),
        "a case": small(P, w, E, value=prob(P, pp.if_else(E(w), only(w), E))),
        "finitely many points": small(P, s, value=chance(P, z, occurs(z, s))),
        "a level of a score": small(P, f, y, value=chance(P, z, f(z) == y)),
        "the score of a point": small(P, f, w, value=chance(P, z, f(z) == f(w))),
        "a level on one side": small(P, f, y, value=chance(P, z, f(z) - y == 0)),
        "a solved equation": small(R, value=chance(R, x, 2 * x == 1)),
        "a law on every set": on_every_set(EVERY_SET),
        "a law on every set, by name": on_every_set(all_sets(w), w),
        "one input": of_examples(pp.first(notes.z) == notes.x),
        "a point in a sample": small(P, w, value=chance(iid(P, 2), s, occurs(w, s))),
        "the Bayes risk": small(notes.P, value=notes.bayes_risk(notes.P)),
        "assumed and concluded": pp.for_all(E, pp.implies(is_rare(E), is_rare(E))),
        "an equivalence": pp.for_all(E, pp.iff(is_rare(E), pp.for_all(z, ~E(z)))),
        "an atom of a law": under_laws(w, value=sqrt(measure(M, only(w)))),
        "an atom of a product": under_laws(
            w, value=measure(iterated(M, 2), pp.set_of(s, s[0] == w))
        ),
    },
}


@pytest.mark.parametrize(
    ("reach", "name"), [(reach, name) for reach, named in STATEMENTS.items() for name in named]
)
def test_what_a_statement_could_cover(reach, name):
    assert reach_of_statement(STATEMENTS[reach][name]) is reach


def test_each_axiom_about_a_distribution_has_been_placed():
    true_of_means = (
        "mean-of-constant mean-linear mean-monotone empirical-mean no-draws one-more-draw"
    )
    declared = {unit.id for module in (probability, sampling) for unit in units_of(module)}
    assert declared - DISCRETE_AXIOMS == {f"foundations.{id}" for id in true_of_means.split()}


CLAIMS = """
from pacproof.theorems.foundations.probability import E, P, Z, discrete, f, mean, prob, z
from pacproof.theorems.library.laws.definitions import M, Sigma, is_law
from pacproof.theorems.library.probability import chance, prob_in_range
from pacproof.theorems.library.roots import sqrt
from pacproof.theorems.library.tuples import s, occurs

def claim(id, statement, script=None, **options):
    made = Claim(id, statement=statement, **options).over(carriers={Z: range(2), REAL: [0, 1]})
    return made.proof(script) if script else made

in_range = for_all((P, E), prob(P, E) <= 1)
claim("a.free", in_range, lambda p: p.qed(prob_in_range))
claim("a.discrete", in_range, lambda p: p.qed(prob_in_range, discrete))
checked = claim("a.bounded", in_range, expect="bounded")
claim("a.conditional", in_range, lambda p: p.qed(checked), expect="conditional")
claim("a.false", for_all((P, E), prob(P, E) < 1), expect="refuted")
fact("a.none")
rooted = chance(P, z, sqrt(f(z)) > 1) <= 1
claim("a.rooted", for_all((P, f), implies(for_all(z, f(z) >= 0), rooted)), lambda p: p.auto())
"""


def test_the_label_follows_the_axioms_and_the_verdict(pacproof, write_claims, tmp_path):
    file = write_claims(tmp_path / "a.py", CLAIMS)
    done = pacproof("check", "--json", "--jobs", 1, file)
    assert done.returncode == 0, done.stdout
    assert {c["id"]: c["distributions"] for c in json.loads(done.stdout)["claims"]} == {
        "a.free": "any",
        "a.discrete": "discrete",
        "a.bounded": "discrete",
        "a.conditional": "discrete",
        "a.false": "discrete",
        "a.none": None,
        "a.rooted": "any",
    }


OF_LAWS = """
from pacproof.theorems.foundations.probability import E, P, Z, f, prob, z
from pacproof.theorems.library.laws.definitions import M, Sigma, is_law, measure
from pacproof.theorems.library.laws.finite import MeanOf, Unsplit
from pacproof import Distribution, set_of, variable

c = variable("c", REAL)
heavy = measure(M, set_of(z, f(z) <= c)) > measure(M, set_of(z, f(z) < c))
atomic = for_all((Sigma, M, f), implies(is_law(Sigma, M), exists(c, heavy)))
in_range = for_all((P, E), prob(P, E) <= 1)
carriers = {Z: range(2), REAL: [0, 1]}
scope = dict(carriers=carriers, Sigma=[Unsplit()], M=[MeanOf(Distribution.uniform([0, 1]))])

seen = Claim("a.seen", statement=atomic, expect="bounded").over(**scope)
Claim("a.again", statement=atomic, expect="conditional").over(**scope).proof(lambda p: p.qed(seen))
plain = Claim("a.plain", statement=in_range, expect="bounded").over(carriers=carriers)
lifted = for_all((Sigma, M, E), implies(is_law(Sigma, M), measure(M, E) < measure(M, E) + 1))
Claim("a.lifted", statement=lifted, expect="conditional").over(**scope).proof(
    lambda p: p.qed(plain)
)
"""


def test_what_was_tried_on_finite_laws_does_not_cover_a_density(pacproof, write_claims, tmp_path):
    done = pacproof("check", "--json", "--jobs", 1, write_claims(tmp_path / "a.py", OF_LAWS))
    assert done.returncode == 0, done.stdout
    labels = {c["id"]: c["distributions"] for c in json.loads(done.stdout)["claims"]}
    assert (labels["a.again"], labels["a.lifted"]) == ("discrete", "any")


def test_each_view_shows_the_label(pacproof, tmp_path):
    ids = ["notes.pac-to-expectation.signed", "notes.prior-weights"]
    lines = [line.split()[:3] for line in pacproof("check", *ids).stdout.splitlines()]
    assert [ids[0], "proved", "any"] in lines
    assert [ids[1], "proved", "discrete"] in lines
    assert "covers any distribution" in " ".join(pacproof("show", ids[0]).stdout.split())
    pacproof("report", tmp_path / "out", *ids)
    page = (tmp_path / "out" / "index.html").read_text(encoding="utf-8")
    cards = page.split("<article")[1:3]
    assert ["any distribution" in card for card in cards] == [True, False]
    assert ["discrete distributions only" in card for card in cards] == [False, True]
