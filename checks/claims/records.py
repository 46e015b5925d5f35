"""What is known about a claim, as plain data that can cross a process boundary."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import accumulate
from typing import Any, Literal, get_args

from pacproof.checks.core.errors import InputError
from pacproof.checks.core.logic.layout import Layout, written

Role = Literal["claim", "lemma", "axiom"]
# The result is false, it lacks a hypothesis, its proof has a gap, or it is a slip.
Grade = Literal["false", "hypothesis", "gap", "slip"]
Distributions = Literal["any", "discrete"]


class Verdict(StrEnum):
    PROVED = "proved"
    CONDITIONAL = "conditional"
    BOUNDED = "bounded"
    REFUTED = "refuted"
    UNDEFINED = "undefined"
    CITED = "cited"
    UNKNOWN = "unknown"
    ERROR = "error"


# Both say that the statement fails as it is written.
FAILING = (Verdict.REFUTED, Verdict.UNDEFINED)


class Reach(StrEnum):
    """The most that a proof of a statement could cover."""

    DISCRETE = "discrete"
    # Every distribution, if the proof uses no axiom that is true of discrete ones only.
    MEANS = "means"
    LAWS = "laws"


@dataclass(frozen=True)
class Formula:
    """Two views of `layout`. Without one, it is a text as somebody typed it."""

    text: str
    latex: str
    layout: Layout | None = field(default=None, repr=False, compare=False)

    @staticmethod
    def of(layout: Layout) -> Formula:
        return Formula(written(layout), written(layout, latex=True), layout)


@dataclass(frozen=True)
class Meaning:
    """A symbol of a statement. A primitive of the foundations has no defining equation."""

    name: str
    words: str
    equation: Formula | None
    # The names of the symbols in that equation.
    uses: tuple[str, ...] = ()


@dataclass(frozen=True)
class Step:
    """One line of a proof, such as `have`, a formula and the names of what gave it."""

    depth: int
    action: str
    formula: Formula | None
    by: tuple[str, ...] = ()
    note: str = ""
    # Of the definitions among `by`, and of what they are made of.
    meanings: tuple[Meaning, ...] = ()


@dataclass(frozen=True)
class Erratum:
    """A place where a paper is wrong. A slip has one obvious reading; a mistake is refuted.

    Its texts are prose, with LaTeX between dollar signs.
    """

    kind: Literal["mistake", "slip"]
    place: str
    printed: str
    repair: str
    # The claim whose verdict says whether the result survives.
    repaired_by: str | None = None
    # How much is wrong, on the reading most favourable to the author.
    grade: Grade | None = None
    # False if the argument against what is printed is on paper only.
    machine_checked: bool = True
    # Why what is printed fails, in plain words.
    why: str = ""
    # What to call a variable or a side of the witness. The key "f = g" words that value.
    words: Mapping[Any, str] = field(default_factory=dict, hash=False)
    # A counterexample that is argued and not evaluated: each of its parts, and what that is.
    counterexample: Mapping[str, str] = field(default_factory=dict, hash=False)

    def __post_init__(self) -> None:
        for name in ("words", "counterexample"):
            if not isinstance(given := getattr(self, name), Mapping):
                raise InputError(
                    f"the erratum on {self.place} needs a dictionary as its {name}, "
                    'such as {"n": "the number of samples"}'
                )
            object.__setattr__(self, name, {str(key): str(text) for key, text in given.items()})
        if self.grade not in (None, *get_args(Grade)):
            raise InputError(
                f"the erratum on {self.place} has the grade {self.grade!r}; "
                "choose false, hypothesis, gap or slip"
            )


@dataclass(frozen=True)
class Reference:
    """A claim, lemma or axiom that a proof borrowed, and where it is declared."""

    id: str
    digest: str
    module: str
    file: str


@dataclass(frozen=True)
class ProofStep:
    """What makes a claim one link in a step of a paper's own proof."""

    # The claim whose proof it is.
    of: str
    # Its place in the manuscript's source.
    at: str = ""
    # The link alone, as it was typed.
    link: str = ""
    # What the proof says that was not read, and that may make the link true.
    leans_on: str = ""


