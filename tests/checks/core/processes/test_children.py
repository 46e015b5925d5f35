import os
import signal
import subprocess
import sys
import time

import pytest

from pacproof.checks.core.errors import InputError
from pacproof.checks.core.processes.children import (
    Children,
    Died,
    Ended,
    Message,
    TimedOut,
    run_limited,
)
from pacproof.checks.core.processes.progress import note_progress


def fail(error):
    raise error


def test_a_value_larger_than_a_pipe_comes_back():
    assert run_limited(lambda: "∀" * 10**6, seconds=60) == "∀" * 10**6


def test_a_loop_is_stopped():
    with pytest.raises(TimedOut, match=r"time limit of 0\.1 s"):
        run_limited(lambda: sum(range(10**18)), seconds=0.1)


def test_progress_is_reported_and_buys_no_time():
    def work():
        while True:
            note_progress(lambda: "seven steps")

    with pytest.raises(TimedOut, match="limit of 2 s, after seven steps"):
        run_limited(work, seconds=2)


def test_progress_is_forgotten_at_the_next_message():
    def work(send):
        note_progress(lambda: "the first task")
        send("done")
        time.sleep(60)

    with Children() as children:
        children.start(work, seconds=2)
        assert children.next_event()[1] == Message("done")
        assert str(children.next_event()[1].failure).endswith("limit of 2 s")


def test_bad_input_stays_bad_input():
    with pytest.raises(InputError, match="no such weight"):
        run_limited(lambda: fail(InputError("no such weight")), seconds=60)


@pytest.mark.parametrize(
    ("function", "reason"),
    [
        (lambda: 1 // 0, "ZeroDivisionError"),
        (lambda: sys.exit(3), r"called exit\(3\)"),
        (lambda: os._exit(0), "exited with status 0"),
        (lambda: os.kill(os.getpid(), signal.SIGSEGV), "killed by SIGSEGV"),
        (lambda: fail(KeyboardInterrupt()), "KeyboardInterrupt"),
        (lambda: len(bytes(1 << 30)), "ran out of memory"),
        (lambda: lambda: 0, "lambda"),
        (input, "EOFError"),
    ],
)
def test_each_way_of_not_returning_is_named(function, reason):
    with pytest.raises(Died, match=reason):
        run_limited(function, seconds=60, memory_bytes=1 << 28)


def test_a_death_is_noticed_while_a_grandchild_holds_the_pipe():
    def leave_a_grandchild():
        if os.fork() == 0:
            time.sleep(600)
        os._exit(7)

    with pytest.raises(Died, match="status 7"):
        run_limited(leave_a_grandchild, seconds=60)


def test_what_a_child_prints_goes_nowhere(capfd):
    def chatter():
        print("∀ out")
        print("err", file=sys.stderr)
        return os.write(1, b"raw") + os.write(2, b"raw")

    assert run_limited(chatter, seconds=60) == 6
    assert capfd.readouterr() == ("", "")


def test_messages_sent_before_a_death_arrive_in_order():
    def count_then_die(send):
        for number in range(3):
            send(number)
        os._exit(1)

    with Children() as children:
        children.start(count_then_die, seconds=60)
        *messages, last = (children.next_event()[1] for _ in range(4))
    assert messages == [Message(0), Message(1), Message(2)]
    assert isinstance(last, Ended)
    assert isinstance(last.failure, Died)


FAMILY = """
import os, subprocess, sys, time
from pacproof.checks.core.processes.children import Children, run_limited

def nested():
    sleeper = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])
    os.write(report, f"{os.getppid()} {os.getpid()} {sleeper.pid}\\n".encode())
    sum(range(10**18))

report = os.dup(1)
with Children() as children:
    for _ in range(2):
        children.start(lambda send: run_limited(nested, seconds=600), seconds=600)
    children.next_event()
"""


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM, signal.SIGINT])
def test_no_descendant_outlives_the_parent(number, survivors):
    with subprocess.Popen(
        [sys.executable, "-c", FAMILY], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as parent:
        family = [int(pid) for _ in range(2) for pid in parent.stdout.readline().split()]
        parent.send_signal(number)
    assert len(family) == 6
    assert survivors(family) == []


@pytest.mark.parametrize("closed", [(0,), (0, 2), (0, 1, 2)])
def test_a_parent_without_standard_streams(closed):
    def without_streams():
        for descriptor in closed:
            os.close(descriptor)
        return run_limited(lambda: 7, seconds=60)

    assert run_limited(without_streams, seconds=60) == 7


def test_many_threads_fit_in_the_limit_on_a_machine_with_many_cores():
    script = """
import threading
from pacproof.checks.core.processes.children import run_limited

def work():
    together = threading.Barrier(33, timeout=30)
    def hold():
        kept = bytearray(10_000)
        together.wait()
        together.wait()
    for _ in range(32):
        threading.Thread(target=hold).start()
    together.wait()
    return len(bytes(1 << 30))

print(run_limited(work, seconds=60))
"""
    # The number of arenas that glibc allows with eight cores.
    many_cores = os.environ | {"MALLOC_ARENA_MAX": "64"}
    assert int(subprocess.check_output([sys.executable, "-c", script], env=many_cores)) == 1 << 30
