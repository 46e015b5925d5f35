"""The events of length n: a σ-algebra, spanned by the rectangles."""

import pacproof as pp
from pacproof.theorems.library.laws.algebras import (
    ALGEBRA,
    b,
    by_closure,
    closed_under_complement,
    closed_under_countable_union,
    holds_all_and_nothing,
    same_members,
)
from pacproof.theorems.library.laws.definitions import (
    SAMPLE,
    E,
    F,
    G,
    Sigma,
    V,
    family,
    front,
    i,
    is_event,
    is_law,
    is_sigma_algebra,
    jointly_measurable,
    k,
    measure,
    n,
    sets,
)
from pacproof.theorems.library.laws.dynkin import dynkin, is_dynkin
from pacproof.theorems.library.laws.means import (
    measure_in_range,
    measure_subadditive,
    parts_of_law,
)
from pacproof.theorems.library.laws.uniqueness import (
    agreement,
    agreement_is_dynkin,
    image,
    image_is_law,
    measure_of_image,
    preimage,
    preimages_form_algebra,
)
from pacproof.theorems.library.tuples import (
    append,
    append_entries,
    j,
    pick,
    pick_entries,
    positions,
    s,
    z,
)

Y = pp.sort_variable("Y")
y, sample_of = pp.variable("y", Y), pp.variable("sample_of", pp.function_sort(Y, SAMPLE))
algebra, Lambda = (
    pp.variable("algebra", pp.set_sort(pp.set_sort(Y))),
    pp.variable("Lambda", family.sort),
)
K = pp.nat("K")
EVENTS = is_event(Sigma, n)


def of_length(size: pp.Operand, formula: pp.Term) -> pp.Term:
    return pp.for_all(s, pp.implies(pp.length(s) == size, formula))


def all_below(entries: pp.Term, size: pp.Operand) -> pp.Term:
    return pp.for_all(i, pp.implies(pp.below(i, pp.length(entries)), pp.below(entries[i], size)))


@pp.lemma(pp.for_all((Sigma, n), is_sigma_algebra(EVENTS)))
def events_form_algebra(p: pp.Proof) -> None:
    p.intro()
    p.unfold(is_sigma_algebra)
    nothing, complement, union = p.split()
    nothing.unfold(is_event)
    nothing.intro()
    nothing.use(holds_all_and_nothing(family, pp.FALSE))

    some = complement.fix("F")
    member = complement.assume()
    complement.unfold(is_event)
    complement.intro()
    complement.use(member.unfolded(is_event)(family))
    complement.use(closed_under_complement(family, some))

    many = union.fix()
    members = union.assume()
    union.unfold(is_event)
    union.intro()
    with union.show(pp.for_all(k, family(many(k)))) as inside:
        inside.fix()
        inside.use(inside.use(members(k)).unfolded(is_event)(family))
    union.use(closed_under_countable_union(family, union.goal.args[1], many), inside)


@pp.lemma(
    pp.for_all(
        (Sigma, n, i, E), pp.implies(pp.below(i, n), Sigma(E), EVENTS(pp.set_of(s, E(s[i]))))
    )
)
def one_draw_is_event(p: pp.Proof) -> None:
    p.intro()
    p.unfold(is_event)
    p.use(p.intro()[1](i, E))


@pp.lemma(pp.for_all((Sigma, n, F), pp.implies(of_length(n, ~F(s)), EVENTS(F))))
def other_lengths_are_events(p: pp.Proof) -> None:
    p.intro()
    p.unfold(is_event)
    p.use(p.intro()[2](F))


@pp.lemma(
    pp.for_all((Sigma, n, G, F), pp.implies(EVENTS(F), of_length(n, pp.iff(G(s), F(s))), EVENTS(G)))
)
def same_event(p: pp.Proof) -> None:
    """Only the tuples of length n matter to whether a set is an event."""
    p.intro()
    p.use(events_form_algebra(Sigma, n))
    changed = pp.variable("changed", F.sort)
    p.obtain(
        "changed", p.have(pp.exists(changed, changed == pp.set_of(s, G(s) != F(s))), only=True)
    )
    p.use(other_lengths_are_events(Sigma, n, changed))
    mended = (F(s) & ~changed(s)) | (~F(s) & changed(s))
    by_closure(p, EVENTS, s, mended)
    p.use(same_members(EVENTS, G, pp.set_of(s, mended)))


