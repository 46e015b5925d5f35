"""A signed measure on the subsets of K labels with masses, from a function g of mass.

The subsets of any set of labels together weigh g of that set's mass. For g(u) = u^N a subset's
weight is the chance that N draws hit just those labels.
"""

from collections.abc import Callable

import pacproof as pp
from pacproof.theorems.library.convexity.dependence import S
from pacproof.theorems.library.convexity.differences import difference, f, g, u, up_to
from pacproof.theorems.library.convexity.distances import j
from pacproof.theorems.library.convexity.families import K, T
from pacproof.theorems.library.sums import total, total_step

masses = pp.variable("masses", pp.function_sort(pp.INT, pp.REAL))
F, G, H = pp.variables("F G H", pp.set_sort(S.sort))
h = pp.variable("h", g.sort)
_subset, _label = pp.variable("subset", S.sort), pp.variable("label", pp.INT)


def with_label(subset: pp.Term, label: pp.Operand) -> pp.Term:
    return pp.set_of(_label, pp.any_of(_label == label, subset(_label)))


def without_label(subset: pp.Term, label: pp.Operand) -> pp.Term:
    return pp.set_of(_label, pp.all_of(_label != label, subset(_label)))


def holding(family: pp.Term, label: pp.Operand) -> pp.Term:
    """The subsets that are in the family once the label is added."""
    return pp.set_of(_subset, family(with_label(_subset, label)))


def lacking(family: pp.Term, label: pp.Operand) -> pp.Term:
    return pp.set_of(_subset, family(without_label(_subset, label)))


subset_weight = pp.define_recursive(
    "subset_weight",
    (K, masses, g, F),
    pp.REAL,
    on=K,
    base=pp.if_else(F(pp.set_of(j, pp.FALSE)), g(0), 0),
    step=lambda weight: (
        weight(K - 1, masses, g, lacking(F, K - 1))
        + weight(K - 1, masses, difference(g, masses(K - 1)), holding(F, K - 1))
    ),
    words="the sum, over the subsets in F, of the differences of g at 0 by their labels' masses",
)


def weight(function: pp.Term, family: pp.Term, size: pp.Operand = K) -> pp.Term:
    return subset_weight(size, masses, function, family)


def stepped(function: pp.Term) -> pp.Term:
    return difference(function, masses(K))


def mass_of(labels: pp.Term, size: pp.Operand = K) -> pp.Term:
    return total(size, masses_of(labels))


def masses_of(labels: pp.Term) -> pp.Term:
    return pp.function_of(_label, pp.if_else(labels(_label), masses(_label), 0))


def nonnegative(size: pp.Operand = K) -> pp.Term:
    return pp.for_all(j, pp.implies(pp.below(j, size), masses(j) >= 0))


@pp.lemma(
    pp.for_all(
        (K, masses, g, F),
        weight(g, F, K + 1) == weight(g, lacking(F, K)) + weight(stepped(g), holding(F, K)),
    )
)
def weight_step(p: pp.Proof) -> None:
    p.intro()
    p.qed(pp.opening(weight(g, F, K + 1)))


