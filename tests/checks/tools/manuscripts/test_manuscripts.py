"""A manuscript's results come out with the numbers that LaTeX prints, and nothing is run."""

import ast
import re
from pathlib import Path

import pytest

from pacproof import InputError
from pacproof.checks.cli.main import main
from pacproof.checks.tools.manuscripts.results import read_manuscript

EXAMPLE = Path(__file__).parents[4] / "examples" / "referee" / "manuscript.tex"
DECLARED = r"\newtheorem{theorem}{Theorem}\newtheorem{lemma}[theorem]{Lemma}"


def env(name, text="A."):
    return rf"\begin{{{name}}}{text}\end{{{name}}}"


LEMMA, THEOREM = env("lemma"), env("theorem")


@pytest.fixture
def write(tmp_path):
    """The body starts at line 2."""

    def write(body, preamble=DECLARED, others=()):
        files = {"main.tex": f"{preamble}\\begin{{document}}\n{body}\n\\end{{document}}\n"}
        for name, text in (files | dict(others)).items():
            (tmp_path / "paper" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "paper" / name).write_text(text, encoding="utf-8")
        return tmp_path / "paper" / "main.tex"

    return write


def names(main):
    return ", ".join(item.name for item in read_manuscript(main).results)


@pytest.mark.parametrize(
    ("preamble", "body", "printed"),
    [
        (DECLARED, THEOREM + LEMMA, "Theorem 1, Lemma 2"),
        (
            r"\newtheorem{d}{Definition}[section]\newtheorem{lemma}[d]{Lemma}",
            rf"\section{{a}}{LEMMA}\section*{{b}}{LEMMA}\section[c]{{c}}{env('d')}{LEMMA}"
            rf"\appendix\section{{d}}{LEMMA}",
            "Lemma 1.1, Lemma 1.2, Lemma 2.2, Lemma A.1",
        ),
        (
            r"\newtheorem{theorem}{Theorem}[section]\newtheorem{c}{Corollary}[theorem]",
            rf"\chapter{{a}}\section{{a}}{THEOREM}{env('c') * 2}{THEOREM}{env('c')}",
            "Theorem 1.1.1, Corollary 1.1.1.1, Corollary 1.1.1.2, Theorem 1.1.2, Corollary 1.1.2.1",
        ),
        (
            DECLARED + r"\numberwithin{theorem}{subsection}",
            rf"\setcounter{{section}}{{3}}\section{{a}}\subsection{{a}}{LEMMA}",
            "Lemma 4.1.1",
        ),
        (
            DECLARED + r"\newtheorem*{main}{Main Theorem}",
            rf"{env('main')}{{\renewcommand\thetheorem{{\Roman{{theorem}}}}{THEOREM}}}{THEOREM}",
            "Main Theorem, Theorem I, Theorem 2",
        ),
        (
            r"\declaretheorem[numberwithin=section]{theorem}"
            r"\declaretheorem[name=Lemma,sibling=theorem]{lem}",
            r"\section{a}" + THEOREM + env("restatable", "[Key]{lem}{key}A."),
            "Theorem 1.1, Lemma 1.2",
        ),
        (
            r"\newtheorem{theorem}{Theorem}\newaliascnt{lemma}{theorem}"
            r"\newtheorem{lemma}[lemma]{Lemma}\newtheorem{thm}{Théorème}\newtheorem{prop}{Property}",
            THEOREM + LEMMA + env("thm") + env("prop"),
            "Theorem 1, Lemma 2, Théorème 1",
        ),
        (r"\documentclass{llncs}", THEOREM + LEMMA, "Theorem 1, Lemma 1"),
        (r"\documentclass[12pt]{colt2024}", THEOREM + LEMMA, "Theorem 1, Lemma 2"),
        (
            DECLARED
            + r"\newenvironment{boxed}{\begin{lemma}}{\end{lemma}}\def\bt{\begin{theorem}}",
            env("boxed") + r"\bt A.\end{theorem}",
            "Lemma 1, Theorem 2",
        ),
    ],
)
def test_results_have_their_printed_numbers(write, preamble, body, printed):
    assert names(write(body, preamble)) == printed