@pp.lemma(
    pp.for_all(
        (Sigma, n, F, algebra, sample_of),
        pp.implies(
            EVENTS(F),
            is_sigma_algebra(algebra),
            pp.for_all(y, pp.length(sample_of(y)) == n),
            pp.for_all(
                (i, E),
                pp.implies(pp.below(i, n), Sigma(E), algebra(pp.set_of(y, E(sample_of(y)[i])))),
            ),
            algebra(pp.set_of(y, F(sample_of(y)))),
        ),
    )
)
def event_pulled_back(p: pp.Proof) -> None:
    """A tuple whose entries are measurable is measurable."""
    event, _, _, entries = p.intro()
    good = pp.set_of(G, algebra(preimage(G, sample_of)))
    p.use(holds_all_and_nothing(algebra, pp.FALSE))
    p.use(preimages_form_algebra(algebra, sample_of))
    with p.show(pp.for_all(G, pp.implies(of_length(n, ~G(s)), good(G)))) as null:
        null.intro()
        null.use(same_members(algebra, preimage(G, sample_of), pp.set_of(y, pp.FALSE)))
    p.use(event.unfolded(is_event)(good), entries, null)


@pp.lemma(
    pp.for_all(
        (Sigma, K, F, positions),
        pp.implies(
            is_event(Sigma, pp.length(positions), F),
            all_below(positions, K),
            is_event(Sigma, K, pp.set_of(s, F(pick(s, positions)))),
        ),
    )
)
def event_of_picked(p: pp.Proof) -> None:
    _, within = p.intro()
    size, longer = pp.length(positions), is_event(Sigma, K)
    pulled = event_pulled_back(Sigma, size, F, longer, pp.function_of(s, pick(s, positions)))
    entry = pp.set_of(s, E(pick(s, positions)[i]))
    with p.show(pp.for_all((i, E), pp.implies(pp.below(i, size), Sigma(E), longer(entry)))) as each:
        each.intro()
        each.use(one_draw_is_event(Sigma, K, positions[i], E), within(i))
        each.use(same_members(longer, entry, pp.set_of(s, E(s[positions[i]]))), pick)
    p.use(pulled, each, events_form_algebra(Sigma, K), pick)


def first_positions(size: pp.Operand) -> pp.Term:
    return pp.tuple_of(size, j, j)


@pp.lemma(pp.for_all((n, s), pick(s, first_positions(n)) == front(s, n)))
def front_is_picked(p: pp.Proof) -> None:
    p.intro()
    p.use(pp.extensionality(*p.goal.args), pick_entries(s, first_positions(n)))


@pp.lemma(
    pp.for_all(
        (n, s, z),
        pp.implies(n <= pp.length(s), front(append(s, z), n) == front(s, n))
        & pp.implies(n == pp.length(s), front(s, n) == s),
    )
)
def front_of_appended(p: pp.Proof) -> None:
    p.intro()
    for part in p.split():
        part.intro()
        part.use(pp.extensionality(*part.goal.args), append_entries(s, z))


@pp.lemma(
    pp.for_all(
        (Sigma, n, K, F),
        pp.implies(EVENTS(F), n <= K, is_event(Sigma, K, pp.set_of(s, F(front(s, n))))),
    )
)
def event_of_front(p: pp.Proof) -> None:
    p.intro()
    p.use(event_of_picked(Sigma, K, F, first_positions(n)))
    picked = pp.set_of(s, F(pick(s, first_positions(n))))
    p.use(same_members(is_event(Sigma, K), p.goal.args[2], picked), front_is_picked(n))


