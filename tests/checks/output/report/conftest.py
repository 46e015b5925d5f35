"""The reports that the tests read, and a browser to read them with."""

import fcntl
import os
import shutil

import pytest

# No test may cause traffic, not even the browser's own.
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
]

OWN_CLAIMS = r"""
MARKUP = '<img src=x onerror="document.title=1"></script>*stars* [a](b) | {{ 7 * 7 }}'
PAPER = Paper(MARKUP, "\x1b[31m\u202e")
marked = define("marked", (n,), n + 1, words=MARKUP, notation="<b>$0</b>",
    latex=r"\text{</math><img src=x>}\href{javascript:alert(1)}{$0}")
source = fact("mine.source", by=None, cited=MARKUP, expect="cited", missing="Induction.")
fact("mine.leaning", for_all(n, n + 2 > n), by=[source], expect="conditional")
fact("mine.small", by=None, expect="bounded", title="W" * 300)
fact("mine.marked", for_all(n, marked(n) > n), by=[marked], title=MARKUP, remarks=MARKUP,
    source=PAPER.at(MARKUP))
fact("mine.wide", for_all(n, sum([n] * 60) / 7 >= 0), kind="conjecture")
fact("mine.wrong", for_all(n, n < 2), by=None, expect="refuted",
    errata=[Erratum("mistake", "Lemma 1 " + MARKUP, "All n are below 2.", MARKUP, "mine.marked")])
fact("mine.stuck", for_all(n, n < 9))
fact("mine.crash").instances(k=[0])(lambda k: 1 / k)
f = variable("f", function_sort(INT, INT))
class Zero:
    __call__, __str__ = (lambda self, k: 0), (lambda self: MARKUP)
Claim("mine.witness", statement=for_all(f, f(0) > 0), expect="refuted").over(f=[Zero()])
"""

MANUSCRIPT = r"""
PAPER = Paper("Ames", "Counting", version="draft 3", results=4,
    outline=["Lemma 1", "Lemma 2", "Lemma 3", "Lemma 10"])
false = formula("x^2 + 1 > 3*x", real="x")
Claim("ms.searched", statement=false, source=PAPER.at("Lemma 1"), kind="lemma",
    text=r"For \emph{all} $x$, <img src=x> \[ x^2 + 1 > 3x \] and $\href{javascript:x}{y}$.")
fact("ms.step", source=PAPER.at("Lemma 2, proof"), kind="step")
Claim("ms.unstated", source=PAPER.at("Lemma 2"), text="It is $n$.")
Claim("ms.draft", statement=false, draft=True, source=PAPER.at("Lemma 3"), expect="refuted",
    errata=[Erratum("mistake", "Lemma 3", "A.", "B.", grade="false", counterexample={"x": "one"})])
Claim("ms.true-draft", statement=for_all(n, n >= 0), draft=True, source=PAPER.at("Lemma 10"))
"""


@pytest.fixture(scope="session")
def manuscript_report(pacproof, write_claims, tmp_path_factory):
    """A review under way: one result refuted by the search, and three not checked yet."""
    home = tmp_path_factory.mktemp("manuscript")
    done = pacproof("report", home / "out", write_claims(home / "ms.py", MANUSCRIPT))
    assert done.returncode == 1, done.stdout + done.stderr
    return home / "out"


@pytest.fixture(scope="session")
def built_in_report(pacproof, shared_folder):
    """Written once, however many processes run the tests."""
    folder = shared_folder / "built-in-report"
    with (shared_folder / "report.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            done = pacproof("report", folder)
            assert done.returncode == 0, done.stdout + done.stderr
    return folder


@pytest.fixture(scope="session")
def own_report(pacproof, write_claims, tmp_path_factory):
    """Every verdict, markup wherever a user can put text, and a module that cannot be imported."""
    home = tmp_path_factory.mktemp("own")
    write_claims(home / "my claims" / "déjà.py", OWN_CLAIMS)
    write_claims(home / "my claims" / "broken.py", "raise RuntimeError('<h1>no</h1>')")
    done = pacproof("report", "the review", "my claims", cwd=home)
    assert done.returncode == 1, done.stdout + done.stderr
    return home / "the review"


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop("the browser tests need Chromium on PATH (Debian: apt-get install chromium)")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=program, args=QUIET)
        yield launched
        launched.close()


@pytest.fixture
def visit(browser):
    """Open a report offline. The test fails on a console error, or a request for anything else."""
    contexts, complaints = [], []

    def open_report(folder, **options):
        address = (folder / "index.html").as_uri()
        contexts.append(browser.new_context(offline=True, **options))
        page = contexts[-1].new_page()
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", complaints.append)
        page.on("request", lambda request: request.url == address or complaints.append(request.url))
        page.goto(address)
        return page

    yield open_report
    for context in contexts:
        context.close()
    assert complaints == []
