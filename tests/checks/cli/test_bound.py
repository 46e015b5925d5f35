import json

import pytest

import pacproof as pp
from pacproof.checks.claims.records import Verdict
from pacproof.checks.cli.main import main
from pacproof.checks.tools.bounds import claim_verdicts
from pacproof.checks.tools.bounds.catalogue import all_kinds

CONVEX = "convex --dimension 10"


@pytest.fixture
def run(capsys, monkeypatch):
    """`pacproof bound` in this process, with every claim given the verdict asked for."""

    def invoke(line, verdict=Verdict.CITED):
        found = claim_verdicts.ClaimVerdict(verdict)
        monkeypatch.setattr(claim_verdicts, "_checked", {})
        monkeypatch.setattr(claim_verdicts, "_check", lambda claims: dict.fromkeys(claims, found))
        status = main(["bound", *line.split()])
        out, err = capsys.readouterr()
        return status, json.loads(out) if "--json" in line and out else " ".join(out.split()), err

    return invoke


def test_the_json_object(pacproof):
    done = pacproof(
        "bound", "convex", "--dimension", "1", "--epsilon", "10%", "--delta", "1/100", "--json"
    )
    assert (done.returncode, done.stderr) == (0, "")
    expected = {"schema": 1, "bound": "convex", "epsilon": "0.1", "beta": "0.01", "samples": 44}
    assert json.loads(done.stdout).items() >= expected.items()
    assert json.loads(done.stdout)["source"] == "Campi and Garatti (2008)"


def test_conformal(run):
    status, found, _ = run("conformal --samples 99 --epsilon 10% --json")
    assert (status, found["rank"], found["beta"]) == (0, 90, None)
    assert "rank = 90 On average over 99" in run("conformal --samples 99 --epsilon 10%")[1]
    assert "1 − 0.05" in run("conformal --samples 99 --epsilon 10% --confidence 95%")[1]
    assert run("conformal --samples 5 --epsilon 10%")[0] == 1
    assert "needs --samples and --epsilon" in run("conformal --samples 5 --beta 0.1")[2]


def test_a_table_over_removed_says_what_a_later_choice_costs(run):
    line = "discard --dimension 1 --removed 0..4 --samples 100 --confidence 95%"
    assert "each of the 5 values of k" in run(line)[1]
    first = run(f"{line} --json")[1]["rows"][0]
    assert float(first["if_chosen"]) == pytest.approx(1 - 0.01 ** (1 / 100))


def test_a_result_in_python_displays_as_the_command_prints(run):
    for sizes, typed in [(10, "10"), ([10, 20], "10,20")]:
        printed = run(f"vc --dimension {typed} --epsilon 0.05 --beta 1e-6")[1]
        shown = repr(pp.bound("vc", dimension=sizes, epsilon=0.05, beta=1e-6))
        assert " ".join(shown.split()) == printed
        assert "assumes" in shown


def test_an_ascii_terminal(pacproof):
    words = ["bound", "support", "--support", "0", "--samples", "100", "--beta", "1e-6"]
    done = pacproof(*words, env={"PYTHONIOENCODING": "ascii"})
    assert done.returncode == 0
    assert done.stdout.startswith("eps in [0, 0.158632405886]")


def test_the_answer_states_assumptions_source_and_verdict(run):
    status, out, _ = run("vc --dimension 10 --epsilon 0.05 --beta 1e-6")
    assert status == 0
    for words in ("N = 5451", "consistent", "Theorem 4", "scenario.thm-4: cited"):
        assert words in out
    assert "see also scenario.thm-4.general" in out


def test_a_condition_is_shown_in_the_letters_of_the_command(run):
    _, out, _ = run("occam --cost 1 --epsilon 0.1 --beta 0.1 --json")
    assert out["condition"] == "√((c + log(1/β))/N) ≤ ε"


def test_a_refuted_claim_is_not_a_good_answer(run):
    status, out, _ = run("occam --cost 1 --epsilon 0.1 --beta 0.1 --json", Verdict.REFUTED)
    assert (status, out["verdict"]) == (1, "refuted")


def test_support_has_both_ends(run):
    status, out, _ = run("support --support 100 --samples 100_000 --beta 1e-6 --json")
    assert (status, out["epsilon_lower"], out["epsilon"]) == (
        0,
        "0.000531585041929",
        "0.00168666338799",
    )


def test_an_empty_guarantee(run):
    status, out, _ = run(f"{CONVEX} --samples 5 --beta 0.1")
    assert status == 1
    assert "The guarantee is empty" in out
    assert "With probability" not in out


@pytest.mark.parametrize(
    ("option", "values"),
    [
        ("--samples 100,200,500", [100, 200, 500]),
        ("--samples 100, 200 500", [100, 200, 500]),
        ("--samples 100 --samples 200", [100, 200]),
        ("--samples 20..22,30", [20, 21, 22, 30]),
        ("--samples 20..20", [20]),
        ("--samples 100..350:100", [100, 200, 300]),
        ("--samples 300:100:100", [300, 200, 100]),
        ("--samples 1e2..1e4:x10", [100, 1000, 10000]),
        ("--epsilon 0.1..0.3:0.1", ["1/10", "1/5", "3/10"]),
        ("--epsilon 1/20,5%,0.05", ["1/20"] * 3),
        ("--epsilon 1e-1..1e-3:x10", ["1/10", "1/100", "1/1000"]),
    ],
)
def test_lists_and_ranges(run, option, values):
    status, out, err = run(f"{CONVEX} --beta 0.01 {option} --json")
    assert (status, err) == (0, "")
    assert [row["given"][option.split()[0][2:]] for row in out["rows"]] == values