@dataclass(frozen=True)
class Entry:
    """What a module declares about one claim, lemma or axiom. Nothing here has been checked."""

    id: str
    role: Role
    statement: Formula
    digest: str
    module: str
    file: str
    line: int
    kind: str = "claim"
    title: str = ""
    paper: str = ""
    source: str = ""
    # Where the source stands in the outline of its paper.
    position: int = 0
    expected: Verdict = Verdict.PROVED
    # Where the literature proves it, for a claim that is taken on trust.
    citation: str | None = None
    # What a proof still lacks, for a claim that has none.
    missing: str | None = None
    remarks: tuple[str, ...] = ()
    errata: tuple[Erratum, ...] = ()
    # The sort variables of the statement.
    sorts: tuple[str, ...] = ()
    # The paper's own wording, in LaTeX.
    text: str = ""
    # Why it is not checked: it has no statement, or only a draft.
    pending: str | None = None
    # The statement as a paragraph with LaTeX, which reads back as it. Only a check fills this in.
    reading: str | None = None
    # Whether it was put to `ask`, which calls a fruitless search `unknown`.
    is_asked: bool = False
    # Which text of the paper was reviewed, and how many results that has; 0 if nobody said.
    version: str = ""
    paper_results: int = 0
    # The one of those results that its source lies in.
    paper_result: str = ""
    # The part of that result that it states, if not all, and how many there are; 0 if nobody said.
    part: str = ""
    parts: int = 0
    step: ProofStep | None = None

    @property
    def hides_its_formula(self) -> bool:
        """Beside a reading, it would add only the workings of a probability space or a set."""
        return bool(self.reading and self.sorts)

    @property
    def authors(self) -> str:
        """The paper's heading and the source both start with them."""
        heads = list(accumulate(self.paper.split(": "), "{}: {}".format))
        return next((each for each in heads if self.source.startswith(f"{each}, ")), heads[0])

    @property
    def place(self) -> str:
        return self.source.removeprefix(self.authors).lstrip(", ")


@dataclass(frozen=True)
class Attempt:
    """A run of one proof. `failure` is None when the kernel derived the goal."""

    failure: str | None = None
    uses: tuple[Reference, ...] = ()
    obligations: int = 0
    steps: tuple[Step, ...] = ()
    # For a proof that the prover found: how, and the lines that find it again in a module.
    method: str | None = None
    pasted: str | None = None


@dataclass(frozen=True)
class Tightness:
    """The instance at which the two sides of a bound come closest."""

    instance: dict[str, str]
    value: str
    bound: str
    ratio: str


@dataclass(frozen=True)
class Trials:
    """The bounded checks. `instances` counts those whose hypotheses hold."""

    scope: str
    instances: int
    witness: dict[str, str] | None = None
    # Why the witness breaks the claim.
    violation: str | None = None
    # Why some instance could be neither confirmed nor refuted.
    undecided: str | None = None
    tightness: Tightness | None = None
    # At the witness, each side of the failed comparison with its value.
    sides: tuple[tuple[str, str], ...] = ()
    # For some variables of the witness, the lines that tell it. Those in `outcomes` have none.
    told: Mapping[str, tuple[str, ...]] = field(default_factory=dict, hash=False)
    # A finite probability space: a row of headings, and a row for each outcome.
    outcomes: tuple[tuple[str, ...], ...] = ()
    # A line to paste into the claim's module, which makes the witness a scope.
    replay: str | None = None
    # Whether a search chose the instances. If so, `tightness` is where the claim came closest.
    is_searched: bool = False
    # Whether the statement has no value at the witness. If not, it is false there.
    is_undefined: bool = False
    # Why the instances are all that there are, if they are.
    exhaustive: str | None = None


@dataclass(frozen=True)
class NearMiss:
    """A standard theorem that would have given the statement, and what was not shown for that."""

    theorem: str
    lacks: Formula
    # What it does give, if its hypotheses hold and its bound is not the one wanted.
    gives: Formula | None = None


