"""`p.auto()` alone on the first release's lemmas, each seeing only what was declared before it."""

import argparse
import signal
import sys
from collections import Counter, deque
from collections.abc import Iterator
from functools import partial
from importlib import import_module
from pathlib import Path
from random import Random

from pacproof.checks.claims.scripts import run_script
from pacproof.checks.claims.visible_lemmas import stock_for
from pacproof.checks.core.kernel import rules
from pacproof.checks.core.processes.children import Children, Message
from pacproof.checks.core.processes.limits import available_cores
from pacproof.checks.core.solvers import backends
from pacproof.checks.prover.auto.prover import Prover
from pacproof.checks.prover.proof import Proof

IDS = Path(__file__).with_name("prover_lemmas.txt").read_text(encoding="utf-8").split()
TARGET = 0.55
SECONDS_TO_CONFIRM = 120


def attempt(lemma, seconds: float, send) -> None:
    """It is killed once the search has used this much processor time."""
    signal.setitimer(signal.ITIMER_PROF, seconds)
    theorem = run_script(Proof.auto, lemma.statement, stock_for(lemma), explains=False).theorem
    signal.setitimer(signal.ITIMER_PROF, 0)
    if theorem is None:
        send("no proof")
        return
    # This stands if the second solver overruns.
    send("proved, not confirmed")
    with backends.using("cvc5"):
        try:
            for step in map(rules.derivation, rules.history(theorem)):
                if step.rule == "solve":
                    rules.solve(*step.inputs)
        except rules.Rejected:
            return
    send("proved")


def attempts(lemmas, seconds: float, jobs: int) -> Iterator[tuple[str, str]]:
    """The id and the outcome of each lemma, as its child ends."""
    waiting, ids, said = deque(lemmas), {}, {}
    with Children() as children:
        while waiting or ids:
            while waiting and len(ids) < jobs:
                lemma = waiting.popleft()
                work = partial(attempt, lemma, seconds)
                ids[children.start(work, seconds=SECONDS_TO_CONFIRM)] = lemma.id
            child, event = children.next_event()
            if isinstance(event, Message):
                said[child] = event.value
            else:
                yield ids.pop(child), said.pop(child, f"stopped: {event.failure}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ids", nargs="*", help="only these lemmas")
    parser.add_argument("--sample", type=int, default=len(IDS), help="how many lemmas to draw")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--seconds", type=float, default=10, help="of processor time, for each")
    parser.add_argument("--jobs", type=int, default=available_cores(), help="lemmas at a time")
    parser.add_argument("--verbose", action="store_true", help="print a line for each lemma")
    options = parser.parse_args()
    lemmas = {unit.id: unit for unit in stock_for(None).everything}
    # What the searches import is imported once, here.
    resources = Prover(stock_for(None)).resources
    _ = resources.rulebook, resources.methods, import_module("cvc5")
    chosen = options.ids or Random(options.seed).sample(IDS, min(options.sample, len(IDS)))
    outcomes: Counter[str] = Counter()
    for id, outcome in attempts([lemmas[id] for id in chosen], options.seconds, options.jobs):
        outcomes[outcome] += 1
        if options.verbose:
            print(f"{id}: {outcome}", flush=True)
    confirmed = outcomes["proved"]
    proved = confirmed + outcomes["proved, not confirmed"]
    share = proved / len(chosen)
    print(
        f"proved within {options.seconds:g} s: {proved} / {len(chosen)} = {share:.2f} "
        f"(target: at least {TARGET}){'' if share >= TARGET else ' MISSED'}"
    )
    print(f"confirmed by cvc5: {confirmed} / {proved}{'' if confirmed == proved else ' MISSED'}")
    return 0 if share >= TARGET and confirmed == proved else 1


if __name__ == "__main__":
    sys.exit(main())