def test_a_table_has_a_column_for_what_varies(run):
    status, out, _ = run("convex --dimension 1,10 --epsilon 5% --beta 1e-6")
    assert status == 0
    assert "d N 1 270 10 643" in out


def test_compare_shows_each_kind_with_its_assumptions(run):
    status, out, _ = run("compare --dimension 10 --size 10 --epsilon 5% --beta 1e-6")
    assert status == 0
    assert out.index("convex 643") < out.index("compression 1396") < out.index("vc 5451")
    assert out.index("vc 5451") < out.index("For other problems") < out.index("heavy-atoms 328")
    assert "only optimum" in " ".join(out.split())


@pytest.mark.parametrize(
    ("samples", "expected", "words"),
    [("643", 0, "Met."), ("642", 1, "Not met: the bound needs N ≥ 643"), ("642,643", 1, "642 no")],
)
def test_the_status_says_whether_a_design_is_met(run, samples, expected, words):
    status, out, _ = run(f"{CONVEX} --epsilon 5% --beta 1e-6 --samples {samples}")
    assert status == expected
    assert words in out


def test_the_most_errors(run):
    line = "test-set --samples 1000 --beta 0.05 --epsilon 0.0206"
    status, out, _ = run(f"{line} --json")
    assert (status, out["solved"], out["errors"]) == (0, "errors", 13)
    assert run(line)[1].startswith("k = 13")
    assert "0.0205 12 0.0001 empty" in run(f"{line} 0.0205 0.0001")[1]


def test_compression_warns_against_an_observed_size(run):
    assert "a size that you observed" in run("compression --size 3 --samples 500 --beta 0.1")[1]


def test_the_help_says_what_each_kind_is_for(pacproof):
    shown = pacproof("bound", "--help").stdout
    for kind in all_kinds().values():
        assert kind.purpose
        assert f"{kind.name:<14}{kind.purpose}" in shown


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (f"{CONVEX} --epsilon 0.1 --samples 1,500", "read as a list"),
        ("occam --cost 2,5 --epsilon 0.1 --beta 0.1", "read as a list"),
    ],
)
def test_warnings_go_to_standard_error(run, line, words):
    status, out, err = run(f"{line} --json")
    assert status == 0
    assert words in err
    assert words in out["warnings"][0]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (f"{CONVEX} --epsilon 0,05 --beta 0.1", "--epsilon is '0,05', which has a comma"),
        (f"{CONVEX} --epsilon 2,5% --beta 0.1", "comma"),
        (f"{CONVEX} --epsilon 0.1 --samples 10,000", "comma"),
        (f"{CONVEX} --epsilon 5 --beta 0.1", "--epsilon is 5; it must lie strictly between"),
        (f"{CONVEX} --epsilon -0.1 --beta 0.1", "--epsilon is -0.1"),
        (f"{CONVEX} --epsilon -1e-3 --beta 0.1", "--epsilon is -1e-3"),
        (f"{CONVEX} --epsilon 0.1 --delta 0", "--delta is 0"),
        (f"{CONVEX} --epsilon 0.1 --samples 0", "--samples is 0"),
        (f"{CONVEX} --epsilon 0.1 --samples 1e999999999", "exponent"),
        (f"{CONVEX} --epsilon 0.1", "only --epsilon was given"),
        ("nonconvex --epsilon 0.1 --beta 0.1", "there is no bound 'nonconvex'; choose from"),
        ("unstable --epsilon 0.1 --beta 0.1", "there is no bound 'unstable'; choose from"),
        ("testset --epsilon 0.1 --beta 0.1", "did you mean test-set?"),
        ("test-set --epsilon 0.1 --beta 0.1", "test-set needs --errors"),
        ("pac-bayes --empirical 2 --kl 1 --epsilon 0.1 --beta 0.1", "must be at most 1"),
        (f"{CONVEX} --cells 2 --epsilon 0.1 --beta 0.1", "does not take --cells"),
        (f"{CONVEX} --epsilon 0.1..0.2 --beta 0.1", "needs a step"),
        (f"{CONVEX} --epsilon 0.1 --samples 1..9:0", "never reaches"),
        (f"{CONVEX} --epsilon 0.1 --samples 1..1e99", "more than 2,000 values"),
        ("convex --dimension 1..99 --epsilon 0.1 --samples 1..99", "9,801 rows"),
        ("convx --epsilon 0.1 --beta 0.1", "did you mean convex?"),
        ("support --support 11 --samples 10 --beta 0.1", "larger than the number of samples"),
        ("test-set --errors 500 --samples 3 --beta 0.1", "--errors (500) is larger than"),
        ("test-set --errors 4 --samples 3 --beta 0.1 --epsilon 0.5", "--errors (4) is larger"),
        ("observed --support 11 --samples 10 --beta 0.1", "--support (11) is larger than"),
        ("compare --support 11 --samples 10 --beta 0.1", "--support (11) is larger than"),
        ("support --support 1 --epsilon 0.1 --beta 0.1", "needs --samples and --beta"),
    ],
)
def test_bad_input_gets_one_message(run, line, words):
    status, out, err = run(f"{line} --json")
    assert (status, out) == (2, "")
    assert words in err
    assert err.count("\n") == 1
