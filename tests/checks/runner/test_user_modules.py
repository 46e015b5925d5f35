"""A user's files, as people really name, save and arrange them."""

import sys

import pytest

from pacproof.checks.core.errors import InputError
from pacproof.checks.runner.discovery import discover
from pacproof.checks.runner.locations import BUILT_IN_FOLDER, locate
from pacproof.checks.runner.run import check_selection
from pacproof.checks.runner.settings import Settings

LENDER = """
@lemma(for_all(n, n + 2 > n))
def two_more(p):
    p.intro()
claim = fact("my.lender")
"""


def check(targets, **settings):
    return check_selection(discover(targets, Settings(**settings)))


def verdicts(*targets):
    return {result.entry.id: result.verdict for result in check(targets).claims}


def test_a_file_with_a_bom_crlf_spaces_and_accents(tmp_path, write_claims):
    file = write_claims(tmp_path / "thèse v1.2" / "mon théorème.v2.py", LENDER)
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    assert verdicts(file) == verdicts(tmp_path) == {"my.lender": "proved"}


def test_an_extension_in_capitals(tmp_path, write_claims):
    file = write_claims(tmp_path / "MINE.PY", LENDER)
    assert verdicts(file) == verdicts(tmp_path) == {"my.lender": "proved"}


def test_list_shows_the_lemmas_of_a_file_without_claims(tmp_path, write_claims, pacproof):
    file = write_claims(tmp_path / "tools.py", LENDER.replace("claim = fact", "# "))
    assert "tools.two_more" in pacproof("list", file).stdout


def test_a_users_module_never_enters_this_process_and_leaves_no_file(tmp_path, write_claims):
    file = write_claims(tmp_path / "private_notes.py", "fact('my.a')")
    path = list(sys.path)
    assert verdicts(tmp_path) == {"my.a": "proved"}
    assert "private_notes" not in sys.modules
    assert sys.path == path
    assert list(tmp_path.iterdir()) == [file]


def test_what_is_borrowed_is_checked_but_not_listed(tmp_path, write_claims):
    write_claims(tmp_path / "lender.py", "claim = fact('my.lender', by=None, expect='bounded')")
    user = write_claims(tmp_path / "user.py", "import lender\nfact('my.user', by=[lender.claim])")
    (result,) = check([user]).claims
    assert (result.verdict, result.assumes) == ("conditional", ("my.lender",))


@pytest.mark.parametrize("folder", ["theorems", "checks"])
@pytest.mark.parametrize("is_package", [False, True])
def test_one_file_under_several_names_runs_once(tmp_path, write_claims, folder, is_package):
    write_claims(tmp_path / folder / "lender.py", LENDER)
    if is_package:
        (tmp_path / folder / "__init__.py").touch()
    borrow = "fact('my.{}', by=[lender.two_more, lender.claim])"
    write_claims(tmp_path / "top.py", f"from {folder} import lender\n{borrow.format('top')}")
    write_claims(
        tmp_path / folder / "beside.py",
        f"import {folder}.lender as full, lender\nfrom . import lender as relative\n"
        f"assert full is lender is relative\n{borrow.format('beside')}",
    )
    assert verdicts(tmp_path) == dict.fromkeys(["my.lender", "my.top", "my.beside"], "proved")


def test_files_of_one_name_in_two_folders_stay_apart(tmp_path, write_claims):
    write_claims(tmp_path / "first" / "claims.py", LENDER)
    write_claims(
        tmp_path / "second" / "claims.py",
        "from first.claims import two_more\nfact('my.second', by=[two_more])",
    )
    assert verdicts(tmp_path) == {"my.lender": "proved", "my.second": "proved"}


@pytest.mark.parametrize("name", ["random", "colorsys", "z3", "pacproof", "pytest", "__main__"])
def test_a_file_named_like_another_module(tmp_path, write_claims, name):
    body = "import colorsys, random, z3\ncolorsys.rgb_to_hsv, random.seed, z3.Solver\n"
    file = write_claims(tmp_path / f"{name}.py", body + LENDER)
    assert verdicts(file) == {"my.lender": "proved"}


def test_dataclasses_work_in_a_claim_module(tmp_path, write_claims):
    body = "import dataclasses\n@dataclasses.dataclass\nclass Point:\n    x: 'int'\nfact('my.a')"
    assert verdicts(write_claims(tmp_path / "points.py", body)) == {"my.a": "proved"}


