import json
import math
import os
import signal
import subprocess
import sys
import textwrap
from fractions import Fraction

import pytest

import pacproof as pp
from pacproof.checks.cli.main import main

# The largest sampled threshold. A test's own lines come after these, from line 4, and win.
MAXIMUM = """\
constraints = range(3)
def decide(sample): return max(sample, default=0)
def satisfies(decision, constraint): return decision >= constraint
"""
FIELDS = ("consistent", "stable", "monotone", "vc", "dvc", "strong_compression", "outputs")
FINDINGS = [True, True, True, 1, 1, 1, 3]


@pytest.fixture
def analyze(tmp_path, capfd):
    def run(lines, *words):
        path = tmp_path / "mon algorithme é.py"
        source = lines if isinstance(lines, bytes) else (MAXIMUM + textwrap.dedent(lines)).encode()
        path.write_bytes(source)
        return main(["analyze", str(path), *map(str, words)]), *capfd.readouterr()

    return run


@pytest.fixture
def findings(analyze):
    def run(lines, *words):
        status, out, err = analyze(lines, *words, "--json")
        assert (status, err) == (0, "")
        return json.loads(out)

    return run


@pytest.mark.parametrize(
    "lines",
    [
        "",
        b"\xef\xbb\xbf" + MAXIMUM.replace("\n", "\r\n").encode(),
        "constraints = (z for z in range(3))",
        "constraints = {2, 0, 1}",
        "if __name__ == '__main__': raise SystemExit",
        """
        import os, sys
        print("loading")
        def decide(sample):
            print("{", sample), print("warning", file=sys.stderr), os.write(1, b"raw")
            return max(sample, default=0)
        """,
        """
        def decide(sample): return [max(sample, default=0)]
        def satisfies(decision, constraint): return decision[0] >= constraint
        """,
        """
        def decide(sample): return set(range(max(sample, default=0) + 1))
        def satisfies(decision, constraint): return constraint in decision
        """,
        """
        buffer = [0]
        def decide(sample):
            buffer[0] = max(sample, default=0)
            return buffer
        def satisfies(decision, constraint): return decision[0] >= constraint
        """,
        """
        import numpy as np
        constraints = np.array([[0, 0], [1, 0], [1, 1]])
        def decide(sample): return np.max([[0, 0], *sample], axis=0)
        def satisfies(decision, constraint): return (decision >= constraint).all()
        """,
        """
        from dataclasses import dataclass
        @dataclass
        class Level:
            height: "int"
        def decide(sample): return Level(max(sample, default=0))
        def satisfies(decision, constraint): return decision.height >= constraint
        """,
    ],
)
def test_algorithms_as_people_write_them(findings, lines):
    found = findings(lines, "--samples", 2, "--epsilon", "1/3")
    assert [found[field] for field in FIELDS] == FINDINGS
    # Only (0, 0) leaves a risk above 1/3; (0, 1) leaves exactly 1/3.
    assert (found["failure"], found["at_scope"]) == ("1/9", [])


def test_a_neighbouring_module_can_be_imported(findings, tmp_path):
    (tmp_path / "levels.py").write_text("LEVELS = range(4)")
    assert findings("from levels import LEVELS as constraints")["constraints"] == 4


@pytest.mark.parametrize(
    "weights",
    [
        "[1, 2, 3]",
        "[1/6, 1/3, 0.5]",
        "['1/6', '1/3', '50%']",
        "{2: 3, 0: 1, 1: 2}",
        "lambda: [2, 4, 6]",
    ],
)
def test_weights_and_more_samples_than_the_scope(findings, weights):
    found = findings(f"weights = {weights}", "--longest", 2, "--samples", 5, "--epsilon", "0.5")
    assert found["failure"] == str(Fraction(1, 6) ** 5)


def test_order_beyond_the_scope_is_not_assumed_away(findings):
    lines = "def decide(sample): return sample[0] if len(sample) > 2 else max(sample, default=0)"
    found = findings(lines, "--longest", 2, "--samples", 3, "--epsilon", "1/2")
    assert found["stable"] and found["failure"] == "1/3"


@pytest.mark.parametrize("depends_on", ["counts", "set"])
def test_many_samples_when_order_does_not_matter(findings, depends_on):
    found = findings("", "--samples", 60, "--epsilon", "0.2", "--depends-on", depends_on)
    assert found["failure"] == str(Fraction(2, 3) ** 60)


@pytest.mark.parametrize("depends_on", ["counts", "set"])
@pytest.mark.parametrize("task", [["--epsilon", "0.2"], ["--bound", "1"]])
def test_the_word_is_checked_at_the_size_asked_for(analyze, depends_on, task):
    lines = "def decide(s): return s[-1] if len(s) >= 10 else max(s, default=0)"
    assert analyze(lines, "--samples", 9, *task, "--depends-on", depends_on)[0] == 0
    status, _, err = analyze(lines, "--samples", 10, *task, "--depends-on", depends_on)
    assert status == 2 and f"--depends-on {depends_on} is false" in err


