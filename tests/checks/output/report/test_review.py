"""The findings, read from findings.md, and the folder that holds them."""

import html
import json
import re
import shlex
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from pacproof import Paper
from pacproof.checks.core.errors import InputError
from pacproof.checks.output.report.folder import write_report
from pacproof.checks.output.report.markdown import escaped
from pacproof.checks.output.report.review import review
from pacproof.checks.output.views.text import with_decimals
from pacproof.checks.runner.coverage import unselected
from pacproof.checks.runner.discovery import discover
from pacproof.checks.runner.run import check_selection

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def sections(folder):
    text = (folder / "findings.md").read_text(encoding="utf-8")
    return dict(part.split("\n", 1) for part in text.split("\n## ")[1:])


def ids(section):
    return set(re.findall(r"(?m)^- .*?(\S+) \(\w+\)$", section))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def entries(section):
    return re.split(r"(?m)^- ", section.partition("\n### ")[0])[1:]


def test_each_mistake_has_one_entry_and_the_gravest_come_first(built_in_report):
    found = sections(built_in_report)
    assert next(iter(found)) == "What is wrong"
    listed = entries(found["What is wrong"])
    assert [re.search(r"Grade: .*?(false|hypothesis|gap|slip)", each)[1] for each in listed] == [
        *["false"] * 3, *["hypothesis"] * 2, "gap", *["slip"] * 2,
    ]  # fmt: skip
    for label in ("Printed", "Why it fails", "Repair", "Outcome"):
        assert all(f"  - {label}: " in each for each in listed)
    assert "scenario.conj-18" not in ids(found["What was settled"])
    assert "scenario.stable-without-scheme" in ids(found["What was settled"])


def test_a_false_statement_wears_no_verdict_but_its_own(built_in_report):
    wrong = sections(built_in_report)["What is wrong"]
    assert "(proved)" not in wrong
    conjecture = entries(wrong)[0]
    assert conjecture.startswith(
        "**Berger and Jungers, Conjecture 18**: scenario.conj-18 (refuted)"
    )
    assert "the decision satisfies that half circle; otherwise" in conjecture
    assert "Grade: the conjecture is false" in conjecture
    assert "told in our words, which no program checks" in conjecture
    assert "our words" not in entries(wrong)[1]
    assert "the risk: at least n/(2n + 1)" in conjecture


def test_witnesses_are_in_words(built_in_report, pacproof):
    printed = pacproof("errata", "notes.finite-class", "scenario.prop-11", env={"COLUMNS": "120"})
    for text in (sections(built_in_report)["What is wrong"], " ".join(printed.stdout.split())):
        assert "the class, F: the two constant classifiers" in text
        assert "the number of examples: n = 31" in text
        assert "bound: 38476186746388537/4605706660848611622912 (≈ 0.000008354)" in text
        assert "about 0.000008354 would have to be at most about 0.000008333" in text
        assert "classifiers on Wᵐ" in text
        assert not re.search(r"= differs|\(\{\}, \{0\}\)|≤ ≈|W\^m|\$|output.?_count", text)


def test_the_versions_and_what_is_covered(built_in_report, manuscript_report):
    text = (built_in_report / "findings.md").read_text(encoding="utf-8")
    assert "arXiv 2501.08887, version 1.\n  - Covered: 11 of its 11 results.\n" in text
    for name in ("findings.md", "index.html"):
        text = (manuscript_report / name).read_text(encoding="utf-8")
        assert "Version reviewed: draft 3." in text
        assert "Covered: 1 of its 4 results." in text


@pytest.mark.parametrize(
    ("place", "result"),
    [("Lemma 1", "Lemma 1"), ("Lemma 10 (ii)", "Lemma 10"), ("Lemma 11", ""), ("§2, Lemma 1", "")],
)
def test_a_place_lies_in_one_of_the_listed_results(place, result):
    at = Paper("Ames", outline=["§2", "Lemma 1"], results=["Lemma 1", "Lemma 10"]).at(place)
    assert (at.results, at.result) == (2, result)


