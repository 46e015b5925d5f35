"""`pacproof ask`, and `ask` as a function."""

import argparse
import sys
from functools import partial

from pacproof.checks.cli.options import (
    add_fresh,
    add_json,
    add_timeout,
    allow_leading_minus,
    require_limits,
)
from pacproof.checks.core.processes.limits import DEFAULT_TIMEOUT
from pacproof.checks.language.options import Texts
from pacproof.checks.language.reader import Setting, read
from pacproof.checks.output.views.ask import answer_json, print_answer
from pacproof.checks.output.views.checked import Checked
from pacproof.checks.output.views.console import Console
from pacproof.checks.output.views.scopes import print_repair
from pacproof.checks.refuter.points import Kind
from pacproof.checks.tools.ask.asking import answer_to, with_repair

_KINDS: dict[Kind, str] = {"nat": "0, 1, 2, ...", "int": "the integers", "real": "the reals"}


def configure(parser: argparse.ArgumentParser) -> None:
    allow_leading_minus(parser)
    parser.add_argument(
        "statement",
        metavar="STATEMENT",
        help="such as 'Let x > 0. Then 1 + x < e^x.', plain or LaTeX; - reads standard input",
    )
    for kind, values in _KINDS.items():
        parser.add_argument(
            f"--{kind}",
            action="append",
            default=[],
            metavar="VARS",
            help=f"variables that range over {values}, separated by commas",
        )
    parser.add_argument(
        "--given", action="append", default=[], metavar="H", help="a hypothesis; may be repeated"
    )
    parser.add_argument(
        "--up-to",
        type=_natural,
        metavar="N",
        help="try every integer from -N and every natural to N, and accept `bounded`",
    )
    parser.add_argument(
        "--repair",
        action=argparse.BooleanOptionalAction,
        help="after a counterexample, look for a repair (the default, except with --json)",
    )
    add_timeout(parser, DEFAULT_TIMEOUT, "the whole question")
    add_fresh(parser)
    add_json(parser)


def run(arguments: argparse.Namespace) -> int:
    declared = {kind: getattr(arguments, kind) for kind in _KINDS}
    text = sys.stdin.read() if arguments.statement == "-" else arguments.statement
    question = read(text, **declared, given=arguments.given)
    (answer,) = answer_to(
        question.term,
        seconds=arguments.timeout,
        up_to=arguments.up_to,
        remembers=not arguments.fresh,
    ).claims
    if not arguments.json:
        print_answer(Console(), answer)
        sys.stdout.flush()
    if not arguments.json if arguments.repair is None else arguments.repair:
        answer = with_repair(
            answer, question.term, seconds=arguments.timeout, remembers=not arguments.fresh
        )
    if arguments.json:
        Console().json(answer_json(answer))
    else:
        print_repair(Console(), answer)
    return 0 if answer.as_expected else 1


def ask(
    text: str,
    *,
    nat: Texts = (),
    int: Texts = (),
    real: Texts = (),
    given: Texts = (),
    setting: Setting | None = None,
    up_to: int | None = None,
    timeout: float = DEFAULT_TIMEOUT,
    repair: bool = False,
    fresh: bool = False,
) -> Checked:
    """Prove or refute the statement that `formula` reads from the same arguments."""
    require_limits(timeout=timeout)
    question = read(text, nat=nat, int=int, real=real, given=given, setting=setting, option="{}=")
    checked = answer_to(
        question.term, seconds=timeout, up_to=up_to, repairs=repair, remembers=not fresh
    )
    return Checked(checked, partial(print_answer, result=checked.claims[0]))


def _natural(text: str) -> int:
    if not (text.isdecimal() and len(text) < 100):
        raise argparse.ArgumentTypeError(f"give a whole number such as 30, not {text[:20]!r}")
    return int(text)
