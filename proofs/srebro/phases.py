"""The dynamic program for unions of segments, as mathematics and for every size.

From left to right, a union of k segments passes through the phases 0, …, 2k, and is inside in the
odd ones. The table holds the most agreement so far for each phase.
"""

from collections.abc import Callable
from functools import cache

from checker import (
    BOOL,
    INT,
    REAL,
    RECTANGLE,
    Term,
    Theorem,
    below,
    count,
    every,
    fold,
    function,
    implies,
    induction,
    integers,
    ite,
    maximum,
    prove,
    some,
    total,
)

from .lecture import audit

AT = "“What is Properly Agnostically Learnable?”"

n, k, i, j, p, q = integers("n k i j p q")
x, low, high = (function(name, INT, REAL) for name in ("x", "low", "high"))
positive, negative = (function(name, INT, REAL) for name in ("positive", "negative"))
"""The weight of each label at the i-th point."""
inside = function("inside", INT, BOOL)
best = function("best", INT, INT, REAL)
"""The program's table, by the number of points read and the last phase allowed."""


def gain(i: Term, is_inside: Term) -> Term:
    return ite(is_inside, positive(i), negative(i))


def lies_in(i: Term, j: Term) -> Term:
    """Whether the i-th point is in the j-th segment, which is a rectangle on the line."""
    inside: Term = RECTANGLE.accept({}, RECTANGLE.read({"low": low(j), "high": high(j)}, x(i)))
    return inside


def covered(i: Term) -> Term:
    return some(k, lambda j: lies_in(i, j))


def phase(points: Term) -> Term:
    """After so many points: how often `inside` has changed, starting from outside."""
    return fold(points, 0, lambda i, before: before + ite(inside(i) == (before % 2 == 1), 0, 1))


def staying(i: Term, p: Term) -> Term:
    return best(i, p) + gain(i, p % 2 == 1)


def recurrence(i: Term, p: Term) -> Term:
    return best(i + 1, p) == ite(p == 0, staying(i, p), maximum(staying(i, p), best(i + 1, p - 1)))


def agreement(is_inside: Callable[[Term], Term], points: Term = n) -> Term:
    return total(points, lambda i: gain(i, is_inside(i)))


ascending = every(n, lambda i: implies(i >= 1, x(i - 1) < x(i)))
filled = every(2 * k + 1, lambda p: (best(0, p) == 0) & every(n, lambda i: recurrence(i, p)))


setting = [n >= 0, k >= 0, ascending, filled]
EXAMPLE = {"n": 2, "k": 1, "x": [0, 1], "positive": 1, "negative": 1, "best": lambda i, _: i}


@cache
def one_cell() -> Theorem:
    return prove(
        (best(0, p) == 0) & implies(below(i, n), recurrence(i, p)),
        given=[filled, below(p, 2 * k + 1)],
    )


def at_most_2k_phases() -> Theorem:
    """Each time that the union is entered, another segment has begun."""

    def begun(i: Term) -> Term:
        return count(k, lambda j: low(j) <= x(i))

    bounded = induction((begun(i) >= ite(covered(i), 1, 0)) & (begun(i) <= k), on=k, given=k >= 0)
    grows = induction(
        begun(i) >= begun(i - 1) + ite(covered(i) & ~covered(i - 1), 1, 0),
        on=k,
        given=x(i - 1) < x(i),
    )
    now = phase(i)
    tracks = induction(
        (now >= 0) & ((now % 2 == 1) == ((i >= 1) & inside(i - 1))), on=i, name="odd is inside"
    )
    same = every(n, lambda i: inside(i) == covered(i))
    entered = (now + 1) // 2
    kept_up = induction(
        entered <= ite(i >= 1, begun(i - 1), 0),
        on=i,
        given=[k >= 0, i <= n, ascending, same],
        by=[bounded, grows, tracks],
    )
    return prove(
        phase(n) <= 2 * k,
        given=[k >= 0, ascending, same],
        by=[kept_up(i=n), bounded(i=n - 1)],
    )


@audit.claim(
    "segments.upper",
    "For any number of weighted points, no union of k segments agrees with more than the last entry"
    " of the table best(i + 1, p) = max(best(i, p) + gain, best(i + 1, p − 1)), for p ≤ 2k.",
    at=AT,
)
def upper_bound() -> Theorem:
    cell = one_cell()
    later = induction(
        best(i, q) <= best(i, p),
        on=p,
        given=[filled, below(i, n + 1), below(q, p + 1), p <= 2 * k],
        by=[cell(i=i - 1, p=p + 1), cell],
    )
    now, following = phase(i), phase(i + 1)
    natural = induction(now >= 0, on=i)
    so_far = induction(
        agreement(inside, i) <= best(i, now),
        on=i,
        given=[filled, below(i, n + 1), now <= 2 * k],
        by=[natural, cell(p=following), cell(p=0), later(q=now, p=following)],
    )
    return prove(
        agreement(covered) <= best(n, 2 * k),
        given=setting,
        by=[
            lemma(inside=covered)
            for lemma in [
                at_most_2k_phases(),
                natural(i=n),
                so_far(i=n),
                later(i=n, q=phase(n), p=2 * k),
            ]
        ],
        example=EXAMPLE,
    )
