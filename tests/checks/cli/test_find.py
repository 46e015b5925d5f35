"""`find`, and `show` for a symbol or a place in a paper."""

import json

import pytest

from pacproof.checks.cli.main import main

MINE = """
    from pacproof.theorems.foundations.exponential import exp
    x = variable("x", REAL)
    softplus = define("softplus", (x,), 1 / x + exp(x), words="a made-up curve", domain=x > 0)
    @lemma(for_all(x, implies(x > 0, softplus(x) > 0)))
    def stays_up(p):
        "Poincaré's little remark."
        raise RuntimeError("find checks nothing")
    first = fact("my.first", source="Ames, Lemma 2.1")
    fact("my.second", for_all(n, exp(n) <= 7 * n), source="Ames, Lemma 2.10", expect="refuted")
    """


@pytest.fixture
def run(capsys):
    def command(*words):
        status = main(list(map(str, words)))
        return status, *capsys.readouterr()

    return command


@pytest.fixture
def find(run):
    def matches(*words):
        status, out, _ = run("find", *words, "--json", "--limit", 1000)
        assert status == 0
        return {each["id"]: each for each in json.loads(out)["matches"]}

    return matches


@pytest.fixture
def mine(write_claims, tmp_path):
    return write_claims(tmp_path / "mine.py", MINE)


@pytest.mark.parametrize(
    ("query", "best"),
    [
        ("union bound", ".union_bound"),  # For a Dist, or on a probability space.
        ("Markov's inequality", "library.probability.markov"),
        ("exp_positive", "library.exponential.exp_positive"),
        ("Theorem 4", "scenario.thm-4"),
        ("exp(2 * x) > 0", "library.exponential.exp_positive"),
        ("log(x) + log(y) = log(x * y)", "library.exponential.log_of_product"),
        ("prob(P, _) <= prob(P, _) + prob(P, _)", "library.probability.prob_subadditive"),
        ("binomial(n + 1, _) = _ + _", "library.binomials.pascal"),
        ("(x * y)^n", "library.powers.power_of_product"),
    ],
)
def test_the_best_match_comes_first(find, query, best):
    assert next(iter(find(query))).endswith(best)


def test_a_repeated_name_stands_for_one_term_and_each_blank_for_its_own(find):
    assert "library.probability.prob_monotone" in find("prob(_, _) <= prob(_, _)")
    assert "library.probability.prob_monotone" not in find("prob(_, E) <= prob(_, E)")


def test_a_conclusion_goes_before_a_hypothesis(find):
    found = list(find("bounded(_)"))
    assert found.index("library.means.bounded_sum") < found.index("library.means.mean_scaled")


def test_each_import_gives_what_was_found(find):
    found = find("exp mean risk")
    assert {each["public"] for each in found.values()} >= {True, False}
    for id, each in found.items():
        if each["import"]:
            names = {}
            exec(each["import"], names)
            assert names[each["import"].split()[-1]].id == id


def test_a_users_files_are_searched(find, run, mine):
    (found,) = find("softplus(_) > _", mine).values()
    assert (found["import"], found["public"]) == ("from mine import stays_up", None)
    assert list(find("poincare", mine)) == ["mine.stays_up"]
    assert find("exp(_) <= 7 * _", mine)["my.second"]["import"] is None
    assert "Its expected verdict is refuted." in run("find", "exp(_) <= 7 * _", mine)[1]


def test_finding_nothing_is_no_failure(run):
    assert run("find", "zebra") == (0, "Nothing was found.\n", "")


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ([" "], "the query is empty"),
        (["union", "bound"], "in quotes"),
        (["exp(_) <="], "column 10"),
        (["meann(_, _)"], "the nearest: mean"),
        (["mean(_) <= _"], "mean(P, f)"),
        (["mean(1, _)"], "mean takes Dist"),
        (["iid(_, _) + 1"], "column 1"),
        (["+".join("abcdefghi")], "at most 8"),
        (["exp", "absent.py"], "no such file"),
    ],
)
def test_a_bad_query_is_explained(run, words, advice):
    status, out, error = run("find", *words)
    assert (status, out) == (2, "")
    assert advice in error


def test_show_describes_a_symbol(run, mine):
    status, out, _ = run("show", "mean")
    assert status == 0
    for part in ("expectation", "bounded(f)", "foundations.probability import mean", "mean-linear"):
        assert part in out
    out = run("show", "softplus", mine)[1]
    for part in ("a made-up curve", "1/x + exp(x)", "from mine import softplus", "mine.stays_up"):
        assert part in out


def test_show_takes_a_place(run, mine):
    status, out, _ = run("show", "lemma 2.1", mine)
    assert (status, "my.first" in out, "my.second" in out) == (0, True, False)
    assert run("show", "Lemma 2", mine)[0] == 2
