"""Writes a formula in words, with its mathematics between dollars."""

import re
from abc import abstractmethod
from collections.abc import Sequence
from itertools import pairwise

from pacproof.checks.core.logic.formulas import conjuncts
from pacproof.checks.core.logic.sorts import BOOL, INT
from pacproof.checks.core.logic.substitution import open_binder
from pacproof.checks.core.logic.terms import Term
from pacproof.checks.language import notations, spellings
from pacproof.checks.language.meaning.kinds import ALGEBRA, EVENTS, MEAN, OUTCOME, OUTCOMES
from pacproof.checks.language.meaning.overloads import argument, key_of, written
from pacproof.checks.language.writing.values import Unwritable, Values, is_named_event, spine

_SIGNS = {"le": (r"\le", r"\ge"), "lt": ("<", ">"), "eq": ("=", "=")}
_FINITE = {condition: key for key, condition in notations.FINITE.items()}
_ATTAINS = {key: name for name, key in notations.ATTAINS.items()}


def _link(formula: Term) -> tuple[Term, str, Term] | None:
    """A comparison, in the order in which it was written."""
    if formula.op == "not" and (found := _link(formula.args[0])) and found[1] == "=":
        return found[0], r"\ne", found[2]
    if formula.op not in _SIGNS or formula.args[0].sort is BOOL:
        return None
    is_reversed = formula.hint == "reversed"
    left, right = formula.args[::-1] if is_reversed else formula.args
    return left, _SIGNS[formula.op][is_reversed], right


def unwrapped(event: Term) -> Term:
    """At the outcome, without the note of where it is defined."""
    return (written(event)[0] if key_of(event) == notations.WHERE_DEFINED else event)(OUTCOME)


