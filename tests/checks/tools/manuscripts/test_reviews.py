"""From a manuscript to drafts, doubts and a revised review."""

import json
import re
from fractions import Fraction

import pytest

from pacproof import check
from pacproof.checks.cli.main import main
from pacproof.checks.language import reader
from pacproof.checks.tools.manuscripts.modules import Import
from pacproof.checks.tools.manuscripts.results import read_manuscript

PREAMBLE = r"\newtheorem{lemma}{Lemma}\newtheorem{assumption}{Assumption}\newtheorem{d}{Definition}"
TRUE, FALSE = r"For all real $x$, $x^2 + 1 \ge 2x$.", r"For all real $x$, $x^2 \ge 2x$."


def lemma(text, proof=""):
    proof = proof and f"\\begin{{proof}}\n{proof}\n\\end{{proof}}\n"
    return f"\\begin{{lemma}}\n{text}\n\\end{{lemma}}\n{proof}"


@pytest.fixture
def paper(tmp_path, monkeypatch):
    """Writes main.tex, whose body starts at line 2."""
    monkeypatch.chdir(tmp_path)

    def write(*parts):
        text = f"{PREAMBLE}\\begin{{document}}\n{''.join(parts)}\\end{{document}}\n"
        (tmp_path / "main.tex").write_text(text, encoding="utf-8")
        return tmp_path / "main.tex"

    return write


@pytest.fixture
def imported(paper, tmp_path):
    def run(*parts, status=0):
        assert main(["new", "review", "--from", str(paper(*parts))]) == status
        return tmp_path / "review"

    return run


def modules(main_file):
    return Import("review", read_manuscript(main_file)).modules


def edit(file, old, new=""):
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new), encoding="utf-8")


def confirm(file):
    edit(file, "    draft=True,\n")


def test_a_draft_is_the_whole_text_and_accuses_nobody(imported):
    folder = imported(
        lemma(r"For all real $x_1, x_2$, $2x_1x_2 \le x_1^2 + x_2^2$."),
        lemma(r"For all real $x_1, x_2$, $x_1x_2^2 + 1 \ge 1$."),
        lemma(r"For $x > 0$, $\Psi(x+1) - \Psi(x+2) \le \frac{1}{x}$."),
        lemma(r"The iterates satisfy $y^{t+1} \le y^t$."),
        lemma(r"For every positive integer $n$, $\frac{1}{n+1} \le \frac{1}{n}$."),
        lemma(r"For every integer $n \ge 0$, $2^n \ge n + 1$, and also $n! \ge 2^n$."),
    )
    checked = list(check(folder, drafts=True))
    assert {(each.verdict, each.witness) for each in checked} == {("unknown", None)}
    assert [each.provisional for each in checked] == [
        *("proved", "refuted", None, None, "proved", "refuted")
    ]
    assert checked[5].provisional_witness == {"n": "1"}
    assert [each.provisional for each in check(folder)] == [None] * 6


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        (r"For $x > 0$, $\Psi(x) \le x$.", [r"\Psi"]),
        (r"Let $x > 0$ be tiny. Let $y > 0$. Then $\nabla y \le 1$.", ["tiny", r"\nabla"]),
        (r"For real $x$, $x \ifpdf + 1 \fi \ge x$.", [r"\ifpdf", r"\fi"]),
    ],
)
def test_what_is_not_read_is_marked_and_nothing_else_changes(paper, text, phrases):
    (module,) = modules(paper(lemma(text)))
    marked = module.draft.statement.text
    assert re.sub("[⟦⟧]", "", marked) == text
    assert module.draft.whole is None
    assert all(any(each in found for found in re.findall("⟦(.*?)⟧", marked)) for each in phrases)


def test_an_ordinary_word_is_not_marked_for_the_fault_of_its_neighbour(paper):
    (module,) = modules(paper(lemma(r"If $x > 0$ is tiny, then $x \le 1$.")))
    assert [phrase for phrase, _ in module.draft.statement.phrases] == ["tiny"]


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        (
            r"Let $X$ be a random variable. Then $\mathbb{E}_{a+b}\left[X^2\right] \ge 0$.",
            ["{a+b}"],
        ),
        (r"Let $x > 0$. Then $x$ is tiny. Moreover, $x \le 1$.", ["tiny"]),
        (r"Let $x > 0$. Then $x \ge 0$. Moreover, $x \le y$.", ["y"]),
        (r"Let $a$ be tiny. Then $\langle a, a \rangle \ge 0$.", ["tiny"]),
    ],
)
def test_one_fault_gives_one_mark(paper, text, phrases):
    (module,) = modules(paper(lemma(text)))
    assert [phrase for phrase, _ in module.draft.statement.phrases] == phrases


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        (r"$x^2 \ge 0$.", 'declare it first, with "Let"'),
        (r"For all real $x$, by \citet{folk}, $x^2 \ge 0$.", "another work"),
        (r"Let $x > 1$. Then \begin{itemize}\item $x > 0$\end{itemize}", "(i) …; (ii) …"),
    ],
)
def test_the_advice_fits_a_manuscript(paper, text, advice):
    (module,) = modules(paper(lemma(text)))
    assert any(advice in why for _, why in module.draft.statement.phrases)


