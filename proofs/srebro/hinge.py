"""What minimising the hinge loss does for the 0/1 loss."""

from collections.abc import Callable
from fractions import Fraction

from checker import (
    INT,
    REAL,
    Operand,
    Term,
    Theorem,
    add,
    algebra,
    below,
    every,
    function,
    implies,
    induction,
    integers,
    number,
    prove,
    reals,
    some,
    total,
)

from .lecture import audit
from .losses import hinge, zero_one

AT = "“Minimizing a Surrogate Loss Does Not Minimize 0/1 Loss!”"

Loss = Callable[[Term, Term], Term]
Vector = Callable[[Term], Operand]

n, d, i, first = integers("n d i first")
x = function("x", INT, INT, REAL)
y, w, minimiser = (function(name, INT, REAL) for name in ("y", "w", "minimiser"))
gamma, scale = reals("gamma scale")


def score(weights: Vector, i: Term) -> Term:
    return total(d, lambda j: x(i, j) * weights(j))


def on_sample(loss: Loss, weights: Vector, size: Term = n) -> Term:
    return total(size, lambda i: loss(score(weights, i), y(i)))


def margin(i: Term) -> Term:
    return y(i) * score(w, i)


def scaled(j: Term) -> Term:
    return scale * w(j)


@audit.claim(
    "hinge-realizable",
    "If w makes no error on a sample, its least margin γ is positive and w/γ has no hinge loss. So"
    " whatever has no more hinge loss than w/γ, as a minimiser does, makes no error.",
    at=AT,
)
def realizable() -> Theorem:
    natural = induction(on_sample(zero_one, w) >= 0, on=n)
    separates = on_sample(zero_one, w) == 0
    positive = induction(margin(i) > 0, on=n, given=[separates, below(i, n)], by=[natural])
    is_least = every(n, lambda i: gamma <= margin(i)) & some(n, lambda i: gamma == margin(i))
    least = prove(
        (gamma > 0) & implies(below(i, n), gamma <= margin(i)),
        given=[separates, is_least],
        by=[positive.for_all(i)],
    )
    linear = induction(score(scaled, i) == scale * score(w, i), on=d)
    setting = [separates, is_least, scale * gamma == 1]
    clears = algebra(
        hinge(score(scaled, i), y(i)) == 0, given=[*setting, below(i, n)], by=[least, linear]
    )
    no_loss = induction(
        on_sample(hinge, scaled, first) == 0,
        on=first,
        given=[*setting, first <= n],
        by=[clears(i=first)],
    )
    bounds = induction(on_sample(zero_one, w) <= on_sample(hinge, w), on=n)
    return prove(
        (gamma > 0) & (on_sample(hinge, scaled) == 0) & (on_sample(zero_one, minimiser) == 0),
        given=[*setting, on_sample(hinge, minimiser) <= on_sample(hinge, scaled)],
        by=[least, no_loss(first=n), bounds(w=minimiser), natural(w=minimiser)],
        example={"n": 1, "d": 1, "x": 1, "y": 1, "w": 1, "minimiser": 1, "gamma": 1, "scale": 1},
    )


@audit.claim(
    "surrogate-gap",
    "On the positives 1, 1 and the negative 3, hinge loss is least at w = −1/3. Every minimiser"
    " makes two errors, and w = 1 makes one.",
    at=AT,
)
def surrogate_gap() -> Theorem:
    sample = [(1, 1), (1, 1), (3, -1)]

    def summed(loss: Loss, w: Term) -> Term:
        return add(loss(w * point, number(label)) for point, label in sample)

    (w,) = reals("w")
    least = summed(hinge, number(Fraction(-1, 3)))
    return prove(
        (summed(hinge, w) >= least)
        & implies(summed(hinge, w) == least, summed(zero_one, w) == 2)
        & (summed(zero_one, number(1)) == 1),
        example={"w": Fraction(-1, 3)},
    )