@pytest.mark.parametrize(
    "hidden",
    [
        f"% {THEOREM}\n",
        rf"\iffalse \ifx ab \else \fi $a \iff b$ {THEOREM} \fi",
        rf"\iftrue 50\% \else {THEOREM}\fi",
        rf"\newif\iflong \longtrue \longfalse \iflong {THEOREM}\fi",
        rf"\ifdefined\arxiv {THEOREM}\fi \if0 {THEOREM}\fi",
        env("comment", r"\begin{theorem} {"),
        env("verbatim", r"% \begin{theorem} \input{nothing} "),
        r"\verb|\begin{theorem}| \url{a%b}",
        rf"\newcommand{{\hide}}[1]{{}}\hide{{{THEOREM}}}\newcommand\unused{{{THEOREM}}}",
    ],
)
def test_hidden_text_is_neither_read_nor_counted(write, hidden):
    assert names(write(hidden + LEMMA)) == "Lemma 1"


@pytest.mark.parametrize(
    ("definitions", "used", "text"),
    [
        (r"\newcommand{\f}[2][n]{#1^{#2}}", r"\f2 + \f[m]{k}", "n^{2} + m^{k}"),
        (r"\def\eps{\varepsilon}\def\t#1#2{#2#1}", r"\t x\eps", r"\varepsilon x"),
        (r"\let\old\sqrt\renewcommand\sqrt[1]{\old{(#1)}}", r"\sqrt x", r"\sqrt{(x)}"),
        (r"\DeclareMathOperator*{\kl}{kl}", r"\kl(p)", r"\operatorname{kl}(p)"),
        (r"\DeclarePairedDelimiter\abs{|}{|}", r"\abs*{x}", r"\left|x\right|"),
        (r"\def\a{1}\providecommand\a{2}\begingroup\def\a{3}\endgroup", r"\a", "1"),
        (r"\def\a{1}\edef\b{\a}\def\a{2}", r"\b", "1"),
        (r"\def\a{1}\begingroup\global\def\a{2}\endgroup", r"\a", "2"),
        (r"\def\({\left(}\def\){\right)}", r"\(x\)", r"\left(x\right)"),
        ("\\newenvironment{a}{b}\n\n\\def\\a{1}", r"\a", "1"),
        (r"\AtBeginDocument{\def\a{1}}", r"\a", "1"),
        (r"\def\a#1{\ifx#1\relax\else\a\fi}", r"\a x", r"\a x"),
    ],
)
def test_macros_are_replaced(write, definitions, used, text):
    (result,) = read_manuscript(write(env("lemma", f"${used}$"), DECLARED + definitions)).results
    assert result.text == f"${text}$"


ONE, ZERO = r"\def\C{1}", r"\def\C{0}"


@pytest.mark.parametrize(
    "preamble",
    [
        rf"\def\full{{1}}\ifnum\full=1 {ONE}\else{ZERO}\fi",
        rf"\def\full{{12}}\ifnum 3>\full\relax{ZERO}\else{ONE}\fi",
        rf"\ifodd 4 {ZERO}\else{ONE}\fi",
        rf"\ifcase 2 {ZERO}\or{ZERO}\or{ONE}\or{ZERO}\else{ZERO}\fi",
        rf"\ifcase 7 {ZERO}\or{ZERO}\else{ONE}\fi",
        rf"{ONE}\ifx\C\undefined{ZERO}\fi",
        rf"\ifx\C\undefined{ONE}\fi",
        rf"\def\a{{x}}\def\b{{y}}\ifx\a\b{ZERO}\else{ONE}\fi",
        rf"\newif\iflong\unless\iflong{ONE}\else{ZERO}\fi",
        rf"\newif\iflong\begingroup\longtrue\endgroup\iflong{ZERO}\else{ONE}\fi",
        rf"\newboolean{{b}}\setboolean{{b}}{{true}}\ifthenelse{{\boolean{{b}}}}{{{ONE}}}{{{ZERO}}}",
        rf"\def\v{{long}}\ifthenelse{{\NOT\equal{{\v}}{{long}}}}{{{ZERO}}}{{{ONE}}}",
        rf"\newtoggle{{t}}\toggletrue{{t}}\iftoggle{{t}}{{{ONE}}}{{{ZERO}}}",
        rf"{ONE}\makeatletter\@ifundefined{{C}}{{{ZERO}}}{{}}",
        rf"\ifpdf{ZERO}\fi{ONE}",
    ],
)
def test_a_condition_that_the_source_settles_is_followed(write, preamble):
    (result,) = read_manuscript(write(env("lemma", r"$\C$"), DECLARED + preamble)).results
    assert (result.text, result.troubles) == ("$1$", [])