def test_witnesses(findings, analyze):
    lines = "def decide(sample): return sample[-1] if sample else 0"
    witnesses = findings(lines)["witnesses"]
    assert [run["sample"] for run in witnesses["consistent"]["runs"]] == [["1", "0"]]
    assert [run["sample"] for run in witnesses["stable"]["runs"]] == [["0", "1"], ["1", "0"]]
    out = " ".join(analyze(lines)[1].split())
    assert "(1, 0) gives 0, which violates the sampled 1" in out and "do not apply" in out


def test_decide_is_called_once_for_each_sample_but_for_the_rechecks(findings, tmp_path):
    log = tmp_path / "calls"
    lines = f"""
        log = open({str(log)!r}, "w", buffering=1)
        def decide(sample): return print(sample, file=log) or max(sample, default=0)
    """
    findings(lines, "--recheck", 0, "--samples", 3, "--epsilon", "1/2")
    calls = log.read_text().splitlines()
    assert len(calls) == len(set(calls)) == 1 + 3 + 9 + 27 + 81
    assert findings(lines)["rechecked"] + 121 == len(log.read_text().splitlines()) < 160


def test_sizes(findings, analyze):
    lines = """
        constraints = range
        def weights(size): return range(1, size + 1)
        def decide(sample): return frozenset(sample)
        def satisfies(decision, constraint): return constraint in decision
    """
    rows = findings(lines, "--sizes", "1..4", "--longest", 3, "--samples", 1, "--epsilon", "1/2")
    assert [(row["size"], row["dvc"], row["failure"]) for row in rows["sizes"]] == [
        (1, 1, "0"),
        (2, 2, "1/3"),
        (3, 3, "1/2"),
        (4, 3, "1"),
    ]
    assert rows["sizes"][-1]["at_scope"] == ["dvc", "strong_compression"]
    assert "dVC dimension 1 2 3*" in " ".join(
        analyze(lines, "--sizes", "1,2,3", "--longest", 3)[1].split()
    )
    assert findings(lines, "--size", 2)["constraints"] == 2


def test_a_label_stays_text(analyze):
    lines = """
        class Loud(int):
            def __repr__(self): return "\\x1b[31m[bold]"
        constraints = [Loud(z) for z in range(3)]
    """
    status, out, _ = analyze(lines)
    assert status == 0 and "\x1b" not in out and "\\x1b[31m[bold]" in out


def failure_of_maximum(point):
    """The maximum fails when every draw lies where more than ε of the weight is above."""
    weights, epsilon = [Fraction(w) for w in point["weights"]], Fraction(point["epsilon"])
    return sum(w for z, w in enumerate(weights) if sum(weights[z + 1 :]) > epsilon) ** point["N"]


@pytest.mark.parametrize(
    ("bound", "words", "evaluate"),
    [
        ("(1 - epsilon)^(N + 1)", [], lambda n, e: (1 - e) ** (n + 1)),
        ("exp(-2*N*ε)", ["--bound-from", 3], lambda n, e: math.exp(-2 * n * e)),
        ("sum(binomial(N, k) * 0^k, k, 0, N) / (9*N)", [], lambda n, e: 1 / (9 * n)),
        # False only for weights within a hundredth of ε.
        ("0.99 * (1 - epsilon)^N", ["--epsilon", "0.137"], lambda n, e: 0.99 * (1 - e) ** n),
        ("max(0, 6 - N)", ["--samples", 8, "--depends-on", "set"], lambda n, e: max(0, 6 - n)),
    ],
)
def test_a_false_bound_is_refuted(findings, bound, words, evaluate):
    point = findings("", "--bound", bound, *words)["bound"]["counterexample"]
    assert Fraction(point["failure"]) == failure_of_maximum(point)
    assert failure_of_maximum(point) > evaluate(point["N"], Fraction(point["epsilon"]))


@pytest.mark.parametrize("bound", ["(1 - epsilon)^N", "exp(-N * epsilon)"])
def test_a_true_bound_survives_and_is_not_called_proved(findings, bound):
    found = findings("", "--bound", bound, "--samples", 2)
    assert not found["bound"]["refuted"] and found["bound"]["trials"] > 1000
    assert any("proves no bound" in caveat for caveat in found["caveats"])


def test_a_bound_is_skipped_where_it_is_undefined(findings):
    hunt = findings("", "--bound", "sum(1 / (N - k), k, 1, 2) + 9", "--epsilon", "1/2")["bound"]
    assert (hunt["skipped"], hunt["refuted"]) == (2, False)


def test_a_bound_that_says_nothing(analyze):
    assert "says nothing" in analyze("", "--bound", "10^10^10")[1]


