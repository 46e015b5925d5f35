"""Finds a manuscript's results, with their numbers and their proofs."""

import logging
import re
from dataclasses import dataclass, field
from pathlib import Path

from pylatexenc.latex2text import LatexNodes2Text

from pacproof.checks.core.errors import InputError
from pacproof.checks.tools.manuscripts.expansion import CONTEXTS, KINDS, SECTIONS, Expansion
from pacproof.checks.tools.manuscripts.macros import tokens_of
from pacproof.checks.tools.manuscripts.numbering import Theorem
from pacproof.checks.tools.manuscripts.sources import Passage, Token, Trouble, Where

# It would print its complaints about commands that it does not know.
logging.getLogger("pylatexenc").setLevel(logging.ERROR)

_SHORT = dict(zip(("thm", "lem", "prop", "cor", "conj"), KINDS, strict=True))
# What else a proof may follow.
_PROVABLE = re.compile("claim|fact|observation|property", re.IGNORECASE)
_RESULT_LIKE = re.compile(
    rf"(?:my|main|sub|n|re)?({'|'.join((*KINDS, *_SHORT))})(?:rep|box|env|[*E])?"
)
_REFERENCE = re.compile(r"\\([a-zA-Z]*ref)\*?\s*\{([^{}]*)\}")
_CITATION = re.compile(r"\\cite[a-z]*\*?(?:\s*\[[^][]*\]){0,2}\s*\{([^{}]*)\}")
# A style's commands leave blank lines around a display.
_GAP = re.compile(r"\n\n+(?=\\(?:begin|end)\b)|(?<=\})\n\n+")
# A name in brackets at the start of a result, as in "(\textbf{Jensen's inequality})".
_FONT = r"(?:\\(?:text(?:bf|it|sc)|emph|underline)\{|\{\\(?:bf|it|em|sc)\b\s*)*"
_NAME = r"[A-Z](?:[^\W\d_]|[\s,'’-]|\\[\"'`^]|\{\\[\"'`^]\w\}){3,}"
_TITLE = re.compile(
    rf"(?P<name>{_FONT}\({_FONT}{_NAME}\.?\}}*\)\.?\}}*)?[.:\s~]*(?P<cited>{_CITATION.pattern})?"
    r"[.:\s~]*(?:\\\\\s*)?(?=[A-Z])"
)
# With one of these it may be a condition.
_RESTRICTS = re.compile(
    r"\b(?:if|for|when\w*|with\w*|under|unless|given|only|assum\w*|suppos\w*|case|let|is|are)\b",
    re.IGNORECASE,
)
_LINE_BREAK = re.compile(r"\\\\(?:\[[^]]*\])?")
# These classes and packages number all their theorems with one counter.
_ONE_COUNTER = re.compile(r"jmlr\w*|(colt|alt|l4dc|midl)\d*|acmart|siam\w*|lipics.*")


@dataclass(eq=False)
class Item:
    """A theorem-like environment. It is a result if it has a kind."""

    heading: str
    number: str
    kind: str | None
    note: str
    where: Where
    text: str = ""
    troubles: list[Trouble] = field(default_factory=list)
    # The items that its text refers to, such as its assumptions.
    mentions: list["Item"] = field(default_factory=list)
    proofs: list["Proof"] = field(default_factory=list)
    # The items that the proofs refer to, then the works that they cite.
    refers_to: list[str] = field(default_factory=list)

    @property
    def name(self) -> str:
        return f"{self.heading} {self.number}".strip()


@dataclass(frozen=True)
class Proof:
    passage: Passage
    labels: set[str]
    # Where it refers to what is neither a result nor its own, and so may assume something.
    outside: list[int] = field(default_factory=list)


@dataclass(frozen=True)
class Manuscript:
    authors: str
    title: str
    version: str
    items: list[Item]
    warnings: list[str]

    @property
    def results(self) -> list[Item]:
        return [item for item in self.items if item.kind]

    @property
    def losses(self) -> list[str]:
        """The results of which we cannot tell all that TeX prints, by what is in the way."""
        touched: dict[str, dict[str, None]] = {}
        for item in self.results:
            for _, phrase, why in item.troubles:
                touched.setdefault(f"{phrase[:30]}: {why}", {})[item.name] = None
        return [
            f"no draft for {', '.join(names)}, because of {why}" for why, names in touched.items()
        ]


@dataclass(eq=False)
class _Open:
    """An environment that is being read, or a section that is a proof."""

    start: int
    item: Item | None = None
    # Set for a proof: its heading, and the item just before it.
    proves: tuple[str, Item | None] | None = None
    level: int = 0
    labels: set[str] = field(default_factory=set)
    # The stretches of tokens in it that are other results, or their proofs.
    foreign: list[range] = field(default_factory=list)


def plain(latex: str) -> str:
    try:
        text = LatexNodes2Text().latex_to_text(_CITATION.sub(r"[\1]", latex[:1_000]))
    except Exception:  # The library fails in many ways on a command without its arguments.
        text = latex[:1_000]
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())


