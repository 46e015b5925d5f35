"""Numbering tuples: d entries of W and one of I messages describe at most |W|^d·I things."""

from pacproof import (
    INT,
    Proof,
    Term,
    below,
    between,
    choice,
    define,
    define_recursive,
    exists,
    extensionality,
    floor,
    for_all,
    function_of,
    function_sort,
    implies,
    lemma,
    length,
    nats,
    set_of,
    set_sort,
    some,
    sort_variable,
    tuple_sort,
    variable,
    variables,
)
from pacproof.theorems.library.counting import all_different, pigeonhole
from pacproof.theorems.library.powers import power, power_monotone, power_step
from pacproof.theorems.library.tuples import Z, drawn_from, occurs, z

Y = sort_variable("Y")
n, d, I, M = nats("n d I M")
i, j, c, info, other = variables("i j c info other", INT)
s, t, W = variables("s t W", tuple_sort(Z))
seats = variable("seats", function_sort(INT, set_sort(INT)))
g = variable("g", function_sort(INT, Y))
R = variable("R", function_sort(tuple_sort(Z), INT, Y))


_places = set_of(i, below(i, length(W)) & (W[i] == z))

place = define("place", (z, W), some(i, _places(i)), words="a position at which W holds z")

code = define_recursive(
    "code",
    (n, W, s, info),
    INT,
    on=n,
    base=info,
    step=lambda code: length(W) * code(n - 1, W, s, info) + place(s[n - 1], W),
    words="the number whose digits, in base |W|, are info and the places of n entries of s",
)


@lemma(for_all((z, W), implies(occurs(z, W), _places(place(z, W)))))
def place_holds_it(p: Proof) -> None:
    (inside,) = p.intro()
    found, _ = p.obtain("j", inside.unfolded(occurs))
    p.qed(choice(_places)(found), place)


@lemma(
    for_all(
        (n, W, s, info, I),
        implies(
            n <= length(s),
            drawn_from(s, W),
            below(info, I),
            between(0, code(n, W, s, info), power(length(W), n) * I - 1),
        ),
    )
)
def code_in_range(p: Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.algebra(
        base.goal,
        base.have((code(0, W, s, info) == info) & (power(length(W), 0) == 1), code, power),
        0 <= info,
        info + 1 <= I,
    )
    step.fix()
    shorter = step.assume()
    step.intro()
    digit = place(s[n], W)
    step.use(place_holds_it(s[n], W))
    opened = step.have(
        code(n + 1, W, s, info) == length(W) * code(n, W, s, info) + digit, code, only=False
    )
    step.algebra(
        step.goal,
        opened,
        step.use(shorter(W, s, info, I)),
        step.use(power_step(n, length(W))),
        0 <= digit,
        digit + 1 <= length(W),
    )


@lemma(
    for_all(
        (n, W, s, t, info, other),
        implies(
            n <= length(s),
            n <= length(t),
            drawn_from(s, W),
            drawn_from(t, W),
            code(n, W, s, info) == code(n, W, t, other),
            (info == other) & for_all(i, implies(below(i, n), s[i] == t[i])),
        ),
    )
)
def code_is_injective(p: Proof) -> None:
    base, step = p.induction()
    base.intro()
    base.qed(code)
    step.fix()
    shorter = step.assume()
    step.intro()
    k, left, right = length(W), code(n, W, s, info), code(n, W, t, other)
    mine, theirs = place(s[n], W), place(t[n], W)
    step.use(place_holds_it(s[n], W))
    step.use(place_holds_it(t[n], W))
    equal = step.have(k * left + mine == k * right + theirs, code)
    step.algebra(
        (left == right) & (mine == theirs),
        equal,
        (left == right) | (left + 1 <= right) | (right + 1 <= left),
        below(mine, k),
        below(theirs, k),
    )
    step.qed(step.use(shorter(W, s, t, info, other)))


@lemma(
    for_all(
        (n, M, seats),
        implies(
            for_all(j, implies(below(j, M), exists(c, below(c, n) & seats(j, c)))),
            for_all((i, j, c), implies(below(i, j), j < M, seats(i, c), ~seats(j, c))),
            M <= n,
        ),
    )
)
def private_seats(p: Proof) -> None:
    """If each of M things has a seat among n that no other has, then M ≤ n."""
    seated, _ = p.intro()
    free = set_of(c, below(c, n) & seats(j, c))
    taken = some(c, free(c))
    with p.show(for_all(j, implies(below(j, M), free(taken)))) as chosen:
        chosen.intro()
        found, _ = chosen.obtain("c", seated(j))
        chosen.qed(choice(free)(found))
    p.use(pigeonhole(n, M, function_of(j, taken)), chosen)


def _describes(thing: Term) -> Term:
    return (length(t) == d) & drawn_from(t, W) & below(info, I) & (R(t, info) == thing)


@lemma(
    for_all(
        (d, I, M, W, R, g),
        implies(
            for_all(j, implies(below(j, M), exists((t, info), _describes(g(j))))),
            all_different(M, g),
            M <= power(length(W), d) * I,
        ),
    )
)
def few_descriptions(p: Proof) -> None:
    described, different = p.intro()
    room = power(length(W), d) * I
    p.algebra(room >= 0, p.use(power_monotone(d, 0, length(W))), I >= 0)
    codes = function_of(
        j, set_of(c, exists((t, info), _describes(g(j)) & (c == code(d, W, t, info))))
    )
    with p.show(
        for_all(j, implies(below(j, M), exists(c, below(c, floor(room)) & codes(j, c))))
    ) as coded:
        coded.intro()
        kept, rest = coded.obtain("s", described(j))
        message, _ = coded.obtain("other", rest)
        coded.use(code_in_range(d, W, kept, message, I))
        coded.witness(code(d, W, kept, message))
        *_, is_code = coded.split()
        is_code.witness(kept, message)
    with p.show(
        for_all((i, j, c), implies(below(i, j), j < M, codes(i, c), ~codes(j, c)))
    ) as private:
        *_, mine = private.intro()
        theirs = private.assume()
        left, mine = private.obtain("s", mine)
        message, _ = private.obtain("info", mine)
        right, theirs = private.obtain("t", theirs)
        another, _ = private.obtain("other", theirs)
        same = private.use(code_is_injective(d, W, left, right, message, another))
        private.use(extensionality(left, right), same)
        private.qed(same, different(i, j))
    p.use(private_seats(floor(room), M, codes), coded, private)
