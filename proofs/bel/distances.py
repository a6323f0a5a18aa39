"""Euclidean distance in d dimensions. Every distance is squared, so that no root is needed."""

from collections.abc import Callable

from checker import (
    INT,
    REAL,
    Operand,
    Term,
    Theorem,
    add,
    algebra,
    function,
    induction,
    instance_of,
    integers,
    prove,
    reals,
    total,
    unfold,
)

Point = Callable[[Term], Operand]

(d,), (share,) = integers("d"), reals("share")
x, y, z = (function(name, INT, REAL) for name in "xyz")


def origin(_: Term) -> int:
    return 0


def towards(y: Point, z: Point, share: Term) -> Point:
    return lambda i: y(i) + share * (z(i) - y(i))


def squared_gap(x: Point, y: Point) -> Point:
    return lambda i: (x(i) - y(i)) ** 2


def squared_distance(x: Point, y: Point, dimension: Operand = d) -> Term:
    return total(dimension, squared_gap(x, y))


def _by_sides(whole: Point, weights: tuple[Term, Term, Term]) -> Theorem:
    """Sums `whole`, which in each coordinate combines the sides xy, xz and zy with `weights`."""
    sides = [squared_gap(*side) for side in ((x, y), (x, z), (z, y))]
    pairs = list(zip(weights, sides, strict=True))
    summed = total(d, whole) == add(weight * total(d, side) for weight, side in pairs)
    unfolded = [unfold(total(d + 1, summand)) for summand in (whole, *sides)]
    step = algebra(instance_of(summed, {"d": d + 1}), given=[d >= 0, summed], by=unfolded)
    return induction(summed, on=d, by=[step])


def stewart() -> Theorem:
    """Stewart's theorem: the distance from x to `towards(y, z, share)`."""
    weights = (1 - share, share, share * (share - 1))
    return _by_sides(squared_gap(x, towards(y, z, share)), weights)


def triangle() -> Theorem:
    """If ‖x − y‖ ≤ a and ‖z − y‖ < b, then ‖x − z‖ < a + b."""
    a, b, r = reals("a b r")

    def slack(i: Term) -> Term:
        return b * (x(i) - y(i)) + a * (z(i) - y(i))

    def square(i: Term) -> Term:
        return slack(i) ** 2

    not_negative = induction(total(d, square) >= 0, on=d, by=[prove(r**2 >= 0)(r=slack(d))])
    xy, zy, xz = (squared_distance(*side) for side in ((x, y), (z, y), (x, z)))
    return algebra(
        xz < (a + b) ** 2,
        given=[a > 0, b > 0, xy <= a * a, zy < b * b],
        by=[_by_sides(square, (b * (a + b), -a * b, a * (a + b))), not_negative],
        name="the triangle inequality",
    )
