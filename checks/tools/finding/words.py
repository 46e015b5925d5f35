"""Finds units by the words of their ids, titles, sources and symbols, or by a place in a paper."""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence

from pacproof.checks.claims.records import Entry
from pacproof.checks.tools.finding.index import Card

_FILLERS = frozenset({"a", "an", "and", "for", "in", "is", "of", "on", "s", "the", "to"})
# A word that only begins another counts for less, and only from this length.
_SHORTEST_STEM = 3


def words_of(text: str) -> list[str]:
    """Without case or accents. A number such as 2.1 is one word."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    plain = "".join(each for each in letters if not unicodedata.combining(each))
    return re.findall(r"\d+(?:\.\d+)*|[^\W\d_]+", plain)


def by_words(cards: Sequence[Card], query: str) -> list[Card]:
    """Those with the most of the words first. A rare word counts for more than a common one."""
    asked = list(dict.fromkeys(words_of(query)))
    asked = [word for word in asked if word not in _FILLERS] or asked
    fields = [_fields(card) for card in cards]
    hits = [[_weight(word, each) for word in asked] for each in fields]
    rarity = [math.log(2 + len(cards) / (1 + sum(map(bool, c)))) for c in zip(*hits, strict=True)]
    names = set(re.findall(r"\w+", query))

    def rank(at: int) -> tuple[float, ...]:
        card, weights = cards[at], hits[at]
        is_named = "_".join(query.split()) in (card.id, card.id.rpartition(".")[2])
        score = sum(weight * rare for weight, rare in zip(weights, rarity, strict=True))
        called = len(names & card.symbols.keys())
        return -is_named, -sum(map(bool, weights)), -called, -score, card.size

    return [cards[at] for at in sorted(range(len(cards)), key=rank) if any(hits[at])]


def _fields(card: Card) -> list[tuple[float, set[str]]]:
    module, _, name = card.id.rpartition(".")
    texts = (
        (4, name),
        (3, card.prose),
        (3, " ".join(card.symbols)),
        (2, module),
        (1, " ".join(card.symbols.values())),
    )
    return [(weight, set(words_of(text))) for weight, text in texts]


def _weight(word: str, fields: Sequence[tuple[float, set[str]]]) -> float:
    stem = word.removesuffix("s")
    is_stem = len(stem) >= _SHORTEST_STEM and stem.isalpha()
    return max(
        weight if word in words else weight / 2 * any(is_stem and w.startswith(stem) for w in words)
        for weight, words in fields
    )


def at_place(entries: Iterable[Entry], place: str) -> list[str]:
    """The claims whose source has this between its commas. "Theorem 8" takes in "Theorem 8 (i)"."""
    asked = words_of(place)

    def spellings(source: str) -> Iterable[str]:
        parts = source.split(",")
        for first in range(len(parts)):
            for last in range(first, len(parts)):
                stretch = ",".join(parts[first : last + 1])
                yield from (stretch, stretch.partition("(")[0])

    return [e.id for e in entries if asked and asked in map(words_of, spellings(e.source))]