@pytest.mark.parametrize(
    ("opening", "note"),
    [
        ("(\\textbf{Young's inequality}). \\citep{folk}\\\\\n", "Young's inequality [folk]"),
        (r"{\bf (Two means)} ", "Two means"),
        (r"(H\"older) ", "Hölder"),
        (r"\cite[p.~3]{folk} ", "[folk]"),
        # These may be conditions.
        ("(Under Assumption 2) ", ""),
        (r"(\textbf{When $x$ is small}) ", ""),
        ("(Convex case) ", ""),
    ],
)
def test_a_name_typed_into_a_result_is_its_heading(paper, opening, note):
    (module,) = modules(paper(lemma(opening + TRUE)))
    assert module.item.note == note
    assert module.item.text == (TRUE if note else opening + TRUE)
    assert (module.draft.whole is not None) == bool(note)


def test_an_import_without_drafts_does_not_promise_any(imported, capsys):
    imported(lemma("Every learner is tiny."))
    assert "Reword the marked phrases" in capsys.readouterr().out


def test_a_fault_of_our_own_costs_one_result(paper, monkeypatch):
    def read(text, **options):
        return reader.read(text, **options) if "+ 1" in text else [][0]

    monkeypatch.setattr("pacproof.checks.tools.manuscripts.drafts.read", read)
    failed, drafted = modules(paper(lemma(FALSE), lemma(TRUE)))
    assert failed.draft.statement.text == f"⟦{FALSE}⟧"
    assert "a fault of its own" in failed.draft.statement.phrases[0][1]
    assert drafted.draft.whole is not None


def test_a_reworded_text_is_a_statement(imported):
    folder = imported(lemma(r"Let $x > 0$ be tiny. Then $x^2 + 1 \ge 2x$."))
    assert check(folder).verdict == "unknown"
    file = folder / "lemma_1.py"
    file.write_text(re.sub(" ?(be )?⟦.*?⟧", "", file.read_text("utf-8")), "utf-8")
    assert check(folder).verdict == "proved"


def test_a_result_takes_only_the_assumptions_that_it_refers_to(imported):
    folder = imported(
        r"\begin{assumption}\label{big} Let $x \ge 2$ be a real number.\end{assumption}",
        r"\begin{assumption}\label{any} Let $x$ be a real number.\end{assumption}",
        r"\begin{d} Let $y > 0$. Define $z = y + 1/y$.\end{d}",
        r"\begin{assumption}\label{odd} The data are benign.\end{assumption}",
        lemma(r"Under Assumption~\ref{big}, $x^2 \ge 2x$."),
        lemma(r"Suppose that Assumption~\ref{any} holds. Then $x^2 \ge 2x$."),
        lemma(r"We have $z \ge 2$."),
        lemma(r"Under Assumption~\ref{odd}, for all real $x$, $x^2 \ge 2x$."),
    )
    found = [each.provisional for each in check(folder, drafts=True)]
    assert found == ["proved", "refuted", "proved", None]


def test_a_failure_at_a_fraction_alone_is_a_question(imported):
    folder = imported(
        lemma(r"Let $n > 0$. Then $n^2 \ge n$."),
        lemma(r"Let $n > 0$ be a real number. Then $n^2 \ge n$."),
        lemma(r"Let $n > 0$. Then $n^2 \ge 3n/2$."),
    )
    unsaid, said, also_whole = check(folder, drafts=True)
    assert (unsaid.provisional, "whole number" in unsaid.question) == ("unknown", True)
    assert (said.provisional, said.question) == ("refuted", None)
    assert (also_whole.provisional, also_whole.provisional_witness) == ("refuted", {"n": "1"})


PROOF = r"""Define $y = x - 1$. We have
\begin{align*}
x^2 + 1 &= y^2 + 2x \\
 &\ge 2x + 1 \\
 &\ge 2x.
\end{align*}
Moreover \[ x \cdot \frac{1}{x} = 1. \]"""