@pytest.mark.parametrize(
    "preamble",
    [
        rf"\ifpdf{ONE}\else{ZERO}\fi",
        rf"{ONE}\ifdim\textwidth>1cm{ZERO}\fi",
        rf"{ONE}\ifnum\pdfoutput>0 {ZERO}\fi",
        rf"{ONE}\ifx\pdfoutput\undefined{ZERO}\fi",
        rf"{ONE}\ifdefined\mathbb{ZERO}\fi",
        rf"{ONE}\ifunheard{ZERO}\fi",
        rf"\newif\ifa\ifpdf\atrue\fi\ifa{ONE}\else{ZERO}\fi",
        rf"\ifpdf\def\n{{1}}\fi{ONE}\ifnum\n=1 {ZERO}\fi",
        rf"\ifthenelse{{\lengthtest{{1cm>\x}}}}{{{ONE}}}{{{ZERO}}}",
        rf"{ONE}\makeatletter\@ifpackageloaded{{x}}{{{ZERO}}}{{}}",
        rf"{ONE}\unheard{{{ZERO}}}",
        rf"{ONE}\usepackage{{options}}",
        rf"{ONE}\def\C#1.{{0}}",
        rf"{ONE}\patchcmd\C{{1}}{{0}}{{}}{{}}",
    ],
)
def test_a_macro_that_only_tex_can_settle_has_no_value(write, preamble):
    style = {"options.sty": rf"\DeclareOption{{a}}{{{ZERO}}}"}
    main = write(env("lemma", r"$\C$") + LEMMA, DECLARED + preamble, style)
    touched, other = read_manuscript(main).results
    assert (touched.text, [each.phrase for each in touched.troubles]) == (r"$\C$", [r"\C"])
    assert other.troubles == []


@pytest.mark.parametrize(
    "text",
    [
        r"$x \ifpdf +1 \else -1 \fi$",
        r"$x \iftoggle{t}{+1}{-1}$",
        r"\ifpdf\renewcommand\log{\log_2}\fi $\log 2$",
        r"\lstinline[language=C]|n % 2| halts",
        env("verbatim", "x"),
        r"\input{gone}",
    ],
)
def test_what_cannot_be_known_of_a_text_is_noted_in_it(write, text):
    touched, other = read_manuscript(write(env("lemma", text) + LEMMA)).results
    assert touched.troubles
    assert not other.troubles


@pytest.mark.parametrize(
    ("preamble", "body"),
    [
        (r"\newtheoremrep{lemma}{Lemma}", env("lemmarep") + LEMMA),
        (r"\newtcbtheorem[auto counter]{box}{Lemma}{}{lem}", env("box", "{Key}{k}A.") * 2),
        (r"\newmdtheoremenv[linewidth=1pt]{lemma}{Lemma}", LEMMA * 2),
        (r"\documentclass{unheard}", env("lem") * 2),
    ],
)
def test_no_result_is_dropped_for_the_way_it_is_declared(write, preamble, body):
    results = read_manuscript(write(body, preamble)).results
    assert [(each.name, each.text) for each in results] == [("Lemma 1", "A."), ("Lemma 2", "A.")]


def test_files_and_styles_in_the_folder_are_read(write):
    others = {
        "mine.sty": r"\def\a@b#1\end{}\newtheorem{lemma}{Lemma}\newcommand{\R}{\mathbb{R}}",
        "parts/é one.tex": env("lemma", r"$\R$") + "\\input two\n\\endinput\n" + LEMMA,
        "two.tex": LEMMA,
    }
    results = read_manuscript(write(r"\input{parts/é one}", r"\usepackage{mine}", others)).results
    assert [(item.name, item.text) for item in results] == [
        ("Lemma 1", r"$\mathbb{R}$"),
        ("Lemma 2", "A."),
    ]