def decide_that(action):
    return f"""\
        import itertools, os, random, signal, sys
        def decide(sample):
            if sample == (2, 1):
                {action}
            return max(sample, default=0)
    """


@pytest.mark.parametrize(
    ("lines", "words", "message"),
    [
        (
            decide_that("1 / 0"),
            [],
            "(2, 1), decide raised ZeroDivisionError: division by zero (line 7)",
        ),
        (decide_that("sys.exit(0)"), [], "(2, 1), decide called exit(0)"),
        (decide_that("raise KeyboardInterrupt"), [], "(2, 1), decide raised KeyboardInterrupt"),
        (decide_that("input()"), [], "(2, 1), decide raised EOFError"),
        (decide_that("decide(sample)"), [], "(2, 1), decide raised RecursionError"),
        (decide_that("bytearray(1 << 40)"), [], "(2, 1), decide ran out of memory"),
        (decide_that("os._exit(0)"), [], "(2, 1), decide did not finish"),
        (decide_that("os.kill(os.getpid(), signal.SIGSEGV)"), [], "(2, 1), decide did not finish"),
        (decide_that("while True: pass"), ["--call-timeout", 1], "(2, 1), decide did not return"),
        (decide_that("sum(itertools.repeat(0))"), ["--timeout", 1.5], "(2, 1), decide was still"),
        (decide_that("return float('nan')"), [], "(2, 1), decide returned nan"),
        (decide_that("return iter(sample)"), [], "(2, 1), decide returned an iterator"),
        (decide_that("return None"), [], "(2, 1) and the constraint 0, satisfies raised TypeError"),
        (decide_that("return 2 + random.random()"), [], "(2, 1), decide is not deterministic"),
        (decide_that("return 2 + random.Random().random()"), [], "(2, 1), decide is not determ"),
        (
            "import itertools\ncalls = itertools.count()\ndef decide(sample): return next(calls)",
            [],
            "sample (), decide is not deterministic",
        ),
        (
            "class Plan: pass\ndecide, satisfies = lambda s: Plan(), lambda x, z: True",
            [],
            "Plan has no __eq__",
        ),
        (
            "seen = []\ndef satisfies(x, z): return seen.append(z) or len(seen) < 5",
            [],
            "satisfies gave both answers",
        ),
        ("def satisfies(x, z): x >= z", [], "satisfies returned None"),
        (
            "constraints = [[0], [1]]\n"
            "decide, satisfies = lambda s: [z.clear() for z in s], lambda x, z: True",
            [],
            "changed the constraint [0] into []",
        ),
        ("def decide(): return 0", [], "sample (), decide raised TypeError"),
        ("def decide(sample:\n", [], "line 4"),
        (MAXIMUM.encode("utf-16"), [], "save it as UTF-8"),
        ("import no_such_module", [], "loading the file raised ModuleNotFoundError"),
        ("while True: pass", ["--call-timeout", 0.1], "loading the file did not return"),
        ("del satisfies", [], "does not define `satisfies`"),
        ("decide = 3", [], "`decide` is not a function"),
        ("constraints = 3", [], "give a list"),
        ("constraints = []", [], "is empty"),
        ("constraints = [1, 2, 1]", [], "holds 1 twice"),
        ("import itertools\nconstraints = itertools.count()", [], "more than 1,000"),
        ("constraints = range(100)", [], "use --longest 3"),
        ("constraints = range", [], "give --size"),
        ("constraints = lambda size: range(size)", [], "give --size"),
        ("constraints = range", ["--sizes", "2..40"], "at size 38"),
        ("", ["--sizes", "2..4"], "to be a function"),
        ("", ["--sizes", "4..2"], "like 2..8"),
        ("", ["--sizes", "1..999999999"], "64 sizes"),
        ("weights = [1, 1]", [], "one weight for each"),
        ("weights = [0.5, 0.4, 0.3]", [], "sum to 6/5"),
        ("weights = [0, 0, 0]", [], "sum to 0"),
        ("weights = [2, -1, 0]", [], "the weight of 1 is -1"),
        ("weights = [float('nan'), 1, 0]", [], "finite number"),
        ("weights = {0: 1}", [], "no entry for 1"),
        ("constraints, weights = {0, 1}, [1, 2]", [], "a set has no order"),
        ("", ["--longest", 10**6], "limit of 16"),
        ("", ["--samples", 3], "both --samples and --epsilon"),
        ("", ["--samples", 3, "--epsilon", 2], "between 0 and 1"),
        ("", ["--samples", 500, "--epsilon", "0.1"], "--depends-on"),
        ("decide = sum", ["--depends-on", "set"], "(1) and (1, 1) give different"),
        ("", ["--bound", "(1 - q)^N"], "\n  (1 - q)^N\n       ^"),
        ("", ["--bound", "1 / (N - N)"], "division by zero"),
        ("", ["--bound", "1 / N", "--samples", 40], "the hunt needs"),
        ("", ["--bound", "1 / N", "--samples", 0], "no N at all"),
        ("", ["--bound-from", 2], "needs --bound"),
    ],
)
def test_bad_input(analyze, lines, words, message):
    status, out, err = analyze(lines, *words, "--json")
    assert (status, out) == (2, "") and message in err and "Traceback" not in err


