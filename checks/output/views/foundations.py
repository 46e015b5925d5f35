"""What `show foundations` prints: the axioms, and the claims that use them."""

from collections.abc import Sequence

from pacproof.checks.claims.records import Result
from pacproof.checks.output.views.console import Console, counted
from pacproof.checks.output.views.legend import FOUNDATIONS
from pacproof.checks.output.views.text import in_a_row


def print_foundations(console: Console, axioms: Sequence[Result], claims: Sequence[Result]) -> None:
    console.paragraph(f"The foundations: {counted(len(axioms), 'axiom')}", style="bold")
    console.paragraph(FOUNDATIONS)
    # The axioms fit one screen only if the claims that use them are listed apart.
    users: dict[tuple[int, ...], list[str]] = {}
    for claim in claims:
        used = tuple(n for n, axiom in enumerate(axioms, 1) if axiom.entry.id in claim.foundations)
        if used:
            users.setdefault(used, []).append(claim.entry.id)
    for number, axiom in enumerate(axioms, 1):
        name = axiom.entry.id.removeprefix("foundations.")
        console.field(
            f"{number:>2}",
            in_a_row(f"{name}:", axiom.entry.statement),
            indent=0,
            label_width=3,
        )
    if users:
        console.heading("The claims that use them")
    width = min(max((len(_ranges(used)) for used in users), default=0) + 2, 22)
    for used in sorted(users, key=lambda used: (len(used), used)):
        console.field(_ranges(used), ", ".join(users[used]), label_width=width)


def _ranges(numbers: Sequence[int]) -> str:
    firsts = [n for n in numbers if n - 1 not in numbers]
    lasts = [n for n in numbers if n + 1 not in numbers]
    return ",".join(f"{a}" if a == b else f"{a}–{b}" for a, b in zip(firsts, lasts, strict=True))
