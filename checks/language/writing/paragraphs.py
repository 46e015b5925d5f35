"""Writes a statement as sentences: what it declares, defines, assumes and concludes."""

from collections.abc import Sequence

from pacproof.checks.core.logic.formulas import conjuncts
from pacproof.checks.core.logic.sorts import BOOL, INT, REAL, Sort
from pacproof.checks.core.logic.substitution import substitute
from pacproof.checks.core.logic.symbols import Symbol
from pacproof.checks.core.logic.terms import Term, number
from pacproof.checks.language import notations, spellings
from pacproof.checks.language.meaning.conventions import is_algebra, understood
from pacproof.checks.language.meaning.indices import shifted
from pacproof.checks.language.meaning.kinds import OUTCOMES, VECTOR
from pacproof.checks.language.meaning.overloads import argument, key_of, written
from pacproof.checks.language.names import as_latex
from pacproof.checks.language.outline import Declared, Outline, described, parts_of
from pacproof.checks.language.writing.formulas import Formulas
from pacproof.checks.language.writing.values import Unwritable, shown, spine, subscripted

_NUMBERS = {INT: r"\mathbb{Z}", REAL: r"\mathbb{R}"}


def _is_bound(guard: Term, bound: Term, side: int) -> bool:
    """Whether it compares the variable alone with something else. Side 1 is a lower bound."""
    is_alone = guard.op in ("le", "lt") and guard.args[side].same(bound)
    return is_alone and bound.key not in guard.args[1 - side].free


