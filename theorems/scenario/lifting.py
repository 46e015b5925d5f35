"""Turns a claim that bounds the failure under discrete distributions into one about every law."""

from typing import NamedTuple

import pacproof as pp
from pacproof.theorems.foundations.probability import mean
from pacproof.theorems.library.laws.definitions import is_law, jointly_measurable
from pacproof.theorems.library.laws.discrete import (
    countable_sets_are_events,
    discrete_is_law,
    every_set_is_algebra,
)
from pacproof.theorems.library.laws.finite import MeanOf, Unsplit
from pacproof.theorems.scenario import transfer_general
from pacproof.theorems.scenario.definitions import failure, i
from pacproof.theorems.scenario.laws import law_failure, measurable

_LISTINGS = {
    pp.BOOL: pp.function_of(i, i == 0),
    pp.INT: pp.function_of(i, i),
    pp.NAT: pp.function_of(i, pp.natural(i)),
}


class _Bound(NamedTuple):
    """∀ variables. hypotheses ⇒ fails ≤ limit, where P is one of the variables."""

    variables: list[pp.Term]
    hypotheses: list[pp.Term]
    fails: pp.Term
    limit: pp.Term

    @property
    def P(self) -> pp.Term:
        return self.fails.args[2]

    @property
    def others(self) -> list[pp.Term]:
        return [each for each in self.variables if not each.same(self.P)]

    @property
    def constraint(self) -> pp.Sort:
        return self.P.sort.args[0]


def _read(id: str, statement: pp.Term) -> _Bound:
    p, variables = pp.Proof(statement), []
    while p.goal.op == "forall":
        variables.append(p.fix())
    hypotheses = [each.statement for each in p.assume().parts()] if p.goal.op == "implies" else []
    if p.goal.op != "le" or p.goal.args[0].op != "call" or p.goal.args[0].data is not failure:
        raise pp.InputError(
            f"{id} cannot be lifted: write it as for_all(variables, implies(hypotheses, "
            "failure(…) <= bound)), or cite scenario.transfer.general in a proof of your own"
        )
    found = _Bound(variables, hypotheses, *p.goal.args)
    rest = [*hypotheses, found.limit, *found.fails.args[:2], *found.fails.args[3:]]
    if len(found.others) == len(variables) or any(found.P.key in each.free for each in rest):
        raise pp.InputError(
            f"{id} cannot be lifted: the bound must hold for every distribution, so {found.P} "
            "must be a variable that occurs nowhere else"
        )
    return found


def lifted(discrete: pp.Claim) -> pp.Claim:
    """The claim `ID.general`: the same bound for every law, if violation is measurable.

    It takes over the scopes and the example, which show that its hypotheses can hold.
    """
    bound = _read(discrete.id, discrete.statement)
    A, satisfies, P, epsilon, N = bound.fails.args
    taken = {each.data for each in bound.variables}
    algebra, law = (name + "_of_law" * (name in taken) for name in ("Sigma", "M"))
    Sigma = pp.variable(algebra, pp.set_sort(pp.set_sort(bound.constraint)))
    M = pp.variable(law, pp.function_sort(pp.function_sort(bound.constraint, pp.REAL), pp.REAL))
    general = pp.Claim(
        f"{discrete.id}.general",
        title=f"The bound of {discrete.id} holds for every distribution, given measurability.",
        source=discrete.place,
        kind=discrete.kind,
        statement=pp.for_all(
            (*bound.others, Sigma, M),
            pp.implies(
                *bound.hypotheses,
                is_law(Sigma, M),
                measurable(Sigma, A, satisfies, N),
                law_failure(A, satisfies, M, epsilon, N) <= bound.limit,
            ),
        ),
    )

    @general.proof
    def by_transfer(p: pp.Proof) -> None:
        p.intro()
        with p.show(pp.for_all(P, bound.fails <= bound.limit)) as each:
            each.fix()
            each.use(discrete(*bound.variables))
        p.use(transfer_general.claim(Sigma, A, satisfies, M, epsilon, N, bound.limit), each)

    for scope in discrete.scopes:
        choices = dict(scope.choices)
        given = choices.pop(P.data, None)
        points = scope.carriers.get(bound.constraint) or _two_points(bound.constraint)
        listed = given if isinstance(given, list | tuple) else [pp.Distribution.uniform(points)]
        choices |= {algebra: [Unsplit()], law: [MeanOf(each) for each in listed]}
        general.over(
            carriers=scope.carriers, largest=scope.largest, longest=scope.longest, **choices
        )
    _inherit_example(general, discrete)
    return general


def _two_points(constraint: pp.Sort) -> tuple[object, ...]:
    return (False, True) if constraint is pp.BOOL else (0, 1)


def _inherit_example(general: pp.Claim, discrete: pp.Claim) -> None:
    """Countably many constraints make any algorithm measurable. Others are left to the author."""
    plain = dict.fromkeys(discrete.statement.sort_variables, pp.BOOL)
    script, sorts = discrete.example_proof or (pp.Proof.auto, plain)
    bound = _read(discrete.id, discrete.at_sorts(sorts).statement)
    if bound.constraint not in _LISTINGS:
        return

    @general.example(sorts)
    def on_every_set(p: pp.Proof) -> None:
        with p.show(pp.exists(bound.variables, pp.all_of(*bound.hypotheses))) as possible:
            if bound.hypotheses:
                script(possible)
            else:
                possible.witness(*(0 if v.hint == "natural" else v for v in bound.variables))
        found = possible.fact
        for variable in bound.variables:
            _, found = p.obtain(variable.data, found)
        A, satisfies, P, _, N = bound.fails.args
        every_set = pp.set_of(pp.variable("E", pp.set_sort(bound.constraint)), pp.TRUE)
        p.witness(*bound.others, every_set, mean(P))
        p.use(discrete_is_law(every_set, P), every_set_is_algebra)
        with p.show(measurable(every_set, A, satisfies, N)) as free:
            free.unfold(measurable, jointly_measurable)
            listing = _LISTINGS[bound.constraint]
            z = pp.variable("point", bound.constraint)
            with free.show(pp.for_all(z, pp.exists(i, listing(i) == z))) as onto:
                onto.fix()
                onto.witness(pp.if_else(z, 0, 1) if bound.constraint is pp.BOOL else z)
            free.use(countable_sets_are_events(N + 1, listing, free.goal.args[2]), onto)
