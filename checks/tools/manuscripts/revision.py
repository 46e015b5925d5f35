"""Brings a review up to date with a revised manuscript, and keeps all that the referee wrote.

A module that is still as it was imported is written anew. In any other, only strings that we wrote
change: the paper's text, a result's number and a step's line.
"""

from __future__ import annotations

import ast
import codecs
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import SequenceMatcher
from itertools import accumulate, count
from pathlib import Path

from pacproof.checks.core.errors import InputError
from pacproof.checks.runner.locations import python_files
from pacproof.checks.tools.manuscripts.modules import (
    PAPER,
    SEAL,
    SETTING,
    Import,
    Module,
    is_as_imported,
    listed,
    literal,
    without_numbers,
)

# Python's walk of a review skips a folder that starts with an underscore.
ASIDE = "_revised"
_LEAST_LIKENESS = 0.6


@dataclass
class Revision:
    # By their paths within the review. None is a file to delete.
    files: dict[str, bytes | None] = field(default_factory=dict)
    # For each result that is not as it was: its file, its place, and what has become of it.
    news: list[tuple[str, str, str]] = field(default_factory=list)


class _Source:
    """A module of the referee's, and the edits to make in it."""

    def __init__(self, file: Path, folder: Path) -> None:
        self.name = file.relative_to(folder).as_posix()
        try:
            self._content = file.read_bytes().removeprefix(codecs.BOM_UTF8)
            self.tree = ast.parse(text := self._content.decode())
        except (OSError, SyntaxError, ValueError) as error:
            raise InputError(f"cannot read {file}: {error}; mend it, then import again") from None
        self.is_untouched, self._seal = is_as_imported(text), SEAL.search(text)
        self.origin = self._seal[2] if self._seal else None
        self._starts = [0, *accumulate(map(len, self._content.splitlines(keepends=True)))]
        self._edits: dict[tuple[int, int], str] = {}

    def assigned(self, name: str) -> ast.expr | None:
        for node in self.tree.body:
            if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == name:
                return node.value
        return None

    def calls(self, method: str) -> list[ast.Call]:
        calls = (node for node in ast.walk(self.tree) if isinstance(node, ast.Call))
        return [each for each in calls if ast.unparse(each.func).rpartition(".")[2] == method]

    @property
    def text(self) -> str | None:
        return None if (found := _string(self.assigned("TEXT"))) is None else found.strip()

    def places(self) -> list[ast.expr]:
        """The strings that say where in the paper something is."""
        found = [call.args[0] for call in self.calls("at") if call.args]
        for call in self.calls("Erratum"):
            found += [
                *call.args[1:2],
                *(each.value for each in call.keywords if each.arg == "place"),
            ]
        found += [each.value for each in self.tree.body[:1] if isinstance(each, ast.Expr)]
        return [each for each in found if _string(each) is not None]

    def replace(self, node: ast.expr, code: str) -> None:
        start = self._starts[node.lineno - 1] + node.col_offset
        self._edits[
            start, self._starts[(node.end_lineno or 0) - 1] + (node.end_col_offset or 0)
        ] = code

    def set_keyword(self, call: ast.Call, name: str, code: str) -> None:
        if given := next((each.value for each in call.keywords if each.arg == name), None):
            self.replace(given, code)
            return
        last = call.keywords[-1].value if call.keywords else call.args[-1]
        end = self._starts[(last.end_lineno or 0) - 1] + (last.end_col_offset or 0)
        self._edits[end, end] = f"{self._edits.get((end, end), '')},\n    {name}={code}"

    def reseal(self, origin: str) -> None:
        if self._seal:
            start = len(self._seal.string[: self._seal.start(2)].encode())
            self._edits[start, start + len(origin)] = origin

    def edited(self) -> bytes | None:
        content = self._content
        for (start, end), code in sorted(self._edits.items(), reverse=True):
            content = content[:start] + code.encode() + content[end:]
        return content if content != self._content else None


def _string(node: ast.expr | None) -> str | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None


def _keyword(call: ast.Call, name: str) -> list[str]:
    """The strings in an argument."""
    given = (each.value for each in call.keywords if each.arg == name)
    return [
        text
        for value in given
        for part in ast.walk(value)
        if isinstance(part, ast.expr) and (text := _string(part))
    ]


def is_review(folder: Path) -> bool:
    return (folder / PAPER).is_file()