def test_a_searched_witness_has_its_sides(manuscript_report):
    rendered = MARKDOWN.render(sections(manuscript_report)["What is wrong"])
    x = Fraction(re.search(r"<li>x = (\S+)</li>", rendered)[1])
    assert f"<li>x^2 + 1 = {x * x + 1}</li>" in rendered
    assert f"<li>3·x = {3 * x}</li>" in rendered
    assert "<img" not in rendered


def test_a_pending_claim_looks_neither_refuted_nor_proved(manuscript_report, pacproof):
    found = sections(manuscript_report)
    assert ids(found["What is wrong"]) == {"ms.searched"}
    assert ids(found["What was settled"]) == {"ms.step"}
    assert found["What is not checked yet"].count("(not checked yet)") == 3
    assert "Not confirmed in this run: ms.draft is unknown" in found["What was not confirmed"]
    assert not re.search("Grade|Counterexample", found["What was not confirmed"])
    assert "Proposed counterexample:\n    - x: one" in found["What was not confirmed"]
    shown = pacproof("show", "ms.draft", manuscript_report.parent / "ms.py").stdout
    assert "Draft of the statement" in shown
    assert "not confirmed in this run" in shown
    assert not re.search("expected|is false", shown)


def test_few_proved_claims_still_say_which_distributions_they_cover(pacproof, tmp_path):
    assert pacproof("report", tmp_path, "notes.union-bound").returncode == 0
    assert "Covers: discrete distributions only" in sections(tmp_path)["What was settled"]
    page = (tmp_path / "index.html").read_text(encoding="utf-8")
    assert "discrete distributions only" in page.partition('id="pictures"')[0]
    assert "Covered: 0 of its 5 results." in page


def test_a_lemmas_caveat_stands_beside_its_verdict(pacproof, write_claims, tmp_path):
    lemma = "@lemma(for_all(n, 1 / n == 1 / n))\ndef same(p):\n    p.qed()"
    file = write_claims(tmp_path / "a.py", lemma)
    assert pacproof("report", tmp_path / "out", file).returncode == 0
    texts = [path.read_text(encoding="utf-8") for path in (tmp_path / "out").iterdir()]
    assert all("proved, with a caveat" in text for text in texts)
    texts += [pacproof(command, file).stdout for command in ("check", "show")]
    assert all("it may use a value beyond" in text for text in texts)


def test_show_keeps_what_an_example_uses_apart_from_the_proof(pacproof):
    used, _, aside = pacproof("show", "scenario.thm-17").stdout.partition("\n  aside ")
    assert "scenario.no-free-lunch (proved)" in used
    assert "mex" not in used
    assert "scenario.mex-pac" in re.sub(r"\s+", "", aside)
    assert "An extra test on small instances" in used


def test_each_verdict_of_a_users_claims_has_its_section(own_report):
    found = sections(own_report)
    assert {title: ids(text) for title, text in found.items()} == {
        "What we could not settle": {"mine.stuck", "mine.crash", "claims/broken.py"},
        "What is wrong": {"mine.wrong", "mine.witness"},
        "What was settled": {"mine.wide", "mine.marked"},
        "What is only cited or bounded": {"mine.source", "mine.leaning", "mine.small"},
    }
    assert "Counterexample:\n    - n = 2" in found["What is wrong"]
    assert "Our check failed" in found["What we could not settle"]
    assert "Assumes: mine.source" in found["What is only cited or bounded"]


def test_a_mistake_that_was_not_refuted_is_not_called_false(pacproof, write_claims, tmp_path):
    erratum = "Erratum('mistake', 'Lemma 2', 'It grows.', 'It does not.')"
    file = write_claims(tmp_path / "a.py", f"fact('a.b', expect='refuted', errata=[{erratum}])")
    assert pacproof("report", tmp_path / "out", file).returncode == 1
    found = sections(tmp_path / "out")
    assert "What is wrong" not in found
    assert "Not confirmed in this run: a.b is proved" in found["What was not confirmed"]


