"""The modules of a review. A manuscript's text enters them only as string literals."""

from __future__ import annotations

import hashlib
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from pacproof.checks.claims.steps import Surroundings
from pacproof.checks.core.logic.ascii import to_ascii
from pacproof.checks.tools.manuscripts.drafts import Draft, Drafter, Marked, failed_on
from pacproof.checks.tools.manuscripts.proofs import Introduction, Step, lines_of
from pacproof.checks.tools.manuscripts.results import Item, Manuscript

PAPER, SETTING = "paper.py", "setting"
# It tells a later import whether the module was edited, and whether the paper changed.
SEAL = re.compile(r"^# Imported as (\w{12}) from (\w{12})\.\r?$", re.MULTILINE)

_TO_CONFIRM = """\
# A draft, in the paper's own words. `pacproof show` on this file prints how it is read.
# If that is what the author means, remove draft=True.
"""
_TO_STATE = """\
# The marked phrases were not read. Say them in other words, and take the marks away.
"""
_STEPS = """
# The displayed steps of the proof. One that is marked was not read, and is not checked.
"""


def digest(*texts: str) -> str:
    words = "\0".join(" ".join(text.split()) for text in texts)
    return hashlib.sha256(words.encode(errors="replace")).hexdigest()[:12]


def sealed(text: str, origin: str) -> str:
    return f"{text}\n# Imported as {digest(text)} from {origin}.\n"


def is_as_imported(text: str) -> bool:
    found = SEAL.search(text)
    return found is not None and found[1] == digest(SEAL.sub("", text))


def without_numbers(text: str) -> str:
    """The numbers of other results are no part of what one says."""
    return re.sub(r"\b([A-Z][a-z]+)[~ ][A-Z]?[\d.]*\d\b", r"\1", text)


@dataclass(frozen=True)
class Module:
    # Of its file, and of its claim's id.
    stem: str
    place: str
    item: Item
    draft: Draft
    lines: list[Introduction | Step]

    @property
    def steps(self) -> list[Step]:
        return [each for each in self.lines if isinstance(each, Step)]

    @property
    def origin(self) -> str:
        """A digest of all that the paper says of it."""
        proofs = (each.passage.text for each in self.item.proofs)
        texts = (self.item.text, *proofs, *(each.text for each in self.draft.under))
        return digest(*map(without_numbers, texts))

    @property
    def state(self) -> str:
        unread = len(self.draft.statement.phrases)
        said = (
            f"{unread} phrase{'s' * (unread > 1)} to reword" if unread else "its setting to reword"
        )
        read = sum(each.is_read for each in self.steps)
        steps = f"; {read} step{'s' * (read > 1)} from its proof" * bool(read)
        return f"{'a draft to confirm' if self.draft.whole else said}{steps}"


