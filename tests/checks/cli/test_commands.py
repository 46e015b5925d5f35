"""`check`, `list`, `show` and `errata` from end to end, on a toy paper."""

import json
import os
import pty
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from pacproof import for_all, nats

ROOT = Path(__file__).parents[3]
SOURCE = "PAPER = Paper('Ames and Bell', 'Counting')\n"
MODULES = {
    "foundations/order.py": """
        from pacproof.checks.claims.units import Axiom
        growth = Axiom("foundations.growth", for_all(n, n + 5 > n)).over(n=range(3))
        """,
    "library/steps.py": """
        @lemma(for_all(n, n + 2 > n))
        def two_more(p):
            p.intro()
        """,
    "toy/paper.py": f"""
        {SOURCE}
        SLIPS = (Erratum("slip", "Definition 1", "ℕ starts at 1", "It starts at 0."),)
        TABLE = Table("toy.table-1", "What is settled", "Ames and Bell, Table 1", ("left", "right"),
            {{"row": ((("toy.thm-9", "toy.cited"),), (("toy.cited",), ("toy.thm-9",)))}})
        """,
    "toy/thm_9.py": """
        from pacproof.theorems.foundations.order import growth
        from pacproof.theorems.library.steps import two_more
        from pacproof.theorems.toy.paper import PAPER
        double = define("double", (n,), 2 * n, words="twice its argument")
        fact("toy.thm-9", for_all(n, double(n) >= n), by=[double, two_more, growth],
            source=PAPER.at("Theorem 9"), remarks="A remark.")
        fact("toy.thm-9.as-printed", for_all(n, double(n) > n), by=None, expect="refuted",
            source=PAPER.at("Theorem 9"),
            errata=[Erratum("mistake", "Theorem 9", "2n > n", "Read ≥.", "toy.thm-9")])
        """,
    "toy/prop_10.py": """
        from pacproof.theorems.toy.paper import PAPER
        cited = fact("toy.cited", by=None, cited="Euclid", expect="cited", missing="A proof.",
            source=PAPER.at("§2"))
        fact("toy.prop-10", by=[cited], expect="conditional", source=PAPER.at("Proposition 10"))
        """,
    "toy/_helper.py": "raise SystemExit",
}
IDS = ["toy.thm-9", "toy.thm-9.as-printed", "toy.prop-10", "toy.cited"]


@pytest.fixture(scope="module")
def site(tmp_path_factory, write_claims):
    site = tmp_path_factory.mktemp("site")
    shutil.copytree(ROOT / "pacproof", site / "pacproof", ignore=shutil.ignore_patterns("theorems"))
    for name, body in MODULES.items():
        file = write_claims(site / "pacproof" / "theorems" / name, body)
        (file.parent / "__init__.py").touch()
    (site / "pacproof" / "theorems" / "__init__.py").touch()
    (n,) = nats("n")
    register = site / "pacproof" / "theorems" / "foundations" / "axioms.json"
    register.write_text(json.dumps({"foundations.growth": for_all(n, n + 5 > n).key}))
    return site


@pytest.fixture
def toy(pacproof, site, tmp_path):
    def run(*arguments, **env):
        return pacproof(*arguments, cwd=tmp_path, env={"PYTHONPATH": str(site), **env})

    return run


@pytest.fixture
def start(site, tmp_path):
    def run(*arguments, env=None, **streams):
        env = {**os.environ, "PYTHONPATH": str(site), "NO_COLOR": "", **(env or {})}
        command = [sys.executable, "-m", "pacproof", *arguments]
        return subprocess.Popen(command, cwd=tmp_path, env=env, **streams)

    return run


def ids(done):
    return [claim["id"] for claim in json.loads(done.stdout)["claims"]]


def words(text):
    return " ".join(text.split())


def test_check_gives_the_promised_json(toy):
    done = toy("check", "--json")
    answer = json.loads(done.stdout)
    assert (done.returncode, done.stderr, answer["schema"], ids(done)) == (0, "", 1, IDS)
    proved, refuted, conditional, _ = answer["claims"]
    assert proved.keys() >= {"kind", "statement", "reason", "scope", "obligations", "seconds"}
    assert proved["source"] == "Ames and Bell, Theorem 9"
    assert (proved["verdict"], proved["expected"], proved["instances"]) == ("proved", "proved", 4)
    assert proved["foundations"] == ["foundations.growth"]
    assert (refuted["verdict"], refuted["witness"]) == ("refuted", {"n": "0"})
    assert conditional["assumes"] == conditional["depends_on"] == ["toy.cited"]
    assert [cell["verdict"] for cell in answer["tables"][0]["cells"]] == ["cited", "proved"]