def test_a_grade_and_an_argument_on_paper_are_shown(pacproof, write_claims, tmp_path):
    erratum = "Erratum('mistake', 'Lemma 2', 'A.', 'B.', grade='hypothesis', machine_checked=False)"
    file = write_claims(tmp_path / "a.py", f"fact('a.b', errata=[{erratum}])")
    assert pacproof("report", tmp_path / "out", file).returncode == 0
    entry = sections(tmp_path / "out")["What is wrong"]
    assert "Grade: the result lacks a hypothesis" in entry
    assert "Caution: Not machine-checked" in entry
    card = (tmp_path / "out" / "index.html").read_text(encoding="utf-8").partition("<article")[2]
    for text in (card, pacproof("show", file).stdout):
        assert "the result lacks a hypothesis" in text
        assert "not machine-checked" in text


def test_the_header_counts_what_the_list_holds(pacproof, tmp_path):
    assert pacproof("report", tmp_path, "scenario.strictest-pac", "-j", "1").returncode == 0
    wrong = sections(tmp_path)["What is wrong"]
    assert len(entries(wrong)) == 1
    assert "###" not in wrong
    page = (tmp_path / "index.html").read_text(encoding="utf-8")
    assert re.search(r"What is wrong(<[^>]*>|\s)*1 gap\s*<", page)


def test_a_report_that_checked_nothing_is_no_clean_bill(pacproof, write_claims, tmp_path):
    file = write_claims(tmp_path / "a.py", "Claim('a.b', text='It grows.')")
    pacproof("report", tmp_path / "out", file)
    page = (tmp_path / "out" / "index.html").read_text(encoding="utf-8")
    assert "Nothing is settled yet" in page


def test_a_refutation_is_credited_to_no_other_erratum(pacproof, write_claims, tmp_path):
    body = """
        slip = Erratum("slip", "Lemma 2, notation", "It says m.", "Read n.")
        aside = Erratum("mistake", "Lemma 2, proof", "A.", "B.", machine_checked=False)
        claim = Claim("a.b", statement=for_all(n, n < 2), expect="refuted", errata=[slip, aside])
        claim.over(n=range(4))
    """
    file = write_claims(tmp_path / "a.py", body)
    assert pacproof("report", tmp_path / "out", file).returncode == 0
    wrong, _, slips = sections(tmp_path / "out")["What is wrong"].partition("\n### ")
    assert ids(wrong) == {"a.b"}
    assert wrong.count("n = 2") == 1
    assert "n = 2" not in slips
    listed = json.loads(pacproof("errata", file, "--json").stdout)["errata"]
    assert [(each["machine_checked"], each["witness"]) for each in listed] == [(False, None)] * 2


@pytest.mark.parametrize(("least", "shown"), [(2, "m: the first"), (3, "m = 0")])
def test_words_for_values_go_once_any_has_changed(pacproof, write_claims, tmp_path, least, shown):
    body = f"""
        m = nat("m")
        words = {{"m = 0": "the first", "n = 2": "a pair"}}
        errata = [Erratum("mistake", "Lemma 2", "A.", "B.", words=words)]
        statement = for_all((m, n), m + n < {least})
        claim = Claim("a.b", statement=statement, expect="refuted", errata=errata)
        claim.over(m=[0], n=range(4))
    """
    assert shown in pacproof("errata", write_claims(tmp_path / "a.py", body)).stdout


@pytest.mark.parametrize("report", ["own_report", "manuscript_report"])
def test_the_report_speaks_to_the_author(report, request):
    folder = request.getfixturevalue(report)
    page = (folder / "index.html").read_text(encoding="utf-8")
    findings = (folder / "findings.md").read_text(encoding="utf-8")
    assert not re.search(
        r"draft=True|give the claim|@claim|[uU]nexpected|Expected", page + findings
    )
    assert not re.search(r"claim\.over|\w+Error|Fraction\(", findings)
    assert all(text.strip().startswith(("-", "#", "|")) for text in sections(folder).values())


