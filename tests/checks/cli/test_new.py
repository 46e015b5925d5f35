"""`pacproof new`."""

import json
import re
import runpy

import pytest


def verdict(pacproof, file):
    done = pacproof("check", file, "--json")
    (claim,) = json.loads(done.stdout)["claims"]
    return claim["id"], claim["verdict"], done.returncode


def test_the_module_is_bounded_and_its_instructions_prove_it(pacproof, tmp_path):
    assert pacproof("new", "mes idées/my-bound", cwd=tmp_path).returncode == 0
    file = tmp_path / "mes idées" / "my_bound.py"
    assert verdict(pacproof, file) == ("my-bound", "bounded", 0)

    text = file.read_text(encoding="utf-8")
    before, after = re.search(r"Change (\S+) to (\S+),", text).groups()
    text = text.replace(before, after, 1)
    file.write_text(text, encoding="utf-8")
    assert verdict(pacproof, file) == ("my-bound", "bounded", 1)

    head, steps, proof = text.partition("with its line.\n")
    file.write_text(head + steps + re.sub(r"(?m)^# ?", "", proof), encoding="utf-8")
    assert verdict(pacproof, file) == ("my-bound", "proved", 0)


def test_nothing_is_overwritten(pacproof, tmp_path):
    (tmp_path / "mine.py").write_text("precious")
    (tmp_path / "link.py").symlink_to(tmp_path / "elsewhere.py")
    for name in ("mine", "mine.py", "link"):
        done = pacproof("new", name, cwd=tmp_path)
        assert done.returncode == 2
        assert "already exists" in done.stderr
    assert (tmp_path / "mine.py").read_text() == "precious"
    assert not (tmp_path / "elsewhere.py").exists()


@pytest.mark.parametrize(
    "name", ["", "two words", 'a"b', "1st", "random", "z3", "scenario.mine", "file/x", "x" * 300]
)
def test_a_bad_name_is_refused(pacproof, tmp_path, name):
    (tmp_path / "file").touch()
    done = pacproof("new", name, cwd=tmp_path)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert [each.name for each in tmp_path.iterdir()] == ["file"]


def test_a_claim_and_its_statement_render_in_a_notebook(pacproof, tmp_path):
    pacproof("new", "in_a_notebook", cwd=tmp_path)
    claim = runpy.run_path(str(tmp_path / "in_a_notebook.py"))["claim"]
    latex = claim._repr_latex_()
    assert latex == claim.statement._repr_latex_()
    assert latex.startswith(r"$\forall n \in \mathbb{N},\, {\varepsilon} \in \mathbb{R}.")
    assert latex.endswith(r"1 - {(1 - {\varepsilon})}^{n} \leq n \cdot {\varepsilon}$")
