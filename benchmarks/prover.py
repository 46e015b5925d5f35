"""`p.auto()` alone on the first release's lemmas, each seeing only what was declared before it."""

import argparse
import signal
import sys
import time
from functools import partial
from pathlib import Path
from random import Random

from pacproof.checks.claims.scripts import run_script
from pacproof.checks.claims.stocks import stock_for
from pacproof.checks.kernel import rules
from pacproof.checks.processes.children import Died, TimedOut, run_limited
from pacproof.checks.solvers import backends
from pacproof.checks.tactics.proof import Proof

IDS = Path(__file__).with_name("prover_lemmas.txt").read_text(encoding="utf-8").split()
TARGET = 0.55
# For the second solver, and for a loaded machine.
WALL_SECONDS = 120


def attempt(lemma, seconds: float) -> tuple[float, bool] | None:
    """The processor time of the search, and whether cvc5 confirms each of its steps."""
    started = time.process_time()
    signal.setitimer(signal.ITIMER_PROF, seconds)
    theorem = run_script(Proof.auto, lemma.statement, stock_for(lemma), explains=False).theorem
    signal.setitimer(signal.ITIMER_PROF, 0)
    if theorem is None:
        return None
    spent = time.process_time() - started
    with backends.using("cvc5"):
        try:
            for step in map(rules.derivation, rules.history(theorem)):
                if step.rule == "solve":
                    rules.solve(*step.inputs)
        except rules.Rejected:
            return spent, False
    return spent, True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, default=len(IDS), help="how many lemmas to draw")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--seconds", type=float, default=10, help="of processor time, for each")
    parser.add_argument("--verbose", action="store_true", help="print a line for each lemma")
    options = parser.parse_args()
    lemmas = {unit.id: unit for unit in stock_for(None).everything}
    # What every search imports is imported once, here.
    run_script(Proof.auto, lemmas[IDS[0]].statement, stock_for(None), explains=False)
    chosen = Random(options.seed).sample(IDS, min(options.sample, len(IDS)))
    proved = confirmed = 0
    for id in chosen:
        try:
            work = partial(attempt, lemmas[id], options.seconds)
            outcome = run_limited(work, seconds=WALL_SECONDS)
        except (Died, TimedOut):
            outcome = None
        proved += outcome is not None
        confirmed += outcome is not None and outcome[1]
        if options.verbose:
            doubt = "" if outcome is None or outcome[1] else ", not confirmed"
            print(f"{id}: {f'{outcome[0]:.1f} s' if outcome else 'no proof'}{doubt}", flush=True)
    share = proved / len(chosen)
    print(
        f"proved within {options.seconds:g} s: {proved} / {len(chosen)} = {share:.2f} "
        f"(target: at least {TARGET}){'' if share >= TARGET else ' MISSED'}"
    )
    print(f"confirmed by cvc5: {confirmed} / {proved}{'' if confirmed == proved else ' MISSED'}")
    return 0 if share >= TARGET and confirmed == proved else 1


if __name__ == "__main__":
    sys.exit(main())
