"""The findings, read from findings.md, and the folder that holds them."""

import html
import re
import shlex
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from pacproof.checks.errors import InputError
from pacproof.checks.report.folder import write_report
from pacproof.checks.report.markdown import escaped
from pacproof.checks.views.text import with_decimals

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def sections(folder):
    text = (folder / "findings.md").read_text(encoding="utf-8")
    return dict(part.split("\n", 1) for part in text.split("\n## ")[1:])


def ids(section):
    return set(re.findall(r"(?m)^- .*?(\S+) \(\w+\)$", section))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_findings_on_the_two_papers(built_in_report):
    found = sections(built_in_report)
    assert next(iter(found)) == "What is false"
    assert ids(found["What is false"]) >= {
        "scenario.conj-18",
        "scenario.prop-11.capacity.as-printed",
        "scenario.prop-11.outputs.as-printed",
        "notes.finite-class.as-printed",
        "notes.histogram-bound.as-printed",
    }
    assert "38476186746388537/4605706660848611622912 (≈ 0.000008354)" in found["What is false"]
    assert "notes.finite-class is proved for any distribution." in found["What was repaired"]
    assert ids(found["What was settled"]) >= {"scenario.conj-18", "scenario.stable-without-scheme"}


def test_each_verdict_of_a_users_claims_has_its_section(own_report):
    found = sections(own_report)
    assert {title: ids(text) for title, text in found.items()} == {
        "What needs attention": {"mine.stuck", "mine.crash", "claims/broken.py"},
        "What is false": {"mine.wrong", "mine.witness"},
        "What was repaired": {"mine.marked"},
        "What was settled": {"mine.wide", "mine.marked"},
        "What is only cited or bounded": {"mine.source", "mine.leaning", "mine.small"},
    }
    assert "Witness: n = 2" in found["What is false"]
    assert "ZeroDivisionError" in found["What needs attention"]
    assert "Assumes: mine.source" in found["What is only cited or bounded"]


def test_a_mistake_that_was_not_refuted_is_not_called_false(pacproof, write_claims, tmp_path):
    erratum = "Erratum('mistake', 'Lemma 2', 'It grows.', 'It does not.')"
    file = write_claims(tmp_path / "a.py", f"fact('a.b', expect='refuted', errata=[{erratum}])")
    assert pacproof("report", tmp_path / "out", file).returncode == 1
    found = sections(tmp_path / "out")
    assert found["What is false"].strip() == "No claim was refuted."
    assert "did not confirm the mistake: a.b is proved" in found["What was repaired"]


def test_a_grade_and_an_argument_on_paper_are_shown(pacproof, write_claims, tmp_path):
    erratum = "Erratum('mistake', 'Lemma 2', 'A.', 'B.', grade='hypothesis', machine_checked=False)"
    file = write_claims(tmp_path / "a.py", f"fact('a.b', errata=[{erratum}])")
    assert pacproof("report", tmp_path / "out", file).returncode == 0
    repaired = sections(tmp_path / "out")["What was repaired"]
    assert "Grade: The result lacks a hypothesis." in repaired
    assert "Caution: Not machine-checked" in repaired
    card = (tmp_path / "out" / "index.html").read_text(encoding="utf-8").partition("<article")[2]
    for text in (card, pacproof("show", file).stdout):
        assert "the result lacks a hypothesis" in text
        assert "not machine-checked" in text


def test_the_command_shown_reproduces_the_claim(pacproof, own_report):
    page = (own_report / "index.html").read_text(encoding="utf-8")
    command = html.unescape(re.search(r">pacproof (show mine\.wrong [^<]*)<", page)[1])
    done = pacproof(*shlex.split(command), cwd=own_report.parent)
    assert done.returncode == 0
    assert "refuted" in done.stdout


def test_a_users_markdown_has_only_the_reports_own_markup(own_report):
    rendered = MARKDOWN.render((own_report / "findings.md").read_text(encoding="utf-8"))
    assert set(re.findall(r"<(\w+)", rendered)) == {"h1", "h2", "p", "ul", "li", "strong"}
    assert "\x1b" not in rendered


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text("a1 \n\\`*_[]()<>&;|~#!-+=.:/$@", min_size=1).filter(str.strip))
def test_escaped_text_renders_as_itself(text):
    expected = html.escape(" ".join(text.split()), quote=False)
    assert MARKDOWN.render(escaped(text)) == f"<p>{expected}</p>\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [("1/80000.", "1/80000 (≈ 0.0000125)."), ("1/6", "1/6"), ("2^1/80000", "2^1/80000")],
)
def test_only_a_long_fraction_gets_decimals(text, expected):
    assert with_decimals(text) == expected


def test_a_report_replaces_an_earlier_one(tmp_path):
    write_report(tmp_path, "old page", "old findings")
    write_report(tmp_path, "new page", "new findings")
    assert contents(tmp_path)["findings.md"] == b"new findings"
    assert contents(tmp_path)["index.html"].startswith(b"new page")


@pytest.mark.parametrize("name", ["index.html", "findings.md", "notes.txt"])
def test_what_a_person_wrote_is_never_replaced(pacproof, tmp_path, name):
    write_report(tmp_path, "page", "findings")
    (tmp_path / name).write_bytes(b"my own words " + contents(tmp_path).get(name, b""))
    before = contents(tmp_path)
    done = pacproof("report", tmp_path)
    assert done.returncode == 2
    assert name in done.stderr
    assert contents(tmp_path) == before


def test_a_failed_write_leaves_the_earlier_report_whole(tmp_path, monkeypatch):
    write_report(tmp_path, "old page", "old findings")
    before, write_text = contents(tmp_path), Path.write_text

    def until_the_disk_is_full(path, *arguments, **options):
        if path.name == "findings.md":
            raise OSError(28, "No space left on device")
        return write_text(path, *arguments, **options)

    monkeypatch.setattr(Path, "write_text", until_the_disk_is_full)
    with pytest.raises(InputError, match="No space left"):
        write_report(tmp_path, "new page", "new findings")
    assert contents(tmp_path) == before


def test_a_syntax_error_alone_writes_nothing(pacproof, write_claims, tmp_path):
    done = pacproof("report", tmp_path / "out", write_claims(tmp_path / "a.py", "fact("))
    assert done.returncode == 2
    assert "syntax error" in done.stderr
    assert not (tmp_path / "out").exists()