def test_a_walk_skips_what_is_hidden_installed_or_no_claim_module(tmp_path, write_claims):
    write_claims(tmp_path / "a.py", "fact('my.a')")
    (tmp_path / "indirect.py").write_text("from a import fact\nfact('my.indirect')")
    for skipped in (".git/b.py", "env/lib/b.py", "_draft.py", "node_modules/b.py"):
        write_claims(tmp_path / skipped, "fact('my.skipped')")
    (tmp_path / "env" / "pyvenv.cfg").touch()
    (tmp_path / "script.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    assert verdicts(tmp_path) == {"my.a": "proved", "my.indirect": "proved"}
    assert not (tmp_path / "ran").exists()


def test_a_file_named_twice_is_checked_once(tmp_path, write_claims):
    file = write_claims(tmp_path / "a.py", "fact('my.a')")
    (tmp_path / "link.py").symlink_to(file)
    assert [result.entry.id for result in check([file, tmp_path, str(file)]).claims] == ["my.a"]


def test_a_duplicate_id_names_both_places(tmp_path, write_claims):
    write_claims(tmp_path / "a.py", "fact('my.same')")
    write_claims(tmp_path / "b.py", "\npass\nfact('my.same')")
    with pytest.raises(InputError, match=r"my\.same .*a\.py, line 9, .*b\.py, line 10"):
        discover([tmp_path])


def test_an_import_cycle_is_named(tmp_path, write_claims):
    write_claims(tmp_path / "a.py", "from b import claim\nclaim = fact('my.a')")
    write_claims(tmp_path / "b.py", "from a import claim\nclaim = fact('my.b')")
    (fault,) = check([tmp_path / "a.py"]).bad_input
    assert "import cycle" in fault
    assert f"a.py → {tmp_path / 'b.py'}" in fault


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"x = 1\ndef broken(:\n", "bad.py, line 2: syntax error"),
        (b"import pacproof\n# \xe9\nx = '\xe9'\n", "syntax error"),
        ("import pacproof".encode("utf-16"), "save it as UTF-8"),
        (b"from pacproof import *\nClaim('a b', statement=TRUE)", "line 2: 'a b' is not an id"),
    ],
)
def test_a_badly_written_file_is_bad_input(tmp_path, content, message):
    (tmp_path / "bad.py").write_bytes(content)
    (fault,) = check([tmp_path]).bad_input
    assert message in fault


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("missing.py", "no such file"),
        ("paper.txt", "not a Python file"),
        ("empty.py", "declares no claim"),
        ("", "declares no claim"),
    ],
)
def test_a_target_without_claims_is_refused(tmp_path, name, message):
    (tmp_path / "paper.txt").touch()
    (tmp_path / "empty.py").touch()
    with pytest.raises(InputError, match=message):
        discover([tmp_path / name])


def test_files_of_one_name_may_share_the_name_of_a_lemma(tmp_path, write_claims):
    first = write_claims(tmp_path / "first" / "claims.py", LENDER)
    second = LENDER.replace("n + 2", "n + 3").replace("my.lender", "my.second")
    write_claims(tmp_path / "second" / "claims.py", second)
    both = write_claims(
        tmp_path / "both.py",
        "import first.claims, second.claims\n"
        "fact('my.both', by=[first.claims.two_more, second.claims.two_more])",
    )
    assert verdicts(tmp_path) == dict.fromkeys(["my.lender", "my.second", "my.both"], "proved")
    (result,) = check([both]).claims
    assert result.verdict == "proved"
    assert result.lemmas == ("first-claims.two_more", "second-claims.two_more")
    assert "claims.two_more" in check([first]).results


def test_a_namesake_that_is_read_later_renames_the_first_too(tmp_path, write_claims):
    catalog = discover([write_claims(tmp_path / "a" / "m.py", LENDER)]).catalog
    catalog.read([locate(write_claims(tmp_path / "b" / "m.py", LENDER.replace("my.", "b.")))])
    assert set(catalog.units) == {"my.lender", "b.lender", "a-m.two_more", "b-m.two_more"}


def test_a_file_with_only_a_table_selects_the_tables_claims(tmp_path, write_claims):
    table = write_claims(
        tmp_path / "table.py",
        "from pacproof.checks.claims.records import Table\n"
        "table = Table('my.table', '', '', ('c',), {'r': ((('my.a',),),)})",
    )
    with pytest.raises(InputError, match=r"cites my\.a; name that claim's file too"):
        discover([table])
    assert discover([table, write_claims(tmp_path / "a.py", "fact('my.a')")]).ids == ["my.a"]
    by_file = discover([BUILT_IN_FOLDER / "scenario" / "table_1.py"])
    assert by_file.ids == discover(["scenario.table-1"]).ids
