"""The claim modules for a manuscript. Its text enters them only as string literals."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from pacproof.checks.core.logic.ascii import to_ascii
from pacproof.checks.tools.manuscripts.drafts import Draft, Drafts, drafts_of
from pacproof.checks.tools.manuscripts.results import Item, Manuscript

PAPER = "paper.py"

_TO_STATE = """\
# It is unknown until you add `statement=`, such as pp.formula("x^2 >= x", real="x", given="x > 1").
"""
_TO_CONFIRM = """\
# The statement is a guess. Compare it with the text: is every hypothesis there, and is each
# variable of the right kind (nat includes 0)? Then remove draft=True, and it will be checked.
"""
_OTHERS = """
# More drafts. To check one, complete its hypotheses and remove the "# " from its lines.
"""


class Module(NamedTuple):
    file: str
    place: str
    drafts: Drafts
    text: str


def paper_module(manuscript: Manuscript, modules: Sequence[Module]) -> str:
    fields = [
        _literal(manuscript.authors),
        _literal(manuscript.title),
        f"version={_literal(manuscript.version)}",
        f"results={len(modules)}",
        _call("outline=", [_literal(each.place) for each in modules], "[]"),
    ]
    head = '"""The manuscript under review."""\n\nimport pacproof as pp\n\n'
    return f"{head}{_call('paper = pp.Paper', fields)}\n"


def result_modules(name: str, manuscript: Manuscript) -> list[Module]:
    modules, seen = [], Counter[str]()
    for item in manuscript.results:
        words = re.findall("[a-z0-9]+", to_ascii(item.number).lower())[:6] or ["unnumbered"]
        stem = "_".join([str(item.kind), *words])
        seen[stem] += 1
        # Two results may be printed with one number, or with none.
        place = item.name if seen[stem] == 1 else f"{item.name} ({seen[stem]})"
        stem += f"__{seen[stem]}" if seen[stem] > 1 else ""
        drafts = drafts_of(item.text, [each.passage.text for each in item.proofs])
        text = _module(f"{name}.{stem.replace('_', '-')}", place, item, drafts)
        modules.append(Module(f"{stem}.py", place, drafts, text))
    return modules


def _module(id: str, place: str, item: Item, drafts: Drafts) -> str:
    fields = [
        _literal(id),
        f'kind="{item.kind}"',
        f"source=paper.at({_literal(place)})",
        "text=TEXT",
    ]
    if item.refers_to:
        fields.append(
            f"remarks={_literal('Its proof refers to ' + ', '.join(item.refers_to) + '.')}"
        )
    advice = _TO_STATE
    if drafts.of_result:
        fields += [_statement(drafts.of_result[0]), "draft=True"]
        advice = _TO_CONFIRM + "".join(f"# Left out: {_literal(f)}\n" for f in drafts.unread)
    others = [
        _other(id, place, part, number, draft)
        for part, found, first in (("part", drafts.of_result[1:], 2), ("step", drafts.of_proof, 1))
        for number, draft in enumerate(found, first)
    ]
    title = f"{place}: {item.note}" if item.note else place
    return (
        f"{_literal(title, quotes=3)}\n\nfrom paper import paper\n\nimport pacproof as pp\n\n"
        f"# From line {item.where.line} of {_literal(Path(item.where.file).name)}.\n"
        f"TEXT = {_literal(chr(10) + item.text + chr(10), quotes=3)}\n\n"
        f"{advice}{_call('claim = pp.Claim', fields)}\n{_OTHERS * bool(others)}{''.join(others)}"
    )


def _other(id: str, place: str, part: str, number: int, draft: Draft) -> str:
    source = f"{place}, {'proof, ' * (part == 'step')}{part} {number}"
    fields = [_literal(f"{id}.{part}-{number}"), f'kind="{part}"', f"title={_literal(source)}"]
    fields += [f"source=paper.at({_literal(source)})", _statement(draft)]
    lines = _call(f"{part}_{number} = pp.Claim", fields).split("\n")
    return "\n" + "".join(f"# {line}\n" for line in lines)


def _statement(draft: Draft) -> str:
    fields = [_literal(draft.text)]
    for kind in ("nat", "int", "real"):
        fields += [f"{kind}={_literal(' '.join(draft.names(kind)))}"] if draft.names(kind) else []
    fields += [_call("given=", map(_literal, draft.given), "[]") if draft.given else "given=[]"]
    return _call("statement=pp.formula", fields)


def _call(head: str, fields: Iterable[str], brackets: str = "()") -> str:
    body = "".join(f"\n{field}," for field in fields).replace("\n", "\n    ")
    return f"{head}{brackets[0]}{body}\n{brackets[1]}"


def _literal(text: str, quotes: int = 1) -> str:
    """As readable as is safe. With one quote it is a single line, and so fits in a comment."""
    fence, seen = '"' * quotes, text.replace("\n", "") if quotes > 1 else text
    if not seen.isprintable() or fence in text or text.endswith(("\\", '"')):
        return repr(text)
    return "r" * ("\\" in text) + fence + text + fence