@pp.lemma(
    pp.for_all(
        (Sigma, n, K, V, j),
        pp.implies(
            jointly_measurable(Sigma, n, V),
            n <= K,
            pp.below(j, K),
            is_event(Sigma, K, pp.set_of(s, V(front(s, n), s[j]))),
        ),
    )
)
def event_of_any_draw(p: pp.Proof) -> None:
    """The draw that V is asked about may be any, even one of the first n."""
    joint, *_ = p.intro()
    order, pairs = (
        pp.tuple_of(n + 1, i, pp.if_else(i < n, i, j)),
        pp.set_of(s, V(front(s, n), s[n])),
    )
    p.use(event_of_picked(Sigma, K, pairs, order), joint.unfolded(jointly_measurable))
    picked, asked = pp.set_of(s, pairs(pick(s, order))), p.goal.args[2]
    with p.show(pp.for_all(s, pp.iff(asked(s), picked(s)))) as same:
        same.fix()
        entries = pick_entries(s, order)
        same.use(pp.extensionality(front(pick(s, order), n), front(s, n)), entries)
        same.have(pick(s, order)[n] == s[j], entries)
    p.use(same_members(is_event(Sigma, K), asked, picked), same)


def in_box(size: pp.Operand, sample: pp.Term = s, sides: pp.Term = sets) -> pp.Term:
    return pp.for_all(i, pp.implies(pp.below(i, size), sides(i, sample[i])))


def sides_in_algebra(size: pp.Operand) -> pp.Term:
    return pp.for_all(i, pp.implies(pp.below(i, size), Sigma(sets(i))))


# The condition b lets the empty set be a rectangle when n is 0.
is_rectangle = pp.define(
    "is_rectangle",
    (Sigma, n, F),
    pp.exists((b, sets), sides_in_algebra(n) & of_length(n, pp.iff(F(s), b & in_box(n)))),
    words="the tuples of length n in F are none, or a product of sets of Σ",
)


def sides_of(
    p: pp.Proof, rectangle: pp.Fact, names: tuple[str, str] = ("b", "sets")
) -> list[pp.Fact]:
    """Names a rectangle's condition and sides. Returns that those are in Σ, and make it."""
    return p.obtain(names[1], p.obtain(names[0], rectangle.unfolded(is_rectangle))[1])[1].parts()


@pp.lemma(pp.for_all((Sigma, n, F), pp.implies(is_rectangle(Sigma, n, F), EVENTS(F))))
def rectangle_is_event(p: pp.Proof) -> None:
    sides_of(p, p.intro()[0])
    p.use(events_form_algebra(Sigma, n))

    def side(q: pp.Proof, part: pp.Term) -> None:
        position = part.args[1].args[1]
        q.use(one_draw_is_event(Sigma, n, position, sets(position)))

    box = pp.all_of(b, in_box(n))
    by_closure(p, EVENTS, s, box, side)
    p.use(same_event(Sigma, n, F, pp.set_of(s, box)))


@pp.lemma(
    pp.for_all(
        (Sigma, n, F, G),
        pp.implies(
            ALGEBRA,
            is_rectangle(Sigma, n, F),
            is_rectangle(Sigma, n, G),
            is_rectangle(Sigma, n, pp.set_of(s, F(s) & G(s))),
        ),
    )
)
def rectangles_meet(p: pp.Proof) -> None:
    _, one, other = p.intro()
    also, more = pp.variable("also", pp.BOOL), pp.variable("more", sets.sort)
    sides_of(p, one)
    sides_of(p, other, ("also", "more"))
    p.unfold(is_rectangle)
    p.witness(b & also, pp.function_of(i, pp.set_of(z, sets(i, z) & more(i, z))))
    members, product = p.split()
    members.intro()
    by_closure(members, Sigma, z, sets(i, z) & more(i, z))
    product.intro()


