"""Reads what is said of a name, such as "i.i.d. random variables with values in [0, 1]"."""

from dataclasses import replace

from pacproof.checks.language import spellings
from pacproof.checks.language.grammar import phrases
from pacproof.checks.language.grammar.expressions import Expressions
from pacproof.checks.language.latex import IID
from pacproof.checks.language.notations import SLOT
from pacproof.checks.language.places import Unread
from pacproof.checks.language.tokens import RELATIONS
from pacproof.checks.language.tree import SUM, Description, Node

_NUMBERS = ("real", "integer", "natural")
_WITH = " with "
_NAMED_MOMENTS = {"finite mean": f"mean {SLOT}", "square - integrable": f"variance {SLOT}"}
_EXISTS = 'start with "there is a constant … such that", or drop this word for every value'
# How a law is abbreviated after ∼.
_LAWS = {"N": "normal", "N_cal": "normal", "Ber": "bernoulli", "Bern": "bernoulli"}


class Descriptions(Expressions):
    def description_ahead(self) -> bool:
        """Whether a noun or an adjective starts here, perhaps after an article."""
        if not self.is_prose:
            return False
        ahead = self.sees(phrases.ARTICLE)
        tables = (phrases.NOUNS.values(), phrases.ADJECTIVES.values(), phrases.TWO_READINGS)
        patterns = (
            phrases.IDLE,
            phrases.UNIVERSAL,
            phrases.COPIES_OF,
            phrases.DRAWN_FROM,
            phrases.INDEPENDENTLY,
            phrases.STANDARD_NORMAL,
            phrases.REAL_VALUED,
            phrases.INTEGER_VALUED,
        )
        if any(self.sees(each, ahead) for table in (*tables, patterns) for each in table):
            return True
        token = self.peek(ahead)
        if not self.is_word(token):
            return self.is_at_law(ahead) or self.hyphen_ahead(ahead) is not None
        return any(self._is(key.split()[0], ahead) for key in spellings.keys("trait"))

    def is_at_law(self, ahead: int) -> bool:
        r"""At a law that is set as mathematics, such as \mathrm{Bernoulli}(p)."""
        token = self.peek(ahead)
        if (
            token.is_loose
            or token.text == "N"
            or self.declared_as(token.text)
            or self.peek(ahead + 1).text != "("
        ):
            return False
        return any(
            self._is(key.split()[0], ahead, anywhere=True) for key in spellings.keys("trait")
        )

    def hyphen_ahead(self, ahead: int) -> int | None:
        """The hyphen of a word such as L-Lipschitz or [0, 1]-valued that starts here."""
        for at, token in self.outermost(min(self.at + ahead, len(self.tokens) - 1)):
            if self.is_hyphen(at - self.at):
                is_ordinal = self.sees(phrases.ORDINAL, at - self.at)
                return at if at > self.at + ahead and not is_ordinal else None
            is_apart = (
                token.is_loose and at > self.at + ahead and self.tokens[at - 1].end < token.start
            )
            if is_apart or self.is_word(token) or token.text in (*RELATIONS, *",.∈", "and", ""):
                return None
        return None

    def _is(self, word: str, ahead: int = 0, *, anywhere: bool = False) -> bool:
        token = self.peek(ahead)
        found = _LAWS.get(token.text, token.text.lower()) if anywhere else self.word(token)
        return word in (found, found.removesuffix("s"), found.replace("proxies", "proxy"))

    def attributes(self, said: Description) -> None:
        """The article, adjectives and noun. What a later "with" completes stays "unfinished"."""
        if self.description_ahead():
            self.says(phrases.ARTICLE)
        while self.attribute(said):
            said.end, before = self.last.end, self.at
            if said.is_sequence and self.says(phrases.OF):
                continue
            is_joined = self.accept(",") | self.accept("and")
            self.says(phrases.EACH)
            if self.at > before and not (is_joined and self.adjective_ahead(said)):
                self.at = before
                return

    def adjective_ahead(self, said: Description) -> bool:
        """Whether the description goes on here, rather than another one starting with its name."""
        if self.sees(phrases.ARTICLE) or self.sees(phrases.DEFINE) or not self.description_ahead():
            return False
        return not (said.noun or said.within) or not self._names_another()

    def _names_another(self) -> bool:
        mark, other = self.mark(), Description(self.next.start)
        while self.attribute(other):
            pass
        names_another = self.is_new() and bool(other.noun or other.within)
        self.rewind(mark)
        return names_another

    def attribute(self, said: Description) -> bool:
        start = self.next.start
        for phrase, advice in phrases.TWO_READINGS.items():
            if self.sees(phrase):
                raise self.unclear(self.next, f'"{self.next.spelling}"', advice)
        if self.says(phrases.IDLE):
            return True
        if self.says(phrases.UNIVERSAL):
            if not self.is_existing:
                raise self.unclear(self.last, "such a constant", _EXISTS)
            said.is_universal = True
            return True
        is_of_each = any(each.text == "each" for each in self.tokens[max(0, self.at - 4) : self.at])
        if self.says(phrases.INDEPENDENT_OF):
            key = f"{'each ' * is_of_each}independent of {SLOT}"
            said.traits.append(self.node("trait", start, self.subject(), data=key))
        elif self.says(phrases.COPIES_OF):
            keys = ["copies of", *["independent of"] * (self.tokens[self.at - 2].text == "copy")]
            original = self.subject()
            said.traits += [self.node("trait", start, original, data=f"{k} {SLOT}") for k in keys]
        elif count := self.sees(phrases.INDEPENDENTLY) or self.sees(phrases.DRAWN_FROM):
            self.at += count
            if {e.text for e in self.tokens[self.at - count : self.at]} & {"independently", "iid"}:
                said.traits.append(self.node("trait", start, data="iid"))
            self.law(said)
        elif valued := self.which({"real": phrases.REAL_VALUED, "integer": phrases.INTEGER_VALUED}):
            said.within.append(self.node("numbers", start, data=valued))
        elif self.says(phrases.STANDARD_NORMAL):
            moments = (self.node("number", start, data=each) for each in (0, 1))
            said.traits.append(
                self.node("trait", start, *moments, data=f"normal ( {SLOT} , {SLOT} )")
            )
        elif self.spelled_trait(said, anywhere=self.is_at_law(0)):
            pass
        elif adjective := self.which(phrases.ADJECTIVES):
            said.traits.append(self.node("trait", start, data=adjective))
        elif noun := self.which(phrases.NOUNS):
            self.note_noun(said, noun, start)
        elif (hyphen := self.hyphen_ahead(0)) is not None:
            self.hyphenated(said, hyphen - self.at)
        else:
            return False
        return True

    def note_noun(self, said: Description, noun: str, start: int) -> None:
        said.has_noun, said.is_plural = (
            True,
            self.last.text.endswith("s") and self.last.text != "process",
        )
        said.is_constant |= self.last.text in ("constant", "constants")
        if self.last.text == "constant" and (
            self.tokens[self.at - 2].text in ("is", "are") or self.sees(phrases.NOUNS["sequence"])
        ):
            advice = 'write "a constant" for a number, or an equation such as a_{n+1} = a_n'
            raise self.unclear(self.last, '"constant"', advice)
        if noun in _NUMBERS:
            said.within.append(self.node("numbers", start, data=noun))
        elif noun == "sequence":
            said.is_sequence = True
        elif noun != "point" and not (noun == "number" and said.noun):
            noun = noun.split()[0]
            if said.noun not in ("", noun):
                problem = f'"{self.text[start : self.last.end]}" is a second noun for one name'
                raise self.error(self.node("noun", start), problem)
            said.noun = noun

    def hyphenated(self, said: Description, ahead: int) -> None:
        start = self.next.start
        if self.sees(phrases.VALUED, ahead):
            said.within.append(self.collection())
            self._expect_words(phrases.VALUED)
            return
        is_timed = self.sees(phrases.TIMED, ahead)
        value = self.subject() if is_timed else self.binary(SUM)
        if is_timed and self.accept("-"):
            said.against = value
            return
        if self.says(phrases.MEASURABLE):
            said.traits.append(self.node("trait", start, value, data=f"{SLOT} - measurable"))
            return
        for key in self._keys():
            if key.startswith(SLOT) and (rest := self._match(key.split()[1:])) is not None:
                said.traits.append(self.node("trait", start, value, *rest, data=key))
                return
        self.expect("-", "a hyphen should follow")
        longer = next((k for k in self._keys() if _WITH in k and self._is(k.split()[0])), None)
        if longer is None:
            raise self.unread(
                [f"L-{k.split()[2]}" for k in self._keys() if k.startswith(f"{SLOT} -")]
            )
        word = self.place(self.take()).source
        found = self.node("trait", start, value, data=longer)
        if not (value.op == "number" and value.data == 1):
            written = self.place(value).source
            form = f"{word} {longer.partition(' ')[2]}"
            both = (form.replace(SLOT, each) for each in (written, f"{written}^2"))
            if value.op == "pow":
                both = (form.replace(SLOT, each) for each in (written, f"({written})^2"))
            raise self.unclear(found, "as books differ, this", 'write "{}" or "{}"'.format(*both))
        said.traits.append(found)

    def _expect_words(self, phrase: phrases.Phrase) -> None:
        if not self.says(phrase):
            raise self.unexpected("the rest of the word")

    def _keys(self) -> list[str]:
        return sorted(spellings.keys("trait"), key=lambda key: (-len(key), key))

    def spelled_trait(self, said: Description, *, anywhere: bool = False) -> bool:
        if not (anywhere or self.is_word(self.next)):
            return False
        start, keys = self.next.start, [k for k in self._keys() if not k.startswith(SLOT)]
        for key in keys:
            first, is_split, _ = key.partition(_WITH)
            if not is_split and (args := self._match(key.split(), anywhere)) is not None:
                is_start = any(other.startswith(key + _WITH) for other in keys)
                said.traits.append(
                    self.node("unfinished" if is_start else "trait", start, *args, data=key)
                )
                return True
        for first, is_split, _ in (key.partition(_WITH) for key in keys):
            if is_split and self._match(first.split()) is not None:
                said.traits.append(self.node("unfinished", start, data=first))
                return True
        return False

    def _match(
        self, words: list[str], anywhere: bool = False, said: Description | None = None
    ) -> list[Node] | None:
        """Takes a trait's words, and gives its arguments. With `said`, they may be new names."""
        before, args = self.at, []
        for word in words:
            if word == SLOT and said is not None:
                args.append(self.parameter_value(said))
            elif word == SLOT:
                with self.enclosed():
                    args.append(self.subject() if self.is_at_listing() else self.binary(SUM))
            elif self._is(word, anywhere=anywhere):
                self.take()
            elif args:
                raise self.unexpected(f"`{word}`", [" ".join(words)])
            else:
                self.at = before
                return None
        return args

    def law(self, said: Description) -> None:
        """After ∼."""
        if self.accept(IID):
            said.traits.append(self.node("trait", self.last.start, data="iid"))
        if self.declared_as(self.next.text) and self.takes_arguments(self.next.text):
            advice = 'write "i.i.d. random variables in" its set, and a mean as E[f(Z_1)]'
            raise self.error(
                self.next, f"a draw from a declared distribution is not read; {advice}"
            )
        if not self.spelled_trait(said, anywhere=True):
            laws = [key.replace(" ", "").replace(SLOT, "…") for key in self._keys() if "(" in key]
            raise self.error(self.next, f"this law is not read; the laws are {', '.join(laws)}")
        said.end = self.last.end

    def complements(self, said: Description) -> None:
        """All that follows the noun."""
        while True:
            before = self.at
            is_joined = self.accept(",") | self.accept("and")
            is_relative = self.says(phrases.EACH)
            if self.complement(said, after_and=is_joined and self.last.text == "and"):
                said.end = self.last.end
            elif is_joined and self.description_ahead() and self._names_another():
                self.at = before
                break
            elif (is_relative and self.description_ahead()) or self.adjective_ahead(said):
                start = self.at
                self.attributes(said)
                if self.at == start:
                    raise self.unread(phrases.KINDS)
            else:
                self.at = before
                break
        for at, trait in enumerate(said.traits):
            if trait.op == "unfinished":
                if not spellings.forms(trait.data, "trait"):
                    raise self._unfinished(trait)
                said.traits[at] = replace(trait, op="trait")

    def _unfinished(self, trait: Node) -> Unread:
        rest = next(k for k in self._keys() if k.startswith(trait.data + _WITH))[len(trait.data) :]
        form = self.place(trait).source + rest.replace(SLOT, "…")
        return self.error(trait, f'this needs its parameters; write "{form}"')

    def complement(self, said: Description, *, after_and: bool) -> bool:
        takes_domain = said.noun in ("function", "distribution") or not said.noun
        if any("lipschitz" in str(e.data) for e in said.traits) and self.says(phrases.EUCLIDEAN):
            pass
        elif self.says(phrases.IN):
            said.within.append(self.collection())
        elif takes_domain and self.says(phrases.ON):
            said.domains += self.domains()
        elif said.noun == "subset" and self.says(phrases.OF):
            said.domains.append(self.collection())
        elif said.is_sequence and not (said.noun or said.within) and self.says(phrases.OF):
            if self.description_ahead():
                self.attributes(said)
            else:
                said.within.append(self.collection())
        elif not said.noun and self.says(phrases.OF):
            said.within.append(self.collection())
        elif said.noun == "function" and self.says(phrases.FROM):
            said.domains += self.domains()
            if not self.says(phrases.TO):
                raise self.unexpected('"to"', ["to"])
            said.within.append(self.collection())
        elif self.says(phrases.SAME_FILTRATION):
            pass
        elif self.says(phrases.OWN_FILTRATION):
            said.against = self.node("history", self.last.start)
        elif said.traits and not self.sees(phrases.BE) and self.says(phrases.AGAINST):
            said.against = self.filtration()
        elif self.sees(phrases.WITH) or self.sees(phrases.HAS) or after_and:
            before = self.at
            self.at += self.sees(phrases.WITH) or self.sees(phrases.HAS)
            if not self.parameter(said):
                self.at = before
                return False
        else:
            return False
        return True

    def _is_moment_named(self) -> bool:
        """As in "with finite mean μ"."""
        return "moment" not in self.last.text and self.may_be_name(self.next)

    def parameter(self, said: Description) -> bool:
        """After "with": a variance proxy, a mean and the like."""
        start = self.next.start
        for at, trait in enumerate(said.traits):
            for name in self._keys() if trait.op == "unfinished" else ():
                first, _, rest = name.partition(_WITH)
                args = (
                    self._match(rest.split(), said=said) if first == trait.data and rest else None
                )
                if args is not None:
                    said.traits[at] = self.node("trait", trait.start, *trait.args, *args, data=name)
                    return True
        key = self.which(phrases.MOMENTS)
        if key is None:
            return False
        is_last = self.is_word(self.peek(2)) or self.peek(2).text in (",", ".", "and", "")
        if key == "finite mean" and is_last and self.says(phrases.AND_VARIANCE):
            key = "square - integrable"
        elif key in _NAMED_MOMENTS and self._is_moment_named():
            key = _NAMED_MOMENTS[key]
        if SLOT not in key:
            said.traits.append(
                self.node("trait", start, data=key.replace("finite mean", "integrable"))
            )
            return True
        said.traits.append(self.node("trait", start, self.parameter_value(said), data=key))
        return True