class Import:
    """All that one version of a manuscript gives."""

    def __init__(self, name: str, manuscript: Manuscript) -> None:
        self._name, self.manuscript = name, manuscript
        self.modules: list[Module] = []
        drafter, seen = Drafter(manuscript.items), Counter[str]()
        for item in manuscript.results:
            stem = f"{item.kind}_{_number(item)}"
            seen[stem] += 1
            # Two results may be printed with one number, or with none.
            place = item.name if seen[stem] == 1 else f"{item.name} ({seen[stem]})"
            stem += f"__{seen[stem]}" if seen[stem] > 1 else ""
            self.modules.append(Module(stem, place, item, *_drafted(drafter, item)))
        used = (m.draft.under[: at + 1] for m in self.modules for at in range(len(m.draft.under)))
        self._settings = {items: drafter.settings[items][0] for items in used}
        self._names: dict[tuple[Item, ...], str] = {}
        for items in self._settings:
            own = "_and_".join(f"{_word(each.heading)}_{_number(each)}" for each in items)
            self._names[items] = own + f"__{len(self._names)}" * (own in self._names.values())

    @property
    def files(self) -> dict[str, str]:
        authors, title = literal(self.manuscript.authors), literal(self.manuscript.title)
        fields = [authors, title, *(f"{name}={code}" for name, code in self.fields(0).items())]
        head = '"""The manuscript under review."""\n\nimport pacproof as pp\n\n'
        files = {PAPER: f"{head}{_call('paper = pp.Paper', fields)}\n"}
        files |= {f"{SETTING}.py": self.setting_module} if self._settings else {}
        return files | {f"{each.stem}.py": self.text_of(each) for each in self.modules}

    def fields(self, indent: int) -> dict[str, str]:
        """Those of the `Paper` that each version has anew."""
        parts = {each.place: len(re.findall(r"\\item\b", each.item.text)) for each in self.modules}
        counts = (f"{literal(place)}: {count}" for place, count in parts.items() if count > 1)
        return {
            "version": literal(self.manuscript.version),
            "results": str(len(self.modules)),
            "outline": listed(map(literal, parts), indent),
            "parts": listed(counts, indent, "{}"),
        }

    @property
    def setting_origin(self) -> str | None:
        texts = (f"{self._names[items]} {each.text}" for items, each in self._settings.items())
        return digest(*texts) if self._settings else None

    @property
    def setting_module(self) -> str:
        text = '"""What the results assume or take as defined."""\n\nimport pacproof as pp\n'
        for items, marked in self._settings.items():
            fields = [_paragraph(marked.text)]
            fields += [f"setting={self._names[items[:-1]]}"] if items[1:] else []
            advice = _TO_STATE + _unread(marked) if marked.marks else ""
            text += f"\n{_origin(items[-1])}{advice}"
            text += f"{self._names[items]} = pp.Setting({', '.join(fields)})\n"
        return sealed(text, self.setting_origin or "")

    def text_of(self, module: Module, setting_file: str = SETTING) -> str:
        item, draft, place = module.item, module.draft, module.place
        fields = [
            literal(f"{self._name}.{module.stem.replace('_', '-')}"),
            f'kind="{item.kind}"',
            f"source=paper.at({literal(place)})",
            "text=TEXT",
            "statement=STATEMENT",
        ]
        imports = "from paper import paper\n"
        if draft.under:
            imports += f"from {setting_file} import {self._names[draft.under]}\n"
            fields.append(f"setting={self._names[draft.under]}")
        if item.refers_to:
            fields.append(f"remarks={literal(f'Its proof refers to {_joined(item.refers_to)}.')}")
        marks = draft.statement.marks
        fields += [] if marks else ["draft=True"]
        advice = _TO_STATE + _unread(draft.statement) if marks else _TO_CONFIRM
        text = (
            f"{literal(f'{place}: {item.note}' if item.note else place, quotes=3)}\n\n"
            f"{imports}\nimport pacproof as pp\n\n"
            f"{_origin(item)}TEXT = {_paragraph(item.text)}\n\n"
            f"{advice}STATEMENT = {_paragraph(draft.statement.text)}\n\n"
            f"{_call('claim = pp.Claim', fields)}\n"
        )
        lines = "".join(map(_line, module.lines))
        return sealed(text + (_STEPS + lines if module.steps else ""), module.origin)


def _drafted(drafter: Drafter, item: Item) -> tuple[Draft, list[Introduction | Step]]:
    try:
        draft = drafter.draft(item)
        surroundings = Surroundings(draft.statement.text, draft.setting, draft.whole)
        return draft, lines_of(item.proofs, surroundings)
    except Exception as fault:
        # Whatever goes wrong costs this result, and never the import.
        return Draft(failed_on(item.text, fault), (), None, None), []


def _joined(names: Iterable[str]) -> str:
    return ", ".join(names)


def _word(heading: str) -> str:
    return "".join(re.findall("[a-z]+", to_ascii(heading).lower())[:1]) or "setting"


def _number(item: Item) -> str:
    return "_".join(re.findall("[a-z0-9]+", to_ascii(item.number).lower())[:6]) or "unnumbered"


def _origin(item: Item) -> str:
    return f"# From line {item.where.line} of {literal(Path(item.where.file).name)}.\n"


def _unread(marked: Marked) -> str:
    def line(text: str) -> str:
        return "".join(each if each.isprintable() else " " for each in text)

    shown = ((phrase[:40] + "…" * bool(phrase[40:]), why) for phrase, why in marked.phrases)
    return "".join(f"#   {line(phrase)}: {line(why)}\n" for phrase, why in shown)


def _paragraph(text: str) -> str:
    return literal(f"\n{text}\n", quotes=3)


def _line(line: Introduction | Step) -> str:
    text = literal(line.text, quotes=3 if "\n" in line.text else 1)
    if isinstance(line, Introduction):
        return f"claim.introduce({text})\n"
    options = {"at": line.at, "given": line.given, "leans_on": line.leans_on}
    fields = "".join(f"    {name}={literal(value)},\n" for name, value in options.items() if value)
    return f"claim.step(\n    {text},\n{fields})\n"


def _call(head: str, fields: Iterable[str]) -> str:
    return head + listed(fields, 0, "()")


def listed(codes: Iterable[str], indent: int, brackets: str = "[]") -> str:
    """None of the codes may hold a string of several lines."""
    body = "".join(f"\n{code}," for code in codes).replace("\n", "\n    ")
    text = f"{brackets[0]}{body}\n{brackets[1]}" if body else brackets
    return text.replace("\n", "\n" + "    " * indent)


def literal(text: str, quotes: int = 1) -> str:
    """As readable as is safe. With one quote it is a single line, and so fits in a comment."""
    fence, seen = '"' * quotes, re.sub("[\n\t]", "", text) if quotes > 1 else text
    if not seen.isprintable() or fence in text or text.endswith(("\\", '"')):
        return repr(text)
    return "r" * ("\\" in text) + fence + text + fence
