"""Puts an obligation to z3 or cvc5.

Each solver tries a few fixed strategies under limits that count steps and not seconds, so an
answer does not depend on the load of the machine. The runner adds a hard limit on time.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module
from random import Random
from typing import Any, Literal

from pacproof.checks.core.errors import InputError
from pacproof.checks.core.processes.children import Died, TimedOut, run_limited
from pacproof.checks.core.solvers.smtlib import PURE_REAL_LOGIC

Answer = Literal["unsat", "sat", "unknown"]

# A short try without nonlinear arithmetic, which settles nearly every step.
_Z3_FIRST_TRY = "smt", {
    "rlimit": 30_000, "auto_config": False, "arith.nl": False, "model": False,
    "string_solver": "none", "mbqi.max_iterations": 8,
}  # fmt: skip
_Z3_FIRST_REAL_TRY = "nlsat", {"rlimit": 10_000}
_Z3_STRATEGIES: tuple[tuple[str, dict[str, object]], ...] = (
    ("smt", {"rlimit": 150_000}),
    ("smt", {"rlimit": 400_000, "mbqi": False, "auto_config": False, "random_seed": 1}),
    ("general", {"rlimit": 600_000}),
)
# About a second's worth. With a quantifier, most of the steps that fail would use all of it.
_Z3_WITHOUT_QUANTIFIERS: tuple[tuple[str, dict[str, object]], ...] = (
    *_Z3_STRATEGIES,
    ("general", {"rlimit": 4_000_000}),
)
_Z3_REAL_STRATEGIES: tuple[tuple[str, dict[str, object]], ...] = (
    ("nlsat", {"rlimit": 300_000}),
    ("smt", {"rlimit": 600_000}),
    ("nlsat", {"rlimit": 1_500_000}),
)
_CVC5_STRATEGIES = (
    {"enum-inst": "true", "nl-ext-tplanes": "true", "rlimit-per": "100000"},
    {"nl-cov": "true", "nl-ext": "none", "rlimit-per": "100000"},
    {"enum-inst": "true", "nl-cov": "true", "simplification": "none", "rlimit-per": "200000"},
    {"enum-inst": "true", "enum-inst-interleave": "true", "rlimit-per": "200000"},
    {"mbqi": "true", "rlimit-per": "100000"},
    {"mbqi": "true", "mbqi-enum": "true", "rlimit-per": "100000"},
)
_CVC5_FIRST_TRY = {"nl-cov": "false", "nl-ext": "light", "rlimit-per": "3000"}
_CVC5_COVERINGS = {"nl-ext": "none", "nl-cov-var-elim": "false", "rlimit-per": "40000"}
_CVC5_REAL_STRATEGIES = (
    {"rlimit-per": "60000"},
    {"nl-cov": "false", "nl-ext": "full", "nl-ext-tplanes": "true", "rlimit-per": "100000"},
)
_CVC5_VARIABLE_ORDERS = 24
_CVC5_SECONDS_IN_TURN = 3


class _Workbench:
    """Setting z3 up takes longer than most steps do, so the quick tries of a proof share one."""

    def __init__(self) -> None:
        self._z3 = import_module("z3")
        self._context = self._z3.Context()
        self._solvers: dict[str, Any] = {}
        self._settled: set[str] = set()

    def is_plainly_unsat(self, script: str) -> bool:
        if script in self._settled:
            return True
        logic, _, commands = script.partition("\n")
        engine, options = _Z3_FIRST_REAL_TRY if logic == PURE_REAL_LOGIC else _Z3_FIRST_TRY
        solver = self._solvers.pop(engine, None)
        if solver is None:
            solver = _z3_solver(self._context, engine, options)
        # The solver's scope holds the assertions, and that of its parser the declarations.
        solver.push()
        solver.from_string(f"(push 1){commands}")
        if solver.check() != self._z3.unsat:
            return False
        solver.from_string("(pop 1)")
        solver.pop()
        self._solvers[engine] = solver
        self._settled.add(script)
        return True


# At most one, with nothing asserted and nothing declared.
_idle_benches: list[_Workbench] = []
_keeps_the_bench = False


def _z3_solver(context: Any, engine: str, options: Mapping[str, object]) -> Any:
    z3 = import_module("z3")
    if engine == "nlsat":
        solver = z3.Tactic("qfnra-nlsat", context).solver()
    else:
        solver = z3.SimpleSolver(context) if engine == "smt" else z3.Solver(ctx=context)
    # z3 would report Ctrl-C as `unknown`.
    solver.set(ctrl_c=False, **options)
    return solver


def _ask_z3(script: str) -> Answer:
    z3 = import_module("z3")
    # z3 raises if the steps run out while it takes the assertions in.
    with suppress(z3.Z3Exception):
        # After an exception the bench is not used again.
        bench = _idle_benches.pop() if _idle_benches else _Workbench()
        is_unsat = bench.is_plainly_unsat(script)
        _idle_benches.append(bench)
        if is_unsat:
            return "unsat"
    # A search turns on what its context has seen, and a process skips the laws that it has proved.
    context = z3.Context()
    is_quantified = "(forall " in script or "(exists " in script
    strategies = _Z3_STRATEGIES if is_quantified else _Z3_WITHOUT_QUANTIFIERS
    if script.startswith(PURE_REAL_LOGIC):
        strategies = _Z3_REAL_STRATEGIES
    for engine, options in strategies:
        solver = _z3_solver(context, engine, options)
        solver.from_string(script)
        with suppress(z3.Z3Exception):
            if (answer := solver.check()) != z3.unknown:
                return "unsat" if answer == z3.unsat else "sat"
    return "unknown"


def _is_large(script: str) -> bool:
    """On fewer unknowns, coverings take less time than a child process does."""
    return script.count("(declare-fun") >= 5


def _cvc5_attempts(script: str) -> Iterator[tuple[str, dict[str, str]]]:
    if not script.startswith(PURE_REAL_LOGIC):
        yield from ((script, options) for options in _CVC5_STRATEGIES)
        return
    if _is_large(script):
        yield script, _CVC5_FIRST_TRY
    yield script, _CVC5_COVERINGS
    yield script, _CVC5_REAL_STRATEGIES[0]
    # Its decision procedure gives up on some orders of the variables and not on others.
    logic, *lines = script.splitlines()
    declarations = [line for line in lines if line.startswith("(declare-fun")]
    rest = [line for line in lines if not line.startswith("(declare-fun")]
    for seed in range(_CVC5_VARIABLE_ORDERS):
        Random(seed).shuffle(declarations)
        yield "\n".join([logic, *declarations, *rest]), _CVC5_COVERINGS
    yield script, _CVC5_REAL_STRATEGIES[1]


def _try_cvc5(script: str, options: dict[str, str]) -> Answer:
    cvc5 = import_module("cvc5")
    solver = cvc5.Solver(cvc5.TermManager())
    for name, value in options.items():
        solver.setOption(name, value)
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script, "obligation")
    output = ""
    while not (command := parser.nextCommand()).isNull():
        output += command.invoke(solver, parser.getSymbolManager())
    return "unsat" if output.strip() == "unsat" else "sat" if output.strip() == "sat" else "unknown"


def _cvc5_answers(script: str) -> Iterator[Answer]:
    """Coverings count few of their steps. An attempt that overruns waits until the others fail."""
    by_default = "true" if script.startswith(PURE_REAL_LOGIC) else "false"
    overran = []
    for text, options in _cvc5_attempts(script):
        attempt = partial(_try_cvc5, text, options)
        if options.get("nl-cov", by_default) == "false" or not _is_large(script):
            yield attempt()
            continue
        try:
            yield run_limited(attempt, seconds=_CVC5_SECONDS_IN_TURN)
        except (TimedOut, Died):
            overran.append(attempt)
    yield from (attempt() for attempt in overran)


def _ask_cvc5(script: str) -> Answer:
    return next((answer for answer in _cvc5_answers(script) if answer != "unknown"), "unknown")


def _ask_both(script: str) -> Answer:
    """A step is believed only if neither solver doubts it."""
    answer = _ask_z3(script)
    return "unknown" if answer == "unsat" and _ask_cvc5(script) != "unsat" else answer


_SOLVERS: dict[str, Callable[[str], Answer]] = {"z3": _ask_z3, "cvc5": _ask_cvc5, "both": _ask_both}
_chosen = "z3"


@contextmanager
def using(name: str) -> Iterator[None]:
    """Choose the solver of this process, and of the children that it forks meanwhile."""
    global _chosen
    if name not in _SOLVERS:
        raise InputError(f"there is no solver {name!r}; choose z3, cvc5 or both")
    try:
        _load(name)
    except ImportError as missing:
        raise InputError(
            f"{missing.name or name} is not installed; "
            "in the project's folder, run: pip install '.[verify]'"
        ) from None
    before, _chosen = _chosen, name
    try:
        yield
    finally:
        _chosen = before


def _load(name: str) -> None:
    for each in ("z3", "cvc5") if name == "both" else (name,):
        import_module(each)


def preload() -> None:
    _load(_chosen)


def forget() -> None:
    """Start afresh, so that earlier obligations cannot sway the search in later ones."""
    if not _keeps_the_bench:
        _idle_benches.clear()


@contextmanager
def unforgetting() -> Iterator[None]:
    """Let proofs share one setup. What fails meanwhile may have failed for that reason."""
    global _keeps_the_bench
    before, _keeps_the_bench = _keeps_the_bench, True
    try:
        yield
    finally:
        _keeps_the_bench = before


def decide(script: str) -> Answer:
    return _SOLVERS[_chosen](script)