def test_a_missing_file(tmp_path, capsys):
    assert main(["analyze", str(tmp_path / "absent.py")]) == 2
    assert "absent.py: cannot read the file" in capsys.readouterr().err


def test_an_interrupt_leaves_no_child(tmp_path, survivors):
    path = tmp_path / "stuck.py"
    os.mkfifo(tmp_path / "pid")
    path.write_text(
        f"import os\nopen({str(tmp_path / 'pid')!r}, 'w').write(str(os.getpid()))\nwhile 1: 0"
    )
    command = [sys.executable, "-m", "pacproof", "analyze", path]

    def allow_interrupts():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(command, stdout=subprocess.PIPE, preexec_fn=allow_interrupts) as process:
        child = int((tmp_path / "pid").read_text())
        process.send_signal(signal.SIGINT)
        assert (process.stdout.read(), process.wait()) == (b"", 130)
    assert not survivors([child])


THRESHOLD = {
    "constraints": range(3),
    "decide": lambda sample: max(sample, default=0),
    "satisfies": lambda decision, constraint: decision >= constraint,
}


def test_the_function_gives_what_the_command_prints(analyze, findings, tmp_path):
    words = "--samples", 2, "--epsilon", "1/3", "--bound", "1/N"
    printed, data = analyze("", *words)[1], findings("", *words)
    found = pp.analyze(tmp_path / "mon algorithme é.py", samples=2, epsilon="1/3", bound="1/N")
    assert (f"{found}\n", found.as_json()) == (printed, data)


def test_functions_given_directly():
    found = pp.analyze(**THRESHOLD, weights=[1, 2, 3], samples=5, epsilon=Fraction(1, 2))
    assert [getattr(found, field) for field in FIELDS] == FINDINGS
    assert found.failure == Fraction(1, 6) ** 5 and found.sizes == {}
    grown = pp.analyze(**THRESHOLD | {"constraints": range}, sizes=range(1, 4), schemes=None)
    assert {size: each.outputs for size, each in grown.sizes.items()} == {1: 1, 2: 2, 3: 3}
    assert grown.outputs == 3


def test_functions_given_directly_run_in_a_child():
    calls = []
    pp.analyze(**THRESHOLD | {"decide": lambda sample: calls.append(sample) or 0})
    assert calls == []


def never_returns(sample):
    while True:
        pass


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"decide": never_returns, "call_timeout": 0.2}, r"^on the sample \(\), decide did not"),
        ({"decide": lambda sample: os._exit(0)}, "decide did not finish"),
        ({"decide": lambda sample: sample[0]}, r"raised IndexError.* \(line \d+\)"),
        ({"constraints": lambda: 1 / 0}, "`constraints` and `weights` raised ZeroDivisionError"),
        ({"decide": 3}, "not a function"),
        ({"satisfies": None}, "either a file's path, or"),
        ({"file": "mex.py"}, "either a file's path, or"),
        ({"longest": 2.5}, "whole number"),
        ({"samples": 2, "epsilon": 0.1}, "not exact"),
        ({"depends_on": "sets"}, "order, counts or set"),
        ({"call_timeout": 0}, "call_timeout.* positive"),
        ({"bound": 0.5}, "as text"),
        ({"sizes": 3}, "must list"),
        ({"sizes": [-1]}, "whole number"),
        ({"sizes": [1], "size": 1}, "one of them"),
    ],
)
def test_bad_arguments(changes, message):
    with pytest.raises(pp.InputError, match=message):
        pp.analyze(**THRESHOLD | changes)


@pytest.mark.parametrize(
    ("decide", "places", "last"),
    [
        (
            "max(s, default=0)",
            "Theorem 4/Theorem 6/Theorem 8/Theorem 17/Conjecture 18",
            "max(1, d)",
        ),
        ("2 + sum(s)", "Theorem 4/Theorem 6/Theorem 8/Theorem 17/Conjecture 18", "is not stable."),
        ("0", "Theorems 4, 6/Theorem 17/Remark 19", "without consistency"),
    ],
)
def test_what_the_findings_bear_on(findings, decide, places, last):
    found = findings(f"decide = lambda s: {decide}")
    assert list(found["theorems"]) == list(found["claims"]) == places.split("/")
    assert last in list(found["theorems"].values())[-1]
    assert found["claims"]["Theorem 17"] == ["scenario.thm-17"]