def revise(folder: Path, fresh: Import) -> Revision:
    sources = {each.name: each for each in (_Source(file, folder) for file in python_files(folder))}
    paper = sources.pop(PAPER)
    declared = paper.assigned("paper")
    if not isinstance(declared, ast.Call) or not (outline := _keyword(declared, "outline")):
        raise InputError(f"{folder} was not written by `new --from`, and is left alone")
    if _keyword(declared, "version") == [fresh.manuscript.version]:
        raise InputError(f"{folder} already has this version of the manuscript, and is left alone")
    earlier = _modules_by_place(sources.values(), outline)
    matched = _matched(earlier, fresh.modules)
    if not matched:
        raise InputError(
            f"{folder} reviews a manuscript with none of these results, and is left alone; "
            "choose another name"
        )
    revision = Revision()
    setting = _add_setting(revision, fresh, sources)
    moved = {old: module.place for old, module in matched.items()}
    moved |= {old: f"former {old}" for old in outline if old in earlier and old not in moved}
    changed = [moved.get(each, each) for each in _keyword(declared, "changed")]
    kept = {place: source for place, source in earlier.items() if not source.is_untouched}
    for place, source in earlier.items():
        module = matched.get(place)
        is_same = module is not None and _is_same(source, module)
        if not is_same:
            changed.append(moved[place])
        if place not in kept:
            revision.files[source.name] = None
        elif module is not None:
            _update(source, module)
            if not is_same:
                revision.files[f"{ASIDE}/{source.name}"] = fresh.text_of(module, setting).encode()
        if module is None:
            revision.news.append((source.name, place, "no longer in the manuscript"))
        elif place in kept and (not is_same or module.place != place):
            said = [f"was {place}"] * (module.place != place) + ["changed"] * (not is_same)
            revision.news.append((source.name, module.place, ", ".join(said)))
    theirs = [each for each in sources.values() if each.name not in revision.files]
    taken, known = {each.name for each in theirs}, set(moved.values())
    for module in fresh.modules:
        if module.place not in (moved[place] for place in kept):
            module = replace(module, stem=_free(module.stem, taken))
            revision.files[f"{module.stem}.py"] = fresh.text_of(module, setting).encode()
            if module.place in changed or module.place not in known:
                state = f"{'changed' if module.place in known else 'new'}; {module.state}"
                revision.news.append((f"{module.stem}.py", module.place, state))
    for source in theirs:
        _renumber(source, moved)
    with_work = {_result_in(_string(each) or "", moved) for s in theirs for each in s.places()}
    marked = [moved[old] for old in moved if old in with_work and moved[old] in changed]
    for name, code in fresh.fields(1).items():
        paper.set_keyword(declared, name, code)
    if marked or _keyword(declared, "changed"):
        paper.set_keyword(declared, "changed", listed(map(literal, marked), 1))
    for source in (paper, *theirs):
        if content := source.edited():
            revision.files[source.name] = content
    return revision


def _modules_by_place(sources: Iterable[_Source], outline: Sequence[str]) -> dict[str, _Source]:
    found: dict[str, _Source] = {}
    for source in sources:
        places = (_string(call.args[0]) for call in source.calls("at") if call.args)
        place = next((each for each in places if each and each in outline), None)
        if place and source.text is not None:
            found.setdefault(place, source)
    return found


def _words(text: str) -> list[str]:
    return without_numbers(text).split()


def _matched(earlier: Mapping[str, _Source], modules: Sequence[Module]) -> dict[str, Module]:
    """By their texts, since the numbers may have moved. The closest pairs go first."""
    texts = {place: _words(source.text or "") for place, source in earlier.items()}
    left = {module.place: module for module in modules}
    matched: dict[str, Module] = {}
    same: dict[tuple[str, ...], list[str]] = {}
    for module in modules:
        same.setdefault(tuple(_words(module.item.text)), []).append(module.place)
    for place, words in texts.items():
        if alike := same.get(tuple(words)):
            matched[place] = left.pop(alike.pop(alike.index(place) if place in alike else 0))
    scores = [
        (SequenceMatcher(None, texts[old], _words(module.item.text)).ratio(), old == new, old, new)
        for old in texts.keys() - matched.keys()
        for new, module in left.items()
    ]
    for likeness, is_in_place, old, new in sorted(scores, reverse=True):
        is_alike = likeness >= _LEAST_LIKENESS or (is_in_place and matched)
        if is_alike and old not in matched and new in left:
            matched[old] = left.pop(new)
    return matched


def _is_same(source: _Source, module: Module) -> bool:
    """An older module does not say what its proof and its assumptions were."""
    if source.origin:
        return source.origin == module.origin
    return _words(source.text or "") == _words(module.item.text)


def _update(source: _Source, module: Module) -> None:
    if (text := source.assigned("TEXT")) and source.text != module.item.text:
        source.replace(text, literal(f"\n{module.item.text}\n", quotes=3))
    source.reseal(module.origin)
    lines = {each.text: each.at for each in module.steps}
    for call in source.calls("step"):
        at = lines.get(_string(call.args[0]) or "") if call.args else None
        if at and _keyword(call, "at"):
            source.set_keyword(call, "at", literal(at))


def _result_in(place: str, results: Iterable[str]) -> str | None:
    found = (each for each in results if re.match(rf"{re.escape(each)}(?![\w.]| \(\d)", place))
    return max(found, key=len, default=None)


def _renumber(source: _Source, moved: Mapping[str, str]) -> None:
    for node in source.places():
        place = _string(node) or ""
        if (old := _result_in(place, moved)) and moved[old] != old:
            source.replace(node, literal(moved[old] + place.removeprefix(old)))


def _free(stem: str, taken: Collection[str]) -> str:
    stems = (stem if at == 1 else f"{stem}_v{at}" for at in count(1))
    return next(each for each in stems if f"{each}.py" not in taken)


def _add_setting(revision: Revision, fresh: Import, sources: Mapping[str, _Source]) -> str:
    """The module to import settings from. An older one stays, since claims may still use it."""
    if fresh.setting_origin is None:
        return SETTING
    for name, source in sources.items():
        if name.startswith(SETTING) and source.origin == fresh.setting_origin:
            return name.removesuffix(".py")
    stem = _free(SETTING, sources)
    revision.files[f"{stem}.py"] = fresh.setting_module.encode()
    return stem