def test_a_proof_belongs_to_the_result_that_it_names_or_follows(write):
    body = (
        env("theorem", r"[Main]\label{t} As in Lemma~\ref{b}.")
        + env("lemma", r"\label{a}" + env("equation", r"x\label{e}"))
        + env("proof", r"By \cite[p. 2]{one, two}.")
        + env("lemma", r"\label{b}")
        + env("proof", r"[Proof of Theorem~\ref{t}] By \eqref{e} and \cref{b,t}.")
        + r"\section{Proof of Lemma 3} Use \ref{a}. \section{More} See \ref{t}."
    )
    results = read_manuscript(write(body)).results
    assert [item.refers_to for item in results] == [
        ["Lemma 2", "Lemma 3"],
        ["[one]", "[two]"],
        ["Lemma 2"],
    ]
    assert (results[0].note, results[0].text) == ("Main", "As in Lemma~3.")


def test_doubtful_numbers_and_lost_letters_get_a_warning(write):
    main = write(rf"\ifdim\textwidth>1cm {LEMMA}\fi é", "")
    main.write_bytes(main.read_text("utf-8").encode("latin-1"))
    warnings = " ".join(read_manuscript(main).warnings)
    assert all(each in warnings for each in ("declares lemma", "both branches", "not UTF-8"))


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("\n\\input{gone}", r"main.tex, line 3: \\input names gone"),
        (r"\input{a}", "b.tex, line 2: .* cycle: a.tex → b.tex → a.tex"),
        ("\\def\\a{x\\b}\\def\\b{\\a}\n\\a", r"line 3: \\[ab] expands for ever"),
        (r"\def\a#1{\a{#1#1}}\a x", r"line 2: \\a expands for ever"),
        (r"\def\a#1{#1#1}\a\a", r"line 2: \\a expands for ever"),
        (r"\newenvironment{a}{\begin{a}}{}\begin{a}", r"line 2: \\begin\{a\} expands for ever"),
        ("\n\\begin{lemma}\n", r"line 3: \\begin\{lemma\} is not closed before .*line 5"),
        (r"\end{lemma}", r"line 2: \\end\{lemma\} closes nothing"),
        (r"\begin{comment}", r"line 2: \\begin\{comment\} is never closed"),
        (r"\iffalse", r"line 2: \\iffalse has no \\fi"),
        (r"\newcommand{\a}{", "line 2: this `{` is never closed"),
        (r"\input{../secret}", "line 2: ../secret is outside .* --root "),
        (r"\input{link}", "line 2: link is outside"),
    ],
)
def test_a_fault_is_named_with_its_place_and_the_import_goes_on(write, tmp_path, body, message):
    main = write(body + THEOREM, others={"a.tex": r"\input{b}", "b.tex": "\n\\include{a}"})
    (tmp_path / "secret.tex").write_text(LEMMA)
    main.with_name("link.tex").symlink_to(tmp_path / "secret.tex")
    manuscript = read_manuscript(main)
    assert re.search(message, "\n".join(manuscript.warnings))
    assert (manuscript.results[-1].heading, manuscript.results[-1].text) == ("Theorem", "A.")


@pytest.mark.parametrize(
    ("body", "message"),
    [("x" * 2_000_001, "more than 2,000,000 bytes"), (r"\end{a}" * 101, "more than 100 faults")],
    ids=["large", "faulty"],
)
def test_a_manuscript_past_a_limit_is_refused(write, body, message):
    with pytest.raises(InputError, match=message):
        read_manuscript(write(body))


def test_a_byte_order_mark_and_crlf_change_nothing(write):
    main = write(env("lemma", "One % no\ntwo\n\nthree"))
    before = read_manuscript(main)
    main.write_bytes(b"\xef\xbb\xbf" + main.read_bytes().replace(b"\n", b"\r\n"))
    assert repr(read_manuscript(main)) == repr(before)


@pytest.mark.parametrize("text", ['""" + str(1/0) + """', "'''\x1b[31m\u202e \"", r"\N{x} \u \\"])
def test_the_text_stays_text(write, tmp_path, capsys, text):
    note = text.replace("[", "").replace("\\", "")
    body = env("lemma", f"[{note}]{text} $x^2 \\ge 0$ $f(x) = {note}$")
    assert main(["new", str(tmp_path / "r"), "--from", str(write(body))]) == 0
    tree = ast.parse((tmp_path / "r" / "lemma_1.py").read_text("utf-8"))
    assert [type(node).__name__ for node in tree.body] == [
        *("Expr", "ImportFrom", "Import", "Assign", "Assign", "Assign")
    ]
    assert ast.literal_eval(tree.body[3].value).strip().startswith(text)
    assert "\x1b" not in capsys.readouterr().out


