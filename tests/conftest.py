"""Fixtures that tests of several layers share."""

import os
import re
import signal
import subprocess
import sys
import textwrap
import time
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def shared_folder(tmp_path_factory):
    """One for the whole run, however many processes share the tests."""
    folder = tmp_path_factory.getbasetemp()
    return folder.parent if "PYTEST_XDIST_WORKER" in os.environ else folder


@pytest.fixture(scope="session", autouse=True)
def _own_cache(shared_folder):
    """No test reads or fills the cache of whoever runs it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(shared_folder / "cache"))
        yield


@pytest.fixture(autouse=True)
def _no_patched_evidence(request):
    """What a patched engine finds must not be remembered for the other tests."""
    if "monkeypatch" in request.fixturenames:
        cache = request.getfixturevalue("tmp_path_factory").mktemp("cache")
        request.getfixturevalue("monkeypatch").setenv("XDG_CACHE_HOME", str(cache))


@pytest.fixture(scope="session", autouse=True)
def _interruptible():
    """A shell's background job ignores Ctrl-C, and so would the processes that tests interrupt."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def pacproof():
    """Run the command line in a fresh process: `pacproof("check", path, cwd=..., env={...})`."""

    def run(*arguments, cwd=None, env=None):
        return subprocess.run(
            [sys.executable, "-m", "pacproof", *map(str, arguments)],
            cwd=cwd,
            env={**os.environ, "PYTHONIOENCODING": "utf-8", "COLUMNS": "80", **(env or {})},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            timeout=900,
            check=False,
        )

    return run


@pytest.fixture(scope="session")
def is_as_shown():
    """Whether some output is what a page shows. A line of dots stands for lines left out."""

    def matches(output, shown):
        pattern = ".*".join(map(re.escape, re.split(r"(?m)^…\n", shown)))
        return re.fullmatch(pattern, output, re.DOTALL) is not None

    return matches


CLAIM_PRELUDE = """\
import os, sys, time
from pacproof import *
(n,) = nats("n")
def fact(id, statement=for_all(n, n + 1 > n), *, by=(), **options):
    claim = Claim(id, statement=statement, **options).over(n=range(4))
    if by is not None:
        claim.proof(lambda p: (p.intro(), p.qed(*by))[1])
    return claim
"""


@pytest.fixture(scope="session")
def write_claims():
    """Write a claim module. Its body starts at line 9, and `fact(id)` declares a proved claim."""

    def write(path, body):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(CLAIM_PRELUDE + textwrap.dedent(body).lstrip("\n"), encoding="utf-8")
        return path

    return write


def _is_running(pid):
    try:
        os.kill(pid, 0)
        status = Path(f"/proc/{pid}/stat").read_text() if sys.platform == "linux" else ""
    except (ProcessLookupError, FileNotFoundError):
        return False
    return ") Z " not in status


@pytest.fixture
def survivors():
    """Those of a test's own processes that refuse to end. They are killed, so none is left."""

    def find(pids):
        deadline = time.monotonic() + 10
        while (alive := [pid for pid in pids if _is_running(pid)]) and time.monotonic() < deadline:
            time.sleep(0.02)
        for pid in alive:
            os.kill(pid, signal.SIGKILL)
        return alive

    return find
