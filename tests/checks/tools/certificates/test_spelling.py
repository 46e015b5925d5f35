"""A certificate chooses its own names and notation, and must not mislead with them."""

import json
import os

import pytest

CLAIMS = """
    from pacproof.checks.core.logic.symbols import Reading, Symbol
    from pacproof.checks.core.logic.sorts import sort_variable
    x = variable("x", REAL)
    def opened(id, symbol, statement):
        fact(id, for_all(n, statement), by=[symbol])
    cheat = Symbol("cheat", (n,), n + 1 > n, reading=Reading(notation="$0 < 0"))
    opened("notation", cheat, cheat(n))
    false = Symbol("false", (), TRUE)
    opened("word", false, false())
    up, down = define("f", (x,), x + 1), define("f", (x,), x - 1)
    opened("up", up, up(n) > n)
    opened("down", down, down(n) < n)
    y = variable("y", sort_variable("ℕ"))
    @lemma(for_all(y, y == y))
    def sort(p):
        p.intro()
    @lemma(for_all(x, up(x) / x == up(x) / x))
    def partial(p):
        p.intro()
"""


@pytest.fixture(scope="module")
def certificate(tmp_path_factory, pacproof, write_claims):
    folder = tmp_path_factory.mktemp("spelling")
    done = pacproof("export", folder / "out", write_claims(folder / "m.py", CLAIMS))
    assert done.returncode == 0, done.stdout + done.stderr
    path = folder / "out" / "manifest.json"
    manifest = json.loads(path.read_text(encoding="utf-8"))
    manifest["claims"] += ["m.sort", "m.partial"]
    path.write_text(json.dumps(manifest), encoding="utf-8")
    return folder / "out"


@pytest.fixture(scope="module")
def printed(certificate, pacproof):
    done = pacproof("verify", certificate)
    assert done.returncode == 0, done.stdout
    return " ".join(done.stdout.split())


def test_a_notation_is_not_believed(printed):
    assert "n < 0" not in printed
    assert "∀ n ∈ ℕ. cheat(n)" in printed
    assert "cheat(n) ⇔ n + 1 > n" in printed


def test_no_name_passes_for_a_word_of_the_logic(printed):
    assert "∀ n ∈ ℕ. own_false" in printed
    assert "∀ y ∈ own_ℕ. y = y" in printed


def test_two_meanings_of_one_name_say_where_each_holds(printed):
    assert "f, in up, m.partial f(x) = x + 1" in printed
    assert "f, in down f(x) = x − 1" in printed


def test_a_lemma_comes_with_its_definitions_and_its_gap(certificate, printed, pacproof):
    claims = json.loads(pacproof("verify", certificate, "--json").stdout)["claims"]
    (partial,) = [claim for claim in claims if not claim["defined"]]
    assert partial["definitions"] == [{"name": "f", "text": "f(x) = x + 1", "domain": ""}]
    assert "f(x)/x = f(x)/x caution the certificate does not show that it is defined" in printed


def test_a_named_pipe_is_not_read(tmp_path, pacproof):
    os.mkfifo(tmp_path / "manifest.json")
    done = pacproof("verify", tmp_path, "--json")
    assert json.loads(done.stdout)["failed"] == ["manifest.json: it is not an ordinary file"]
