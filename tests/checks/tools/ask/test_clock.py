"""A stage's budget is spent by work, and not by waiting for a processor."""

import threading
import time

from pacproof import REAL, variables
from pacproof.checks.prover.auto.clock import Clock, searches_within
from pacproof.checks.prover.auto.solving import Guide


def test_waiting_spends_no_share_and_interrupts_nothing():
    share, interrupted = Clock(600).share(1, most=0.1), threading.Event()
    with share.interrupting(interrupted.set):
        time.sleep(0.2)
    assert not share.is_up
    assert not interrupted.is_set()


def test_a_limit_on_all_searches_binds_every_clock():
    endless = Clock(600)
    with searches_within(0):
        assert endless.is_up
    assert not endless.is_up


def test_work_spends_a_share_and_stops_the_solver():
    a, b, c, d, e = variables("a b c d e", REAL)
    hard = [
        a**5 * b + b**5 * c + c**5 * d + d**5 * e + e**5 * a == 7,
        a**4 + b**4 + c**4 + d**4 + e**4 == 3 + a * b * c * d * e,
        (a * b - c * d) ** 3 + (e - a * c) ** 5 == b * d - 11,
    ]
    share = Clock(600).share(1, most=0.2)
    assert Guide(share).solve(hard, [("qfnra-nlsat", 10**9)]) is None
    assert share.is_up