class Paragraph(Formulas):
    def __init__(self, outline: Outline) -> None:
        super().__init__()
        self.outline = outline
        self.parts = list(parts_of(*outline.hypotheses, outline.conclusion))
        self.declared = {each.variable.key: each for each in outline.declared}
        self.taken |= {shown(each.name) for each in outline.declared}
        self.taken |= {
            p.data.name for p in self.parts if p.op == "call" and spellings.is_local(p.data)
        }
        self.taken |= {sort.name for part in self.parts for sort in part.sort_variables}
        self.outermost = frozenset(self.taken)
        self.sentences: list[str] = []
        self.sets: set[Sort] = {OUTCOMES}
        self.defined: set[str] = set()
        self.measurable: set[str] = set()

    def written(self) -> str:
        waiting, pending = list(self.outline.declared), list(self.outline.hypotheses)
        unsaid = understood([each.variable for each in waiting])
        self.measurable = {key for each in unsaid for key in each.free}
        del pending[: len(unsaid)]
        while pending or waiting:
            needed = pending[0].free if pending else {waiting[-1].variable.key}
            if any(each.variable.key in needed for each in waiting):
                self.declare(waiting.pop(0), pending)
                continue
            formula = pending.pop(0)
            self.declare_sets(formula.sort_variables)
            text = self.part(formula) if formula.op == "and" else self.clause(formula)
            self.sentences.append(f"Assume that {text}.")
        conclusion = self.outline.conclusion
        self.declare_sets(conclusion.sort_variables)
        text = (
            self.part(conclusion)
            if conclusion.op in ("forall", "implies")
            else self.clause(conclusion)
        )
        return " ".join([*self.sentences, f"Then {text}."])

    def declare_sets(self, sorts: frozenset[Sort]) -> None:
        for sort in sorted(sorts - self.sets, key=str):
            self.sets.add(sort)
            self.sentences.append(f"Let ${self.set_name(sort)}$ be a set.")

    def declare(self, declared: Declared, pending: list[Term]) -> None:
        bound = declared.variable
        if declared.kind == "set":
            self.sets.add(bound.sort.args[0])
            self.sentences.append(f"Let ${self.set_name(bound.sort.args[0])}$ be a finite set.")
            del pending[:1]
            return
        self.declare_sets(bound.sort_variables)
        if declared.kind == "hidden" or is_algebra(bound):
            return
        if bound.sort in _NUMBERS:
            text = self._number(declared, pending)
        else:
            head, noun = self._described(declared, pending, self.parts)
            text = f"{head} be {noun}"
        self.sentences.append(f"Let {text}.")

    def _number(self, declared: Declared, pending: list[Term]) -> str:
        bound = declared.variable
        name, first = self.text(bound), pending[0] if pending else None
        if declared.kind == "nat" and first is not None and first.same(bound >= 1) and first.hint:
            del pending[0]
            return f"${name}$ be a positive integer"
        noun = {"nat": "a natural number", "int": "an integer", "real": "a real number"}[
            declared.kind
        ]
        earlier = {
            each.variable.key
            for each in self.outline.declared[: self.outline.declared.index(declared) + 1]
        }
        if declared.kind == "real" and first is not None and first.free <= earlier:
            guards = conjuncts(first)
            if len(guards) == 2 and (among := self._interval(bound, guards)) and not guards:
                del pending[0]
                return rf"${name} \in {among}$ be {noun}"
            if _is_bound(first, bound, first.hint == "reversed"):
                return f"{self.chain(pending.pop(0))} be {noun}"
        return f"${name}$ be {noun}"

    def _interval(self, bound: Term, guards: list[Term]) -> str | None:
        """Takes a lower and an upper bound from the list."""
        if len(guards) < 2 or not (
            _is_bound(guards[0], bound, 1) and _is_bound(guards[1], bound, 0)
        ):
            return None
        low, high = guards[:2]
        if low.hint or high.hint or (bound.sort is INT and "lt" in (low.op, high.op)):
            return None
        del guards[:2]
        ends = self.text(low.args[0]), self.text(high.args[1])
        if bound.sort is INT:
            return r"\{{{}, \dots, {}\}}".format(*ends)
        return "[("[low.op == "lt"] + ", ".join(ends) + "])"[high.op == "lt"]

    def among(self, bound: Term, guards: list[Term]) -> str:
        """A set that the variable is in. It takes the guards that it says out of the list."""
        if bound.sort is VECTOR:
            if not (guards and guards[0].op == "eq" and guards[0].args[0].op == "length"):
                raise Unwritable("a tuple")
            return self._space(guards.pop(0).args[1])
        if bound.sort.is_variable and bound.sort is not OUTCOMES:
            return self.set_name(bound.sort)
        if bound.sort not in _NUMBERS:
            raise Unwritable(bound.sort.key)
        if found := self._interval(bound, guards):
            return found
        if bound.sort is INT and len(guards) == 1 and guards[0].same(number(0) <= bound):
            del guards[0]
            return r"\mathbb{N}"
        return _NUMBERS[bound.sort]

    def _space(self, dimension: Term | None) -> str:
        if dimension is None:
            raise Unwritable("a tuple")
        return rf"\mathbb{{R}}^{{{self.text(dimension)}}}"

    def ranging(self, bound: Term, guards: Sequence[Term]) -> str:
        rest = list(guards)
        text = rf"{self.text(bound)} \in {self.among(bound, rest)}"
        return (
            f"{text} : {self.condition(Term('and', tuple(rest)) if rest[1:] else rest[0])}"
            if rest
            else text
        )

    def introduced(self, bound: Term, guards: list[Term], body: Term) -> str:
        if bound.sort.name != "Fun":
            return rf"${self.text(bound)} \in {self.among(bound, guards)}$"
        parts = list(parts_of(body))
        declared = self.declared[bound.key] = described(bound, parts)
        return " ".join(self._described(declared, guards, parts))

    def whole_family(self, family: Term) -> str:
        found = self.declared.get(family.key)
        if found is not None and found.first is not None:
            return self.members(family, found.first, found.last)
        with self.opened(family, INT, "t") as t:
            return f"({subscripted(self.stem(family(t)), self.text(t))})"

    def _described(
        self, declared: Declared, pending: list[Term], parts: Sequence[Term]
    ) -> tuple[str, str]:
        """The name and its noun. It takes the hypotheses that they bring out of the list."""
        bound, is_family = declared.variable, declared.first is not None
        sort, kind = (
            (bound.sort.args[1], declared.members) if is_family else (bound.sort, declared.kind)
        )
        head = self.whole_family(bound) if is_family else self.text(bound)
        brought = int("Tuple(Real)" in _result(sort).key)
        brought += kind in ("random", "event", "distribution", "algebra")
        finite = [e.variable.sort.args[0] for e in self.outline.declared if e.kind == "set"]
        # That a subset of a finite set is measurable is not said.
        brought += kind == "subset" and sort.args[0] not in finite
        del pending[:brought]
        if kind == "algebra":
            return f"${head}$", "a filtration"
        noun, rest = self._noun(declared, sort, kind, parts)
        if is_family:
            return f"${head}$", (
                "a sequence of " if declared.last is None else ""
            ) + f"{noun}s{rest}"
        return f"${head}$", f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}{rest}"

    def _noun(
        self, declared: Declared, sort: Sort, kind: str, parts: Sequence[Term]
    ) -> tuple[str, str]:
        def whole(of: Sort) -> str:
            if of is VECTOR:
                return self._space(declared.dimension)
            return self.among(Term("var", (), "x", of), [])

        if kind in ("int", "real", "event"):
            return {"int": "integer", "real": "real number", "event": "event"}[kind], ""
        if kind in ("vector", "element"):
            return kind, f" {'in' if kind == 'vector' else 'of'} ${whole(sort)}$"
        if kind == "random":
            return "random variable", "" if sort.args[
                1
            ] is REAL else f" with values in ${whole(sort.args[1])}$"
        if kind in ("distribution", "subset"):
            on = whole(sort.args[0].args[0] if kind == "distribution" else sort.args[0])
            return kind, f" {'on' if kind == 'distribution' else 'of'} ${on}$"
        if kind != "function":
            raise Unwritable(kind)
        domains: list[str] = []
        while sort.name == "Fun":
            found = _domain(declared.variable, len(domains), parts)
            domains.append(whole(sort.args[0]) if found is None else self._set(found))
            sort = sort.args[1]
        noun = "measurable function" if declared.variable.key in self.measurable else "function"
        return noun, " from $" + r" \times ".join(domains) + f"$ to ${whole(sort)}$"

    def _set(self, members: Term) -> str:
        if members.op == "var":
            return self.text(members)
        with self.opened(members) as x:
            guards = [each for each in conjuncts(members(x)) if each.op != "true"]
            text = self.among(x, guards)
            if not guards:
                return text
            (guard, *others), is_whole = guards, x.sort is INT
            if not others and guard.op in ("or", "eq"):
                listed = guard.args if guard.op == "or" else [guard]
                return r"\{" + ", ".join(self.text(each.args[1]) for each in listed) + r"\}"
            if not others and _is_bound(guard, x, 1):
                low = self.text(guard.args[0])
                if is_whole:
                    return rf"\{{{low}, {self.text(shifted(guard.args[0], 1))}, \dots\}}"
                return "[("[guard.op == "lt"] + low + r", \infty)"
            if not others and not is_whole and _is_bound(guard, x, 0):
                return r"(-\infty, " + self.text(guard.args[1]) + "])"[guard.op == "lt"]
        raise Unwritable("a set")

    def note_definition(self, call: Term) -> None:
        symbol: Symbol = call.data
        local = spellings.local(symbol)
        assert local is not None
        if symbol.key not in self.defined:
            self.defined.add(symbol.key)
            self.declare_sets(call.sort_variables)
            outside, self.is_in_subscript = self.is_in_subscript, False
            taken, self.taken = self.taken, set(self.outermost)
            sentence = self._definition(
                symbol, local, list(symbol.parameters[len(symbol.parameters) - local.own :]), []
            )
            self.is_in_subscript, self.taken = outside, taken
            self.sentences.append(sentence)

    def _definition(
        self, symbol: Symbol, local: spellings.Local, own: list[Term], named: list[Term]
    ) -> str:
        if len(named) < len(own):
            parameter = own[len(named)]
            # It hides a name of the statement only where the definition did so too.
            self.taken.discard(shown(name := parameter.data.rstrip("'")))
            with self.opened(parameter, parameter.sort, name) as x:
                return self._definition(symbol, local, own, [*named, x])
        assert symbol.body is not None
        body = substitute(symbol.body, own, named)
        guards = [] if symbol.domain is None else conjuncts(substitute(symbol.domain, own, named))
        name = symbol.name.replace("_prime", "'")
        if not own and key_of(body) == notations.SMALLEST:
            ranked = self.ranked(body).replace(r"\text{-th smallest of } ", "$-th smallest of $")
            return f"Let ${as_latex(name)}$ be the ${ranked}$."
        texts = list(map(self.text, named))
        head = subscripted(name, texts.pop(0)) if local.is_indexed else as_latex(name)
        head += f"({', '.join(texts)})" if texts else ""
        ranges = " and all ".join(rf"${self.text(x)} \in {self.among(x, guards)}$" for x in named)
        ranges += f" with {' and '.join(map(self.part, guards))}" if guards else ""
        value = rf"\{{{self.condition(body)}\}}" if body.sort is BOOL else self.text(body)
        return f"Define ${head} = {value}$" + (f" for all {ranges}." if ranges else ".")


def _result(sort: Sort) -> Sort:
    return _result(sort.args[1]) if sort.name == "Fun" else sort


def _domain(function: Term, position: int, parts: Sequence[Term]) -> Term | None:
    """The set that an argument of a declared function is held to, if any call shows one."""
    for part in parts:
        if (
            function.key in part.free
            and key_of(part)
            and (found := argument(part, "S")) is not None
        ):
            head, args = spine(written(part)[0])
            head = written(head)[0] if key_of(head) == notations.SUBSCRIPT else head
            if head.same(function) and len(args) == position and not found.loose:
                return found
    return None