@pp.lemma(
    pp.for_all(
        (K, masses, g, F, G, H),
        pp.implies(
            pp.for_all(S, pp.iff(F(S), G(S) | H(S)) & ~(G(S) & H(S))),
            weight(g, F) == weight(g, G) + weight(g, H),
        ),
    )
)
def weight_is_additive(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.qed(subset_weight)
    step.fix()
    fewer = step.assume()
    step.intro()
    for function, part in (g, lacking), (stepped(g), holding):
        step.use(fewer(masses, function, part(F, K), part(G, K), part(H, K)))
    step.qed([weight_step(K, masses, g, each) for each in (F, G, H)])


@pp.lemma(pp.for_all((K, masses, g, F), pp.implies(pp.for_all(S, ~F(S)), weight(g, F) == 0)))
def weight_of_nothing(p: pp.Proof) -> None:
    p.intro()
    p.use(weight_is_additive(K, masses, g, F, F, F))


@pp.lemma(
    pp.for_all(
        (K, masses, f, g, h, F),
        pp.implies(pp.for_all(u, f(u) == g(u) + h(u)), weight(f, F) == weight(g, F) + weight(h, F)),
    )
)
def weight_is_linear(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.qed(subset_weight)
    step.fix()
    fewer = step.assume()
    step.intro()
    step.use(fewer(masses, f, g, h, lacking(F, K)))
    step.use(fewer(masses, stepped(f), stepped(g), stepped(h), holding(F, K)))
    step.qed([weight_step(K, masses, each, F) for each in (f, g, h)])


@pp.lemma(
    pp.for_all(
        (K, masses, g, F), pp.implies(pp.for_all(S, F(S)), weight(g, F) == g(total(K, masses)))
    )
)
def weight_of_everything(p: pp.Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.qed(subset_weight, total)
    step.fix()
    fewer = step.assume()
    step.intro()
    step.use(fewer(masses, g, lacking(F, K)))
    step.use(fewer(masses, stepped(g), holding(F, K)))
    step.qed(weight_step(K, masses, g, F), total_step(K, masses))


def within(subset: pp.Term, labels: pp.Term, size: pp.Operand = K) -> pp.Term:
    return pp.for_all(j, pp.implies(pp.below(j, size), subset(j), labels(j)))


@pp.lemma(
    pp.for_all(
        (K, masses, g, F, G, T),
        pp.implies(
            pp.for_all(S, pp.iff(F(S), pp.all_of(G(S), within(S, T)))),
            weight(g, F) == subset_weight(K, masses_of(T), g, G),
        ),
    )
)
def weight_within_labels(p: pp.Proof) -> None:
    """To ask that a subset lie within T is to give the other labels no mass."""
    base, step = p.induction()
    base.intro()
    base.qed(subset_weight)
    step.fix()
    fewer = step.assume()
    (same,) = step.intro()
    kept = masses_of(T)

    def restricted(
        q: pp.Proof, function: pp.Term, part: Callable[[pp.Term, pp.Term], pp.Term], subset: pp.Term
    ) -> None:
        meaning = pp.iff(part(F, K)(S), pp.all_of(part(G, K)(S), within(S, T)))
        with q.show(pp.for_all(S, meaning)) as each:
            each.intro()
            each.have(pp.iff(within(subset, T, K + 1), within(S, T)))
            each.qed(same(subset))
        q.use(fewer(masses, function, part(F, K), part(G, K), T), each)

    restricted(step, g, lacking, without_label(S, K))
    last = difference(g, kept(K))
    rest = weight(stepped(g), holding(F, K)) == subset_weight(K, kept, last, holding(G, K))
    with step.show(pp.implies(T(K), rest)) as q:
        q.intro()
        restricted(q, stepped(g), holding, with_label(S, K))
    with step.show(pp.implies(~T(K), rest)) as q:
        q.intro()
        with q.show(pp.for_all(S, ~holding(F, K)(S))) as none:
            none.fix()
            none.qed(same(with_label(S, K)))
        q.use(weight_of_nothing(K, masses, stepped(g), holding(F, K)), none)
        q.use(weight_is_linear(K, kept, last, last, last, holding(G, K)))
    step.qed(weight_step(K, masses, g, F), weight_step(K, kept, g, G))


@pp.lemma(
    pp.for_all(
        (K, masses, f, g, F),
        pp.implies(
            nonnegative(), up_to(total(K, masses), f(u) == g(u)), weight(f, F) == weight(g, F)
        ),
    )
)
def weight_is_local(p: pp.Proof) -> None:
    """It looks at the function no further than the total mass."""
    base, step = p.induction()
    base.intro()
    base.qed(subset_weight, total)
    step.fix()
    fewer = step.assume()
    signs, _ = step.intro()
    step.use(total_step(K, masses))
    step.use(signs(K))
    step.use(fewer(masses, f, g, lacking(F, K)))
    step.use(fewer(masses, stepped(f), stepped(g), holding(F, K)))
    step.qed([weight_step(K, masses, each, F) for each in (f, g)])


@pp.lemma(
    pp.for_all(
        (K, masses, g, F, G),
        pp.implies(pp.for_all(S, pp.iff(F(S), G(S))), weight(g, F) == weight(g, G)),
    )
)
def same_weight(p: pp.Proof) -> None:
    p.intro()
    p.use(pp.extensionality(F, G))