def test_a_proof_is_checked_link_by_link(imported, pacproof):
    folder = imported(lemma(TRUE, PROOF))
    steps = check(folder, drafts=True).proof_steps
    assert [each["provisional"] for each in steps] == ["proved", "refuted", "proved", "proved"]
    assert {each["verdict"] for each in steps} == {"unknown"}
    assert [each["at"] for each in steps] == [f"main.tex, line {at}" for at in (8, 9, 10, 12)]
    assert [each["assumed"] for each in steps] == [None, None, None, "x ≠ 0"]
    confirm(folder / "lemma_1.py")
    checked = check(folder)
    assert (checked.verdict, checked.as_expected) == ("proved", False)
    assert checked.proof_steps[1]["verdict"] == "refuted"
    assert 0 < Fraction(checked.proof_steps[1]["witness"]["x"]) < 2
    pacproof("report", "out", folder)
    findings = (folder.parent / "out" / "findings.md").read_text(encoding="utf-8")
    assert "In the source: main.tex, line 9" in findings
    assert "Covered: 1 of its 1 result." in findings


@pytest.mark.parametrize(
    ("words", "is_question"),
    [
        ("By the lemma above, we have", False),
        ("Choose $x$ beyond the critical point. We have", True),
        ("In the second case, we have", True),
        (r"By \eqref{elsewhere}, we have", True),
        ("Suppose that $x \\ge 2$.\n\nWe have", True),
    ],
)
def test_a_step_that_leans_on_something_unread_is_a_question(imported, words, is_question):
    folder = imported(lemma(TRUE, words + r" \[ x^2 \ge 2x. \]"))
    confirm(folder / "lemma_1.py")
    checked = check(folder)
    (step,) = checked.proof_steps
    assert step["verdict"] == ("unknown" if is_question else "refuted")
    assert bool(step["question"]) == checked.as_expected == is_question


@pytest.mark.parametrize(
    ("proof", "leans"),
    [
        ("By scaling, $x = 2$. Hence @", True),
        ("The minimum is attained at @", True),
        ("Say $x > 2$. Then @", True),
        ("Once $x > 2$, @", True),
        ("Were the claim false, we would have @", True),
        ("It is not true that @", True),
        ("Taking $x$ to be $2$, we have @", True),
        (r"\begin{itemize}\item $x > 2$: @ \end{itemize}", True),
        ("We have @ This holds as long as $x > 2$.", True),
        ("We have @ on $[2, 3]$.", True),
        ("Since $(x - 1)^2 > 0$, we have @", False),
        ("Expanding the square and rearranging the terms gives @ This completes the proof.", False),
        (r"Applying Young's inequality and Lemma~\ref{it}, we obtain @", False),
        ("The letter $y$ is reserved. Therefore @", False),
    ],
)
def test_a_step_leans_on_any_words_but_those_that_only_derive(paper, proof, leans):
    (module,) = modules(
        paper(lemma(r"\label{it}" + TRUE, proof.replace("@", r"\[ x^2 \ge 2x. \]")))
    )
    assert [bool(each.leans_on) for each in module.steps] == [leans]


@pytest.mark.parametrize(
    ("conclusion", "leans"),
    [
        (r"$x^2 \ge 2x$ if and only if $x \ge 2$", True),
        (r"$x + 1 > 1$. Moreover, if $x \ge 2$ then $x^2 \ge 2x$", True),
        (r"$x + 1 > 1$ and $x^2 > 0$", False),
    ],
)
def test_a_step_may_be_under_the_condition_of_one_part(paper, conclusion, leans):
    (module,) = modules(paper(lemma(f"Let $x > 0$. Then {conclusion}.", r"We have \[ x \ge 2. \]")))
    assert [bool(each.leans_on) for each in module.steps] == [leans]


def test_a_colon_among_the_authors_is_no_part_of_a_place(imported, capsys):
    folder = imported(r"\title{Notes}\author{Lecturer: Anonymous}", lemma(FALSE))
    capsys.readouterr()
    main(["check", "--drafts", str(folder)])
    assert "\n1. Lemma 1: false as drafted" in capsys.readouterr().out


def test_no_drafts_are_not_called_free_of_doubt(imported, capsys):
    main(["check", "--drafts", str(imported(lemma("Every learner is tiny.")))])
    assert "There is no draft to check." in capsys.readouterr().out


@pytest.mark.parametrize(
    "words", ["Suppose that", "We pick $x$ such that", "The claim is equivalent to"]
)
def test_a_display_that_is_assumed_is_no_step(paper, words):
    (module,) = modules(paper(lemma(TRUE, words + r" \[ x^2 \ge 2x. \]")))
    assert module.steps == []


