"""Probability spaces that can be written down, as the values of a law and its σ-algebras.

A small one lists its outcomes. A large one is a product of independent draws, which are listed
only as far as a formula reads them.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from pacproof.checks.core.errors import InputError, Undecided
from pacproof.checks.core.exact.distribution import Distribution
from pacproof.checks.core.exact.reals import Number
from pacproof.checks.core.logic.sorts import BOOL, INT, REAL, Sort
from pacproof.checks.evaluation.values import Explicit, as_value, show

if TYPE_CHECKING:
    from pacproof.checks.evaluation.unknowns import Residuals

Function = Callable[..., Any]
# Each combination of values, with its probability.
JointLaw = list[tuple[tuple[Any, ...], Any]]

OUTCOMES = Sort("Omega")
_MOST_BRANCHES = 20_000
_HALF = Fraction(1, 2)


class Mean(Explicit):
    """The mean of a probability distribution. It is a law on any σ-algebra."""

    def __call__(self, function: Function) -> Any:
        return self.mean(function)

    def mean(self, *variables: Function, of: Function = lambda value: value) -> Any:
        return sum(weight * of(*values) for values, weight in self.law(*variables))

    def law(self, *variables: Function) -> JointLaw:
        return self.branches(lambda outcome: tuple(each(outcome) for each in variables))

    def branches(self, function: Function) -> list[tuple[Any, Any]]:
        """Its value on each of some events that cover the space, with their probabilities."""
        raise NotImplementedError

    def at_unknown(self, residuals: Residuals, function: Any) -> Any:
        return residuals.mean(self.branches(lambda outcome: residuals.at(function, outcome)))

    def checked(self, sort: Sort) -> Mean:
        if sort.args[1] is not REAL or sort.args[0].args[1:] != (REAL,):
            raise InputError(f"{self.describe()} is a law, which is not wanted here")
        return self


@dataclass(frozen=True)
class MeanOf(Mean):
    """The mean of a distribution with finitely many outcomes."""

    distribution: Distribution[Any]

    def __call__(self, function: Function) -> Any:
        return self.distribution.mean(function)

    def branches(self, function: Function) -> list[tuple[Any, Any]]:
        return [(function(outcome), weight) for outcome, weight in self.distribution.items()]

    def mapped(self, change: Function) -> MeanOf:
        return MeanOf(change(self.distribution))

    def describe(self) -> str:
        return f"the mean of {show(self.distribution)}"

    def arguments(self) -> tuple[str, dict[str, Any]]:
        return "MeanOf", {"distribution": self.distribution}


@dataclass(frozen=True)
class Unsplit(Explicit):
    """The σ-algebra of the sets that split none of the blocks. With no blocks it is every set."""

    blocks: tuple[tuple[Any, ...], ...] = ()

    def __call__(self, members: Function) -> bool:
        return all(len({bool(members(point)) for point in block}) <= 1 for block in self.blocks)

    def at_unknown(self, residuals: Residuals, argument: Any) -> Any:
        if self.blocks:
            raise Undecided("a set is not known")
        return True

    def describe(self) -> str:
        listed = ", ".join(show(set(block)) for block in self.blocks)
        return f"the sets that do not split {listed}" if self.blocks else "every set"

    def arguments(self) -> tuple[str, dict[str, Any]]:
        return "Unsplit", {"blocks": self.blocks} if self.blocks else {}


class Normal(NamedTuple):
    mean: Number
    variance: Number


class Far(NamedTuple):
    """An index that is an unknown number plus `offset`."""

    unknown: int
    offset: int


def _checked_law(law: Any, sort: Sort) -> Any:
    if type(law) is Normal and sort is REAL and as_value(REAL, law.variance) > 0:
        return Normal(as_value(REAL, law.mean), law.variance)
    if not isinstance(law, Distribution):
        raise InputError(f"the law of a draw is a Distribution or a normal one, not {show(law)}")
    return law.map(lambda value: as_value(sort, value))


def _law_in_words(law: Any) -> str:
    if type(law) is Normal:
        usual = law == (0, 1)
        return (
            "standard normal"
            if usual
            else f"normal with mean {show(law[0])} and variance {show(law[1])}"
        )
    weights = dict(law.items())
    if all(type(value) is bool for value in weights):
        return f"of probability {show(law.weight(True))}"
    if len(weights) == 1:
        return f"always {show(law.support[0])}"
    if weights.keys() in ({0, 1}, {-1, 1}) and weights[1] == _HALF:
        return "a fair coin, 0 or 1" if 0 in weights else "a fair sign, −1 or 1"
    if len(set(weights.values())) == 1:
        return f"uniform on {show(set(weights))}"
    return " and ".join(f"{show(x)} with probability {show(p)}" for x, p in weights.items())


@dataclass(frozen=True)
class Draw(Explicit):
    """A random variable that is independent of all draws with another name, law or index."""

    name: str
    law: Any
    index: Hashable = None

    def __call__(self, outcome: Any) -> Any:
        if not hasattr(outcome, "value_of"):
            raise Undecided("a draw has a value only under the law `IndependentDraws()`")
        return outcome.value_of(self)

    def checked(self, sort: Sort) -> Draw:
        if not sort.args[0].is_variable or sort.args[1].args:
            raise InputError(
                "a draw is a random number, event or element, which is not wanted here"
            )
        law = _checked_law(self.law, sort.args[1])
        return self if law == self.law else replace(self, law=law)

    def outputs(self) -> Iterable[Any]:
        return () if type(self.law) is Normal else self.law.support

    def mapped(self, change: Function) -> Draw:
        return self if type(self.law) is Normal else replace(self, law=change(self.law))

    def describe(self) -> str:
        return _law_in_words(self.law)

    def arguments(self) -> tuple[str, dict[str, Any]]:
        index = {} if self.index is None else {"index": self.index}
        return "Draw", {"name": self.name, "law": self.law, **index}


@dataclass(frozen=True)
class Draws(Explicit):
    """A sequence of draws with one law. An event about all of them is followed for `steps`."""

    name: str
    law: Any
    steps: int = 0

    def __call__(self, index: Any) -> Draw:
        return Draw(self.name, self.law, index)

    def at_unknown(self, residuals: Residuals, argument: Any) -> Draw:
        base, offset = argument.as_shift()
        if base.op != "var":
            raise Undecided("which draw is meant depends on the outcome")
        return self(Far(base.serial, offset))

    def checked(self, sort: Sort) -> Draws:
        if sort.args[0] is not INT or sort.args[1].name != "Fun":
            raise InputError("draws are a sequence of random variables, which is not wanted here")
        return replace(self, law=self(0).checked(sort.args[1]).law)

    def outputs(self) -> Iterable[Any]:
        return [self(0)]

    def mapped(self, change: Function) -> Draws:
        return self if type(self.law) is Normal else replace(self, law=change(self.law))

    def describe(self) -> str:
        return f"independent, each {_law_in_words(self.law)}"

    def arguments(self) -> tuple[str, dict[str, Any]]:
        steps = {"steps": self.steps} if self.steps else {}
        return "Draws", {"name": self.name, "law": self.law, **steps}


def is_normal(value: object) -> bool:
    return isinstance(value, Draw | Draws) and type(value.law) is Normal


@dataclass(frozen=True)
class Constant(Explicit):
    value: Any

    def __call__(self, outcome: Any) -> Any:
        return self.value

    def describe(self) -> str:
        return f"always {show(self.value)}"


def require_distinct(draws: Iterable[Draw]) -> None:
    """An unknown index may be any other, so two draws that look different may be one."""
    bases: dict[str, Any] = {}
    for draw in draws:
        base = draw.index.unknown if type(draw.index) is Far else None
        if bases.setdefault(draw.name, base) != base:
            raise Undecided("two draws may be the same one")


@dataclass(frozen=True)
class Generated(Explicit):
    """The σ-algebra of some draws, or, if it is not `whole`, one within that."""

    draws: frozenset[Draw] = frozenset()
    is_whole: bool = True

    @classmethod
    def by(cls, variable: Function) -> Generated:
        from pacproof.checks.evaluation.paths import draws_in

        draws = draws_in(variable)
        return cls(draws, type(variable) is Draw or not draws)

    def __call__(self, members: Function) -> bool:
        return self.holds(Generated.by(members))

    def holds(self, other: Generated) -> bool:
        if other.draws and not (self.is_whole and other.draws <= self.draws):
            raise Undecided("it could not be told whether some draws determine a variable")
        return True

    def at_unknown(self, residuals: Residuals, argument: Any) -> Any:
        raise Undecided("a set is not known")

    def is_apart_from(self, *others: Generated) -> bool:
        draws = [draw for each in (self, *others) for draw in each.draws]
        require_distinct(draws)
        if len(set(draws)) < len(draws):
            raise Undecided(
                "it could not be told whether variables that share a draw are independent"
            )
        return True

    def describe(self) -> str:
        return f"what {len(self.draws)} of the draws tell"


@dataclass(frozen=True)
class History(Explicit):
    """The filtration that a sequence of draws generates. It is trivial before `first`."""

    of: Draws
    first: int = 1

    def __call__(self, index: int) -> Generated:
        return Generated(frozenset(map(self.of, range(self.first, index + 1))))

    def at_unknown(self, residuals: Residuals, argument: Any) -> Any:
        raise Undecided("a moment of a filtration is not known")

    def checked(self, sort: Sort) -> History:
        if sort.args[0] is not INT or type(self.of) is not Draws or BOOL not in sort.args[1].args:
            raise InputError("a history is the filtration of some `Draws`")
        return self

    def describe(self) -> str:
        return f"the history of {self.of.name}"

    def arguments(self) -> tuple[str, dict[str, Any]]:
        return "History", {"of": self.of, "first": self.first}


class _Undrawn(Exception):
    def __init__(self, outcome: _Partial, draw: Draw) -> None:
        self.outcome, self.draw = outcome, draw


@dataclass(eq=False)
class _Partial:
    values: Mapping[Draw, Any] = field(default_factory=dict)

    def value_of(self, draw: Draw) -> Any:
        if draw not in self.values:
            raise _Undrawn(self, draw)
        return self.values[draw]


@dataclass(frozen=True)
class IndependentDraws(Mean):
    """The law under which each `Draw` has its own law, independently of the others."""

    def mean(self, *variables: Function, of: Function = lambda value: value) -> Any:
        from pacproof.checks.evaluation import paths

        found = paths.mean(variables, of)
        if found is None:
            return sum(p * of(*values) for values, p in super().law(*variables))
        return found

    def law(self, *variables: Function) -> JointLaw:
        from pacproof.checks.evaluation import paths

        return paths.law(variables) or super().law(*variables)

    def branches(self, function: Function) -> list[tuple[Any, Any]]:
        return list(self._branches(function))

    def _branches(self, function: Function) -> Iterator[tuple[Any, Any]]:
        """A draw is made only when the function asks for it."""
        waiting: list[tuple[_Partial, Any]] = [(_Partial(), 1)]
        for _ in range(_MOST_BRANCHES):
            outcome, weight = waiting.pop()
            try:
                yield function(outcome), weight
            except _Undrawn as asked:
                if asked.outcome is not outcome:
                    raise
                require_distinct([*outcome.values, asked.draw])
                if type(asked.draw.law) is Normal:
                    raise Undecided("the values of a normal variable cannot be listed") from None
                for value, chance in asked.draw.law.items():
                    waiting.append(
                        (_Partial({**outcome.values, asked.draw: value}), weight * chance)
                    )
            if not waiting:
                return
        raise Undecided(f"a mean has too many cases: the limit is {_MOST_BRANCHES:,}")

    def describe(self) -> str:
        return "independent draws"

    def arguments(self) -> tuple[str, dict[str, Any]]:
        return "IndependentDraws", {}
