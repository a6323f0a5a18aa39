"""Φ(d, m), the sum of binomial coefficients that bounds the growth function."""

from math import comb

from checker import (
    INT,
    REAL,
    Term,
    Theorem,
    every,
    function,
    induction,
    integers,
    ite,
    total,
    unfold,
)

from .slides import audit

d, m, rows = integers("d m rows")
choose = function("choose", INT, INT, REAL)
TRIANGLE = {"rows": 2, "choose": comb}


def pascal(d: Term, m: Term) -> Term:
    """`choose` is Pascal's triangle, written out as far as row m and column d or further."""

    def rule(i: Term, k: Term) -> Term:
        return choose(i, k) == ite(
            k == 0, 1, ite(i == 0, 0, choose(i - 1, k) + choose(i - 1, k - 1))
        )

    return (m < rows) & (d < rows) & every(rows, lambda i: every(rows, lambda k: rule(i, k)))


def phi(d: Term, m: Term) -> Term:
    return total(d + 1, lambda k: choose(m, k))


@audit.claim(
    "lemma-13.recurrence",
    "Φ(d, 0) = 1 and Φ(d, m + 1) = Φ(d, m) + Φ(d − 1, m), by Pascal's rule.",
    at="Lemma 13",
)
def recurrence() -> list[Theorem]:
    return [
        induction(
            phi(d, m) == ite(d >= 0, 1, 0),
            on=d,
            given=[m == 0, pascal(d, m)],
            by=[unfold(phi(d, m)), unfold(phi(d - 1, m))],
        ),
        induction(
            phi(d, m + 1) == phi(d, m) + phi(d - 1, m),
            on=d,
            given=[m >= 0, pascal(d, m + 1)],
            by=[unfold(phi(top, size)) for top in (d, d - 1) for size in (m, m + 1)],
        ),
    ]