@dataclass(frozen=True)
class Evidence:
    """Everything that examining one claim, lemma or axiom found, before its dependencies count."""

    entry: Entry
    proof: Attempt | None = None
    refutation: Attempt | None = None
    # Proofs that the statement is defined everywhere and that its hypotheses can hold.
    side_proofs: tuple[Attempt, ...] = ()
    trials: Trials | None = None
    # Why no positive verdict is earned: the hypotheses were not shown to hold, say.
    doubt: str | None = None
    # What to know of a lemma that is proved, but was not shown to be defined.
    caveat: str | None = None
    # The check crashed, ran out of memory or killed its process.
    crash: str | None = None
    # The check was stopped at its time limit.
    timeout: str | None = None
    meanings: tuple[Meaning, ...] = ()
    # None for a statement about no distribution.
    reach: Reach | None = None
    seconds: float = 0.0
    # The methods that were tried without a script, in order.
    tried: tuple[str, ...] = ()
    nearest: NearMiss | None = None
    # The lemmas and claims of a user that its searches were offered.
    offered: tuple[str, ...] = ()
    # Why the search or the prover did not finish. What was found before that stands.
    interruption: str | None = None
    # Each comparison of a chain that was not proved at once, under the hypotheses of the whole.
    links: tuple[tuple[Formula, Evidence], ...] = ()
    # For an undefined statement: what it lacks, and the evidence about it with that added.
    missing_condition: Formula | None = None
    where_defined: Evidence | None = None
    # For a refuted statement: a change in the paper's notation, and the evidence about the result.
    repair: tuple[str, Evidence] | None = None
    # Why its witness may be the fault of our reading, and not of the paper.
    question: str | None = None

    @property
    def attempts(self) -> tuple[Attempt, ...]:
        return tuple(a for a in (self.proof, self.refutation, *self.side_proofs) if a is not None)

    @property
    def uses(self) -> tuple[Reference, ...]:
        return tuple(dict.fromkeys(use for attempt in self.attempts for use in attempt.uses))

    @property
    def needs(self) -> tuple[Reference, ...]:
        """What it uses, and what the evidence about its variants does."""
        repaired = self.repair and self.repair[1]
        variants = filter(None, (self.where_defined, repaired, *(link for _, link in self.links)))
        return (*self.uses, *(use for each in variants for use in each.needs))


@dataclass(frozen=True)
class Result:
    """A verdict, with the evidence that earned it."""

    evidence: Evidence
    verdict: Verdict
    reason: str | None = None
    # The claims that the proof uses, directly or through lemmas.
    depends_on: tuple[str, ...] = ()
    # The lemmas that the proof uses, directly or through other lemmas.
    lemmas: tuple[str, ...] = ()
    # At any depth: the cited or bounded claims, and the axioms, that it rests on.
    assumes: tuple[str, ...] = ()
    foundations: tuple[str, ...] = ()
    # Solver obligations of the claim and its `lemmas`.
    obligations: int = 0
    distributions: Distributions | None = None
    # For `undefined`: the verdict of the statement with the missing condition added.
    where_defined: Verdict | None = None
    links: tuple[tuple[Formula, Result], ...] = ()
    # A change that makes a refuted statement one that is proved, and that statement's result.
    repair: tuple[str, Result] | None = None
    # For a draft that was checked: the result that it would have if it were confirmed.
    provisional: Result | None = None
    # Why a witness is something to ask the referee, and no finding.
    question: str | None = None
    proof_steps: tuple[Result, ...] = ()

    @property
    def entry(self) -> Entry:
        return self.evidence.entry

    @property
    def nearest(self) -> NearMiss | None:
        is_open = self.verdict in (Verdict.UNKNOWN, Verdict.BOUNDED) and self.evidence.proof is None
        return self.evidence.nearest if is_open else None

    @property
    def is_evaluated(self) -> bool:
        """Whether it is proved by the evaluation of every case, and not by the kernel."""
        is_claim = self.entry.role == "claim"
        return is_claim and self.verdict is Verdict.PROVED and self.evidence.proof is None

    @property
    def as_expected(self) -> bool:
        """Whether the verdict is the expected one or stronger. A non-answer never is."""
        if self.entry.step is not None:  # A step that is left open is nobody's fault.
            is_wrong = self.verdict in FAILING and self.entry.expected not in FAILING
            return not is_wrong and self.verdict is not Verdict.ERROR
        return self.verdict in _ACCEPTED.get(self.entry.expected, ())


_ACCEPTED = {
    Verdict.PROVED: (Verdict.PROVED,),
    Verdict.CONDITIONAL: (Verdict.PROVED, Verdict.CONDITIONAL),
    Verdict.BOUNDED: (Verdict.PROVED, Verdict.CONDITIONAL, Verdict.BOUNDED),
    Verdict.CITED: (Verdict.PROVED, Verdict.CONDITIONAL, Verdict.CITED),
    Verdict.REFUTED: FAILING,
    Verdict.UNDEFINED: (Verdict.UNDEFINED,),
}


@dataclass(frozen=True)
class Table:
    """A table of a paper whose cells are settled by claims.

    A cell lists its routes, and a route the ids of the claims that together settle the cell.
    """

    id: str
    title: str
    source: str
    columns: tuple[str, ...]
    rows: dict[str, tuple[tuple[tuple[str, ...], ...], ...]] = field(default_factory=dict)