def test_check_aligns_its_lines_under_the_paper(toy):
    lines = toy("check").stdout.splitlines()
    assert lines[:5] == [
        "Ames and Bell: Counting",
        "  toy.thm-9             proved       Theorem 9",
        "  toy.thm-9.as-printed  refuted      Theorem 9",
        "  toy.prop-10           conditional  Proposition 10",
        "  toy.cited             cited        §2",
    ]
    assert "Ames and Bell, Table 1" in lines


@pytest.mark.parametrize(
    ("targets", "chosen"),
    [
        (["toy"], IDS),
        (["toy.thm-9"], IDS[:2]),
        (["toy.cited", "--jobs", "1", "toy.prop-10"], IDS[2:]),
    ],
)
def test_ids_and_prefixes_select(toy, tmp_path, targets, chosen):
    for folder in ("toy", "theorems", "checks"):
        (tmp_path / folder).mkdir()
    (tmp_path / "json.py").write_text("raise SystemExit(9)")
    assert ids(toy("check", "--json", *targets)) == chosen


def test_list_checks_nothing(toy):
    done = toy("list", "--json")
    assert ids(done) == IDS
    assert "verdict" not in json.loads(done.stdout)["claims"][0]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["check", "toy.prop10"], "the nearest: toy.prop-10"),
        (["check", "toy.thm"], "the nearest: toy.thm-9"),
        (["show", "prop-100"], "the nearest: toy.prop-10"),
        (["check", ""], "no claim"),
        (["check", "x" * 5000], "no claim"),
        (["check", "--jobs", "0"], "at least 1"),
        (["check", "--timeout", "nan"], "positive number"),
        (["check", "--jason"], "unrecognized"),
        (["check", "broken.py", "--json"], "broken.py, line 2: syntax error"),
        (["check", "clash.py"], "toy.cited is declared twice"),
        (["show"], "ID"),
        (["chek"], "try check"),
        ([], "name a command"),
    ],
)
def test_bad_input_is_one_message(toy, tmp_path, write_claims, arguments, message):
    (tmp_path / "broken.py").write_text("\ndef f(:")
    write_claims(tmp_path / "clash.py", "fact('toy.cited')")
    done = toy(*arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr
    assert done.stderr.count("\n") == 1


def test_a_syntax_error_does_not_stop_the_other_files(toy, tmp_path, write_claims):
    (tmp_path / "broken.py").write_text("def f(:")
    write_claims(tmp_path / "good.py", "fact('my.good')")
    done = toy("check", ".", "--json")
    assert (done.returncode, ids(done)) == (2, ["my.good", "broken.py"])


def test_a_broken_built_in_module_does_not_stop_the_others(toy, site):
    broken = site / "pacproof" / "theorems" / "toy" / "broken.py"
    broken.write_text("1 // 0")
    try:
        whole, one = toy("check", "--json"), toy("check", "toy.cited")
    finally:
        broken.unlink()
    assert (whole.returncode, ids(whole), one.returncode) == (1, [*IDS, "toy/broken.py"], 0)


def test_the_lemma_that_broke_a_claim_is_shown(toy, tmp_path, write_claims):
    write_claims(tmp_path / "steps.py", "@lemma(for_all(n, n > 0))\ndef wrong(p): p.intro()")
    write_claims(tmp_path / "mine.py", "from steps import wrong\nfact('my.a', by=[wrong])")
    done = toy("check", "mine.py")
    assert done.returncode == 1
    assert "my.a: unknown, expected proved" in done.stdout
    assert "lemma steps.wrong: unknown" in done.stdout


def test_what_a_claim_prints_stays_out_of_the_answer(toy, tmp_path, write_claims):
    write_claims(tmp_path / "loud.py", "print('noise')\nos.write(1, b'{')\nfact('my.a')")
    quiet, echoed = (toy("check", "loud.py", "--json", *flag) for flag in ([], ["--echo"]))
    assert ids(quiet) == ids(echoed) == ["my.a"]
    assert quiet.stderr == ""
    assert "noise" in echoed.stderr


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        (
            "toy.thm-9",
            [
                "∀ n ∈ ℕ. double(n) ≥ n",
                "twice its argument",
                "conclude",
                "lemmas library.steps.two_more",
                "axioms foundations.growth",
                "A remark.",
            ],
        ),
        ("toy.thm-9.as-printed", ["witness n = 0", "Read ≥."]),
        ("toy.cited", ["cited from Euclid", "What is missing A proof."]),
        ("library.steps.two_more", ["∀ n ∈ ℕ. n + 2 > n", "proved"]),
        ("foundations.growth", ["taken without proof"]),
        ("foundations", ["1 growth", "n + 5 > n", "1 toy.thm-9", "discrete"]),
        ("toy.table-1", ["row cited proved", "by thm-9 + cited"]),
    ],
)
def test_show(toy, name, parts):
    done = toy("show", name)
    assert done.returncode == 0
    assert [part for part in parts if part not in words(done.stdout)] == []