class Formulas(Values):
    @abstractmethod
    def introduced(self, bound: Term, guards: list[Term], body: Term) -> str:
        """What follows "for all". It takes the guards that it says out of the list."""

    @abstractmethod
    def whole_family(self, family: Term) -> str: ...

    def condition(self, formula: Term) -> str:
        parts = self.clause(formula).split("$")
        words = (re.sub(r"[^()]*[a-z][^()]*", r" \\text{\g<0>} ", each) for each in parts[::2])
        parts[::2] = words
        return "".join(parts).strip()

    def chain(self, formula: Term) -> str | None:
        links = [_link(each) for each in (formula.args if formula.op == "and" else [formula])]
        found = [link for link in links if link is not None]
        if len(found) < len(links):
            return None
        if any(self.text(one[2]) != self.text(other[0]) for one, other in pairwise(found)):
            return None
        return (
            "$"
            + " ".join([self.text(found[0][0]), *(f"{s} {self.text(r)}" for _, s, r in found)])
            + "$"
        )

    def clause(self, formula: Term) -> str:
        """It may run on to the end of the sentence."""
        op, args = formula.op, formula.args
        if (found := self.chain(formula)) is not None:
            return found
        if op in ("and", "or"):
            is_first_apart = args[0].op == op
            parts = [self.part(each, is_apart=is_first_apart and each is args[0]) for each in args]
            return f" {op} ".join(parts)
        if op == "implies":
            return f"if {self.joined(args[0])}, then {self.clause(args[1])}"
        if op == "eq":
            return f"{self.part(args[0])} if and only if {self.part(args[1])}"
        if op in ("forall", "exists"):
            return self.quantified(formula)
        if key_of(formula) == notations.SURELY:
            inside = unwrapped(written(formula)[0])
            found = self.chain(inside)
            return f"{found} almost surely" if found else f"almost surely, {self.clause(inside)}"
        return self.atom(formula)

    def joined(self, formula: Term) -> str:
        return self.clause(formula) if formula.op == "and" else self.part(formula)

    def part(self, formula: Term, *, is_apart: bool = False) -> str:
        """It ends where it seems to."""
        text = self.clause(formula)
        is_chain = text.count("$") == 2 and text[0] == text[-1] == "$"
        is_simple = formula.op in ("not", "apply", "call") and key_of(formula) != notations.SURELY
        return text if (is_chain and not is_apart) or is_simple else f"({text})"

    def quantified(self, formula: Term) -> str:
        with self.opened(formula) as bound:
            whole = body = open_binder(formula, bound)
            if formula.op == "exists":
                guards = list(body.args) if body.op == "and" else [body]
                if any(each.op == "and" for each in guards[:-1]):
                    raise Unwritable("a bracketed condition")
                head = self.introduced(bound, guards, whole)
                rest = (
                    guards[0]
                    if len(guards) == 1
                    else Term("and", tuple(guards))
                    if guards
                    else None
                )
                return f"there is {head}" + (
                    "" if rest is None else f" such that {self.clause(rest)}"
                )
            guards = []
            if body.op == "implies" and all(each.op != "and" for each in _flat(body.args[0])):
                guards, body = conjuncts(body.args[0]), body.args[1]
            head = self.introduced(bound, guards, whole)
            conditions = list(map(self.part, guards))
            word = "such that" if any("$ is " in each for each in conditions) else "with"
            head += f" {word} {' and '.join(conditions)}" if guards else ""
            return f"for all {head}, {self.clause(body)}"

    def atom(self, formula: Term) -> str:
        head, args = spine(formula)
        if is_named_event(formula):
            return f"${self.text(formula)}$"
        if formula.op == "not":
            inside = formula.args[0]
            return (
                f"${self.text(inside)}^c$"
                if is_named_event(inside)
                else f"not ({self.clause(inside)})"
            )
        if key_of(head) == notations.WHERE_DEFINED:
            return self.part(unwrapped(head))
        if formula.op == "apply" and formula.args[0].sort is ALGEBRA:
            return self._measurable(formula.args[0], formula.args[1], "an event")
        if formula.op == "apply" and head.op == "var" and len(args) == 1:
            return rf"${self.text(args[0])} \in {self.text(head)}$"
        key = key_of(formula)
        if key is None:
            raise Unwritable(formula.op)
        if key in _FINITE:
            return self._finite(_FINITE[key], formula)
        if key in _ATTAINS:
            point, *rest = written(formula)
            among = self.large(notations.OVER["sup"], rest, rf"arg\{_ATTAINS[key]}")
            return rf"${self.text(point)} \in {among.text}$"
        if key in (notations.MEASURABLE, notations.RANDOM_IN):
            return self._measurable(written(formula)[1], written(formula)[0], "a random variable")
        if key == notations.INDEPENDENT_ALGEBRAS:
            both = (
                written(each)[0] if key_of(each) == notations.GENERATED else each
                for each in written(formula)
            )
            return "${}$ is independent of ${}$".format(*map(self.operand, both))
        if spellings.forms_of(formula.data)[0].kind == "function":
            return f"${self.of_call(formula).text}$"
        return self.trait(formula)

    def _measurable(self, algebra: Term, subject: Term, noun: str) -> str:
        said = noun if algebra.same(EVENTS) else f"${self.text(algebra)}$-measurable"
        found = self.piece(subject(OUTCOME)) if subject.sort.args[0] is OUTCOMES else None
        if found is None:
            raise Unwritable("a measurable function")
        return f"${found.at_least(1) if subject.sort.args[1] is BOOL else found.text}$ is {said}"

    def _finite(self, key: str, formula: Term) -> str:
        args = written(formula)
        if key == "KL":
            return r"$\mathrm{{KL}}({} \| {}) < \infty$".format(*map(self.text, args))
        text = self.large(key, args).text
        if key in (notations.SERIES, notations.LIMIT):
            return f"${text}$ {'converges' if key == notations.SERIES else 'exists'}"
        return f"${text} " + (r"< \infty$" if key == notations.OVER["sup"] else r"> -\infty$")

    def trait(self, formula: Term) -> str:
        form = spellings.forms_of(formula.data)[0]
        if form.kind != "trait":
            raise Unwritable(form.key)
        law = argument(formula, "M")
        if law is not None and not law.same(MEAN):
            if form.key != "integrable":
                raise Unwritable(form.key)
            return (
                "$"
                + self.averaged(r"\mathbb{E}", r"[\lvert {} \rvert]", formula).text
                + r" < \infty$"
            )
        subject, *args = written(formula)
        texts = iter(
            [self._subject(subject, formula), *(f"${self.operand(each)}$" for each in args)]
        )
        text = re.sub(r"\$\d", lambda _: next(texts), form.template)
        times = argument(formula, "F")
        if times is None or times is subject:
            return text
        text += " to" if form.key == "adapted" else " with respect to"
        if key_of(times) != notations.HISTORY:
            return f"{text} ${self.whole_family(times)}$"
        if written(times)[0].same(subject):
            return f"{text} its natural filtration"
        return f"{text} the filtration generated by ${self.whole_family(written(times)[0])}$"

    def _subject(self, subject: Term, formula: Term) -> str:
        first = argument(formula, "first")
        if first is None or subject.sort.args[0] is not INT:
            return f"${self.operand(subject)}$"
        with self.opened(subject, INT) as i:
            member = subject(i)
            member = member(OUTCOME) if member.sort.args[0] is OUTCOMES else member
        if member.op != "ite":
            return f"${self.members(subject, first, argument(formula, 'last'))}$"
        listed = []
        while (
            member.op == "ite" and member.args[0].op in ("le", "eq") and member.args[0].args[0] is i
        ):
            listed.append(member.args[1])
            member = member.args[2]
        texts = (
            self.whole_family(_family_of(each)) if i.key in each.free else self.text(each)
            for each in (*listed, member)
        )
        return ", ".join(f"${each}$" for each in texts)


def _family_of(member: Term) -> Term:
    return spine(member.args[0] if member.op == "real" else member)[0]


def _flat(formula: Term) -> Sequence[Term]:
    return list(formula.args) if formula.op == "and" else [formula]
