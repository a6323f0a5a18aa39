"""Theorem 11: Radon's theorem, from a linear dependence among the points."""

from collections.abc import Callable

from checker import (
    INT,
    REAL,
    Term,
    Theorem,
    every,
    exists,
    exists_from,
    function,
    implies,
    induction,
    integers,
    ite,
    prove,
    some,
    total,
    variable,
)

from .slides import audit

d, n, i = integers("d n i")
point = function("point", INT, INT, REAL)
"""The i-th coordinate of the j-th of n points."""

# No sort holds sequences, so "there are coefficients" is said of a real number that encodes them:
# `entry(code, j)` is the j-th, under any one encoding of all finite sequences of reals.
entry = function("entry", REAL, INT, REAL, fixed=True)
Coefficients = Callable[[Term], Term]
a, code = function("a", INT, REAL), variable("code", REAL)


def decoded(code: Term) -> Coefficients:
    return lambda j: entry(code, j)


def some_coefficients(holds: Callable[[Coefficients], Term]) -> Term:
    return exists(REAL, lambda code: holds(decoded(code)))


def combined(a: Coefficients, i: Term) -> Term:
    return total(n, lambda j: a(j) * point(j, i))


def dependence(a: Coefficients) -> Term:
    """Σ aⱼ(xⱼ, 1) = 0, and not every aⱼ is 0."""
    return (
        every(d, lambda i: combined(a, i) == 0) & (total(n, a) == 0) & some(n, lambda j: a(j) != 0)
    )


enough_points = [d >= 0, n >= d + 2]
EXAMPLE = {"d": 1, "n": 3, "point": [[0], [1], [2]], "a": [1, -2, 1]}

linear_dependence = audit.assume(
    "linear-dependence",
    "More than d + 1 vectors (x, 1) with x in ℝᵈ are linearly dependent.",
    some_coefficients(dependence),
    given=enough_points,
    at="Behind Theorem 11",
)


def parts(a: Coefficients) -> tuple[Coefficients, Coefficients]:
    """The weights |aⱼ| on the points with aⱼ > 0, and on the other points."""
    return (lambda j: ite(a(j) > 0, a(j), 0)), (lambda j: ite(a(j) > 0, 0, -a(j)))


def hulls_meet(a: Coefficients) -> Term:
    """The two parts have the same weight and the same weighted sum, and so the same mean."""
    inside, outside = parts(a)
    return (
        (total(n, inside) > 0)
        & (total(n, inside) == total(n, outside))
        & every(d, lambda i: combined(inside, i) == combined(outside, i))
    )


@audit.claim(
    "theorem-11",
    "Radon's theorem: any d + 2 or more points of ℝᵈ split into two parts whose convex hulls meet,"
    " in that some weighted mean of one part is a weighted mean of the other.",
    at="Theorem 11",
)
def radon() -> Theorem:
    inside, outside = parts(a)
    mass_in, mass_out = total(n, inside), total(n, outside)
    masses = induction(
        (mass_in - mass_out == total(n, a))
        & (mass_in >= 0)
        & (mass_out >= 0)
        & implies(some(n, lambda j: a(j) != 0), mass_in + mass_out > 0),
        on=n,
    )
    sums = induction(combined(inside, i) - combined(outside, i) == combined(a, i), on=n)
    split = exists_from(
        code,
        lambda code: dependence(decoded(code)),
        lambda code: hulls_meet(decoded(code)),
        by=[masses(a=decoded(code)), sums(a=decoded(code)).for_all(i)],
    )
    return prove(
        some_coefficients(hulls_meet),
        given=enough_points,
        by=[linear_dependence, split],
        example=EXAMPLE,
    )