def test_show_finds_a_users_claim(toy, tmp_path, write_claims):
    write_claims(tmp_path / "mine.py", "fact('my.a')\nfact('my.b', title='\\x1b[2J[bold]x')")
    one, both = toy("show", "my.b", ".").stdout, toy("show", "mine.py").stdout
    assert "my.a" not in one
    assert "\\x1b[2J[bold]x" in one
    assert both.count("Statement") == 2


def test_show_names_the_sorts(toy, tmp_path, write_claims):
    body = """
        Z = sort_variable("Z")
        a, b = variables("a b", Z)
        claim = Claim("my.a", statement=for_all((a, b), a == b), expect="refuted").over()
        claim.refutation({Z: INT})(lambda p: p.qed(p.assume()(0, 1)))
    """
    shown = toy("show", write_claims(tmp_path / "mine.py", body)).stdout
    assert "Stated for every nonempty set Z." in shown
    assert "let Z be ℤ" in shown


def test_errata(toy):
    mistake, slip = json.loads(toy("errata", "--json").stdout)["errata"]
    assert (mistake["witness"], mistake["survives"]) == ({"n": "0"}, True)
    assert (slip["place"], slip["paper"]) == ("Definition 1", "Ames and Bell: Counting")
    assert "It is false as printed. The repaired statement holds" in toy("errata").stdout


@pytest.mark.parametrize("arguments", [["check"], ["show", "toy"], ["errata"], ["list", "--json"]])
def test_an_ascii_terminal_of_80_columns(toy, arguments):
    done = toy(*arguments, PYTHONIOENCODING="ascii")
    assert done.returncode == 0
    assert done.stdout.isascii()
    assert max(map(len, done.stdout.splitlines())) <= 80


@pytest.mark.parametrize(("no_colour", "has_codes"), [("", True), ("1", False)])
def test_a_terminal_gets_progress_and_colour(start, no_colour, has_codes):
    screen, terminal = pty.openpty()
    env = {"NO_COLOR": no_colour, "TERM": "xterm"}
    with start("check", "toy.cited", env=env, stdout=terminal, stderr=terminal) as process:
        assert process.wait() == 0
    os.write(terminal, b"\0")
    shown = b""
    while not shown.endswith(b"\0"):
        shown += os.read(screen, 1 << 16)
    os.close(terminal)
    os.close(screen)
    assert b"0/1 toy.cited" in shown
    assert (b"\x1b" in shown) == has_codes


def test_a_closed_pipe_is_quiet(start):
    with start("list", stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 141


@pytest.mark.parametrize("place", ["spin()", "fact('my.a', by=None).proof(spin)"])
def test_ctrl_c_gives_no_verdict_and_leaves_no_process(
    start, tmp_path, write_claims, survivors, place
):
    spin = "def spin(*_):\n    os.mkdir(f'pid-{os.getpid()}')\n    sum(range(10**18))\n"
    write_claims(tmp_path / "slow.py", spin + place)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with start("check", "slow.py", "--json", start_new_session=True, **pipes) as process:
        while not (marks := list(tmp_path.glob("pid-*"))) and process.poll() is None:
            time.sleep(0.02)
        os.killpg(process.pid, signal.SIGINT)
        assert process.communicate() == (b"", b"")
    assert process.returncode == 130
    assert survivors([int(marks[0].name.removeprefix("pid-"))]) == []


def test_cvc5_can_stand_in_for_z3(toy, tmp_path, write_claims):
    body = "fact('my.a', by=None).proof(lambda p: (p.intro(), p.qed(), sys.modules['cvc5'])[1])"
    write_claims(tmp_path / "a.py", body)
    assert toy("check", "a.py", "--solver", "cvc5").returncode == 0
    assert toy("check", "a.py").returncode == 1


def test_a_missing_cvc5_says_how_to_install_it(toy, site, tmp_path):
    (tmp_path / "cvc5.py").write_text("raise ImportError")
    done = toy("check", "--solver", "cvc5", PYTHONPATH=f"{site}{os.pathsep}{tmp_path}")
    assert done.returncode == 2
    assert "pip install" in done.stderr


def test_help_and_version_import_no_library(pacproof):
    done = pacproof("--help", env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "argparse" in imported
    assert not imported & {"sympy", "z3", "rich", "flint"}
    assert pacproof("--version").stdout.startswith("pacproof 0.")


@pytest.mark.parametrize(
    ("redirect", "cause"), [(">/dev/full", "No space left"), (">&-", "closed")]
)
@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_output_that_cannot_be_written_is_one_message(redirect, cause):
    command = ["sh", "-c", f'"$0" -m pacproof --version {redirect}', sys.executable]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, cause in done.stderr, done.stderr.count("\n")) == (2, True, 1)
