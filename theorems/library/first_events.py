"""A finite union of events, split by the first of them that happens."""

import pacproof as pp
from pacproof.theorems.foundations.probability import P, Z, prob
from pacproof.theorems.library.probability import prob_additive, prob_of_nothing
from pacproof.theorems.library.sums import total, total_step

n, position = pp.nat("n"), pp.variable("position", pp.INT)
events = pp.variable("events", pp.function_sort(pp.INT, pp.set_sort(Z)))


def any_of_the_first(events: pp.Term, count: pp.Operand) -> pp.Term:
    outcome, earlier = (
        pp.variable("outcome", events(0).sort.args[0]),
        pp.variable("earlier", pp.INT),
    )
    return pp.set_of(
        outcome, pp.exists(earlier, pp.all_of(pp.below(earlier, count), events(earlier, outcome)))
    )


def first_of(events: pp.Term, index: pp.Operand) -> pp.Term:
    """This event happens, and no earlier one does."""
    outcome = pp.variable("outcome", events(0).sort.args[0])
    return pp.set_of(
        outcome, pp.all_of(events(index, outcome), ~any_of_the_first(events, index)(outcome))
    )


_chances = pp.function_of(position, prob(P, first_of(events, position)))


@pp.lemma(pp.for_all((n, P, events), prob(P, any_of_the_first(events, n)) == total(n, _chances)))
def prob_by_first_event(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.qed(base.use(prob_of_nothing(P, any_of_the_first(events, 0))), total)
    step.fix()
    fewer = step.assume()
    step.intro()
    step.use(
        prob_additive(
            P, any_of_the_first(events, n + 1), any_of_the_first(events, n), first_of(events, n)
        )
    )
    step.qed(fewer(P, events), total_step(n, _chances))
