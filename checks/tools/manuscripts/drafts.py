"""A result's text as a statement: read whole, or else with each phrase that is not read marked."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from pacproof.checks.claims.steps import declares, letters_in
from pacproof.checks.core.errors import InputError
from pacproof.checks.language.grammar.phrases import LEXICON
from pacproof.checks.language.names import as_latex
from pacproof.checks.language.places import Unread
from pacproof.checks.language.prose import CLOSES_MARK, OPENS_MARK, has_marks, pieces, sentences
from pacproof.checks.language.reader import Setting, Statement, read
from pacproof.checks.tools.manuscripts.results import Item

_TRIES_PER_SENTENCE = 8
_KEY = re.compile(r"\{[\w:-]{4,}\}")
_PHRASE = re.compile(
    r"(?:[\s~]*(?!(?:then|and|let|such|if)\b)(?:\b[\w'’-]+|\\[a-zA-Z]+|\{[^{}$]*\}))*"
)
_ADVICE = {
    r"\\[a-zA-Z]*ref\b": "this points to another place in the paper; write out what stands there",
    r"\\cite": "this points to another work; write out what it takes from there, if anything",
    r"\\item\b|\\(?:begin|end)\{(?:enumerate|itemize)": 'write a list as "(i) …; (ii) …"',
}
# These are read only after a conclusion.
_GOES_ON = re.compile(r"(?:Moreover|Furthermore|Hence|In\s+particular|As\s+a\s+consequence)\b")
_OPTIONS = re.compile("declare it with --.*")
_ASSUMED = re.compile("assum|condition|hypothes|setting", re.IGNORECASE)
_DEFINED = re.compile("defin|notation", re.IGNORECASE)
_NUMBERS = r"[A-Z]?[\d.]*\d(?:(?:,|,? and|,?~and)[~\s]+(?:[A-Z]\w+[~\s])?[A-Z]?[\d.]*\d)*"
_NAMED = rf"(?P<heading>[A-Z][a-z]+?)s?[~\s]+(?P<numbers>{_NUMBERS})"
# The ways in which a result says that it takes over an assumption or a definition, and no more.
_TAKING_OVER = [
    re.compile(rf"(?:^|(?<=\.\s)){pattern}\s*".replace(" ", r"\s+"))
    for pattern in (
        rf"Under {_NAMED},?",
        rf"(?:Suppose|Assume|Let)(?: that)? {_NAMED}(?: holds?| (?:is|are|be) satisfied)?\.",
        rf"If {_NAMED} (?:holds?|(?:is|are) satisfied),(?: then)?",
        rf"(?:With|Using|In) the (?:notation|setting) of {_NAMED},",
    )
]


class Mark(NamedTuple):
    start: int
    end: int
    why: str


@dataclass(frozen=True)
class Marked:
    source: str
    marks: tuple[Mark, ...] = ()

    @property
    def text(self) -> str:
        """With the marks written in."""
        text, limit = self.source, len(self.source)
        for start, end, _ in sorted(self.marks, reverse=True):
            if start < min(end, limit):
                inside, rest = text[start : min(end, limit)], text[min(end, limit) :]
                text, limit = f"{text[:start]}{OPENS_MARK}{inside}{CLOSES_MARK}{rest}", start
        return text

    @property
    def phrases(self) -> list[tuple[str, str]]:
        found = ((" ".join(self.source[a:b].split()), why) for a, b, why in sorted(self.marks))
        return list(dict.fromkeys(found))


def failed_on(text: str, fault: Exception) -> Marked:
    why = f"pacproof failed on this, which is a fault of its own ({type(fault).__name__})"
    return Marked(text, (Mark(0, len(text), why),))


@dataclass(frozen=True)
class Draft:
    statement: Marked
    # The definitions and assumptions that it is read under.
    under: tuple[Item, ...]
    setting: Setting | None
    # None unless it is read whole.
    whole: Statement | None


class Drafter:
    """Drafts the results of one manuscript, in order."""

    def __init__(self, items: Sequence[Item]) -> None:
        self._items = {item.name: item for item in items[::-1] if not item.kind}
        self._definitions = [
            each for each in items if not each.kind and _DEFINED.search(each.heading)
        ]
        self._order = {item: at for at, item in enumerate(items)}
        self.settings: dict[tuple[Item, ...], tuple[Marked, Setting]] = {}

    def draft(self, item: Item) -> Draft:
        text, under = self._without_references(item)
        for chosen in (under, *self._with_a_definition(item, under)):
            setting = self.setting_for(chosen)
            if not (item.troubles or has_marks(text) or (setting and setting.is_unfinished)):
                with suppress(InputError):
                    return Draft(Marked(text), chosen, setting, read(text, setting=setting))
        setting = self.setting_for(under)
        return Draft(
            _marked(text, _troubles(item, text), setting, concludes=True), under, setting, None
        )

    def setting_for(self, items: tuple[Item, ...]) -> Setting | None:
        """Each is built on the one for all but its last item."""
        if items and items not in self.settings:
            before, last = self.setting_for(items[:-1]), items[-1]
            marked = _marked(last.text, _troubles(last, last.text), before, concludes=False)
            self.settings[items] = marked, Setting(marked.text, setting=before)
        return self.settings[items][1] if items else None

    def _without_references(self, item: Item) -> tuple[str, tuple[Item, ...]]:
        text = item.text
        taken: list[Item] = []
        for pattern in _TAKING_OVER:
            if found := pattern.search(text):
                numbers = re.findall(r"[A-Z]?[\d.]*\d", found["numbers"])
                named = [self._items.get(f"{found['heading']} {number}") for number in numbers]
                headings = {found["heading"], *re.findall(r"[A-Z][a-z]+", found["numbers"])}
                if len(headings) == 1 and all(each and _is_context(each) for each in named):
                    text = text[: found.start()] + text[found.end() :]
                    taken += filter(None, named)
        taken += [each for each in item.mentions if not each.kind and _is_context(each)]
        return text, tuple(sorted(set(taken), key=self._order.__getitem__))

    def _with_a_definition(self, item: Item, under: tuple[Item, ...]) -> Iterator[tuple[Item, ...]]:
        """A result may use a name that a definition gave, and not say which. The last one holds."""
        text, _ = self._without_references(item)
        try:
            read(text, setting=self.setting_for(under))
        except Unread as error:
            wanted = letters_in(f"${as_latex(error.unknown)}$") if error.unknown else set()
        except InputError:
            return
        else:
            return
        earlier = [each for each in self._definitions if self._order[each] < self._order[item]]
        latest = next((e for e in earlier[::-1] if wanted and wanted <= letters_in(e.text)), None)
        if latest and latest not in under:
            yield tuple(sorted({*under, latest}, key=self._order.__getitem__))


def _is_context(item: Item) -> bool:
    return bool(_ASSUMED.search(item.heading) or _DEFINED.search(item.heading))


def _troubles(item: Item, text: str) -> list[Mark]:
    """Our own marks in a manuscript are a trouble too: they would pass for unread phrases."""
    marks = [
        Mark(*found.span(), why)
        for _, phrase, why in dict.fromkeys(each._replace(start=0) for each in item.troubles)
        for found in re.finditer(re.escape(phrase) + "(?![a-zA-Z])" * phrase[-1:].isalpha(), text)
    ]
    if item.troubles and not marks:
        return [Mark(0, len(text), item.troubles[0].why)]
    return marks


def _marked(text: str, marks: list[Mark], setting: Setting | None, *, concludes: bool) -> Marked:
    marker = _Marker(text, marks, None if setting and setting.is_unfinished else setting, concludes)
    whole = None if marks else marker.fault_in(text, concludes=concludes)
    if marks or whole:
        for start, end in sentences(text):
            marker.mark(start, end)
    if whole and not marks and not (setting and setting.is_unfinished):
        marks.append(Mark(0, len(text), _problem(whole)))
    return Marked(text, tuple(marks))


def _problem(fault: InputError) -> str:
    return fault.problem if isinstance(fault, Unread) else str(fault)


class _Marker:
    """Tries each sentence under those before it that were read, and looks past each fault."""

    def __init__(
        self, text: str, marks: list[Mark], setting: Setting | None, concludes: bool
    ) -> None:
        self._text, self._marks, self._setting, self._concludes = text, marks, setting, concludes
        self._given = self._concluded = ""
        self._has_stand_ins = self._lacks_conclusion = False
        # A sentence that was not read may well declare these.
        self._excused: set[str] = set()

    def fault_in(self, paragraph: str, *, concludes: bool) -> InputError | None:
        try:
            (read if concludes else Setting)(paragraph, setting=self._setting)
        except InputError as fault:
            return fault
        return None

    def mark(self, start: int, end: int) -> None:
        sentence = written = self._text[start:end]
        concludes = bool(self._concluded) or (self._concludes and not declares(sentence))
        for mark in self._marks:
            sentence = _blanked(sentence, mark.start - start, mark.end - start)
        if self._lacks_conclusion and _GOES_ON.match(sentence):
            self._concluded = self._concluded or "Then $0 = 0$. "
        for _ in range(_TRIES_PER_SENTENCE):
            before = self._given + self._concluded
            paragraph, shift = before + sentence, len(before)
            if (fault := self.fault_in(paragraph, concludes=concludes)) is None:
                self._concluded += f"{sentence} " * concludes
                self._given += f"{sentence} " * (not concludes)
                return
            is_placed = isinstance(fault, Unread) and fault.place.text == paragraph
            if not (is_placed and isinstance(fault, Unread) and fault.place.start >= shift):
                self._marks += [Mark(start, end, _problem(fault))] * (sentence == written)
                break
            first, last = fault.place.start - shift, fault.place.end - shift
            if not sentence[first:last].strip():
                first, last = 0, len(sentence)
            last = _end_of_phrase(sentence, first, last)
            mark = Mark(start + first, start + last, _why(fault, sentence[first:]))
            name = f"${as_latex(fault.unknown)}$" if fault.unknown else ""
            if name and last == fault.place.end - shift and self._stands_in_for(name):
                self._marks += [] if self._excused & letters_in(name) else [mark]
                continue
            # A fault that only our own stand-ins and blanks have made is not the paper's.
            if (sentence == written and not self._has_stand_ins) or _is_foreign(fault):
                self._marks.append(mark)
            # A bare _ would take what follows for its subscript.
            sentence = _blanked(sentence, first - sentence.endswith(("_", "^"), 0, first), last)
        self._excused |= letters_in(written)
        self._lacks_conclusion |= concludes

    def _stands_in_for(self, name: str) -> bool:
        given = f"{self._given}Let {name} be a real number. "
        if name in self._given or self.fault_in(given, concludes=False):
            return False
        self._given, self._has_stand_ins = given, True
        return True


def _is_foreign(fault: Unread) -> bool:
    """Whether the phrase is not read wherever it stands."""
    source, problem = fault.place.source, fault.problem
    is_named = problem.startswith((f"`{source}` is not read", f'"{source}" is not read'))
    is_script = source.startswith("{") and "script is not read" in problem
    return (is_named or is_script or "not read yet" in problem) and source.lower() not in LEXICON


def _why(fault: Unread, rest: str) -> str:
    """The reader's advice is for a typed statement, and some of it is for a command line."""
    fitting = (advice for start, advice in _ADVICE.items() if re.match(start, rest))
    return next(fitting, None) or _OPTIONS.sub('declare it first, with "Let"', fault.problem)


def _end_of_phrase(sentence: str, first: int, last: int) -> int:
    """The words after one that is not read belong to its phrase, as a command's key does."""
    if sentence[first:last] == "{":
        return _end_of_group(sentence, first) or last
    at = 0
    for piece in pieces(sentence):
        if at <= first < at + len(piece.source):
            rest = _KEY if piece.latex else _PHRASE
            found = rest.match(sentence, last, at + len(piece.source))
            is_command = sentence[first] == "\\"
            return found.end() if found and (is_command or not piece.latex) else last
        at += len(piece.source)
    return last


def _end_of_group(text: str, opening: int) -> int | None:
    depth = 0
    for found in re.finditer(r"\\.|[{}]", text[opening:]):
        depth += (found[0] == "{") - (found[0] == "}")
        if depth == 0:
            return opening + found.end()
    return None


def _blanked(text: str, start: int, end: int) -> str:
    start, end = max(start, 0), min(end, len(text))
    return text if start >= end else f"{text[:start]}{' ' * (end - start)}{text[end:]}"