def test_the_part_of_a_chain_that_is_read_is_checked_under_what_is_read(imported):
    text = r"Let $p \in [0, 1]$ and let $m$ be a positive integer. Then \[ \Phi(p) \le 1. \]"
    proof = r"\begin{align*} \Phi(p) &\le (1 - p)^m \\ &\le e^{-pm}. \end{align*}"
    unread, read = check(imported(lemma(text, proof)), drafts=True).proof_steps
    assert (unread["statement"], unread["provisional"]) == ("", None)
    assert read["provisional"] == "proved"


def test_a_step_under_an_unread_hypothesis_is_a_question(imported):
    text = r"Let $x > 0$. Assume that $x$ is admissible. Then \[ x^3 \ge 2x. \]"
    (step,) = check(imported(lemma(text, r"\[ x^2 \ge 2x. \]")), drafts=True).proof_steps
    assert (step["provisional"], "admissible" in step["question"]) == ("unknown", True)


def test_the_doubts_come_last_and_the_likeliest_first(imported, pacproof):
    folder = imported(
        lemma(r"Let $n > 0$. Then $n^2 \ge n$."), lemma(TRUE, r"\[ x^2 \ge x. \]"), lemma(FALSE)
    )
    doubts = json.loads(pacproof("check", "--drafts", "--json", folder).stdout)["doubts"]
    assert [each["id"] for each in doubts] == [
        *("review.lemma-3", "review.lemma-2.step-1", "review.lemma-1")
    ]
    ending = pacproof("check", "--drafts", folder).stdout.partition("3 doubts")[2]
    assert re.findall(r"(?m)^\d\. Lemma (\d)", ending) == ["3", "2", "1"]


def places(folder):
    return {each.id: (each.source.partition(", ")[2], each.verdict) for each in check(folder)}


def test_a_revision_keeps_the_referees_work_and_marks_what_changed(imported, capsys):
    other = r"Let $y$ be a real number with $y > 1$. Then $y^3 > y$."
    folder = imported(lemma(TRUE), lemma(FALSE), lemma(other))
    for number in (1, 2):
        edit(folder / f"lemma_{number}.py", "    draft=True,\n", f"    title='mine {number}',\n")
    (folder / "notes.pdf").write_bytes(b"\xff\x00")
    new = r"Let $k$ be a natural number. Then $k + 1 > k$."
    imported(lemma(new), lemma(TRUE), lemma(FALSE.replace("2x$", "2x - 1$")), lemma(other))
    assert "lemma_2.py     Lemma 3: was Lemma 2, changed" in capsys.readouterr().out
    assert places(folder) == {
        "review.lemma-1-v2": ("Lemma 1", "unknown"),
        "review.lemma-1": ("Lemma 2", "proved"),
        "review.lemma-2": ("Lemma 3", "unknown"),
        "review.lemma-4": ("Lemma 4", "unknown"),
    }
    kept = (folder / "lemma_2.py").read_text(encoding="utf-8")
    assert all(each in kept for each in ("mine 2", FALSE, "2x - 1$"))
    assert "2x - 1$" in (folder / "_revised" / "lemma_2.py").read_text(encoding="utf-8")
    assert (folder / "notes.pdf").read_bytes() == b"\xff\x00"
    edit(folder / "paper.py", 'changed=[\n        "Lemma 3",', "changed=[")
    assert places(folder)["review.lemma-2"] == ("Lemma 3", "refuted")


def test_a_mended_proof_or_a_withdrawn_result_is_no_longer_accused(imported):
    kept = lemma(r"Let $y$ be a real number with $y > 1$. Then $y^3 > y$.")
    folder = imported(kept, lemma(TRUE, r"\[ x^2 \ge x. \]"), lemma("We have $1 > 2$."))
    confirm(folder / "lemma_2.py")
    confirm(folder / "lemma_3.py")
    imported(kept, lemma(TRUE, r"\[ x^2 \ge 0. \]"))
    checked = check(folder)
    assert checked["review.lemma-2"].proof_steps[0]["verdict"] == "unknown"
    assert places(folder)["review.lemma-3"] == ("former Lemma 3", "unknown")


def test_a_revision_that_cannot_be_made_changes_nothing(imported):
    folder = imported(lemma(TRUE))
    (folder / "mine.py").write_text("import pacproof(")
    before = {each.name: each.read_bytes() for each in folder.iterdir()}
    imported(lemma(TRUE), lemma(FALSE), status=2)
    assert {each.name: each.read_bytes() for each in folder.iterdir()} == before
    (folder / "mine.py").unlink()
    imported(lemma("The moon is round."), status=2)