def test_a_declared_counterexample_stays_beside_a_computed_one(pacproof, write_claims, tmp_path):
    erratum = "Erratum('mistake', 'Lemma 2', 'A.', 'B.', counterexample={'a coin': 'tails'})"
    file = write_claims(tmp_path / "a.py", f"fact('a.b', for_all(n, n < 2), errata=[{erratum}])")
    pacproof("report", tmp_path / "out", file)
    for text in (sections(tmp_path / "out")["What is wrong"], pacproof("errata", file).stdout):
        assert "n = 2" in text
        assert "a coin: tails" in text


@pytest.mark.parametrize(
    ("parts", "first", "second", "selected", "covered"),
    [
        ({}, "Theorem 1 (i)", None, ".", 0),
        ({"Theorem 1": 2}, "Theorem 1 (i)", None, ".", 0),
        ({"Theorem 1": 2}, "Theorem 1 (i)", "fact('a.c', source=AT)", ".", 1),
        ({"Theorem 1": 2}, "Theorem 1 (i)", "fact('a.c', source=AT)", "first.py", 0),
        ({}, "Theorem 1", "Claim('a.c', kind='part', source=AT)", ".", 0),
        ({}, "Theorem 1", "Claim('a.c', kind='part', source=AT)", "first.py", 0),
        ({}, "Theorem 1", "Claim('a.c', kind='step', source=AT)", "first.py", 1),
    ],
)
def test_a_result_is_covered_only_if_all_its_parts_are(
    write_claims, tmp_path, parts, first, second, selected, covered
):
    paper = f"Paper('Ames', outline=['Theorem 1'], results=1, parts={parts})"
    write_claims(tmp_path / "first.py", f"fact('a.b', source={paper}.at({first!r}))")
    if second:
        write_claims(tmp_path / "second.py", f"AT = {paper}.at('Theorem 1 (ii)')\n{second}")
    selection = discover([tmp_path / selected])
    (reviewed,) = review(check_selection(selection), unselected(selection)).papers
    assert reviewed.notes[0].startswith(f"Covered: {covered} of its 1 result.")


def test_the_report_comes_out_without_graphlay(pacproof, tmp_path):
    (tmp_path / "graphlay.py").write_text("raise ImportError('not for this platform')")
    done = pacproof(
        "report", tmp_path / "out", "notes.union-bound", env={"PYTHONPATH": str(tmp_path)}
    )
    assert done.returncode == 0
    assert 'class="as-list"' in (tmp_path / "out" / "index.html").read_text(encoding="utf-8")


def test_a_result_taken_on_trust_is_not_simply_covered(pacproof, write_claims, tmp_path):
    body = """
        at = Paper("Ames", results=2).at("Lemma 1")
        fact("a.b", by=None, source=at, cited="Ames", expect="cited")
    """
    pacproof("report", tmp_path / "out", write_claims(tmp_path / "a.py", body))
    text = (tmp_path / "out" / "findings.md").read_text(encoding="utf-8")
    assert "Covered: 1 of its 2 results, 1 of them only cited, conditional or bounded." in text


def test_the_command_shown_reproduces_the_claim(pacproof, own_report):
    page = (own_report / "index.html").read_text(encoding="utf-8")
    command = html.unescape(re.search(r">pacproof (show mine\.wrong [^<]*)<", page)[1])
    done = pacproof(*shlex.split(command), cwd=own_report.parent)
    assert done.returncode == 0
    assert "refuted" in done.stdout


def test_a_users_markdown_has_only_the_reports_own_markup(own_report):
    rendered = MARKDOWN.render((own_report / "findings.md").read_text(encoding="utf-8"))
    assert set(re.findall(r"<(\w+)", rendered)) == {"h1", "h2", "p", "ul", "li", "strong", "code"}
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