def read_manuscript(main: Path, root: Path | None = None) -> Manuscript:
    return _Reader(main, root).read()


class _Reader:
    def __init__(self, main: Path, root: Path | None) -> None:
        self._main, self._expansion = main, Expansion(main, root)
        self._stream, self._numbering = self._expansion.stream, self._expansion.numbering
        self._tokens: list[Token] = []
        self._open: list[_Open] = []
        self._sections: list[_Open] = []
        self._items: list[Item] = []
        self._labels: dict[str, Item] = {}
        self._proofs: list[tuple[str, Item | None, Proof]] = []
        self._unproved: Item | None = None
        self._has_chapter_numbers = True
        self._unfollowed: set[str] = set()
        self._front: dict[str, list[str]] = {"\\title": [], "\\author": [], "\\date": []}

    def read(self) -> Manuscript:
        for token in self._expansion:
            try:
                self._take(token)
            except InputError as fault:
                self._tokens.append(self._expansion.survive(token._replace(text=" …"), fault))
        while self._sections:
            self._close(self._sections.pop())
        self._resolve()
        titles, authors, dates = self._front.values()
        dated = [plain(each) for each in dates if "\\today" not in each]
        version = [self._main.name, *dated, f"SHA-256 {self._expansion.folder.digest}"]
        return Manuscript(
            _authors(authors),
            plain(
                _LINE_BREAK.sub(" ", re.split(r"\\(?:thanks|footnote)\b", "".join(titles[:1]))[0])
            ),
            ", ".join(filter(None, version)),
            self._items,
            list(self._expansion.warnings),
        )

    def _take(self, token: Token) -> None:
        if token.kind == "begin":
            self._begin(token)
        elif token.kind == "end":
            self._close(self._open.pop())
            self._tokens.append(token)
        elif token.trouble:
            self._tokens.append(token)
        elif token.text in SECTIONS:
            self._section(token)
        elif token.text in ("\\appendix", "\\appendices"):
            self._numbering.start_appendix()
        elif token.text in ("\\frontmatter", "\\mainmatter", "\\backmatter"):
            self._has_chapter_numbers = token.text == "\\mainmatter"
        elif token.text == "\\label":
            self._label(token)
        elif token.text in self._front:
            self._stream.optional()
            self._front[token.text].append(self._argument(token))
        else:
            self._tokens.append(token)

    def _argument(self, token: Token) -> str:
        return self._expansion.text_of(self._stream.argument(token))

    def _optional(self) -> str:
        return self._expansion.text_of(self._stream.optional() or [])

    def _begin(self, token: Token) -> None:
        self._tokens.append(token)
        name, opened = token.text, _Open(len(self._tokens))
        self._open.append(opened)
        if name in ("restatable", "restatable*"):
            note, name, _ = self._optional(), self._argument(token), self._stream.argument(token)
            opened.item = self._item(name, note, token)
        elif name in self._numbering.theorems or self._is_undeclared(name, token):
            opened.item = self._item(name, self._optional(), token)
            if opened.item and self._numbering.theorems[name].is_box:
                opened.item.note, _ = self._argument(token), self._argument(token)
        elif "proof" in name.lower() or name == "pf":
            opened.proves = self._optional(), self._unproved
        elif name in ("appendix", "appendices"):
            self._numbering.start_appendix()

    def _is_undeclared(self, name: str, token: Token) -> bool:
        """Declares a usual environment that comes from a class that is not in the folder."""
        found = _RESULT_LIKE.fullmatch(name)
        if self._expansion.is_replaced(name) or not (found or name in CONTEXTS):
            return False
        is_shared = any(map(_ONE_COUNTER.fullmatch, self._numbering.styles))
        heading = tokens_of(
            (_SHORT.get(found[1], found[1]) if found else name).title(), token.where
        )
        self._numbering.declare(name, heading, "theorem" if is_shared else None, None)
        if name.endswith("*"):
            self._numbering.theorems[name] = Theorem(heading, None)
        elif found:
            self._warn(token, f"no \\newtheorem declares {name}; compare its numbers with the PDF")
        return True

    def _item(self, name: str, note: str, token: Token) -> Item | None:
        if name not in self._numbering.theorems and not self._is_undeclared(name, token):
            return None
        tokens, counter, _ = self._numbering.theorems[name]
        heading = self._expansion.text_of(tokens)
        heading = name.title() if re.fullmatch(r"\\\w+name", heading) else heading
        number = self._numbering.next_number(counter, token.where, name) if counter else ""
        item = Item(heading, number, _kind(name, heading), note, token.where)
        if item.kind and (doubt := self._expansion.conditions.doubt):
            self._warn(doubt, f"both branches of {doubt.text} were read, so numbers may be off")
        if counter and counter not in self._unfollowed and not self._numbering.is_followed(counter):
            self._unfollowed.add(counter)
            self._warn(token, f"the counter {counter} is not followed; compare with the PDF")
        self._items.append(item)
        return item

    def _warn(self, token: Token, warning: str) -> None:
        self._expansion.warnings[f"{token.where}: {warning}"] = None

    def _close(self, opened: _Open) -> None:
        inside = range(opened.start, len(self._tokens))
        if opened.item:
            passage = Passage(self._tokens[opened.start :])
            opened.item.text, opened.item.troubles = passage.text, passage.troubles
            if opened.item.kind or _PROVABLE.search(opened.item.heading):
                self._unproved = opened.item
        elif opened.proves:
            foreign = {at for stretch in opened.foreign for at in stretch}
            own = [self._tokens[at] for at in inside if at not in foreign]
            self._proofs.append((*opened.proves, Proof(Passage(own), opened.labels)))
            self._unproved = None
        if opened.item or (opened.proves and any(opened.proves)):
            for outer in (*self._open, *self._sections):
                outer.foreign.append(range(opened.start - 1, inside.stop + 1))

    def _section(self, token: Token) -> None:
        is_starred, _ = self._stream.accept("*"), self._stream.optional()
        title, level = self._argument(token), SECTIONS.index(token.text)
        if not is_starred and (level or self._has_chapter_numbers):
            self._numbering.next_number(token.text[1:], token.where)
        while self._sections and self._sections[-1].level >= level:
            self._close(self._sections.pop())
        if re.search(r"\bproof\b", title, re.IGNORECASE):
            self._sections.append(_Open(len(self._tokens), proves=(title, None), level=level))
        self._unproved = None

    def _label(self, token: Token) -> None:
        self._stream.optional()
        label = self._argument(token)
        for each in (*self._open, *self._sections):
            each.labels.add(label)
        if item := next((each.item for each in self._open[::-1] if each.item), None):
            self._labels.setdefault(label, item)
        # A label on a line of its own would leave an empty one.
        while self._tokens and self._tokens[-1].kind == "space":
            self._tokens.pop()

    def _referred(self, text: str) -> list[Item]:
        labels = (each.strip() for _, keys in _REFERENCE.findall(text) for each in keys.split(","))
        return [self._labels[label] for label in labels if label in self._labels]

    def _printed(self, text: str) -> str:
        def replacement(found: re.Match[str]) -> str:
            item = self._labels.get(found[2])
            if item is None or found[1] == "eqref":
                return found[0]
            return item.number if found[1] == "ref" else item.name

        return _REFERENCE.sub(replacement, text)

    def _resolve(self) -> None:
        """Labels may come after their uses."""
        for item in self._items:
            item.heading, item.number, item.note = (
                plain(self._printed(each)) for each in (item.heading, item.number, item.note)
            )
        by_name = {item.name: item for item in self._items[::-1]}
        for heading, before, proof in self._proofs:
            said = re.findall(r"\w+ [A-Z0-9]+(?:\.\d+)*\b", plain(heading)) if heading else []
            named = [*self._referred(heading), *(by_name[n] for n in said if n in by_name)]
            if proved := next(iter(named), before):
                proved.proofs.append(proof)
            for found in _REFERENCE.finditer(proof.passage.text):
                keys = {key.strip() for key in found[2].split(",")} - proof.labels
                if not all(key in self._labels and self._labels[key].kind for key in keys):
                    proof.outside.append(found.start())
        for item in self._items:
            item.mentions = [each for each in self._referred(item.text) if each is not item]
            argued = "\n".join(each.passage.text for each in item.proofs)
            others = [each.name for each in self._referred(argued) if each is not item]
            cited = (key for keys in _CITATION.findall(argued) for key in keys.split(","))
            item.refers_to = list(dict.fromkeys([*others, *(f"[{key.strip()}]" for key in cited)]))
            lines = map(str.strip, self._printed(item.text).strip().splitlines())
            title, item.text = _title_and_rest(_GAP.sub("\n", "\n".join(lines)))
            item.note = f"{item.note} {plain(title)}".strip()


def _title_and_rest(text: str) -> tuple[str, str]:
    """Some authors type a result's name and source into it, and not into its heading."""
    found = _TITLE.match(text)
    name = (found and found["name"]) or ""
    if not found or _RESTRICTS.search(name) or name.count("{") != name.count("}"):
        return "", text
    title = f"{re.sub('[().]', '', name)} {found['cited'] or ''}".strip()
    return (title, text[found.end() :]) if title else ("", text)


def _kind(name: str, heading: str) -> str | None:
    """By the heading, or for one in another language by the name of the environment."""
    found = next((kind for kind in KINDS if kind in heading.lower()), None)
    if found or _PROVABLE.search(heading):
        return found
    name = name.rstrip("*")
    return name if name in KINDS else _SHORT.get(name)


def _authors(declared: list[str]) -> str:
    blocks = (part for each in declared for part in re.split(r"\\(?:and|And|AND)\b", each))
    ends = r"\\\\|\$|\\(?:thanks|footnote\w*|[eE]mail|inst|textsuperscript|orcid\w*)\b"
    names = [name for block in blocks if (name := plain(re.split(ends, block)[0]).strip(" ,"))]
    if names[2:]:
        return f"{names[0]} et al."
    return " and ".join(names) or "Anonymous"
