"""The displayed steps of a proof, with what the proof has introduced before each."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import groupby, pairwise
from pathlib import Path
from typing import NamedTuple

from pacproof.checks.claims.steps import Surroundings, letters_in, linked
from pacproof.checks.core.errors import InputError
from pacproof.checks.language.prose import CLOSES_MARK, OPENS_MARK, pieces, sentences
from pacproof.checks.tools.manuscripts.results import Proof
from pacproof.checks.tools.manuscripts.wording import RELATION, only_derives

_OPENING = re.compile(
    r"(?:(?:Now|Next|First|Also|Further(?:more)?|Finally|Here),?\s+|We\s+(?:now\s+)?)*"
)
_NAMES = re.compile(r"(?:let|fix|define|set)\b", re.IGNORECASE)
_ASSUMES = re.compile(r"(?:assume|suppose)\b", re.IGNORECASE)
# A sentence with one of these may restrict the names that it mentions.
_RESTRICTS = re.compile(
    r"\b(?:let|fix|set|defin|denot|choos|chose|pick|tak|put|assum|suppos|consider|restrict|solv"
    r"|substitut|plug|optimi[sz]|minimi[sz]|maximi[sz]|exist|writ|call)\w*"
    r"|\b(?:if|for|when|whenever|where|with|given|provided|such that|unless|iff|on the event)\b",
    re.IGNORECASE,
)
# After one of these, anything may have been assumed.
_CHANGES_ALL = re.compile(
    r"contradict|contrary|otherwise|\bcases?\b|without loss|w\.?l\.?o\.?g|induct|suppose not"
    r"|homogene|normali[sz]|scaling|convers|symmetr|enough|sufficiently|probability|\bevent\b|\b(?:assum|suppos)\w*\b[^$]*$",
    re.IGNORECASE,
)
# It speaks of the display before it, as "This holds when …" does.
_LOOKS_BACK = re.compile(r"[a-z]|(?:This|These|That|Here|It|The\s+(?:first|second|last|final))\b")
# The display after these words is assumed or wished for, and not derived.
_DERIVES = re.compile(
    r"\b(?:then|have|get|obtain|holds?|gives?|yields?|follows|implies|see)\b", re.IGNORECASE
)
_IS_WISHED = re.compile(
    r"\b(?:equivalent|suffic\w+|iff|only if|condition|equation|need|want|ensure)\b", re.IGNORECASE
)
_QUALIFIED = re.compile(r"\\(?:forall|exists|text|mbox|q?quad\b.*,|[A-Za-z]*arrow|implies|iff)")
_FENCES = re.compile(r"(?:\\begin\{[\w*]+\}|\\\[|\$\$)(.*)(?:\\end\{[\w*]+\}|\\\]|\$\$)", re.DOTALL)
_ENDING = re.compile(r"(?:[\s~&.,;]|\\[\\,; ]|\\q?quad\b|\\(?:qedhere|nonumber|notag)\b)+$")


class Introduction(NamedTuple):
    text: str


class Step(NamedTuple):
    text: str
    at: str
    given: str = ""
    leans_on: str = ""

    @property
    def is_read(self) -> bool:
        return not self.text.startswith(OPENS_MARK)


class _Display(NamedTuple):
    start: int
    source: str


def lines_of(proofs: Sequence[Proof], surroundings: Surroundings) -> list[Introduction | Step]:
    walk = _Walk(surroundings)
    return [line for proof in proofs for line in walk.through(proof)]


class _Walk:
    def __init__(self, surroundings: Surroundings) -> None:
        self._surroundings = surroundings
        # What was not read and may restrict something, with its letters. None is any letter.
        self._unread: list[tuple[str, set[str] | None]] = []
        if surroundings.has_conditional_parts:
            self._unread.append(("the condition of the part or direction being proved", None))
        # Assumptions hold to the end of their paragraph, and may go on holding.
        self._assumed: list[str] = []

    def through(self, proof: Proof) -> Iterator[Introduction | Step]:
        text, last_end = proof.passage.text, 0
        for (start, end), following in pairwise([*sentences(text), (0, 0)]):
            sentence, comment = text[start:end], text[slice(*following)]
            if "\n\n" in text[last_end:start] or _CHANGES_ALL.search(_words(sentence)):
                self._unread += [(each, letters_in(each)) for each in self._assumed]
                self._assumed = []
            last_end = end
            is_sure = not any(start <= each.start < end for each in proof.passage.troubles)
            bare = _OPENING.sub("", sentence, count=1) if is_sure else ""
            bare = bare[:1].upper() + bare[1:]
            if _NAMES.match(bare) and not self._assumed and self._introduces(bare):
                yield Introduction(bare)
                continue
            if (_NAMES.match(bare) or _ASSUMES.match(bare)) and self._reads("$0 = 0$", bare):
                self._assumed.append(bare)
                continue
            self._note(sentence, any(start <= at < end for at in proof.outside))
            if _LOOKS_BACK.match(comment) and not any(_displays(comment, 0)):
                self._note(f"{sentence} {comment}", refers_outside=False)
            for display in _displays(sentence, start):
                head = " ".join(_words_before(text, start, display.start).split())
                if _is_assumed(head):
                    self._unread.append((sentence, letters_in(display.source)))
                else:
                    yield from self._steps(proof, display)

    def _note(self, sentence: str, refers_outside: bool) -> None:
        words = _words(sentence)
        if refers_outside or _CHANGES_ALL.search(words):
            self._unread.append((sentence, None))
        elif not only_derives(sentence):
            self._unread.append((sentence, letters_in(sentence)))
        elif _RESTRICTS.search(words):
            self._unread.append((sentence, letters_in(_without_displays(sentence))))

    def _introduces(self, sentence: str) -> bool:
        with suppress(InputError):
            self._surroundings.introduce(sentence)
            return True
        return False

    def _reads(self, text: str, assumed: str = "") -> bool:
        with suppress(InputError):
            self._surroundings.read(text, " ".join([*self._assumed, assumed]).strip())
            return True
        return False

    def _steps(self, proof: Proof, display: _Display) -> Iterator[Step]:
        passage, end = proof.passage, display.start + len(display.source)
        fences = _FENCES.fullmatch(display.source)

        def step(text: str, at: int, leans_on: str = "") -> Step:
            where = passage.where(display.start + at)
            place = f"{Path(where.file).name}, line {where.line}"
            return Step(text, place, " ".join(self._assumed), leans_on or self._leaning(text))

        if not (fences and re.search(RELATION, fences[1])):
            return
        is_sure = not any(display.start <= each.start < end for each in passage.troubles)
        if is_sure and self._reads(display.source):
            yield step(passage.by_lines(display.start, end), 0)
            return
        yield step(f"{OPENS_MARK}{display.source}{CLOSES_MARK}", 0)._replace(leans_on="")
        body = fences[1]
        # Where rows are separate statements, neighbouring sides do not belong together.
        if is_sure and _is_one_chain(body):
            qualified = "the rest of its display" * bool(_QUALIFIED.search(body))
            for at, run in self._readable_runs(body):
                yield step(run, fences.start(1) + at, qualified)

    def _readable_runs(self, latex: str) -> Iterator[tuple[int, str]]:
        """A chain often starts at something that is not read, and goes on in what is."""

        def shown(start: int, end: int, head: str = "") -> str:
            text = _ENDING.sub("", latex[start:end]).lstrip("& \n")
            return f"\\begin{{align*}} {head}{text} \\end{{align*}}"

        def is_read(span: tuple[int, int]) -> bool:
            return self._reads(shown(*span, "0 = "))

        for is_readable, group in groupby(_sides(latex), is_read):
            run = list(group)
            if is_readable and run[1:] and self._reads(text := shown(run[0][0], run[-1][1])):
                yield len(latex) - len(latex[run[0][0] :].lstrip("& \n")), text

    def _leaning(self, text: str) -> str:
        letters = linked(letters_in(text), [*self._surroundings.known_texts(), *self._assumed])
        bearing = (each for each, about in self._unread[::-1] if about is None or about & letters)
        words = " ".join(_without_displays(next(bearing, "")).split())
        return words if len(words) <= 90 else f"{words[:89]}…"


def _words(sentence: str) -> str:
    return " $ ".join(piece.source for piece in pieces(sentence) if not piece.latex)


def _words_before(text: str, start: int, display: int) -> str:
    """Back to the start of the sentence, or to the display before."""
    found: list[str] = []
    for piece in pieces(text[start:display]):
        found = [] if piece.is_displayed else [*found, "$" if piece.latex else piece.source]
    return " ".join(found)


def _is_assumed(head: str) -> bool:
    last = max((found.end() for found in _DERIVES.finditer(head)), default=0)
    rest = re.sub(r"\bfor (?:all|any|every|each)\b", "", head[last:], flags=re.IGNORECASE)
    return bool(_RESTRICTS.search(rest) or _IS_WISHED.search(rest))


def _displays(sentence: str, at: int) -> Iterator[_Display]:
    for piece in pieces(sentence):
        if piece.is_displayed:
            yield _Display(at, piece.source)
        at += len(piece.source)


def _without_displays(text: str) -> str:
    return "".join(" … " if piece.is_displayed else piece.source for piece in pieces(text))


def _sides(latex: str) -> list[tuple[int, int]]:
    cuts, depth = [(0, 0)], 0
    for found in re.finditer(rf"(?P<relation>{RELATION})|[][(){{}}]|\\(?:begin|end)\b", latex):
        depth += (found[0] in (*"([{", "\\begin")) - (found[0] in (*")]}", "\\end"))
        cuts += [found.span()] if found["relation"] and depth == 0 else []
    cuts.append((len(latex), len(latex)))
    return [(start, end) for (_, start), (end, _) in pairwise(cuts)]


def _is_one_chain(latex: str) -> bool:
    """No side holds the end of one row and the start of another, unless a sum goes on there."""
    goes_on = r"(?:[\s&]|\\q?quad\b|\\[,; ]|\\(?:nonumber|notag|allowdisplaybreaks)\b)*(?:$|[-+])"
    sides = (latex[start:end] for start, end in _sides(latex))
    return all(re.match(goes_on, row) for side in sides for row in side.split("\\\\")[1:])