@pp.lemma(
    pp.for_all(
        (Sigma, n, Lambda, F),
        pp.implies(
            ALGEBRA,
            is_dynkin(Lambda),
            pp.for_all(G, pp.implies(is_rectangle(Sigma, n, G), Lambda(G))),
            EVENTS(F),
            Lambda(F),
        ),
    )
)
def event_induction(p: pp.Proof) -> None:
    """A Dynkin system that holds the rectangles holds every event."""
    *_, event = p.intro()
    rectangle = is_rectangle(Sigma, n)
    _, found = p.obtain("family", dynkin(rectangle, Lambda), rectangles_meet(Sigma, n))
    _, includes, _ = found.parts()
    p.use(holds_all_and_nothing(Sigma, pp.TRUE))
    draw = pp.set_of(s, E(s[i]))
    with p.show(pp.for_all((i, E), pp.implies(pp.below(i, n), Sigma(E), family(draw)))) as draws:
        draws.intro()
        draws.suffices(rectangle(draw), includes(draw))
        draws.unfold(is_rectangle)
        draws.witness(pp.TRUE, pp.function_of(j, pp.if_else(j == i, E, pp.set_of(z, pp.TRUE))))
    with p.show(pp.for_all(G, pp.implies(of_length(n, ~G(s)), family(G)))) as null:
        null.intro()
        null.suffices(rectangle(G), includes(G))
        null.unfold(is_rectangle)
        null.witness(pp.FALSE, pp.function_of(j, pp.set_of(z, pp.TRUE)))
    p.use(event.unfolded(is_event)(family), draws, null)


D, D2 = pp.variables("D D2", pp.function_sort(pp.function_sort(SAMPLE, pp.REAL), pp.REAL))
BOX, _OTHER_LENGTHS = pp.set_of(s, in_box(n)), pp.set_of(s, pp.length(s) != n)


def draws_only(mean: pp.Term) -> pp.Term:
    """It is a law on the events, and its tuples have length n."""
    return is_law(EVENTS, mean) & (measure(mean, _OTHER_LENGTHS) == 0)


@pp.lemma(
    pp.for_all(
        (Sigma, n, D, D2),
        pp.implies(
            ALGEBRA,
            draws_only(D),
            draws_only(D2),
            pp.for_all(sets, pp.implies(sides_in_algebra(n), measure(D, BOX) == measure(D2, BOX))),
            pp.for_all(F, pp.implies(EVENTS(F), measure(D, F) == measure(D2, F))),
        ),
    )
)
def laws_agree(p: pp.Proof) -> None:
    """Two laws of n draws that agree on the products of sets agree on all events."""
    *_, boxes, _ = p.intro()
    agreed = agreement(EVENTS, D, D2)
    with p.show(pp.for_all(G, pp.implies(is_rectangle(Sigma, n, G), agreed(G)))) as rectangles:
        _, product = sides_of(rectangles, rectangles.intro()[0])
        rectangles.use(rectangle_is_event(Sigma, n, G))
        rectangles.use(boxes(sets))
        for mean in (D, D2):
            rectangles.use(parts_of_law(EVENTS, mean))
            with rectangles.show(measure(mean, G) == pp.if_else(b, measure(mean, BOX), 0)) as q:
                q.use(q.use(measure_in_range(mean, G)).parts()[0])
                for case, smaller, larger in ((b, G, BOX), (b, BOX, G), (~b, G, _OTHER_LENGTHS)):
                    covered = measure_subadditive(mean, smaller, larger, _OTHER_LENGTHS)
                    with q.show(pp.implies(case, covered.statement.args[1])) as each:
                        each.assume()
                        each.use(covered, product)
    p.use(agreement_is_dynkin(EVENTS, D, D2))
    p.use(event_induction(Sigma, n, agreed, F), rectangles)


N = pp.variable("N", pp.function_sort(pp.function_sort(Y, pp.REAL), pp.REAL))


@pp.lemma(
    pp.for_all(
        (algebra, N, Sigma, n, sample_of),
        pp.implies(
            is_law(algebra, N),
            pp.for_all(y, pp.length(sample_of(y)) == n),
            pp.for_all(F, pp.implies(EVENTS(F), algebra(preimage(F, sample_of)))),
            draws_only(image(N, sample_of)),
        ),
    )
)
def sample_has_law(p: pp.Proof) -> None:
    p.intro()
    p.use(image_is_law(algebra, N, EVENTS, sample_of), events_form_algebra(Sigma, n))
    p.use(parts_of_law(algebra, N))
    p.use(p.use(measure_in_range(N, preimage(_OTHER_LENGTHS, sample_of))).parts()[2])
    p.qed(measure_of_image(N, sample_of, _OTHER_LENGTHS))