def test_nothing_is_overwritten_or_left_half_written(write, tmp_path, capsys):
    folder = tmp_path / "review"
    assert main(["new", str(folder), "--from", str(write("No result."))]) == 2
    assert not folder.exists()
    assert main(["new", str(folder), "--from", str(EXAMPLE)]) == 0
    (folder / "lemma_1.py").write_text("mine")
    assert main(["new", str(folder), "--from", str(EXAMPLE)]) == 2
    assert "left alone" in capsys.readouterr().err
    assert (folder / "lemma_1.py").read_text() == "mine"


BY_SECTION = r"\newtheorem{lemma}{Lemma}[section]"
SECTION = r"\section{a}" + LEMMA


@pytest.mark.parametrize(
    ("preamble", "body", "printed"),
    [
        (BY_SECTION + r"\counterwithout{lemma}{section}", SECTION * 2, "Lemma 1, Lemma 2"),
        (DECLARED + r"\@addtoreset{theorem}{section}", SECTION * 2, "Lemma 1, Lemma 1"),
        (BY_SECTION, SECTION + r"\appendices" + SECTION, "Lemma 1.1, Lemma A.1"),
        (BY_SECTION, SECTION + env("appendix", SECTION), "Lemma 1.1, Lemma A.1"),
        (BY_SECTION, r"\frontmatter\chapter{a}\mainmatter\chapter{b}" + SECTION, "Lemma 1.1.1"),
        (DECLARED + r"\def\blind{0}", rf"\if0\blind{LEMMA}\fi\if1\blind{THEOREM}\fi", "Lemma 1"),
        (DECLARED, r"\subimport{s/}{a}" + THEOREM, "Lemma 1, Theorem 2"),
        (DECLARED, r"\import{s}{a}\import{}{b}", "Lemma 1, Theorem 2"),
        (DECLARED, r"\InputIfFileExists{b}{}{}\InputIfFileExists{c}{}{}", "Theorem 1"),
    ],
)
def test_rarer_ways_to_number_and_include_are_followed(write, preamble, body, printed):
    files = {"s/a.tex": r"\input{b}", "s/b.tex": LEMMA, "b.tex": THEOREM}
    assert names(write(body, preamble, files)) == printed


@pytest.mark.parametrize(
    ("preamble", "body"),
    [
        (r"\newtheorem{lemma}[equation]{Lemma}", env("equation") + LEMMA * 2),
        (r"\newtheorem{lemma}{Lemma}\let\c@lemma\c@theorem", LEMMA),
        (DECLARED, rf"\iftoggle{{full}}{{{LEMMA}}}{{{LEMMA}}}"),
        (DECLARED, rf"\ifunheard{LEMMA}\else{LEMMA}\fi"),
    ],
)
def test_a_number_that_cannot_be_followed_gets_one_warning(write, preamble, body):
    (warning,) = read_manuscript(write(body, preamble)).warnings
    assert "main.tex, line 2: " in warning


def test_only_the_root_is_read(write, tmp_path):
    (tmp_path / "other.tex").write_text(LEMMA)
    main = write(r"\subimport{../}{other}" + THEOREM)
    assert names(main) == "Theorem 1"
    assert [each.name for each in read_manuscript(main, tmp_path).results] == [
        "Lemma 1",
        "Theorem 2",
    ]
    with pytest.raises(InputError, match="does not hold"):
        read_manuscript(main, tmp_path / "elsewhere")


@pytest.mark.parametrize(
    "preamble",
    [
        r"\newenvironment{lemma}[1][Lemma]{\begin{trivlist}\item[#1]}{\end{trivlist}}"
        r"\newenvironment{remark}{\begin{trivlist}\item[Remark]}{\end{trivlist}}",
        r"\newtheorem{inner}{Lemma}\newenvironment{lemma}{\begin{inner}}{\end{inner}}",
    ],
)
def test_a_lemma_made_by_newenvironment_is_one_result_without_its_looks(write, preamble):
    manuscript = read_manuscript(write(env("remark") + LEMMA + LEMMA, preamble))
    found = [(each.name, each.text, each.troubles) for each in manuscript.results]
    assert found == [("Lemma 1", "A.", []), ("Lemma 2", "A.", [])]
    assert not any("closed" in each for each in manuscript.warnings)
