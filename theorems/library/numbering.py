"""Numbering tuples: d entries of W and one of I messages describe at most |W|^d·I things."""

import pacproof as pp
from pacproof.theorems.library.counting import all_different, pigeonhole
from pacproof.theorems.library.powers import power, power_monotone, power_step
from pacproof.theorems.library.tuples import Z, drawn_from, occurs, z

Y = pp.sort_variable("Y")
n, d, I, M = pp.nats("n d I M")
i, j, c, info, other = pp.variables("i j c info other", pp.INT)
s, t, W = pp.variables("s t W", pp.tuple_sort(Z))
seats = pp.variable("seats", pp.function_sort(pp.INT, pp.set_sort(pp.INT)))
g = pp.variable("g", pp.function_sort(pp.INT, Y))
R = pp.variable("R", pp.function_sort(pp.tuple_sort(Z), pp.INT, Y))


_places = pp.set_of(i, pp.below(i, pp.length(W)) & (W[i] == z))

place = pp.define("place", (z, W), pp.some(i, _places(i)), words="a position at which W holds z")

code = pp.define_recursive(
    "code",
    (n, W, s, info),
    pp.INT,
    on=n,
    base=info,
    step=lambda code: pp.length(W) * code(n - 1, W, s, info) + place(s[n - 1], W),
    words="the number whose digits, in base |W|, are info and the places of n entries of s",
)


@pp.lemma(pp.for_all((z, W), pp.implies(occurs(z, W), _places(place(z, W)))))
def place_holds_it(p: pp.Proof) -> None:
    (inside,) = p.intro()
    found, _ = p.obtain("j", inside.unfolded(occurs))
    p.qed(pp.choice(_places)(found), place)


@pp.lemma(
    pp.for_all(
        (n, W, s, info, I),
        pp.implies(
            n <= pp.length(s),
            drawn_from(s, W),
            pp.below(info, I),
            pp.between(0, code(n, W, s, info), power(pp.length(W), n) * I - 1),
        ),
    )
)
def code_in_range(p: pp.Proof) -> None:
    base, step = p.induction()
    base.qed(code, power)
    shorter, *_ = step.intro()
    digit = place(s[n], W)
    step.use(place_holds_it(s[n], W))
    opened = step.have(code(n + 1, W, s, info) == pp.length(W) * code(n, W, s, info) + digit, code)
    known = step.use(shorter(W, s, info, I)), step.use(power_step(n, pp.length(W)))
    step.algebra(step.goal, opened, *known, 0 <= digit, digit + 1 <= pp.length(W))


@pp.lemma(
    pp.for_all(
        (n, W, s, t, info, other),
        pp.implies(
            n <= pp.length(s),
            n <= pp.length(t),
            drawn_from(s, W),
            drawn_from(t, W),
            code(n, W, s, info) == code(n, W, t, other),
            (info == other) & pp.for_all(i, pp.implies(pp.below(i, n), s[i] == t[i])),
        ),
    )
)
def code_is_injective(p: pp.Proof) -> None:
    base, step = p.induction()
    base.qed(code)
    shorter, *_ = step.intro()
    k, left, right = pp.length(W), code(n, W, s, info), code(n, W, t, other)
    mine, theirs = place(s[n], W), place(t[n], W)
    step.use(place_holds_it(s[n], W))
    step.use(place_holds_it(t[n], W))
    step.have(k * left + mine == k * right + theirs, code)
    step.qed(shorter)


@pp.lemma(
    pp.for_all(
        (n, M, seats),
        pp.implies(
            pp.for_all(j, pp.implies(pp.below(j, M), pp.exists(c, pp.below(c, n) & seats(j, c)))),
            pp.for_all((i, j, c), pp.implies(pp.below(i, j), j < M, seats(i, c), ~seats(j, c))),
            M <= n,
        ),
    )
)
def private_seats(p: pp.Proof) -> None:
    """If each of M things has a seat among n that no other has, then M ≤ n."""
    seated, _ = p.intro()
    free = pp.set_of(c, pp.below(c, n) & seats(j, c))
    taken = pp.some(c, free(c))
    with p.show(pp.for_all(j, pp.implies(pp.below(j, M), free(taken)))) as chosen:
        chosen.intro()
        found, _ = chosen.obtain("c", seated(j))
        chosen.qed(pp.choice(free)(found))
    p.use(pigeonhole(n, M, pp.function_of(j, taken)), chosen)


def _describes(thing: pp.Term) -> pp.Term:
    return (pp.length(t) == d) & drawn_from(t, W) & pp.below(info, I) & (R(t, info) == thing)


@pp.lemma(
    pp.for_all(
        (d, I, M, W, R, g),
        pp.implies(
            pp.for_all(j, pp.implies(pp.below(j, M), pp.exists((t, info), _describes(g(j))))),
            all_different(M, g),
            M <= power(pp.length(W), d) * I,
        ),
    )
)
def few_descriptions(p: pp.Proof) -> None:
    described, different = p.intro()
    room = power(pp.length(W), d) * I
    p.algebra(room >= 0, p.use(power_monotone(d, 0, pp.length(W))), I >= 0)
    codes = pp.function_of(
        j, pp.set_of(c, pp.exists((t, info), _describes(g(j)) & (c == code(d, W, t, info))))
    )
    has_code = pp.exists(c, pp.below(c, pp.floor(room)) & codes(j, c))
    with p.show(pp.for_all(j, pp.implies(pp.below(j, M), has_code))) as coded:
        coded.intro()
        kept, rest = coded.obtain("s", described(j))
        message, _ = coded.obtain("other", rest)
        coded.use(code_in_range(d, W, kept, message, I))
        coded.witness(code(d, W, kept, message))
    with p.show(
        pp.for_all((i, j, c), pp.implies(pp.below(i, j), j < M, codes(i, c), ~codes(j, c)))
    ) as private:
        *_, mine = private.intro()
        theirs = private.assume()
        left, mine = private.obtain("s", mine)
        message, _ = private.obtain("info", mine)
        right, theirs = private.obtain("t", theirs)
        another, _ = private.obtain("other", theirs)
        same = private.use(code_is_injective(d, W, left, right, message, another))
        private.use(pp.extensionality(left, right), same)
        private.qed(same, different(i, j))
    p.use(private_seats(pp.floor(room), M, codes), coded, private)
