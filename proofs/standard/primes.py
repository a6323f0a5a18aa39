"""Whole powers, and two assumed facts on primes. Fixed symbols name the numbers that these give."""

from checker import (
    INT,
    Operand,
    Term,
    Theorem,
    algebra,
    every,
    fold,
    function,
    induction,
    integers,
    prove,
)

from .facts import audit

a, m, n, p, q = integers("a m n p q")
fermat_quotient = function("fermat_quotient", INT, INT, INT, fixed=True)
bezout_factor = function("bezout_factor", INT, INT, INT, fixed=True)


def whole_power(base: Operand, exponent: Operand) -> Term:
    return fold(exponent, 1, lambda _, before: before * base)


def is_prime(p: Term) -> Term:
    return (p >= 2) & every(p, lambda i: every(p, lambda j: i * j != p))


fermat = audit.assume(
    "fermat",
    "Fermat's little theorem: a prime p divides a^p − a.",
    whole_power(a, p) - a == p * fermat_quotient(a, p),
    given=is_prime(p),
)

bezout = audit.assume(
    "bezout",
    "Bézout's identity: some multiples of two distinct primes add up to 1.",
    p * bezout_factor(p, q) + q * bezout_factor(q, p) == 1,
    given=[is_prime(p), is_prime(q), p != q],
)


@audit.claim("power-of-power", "(a^m)^n = a^(mn) for whole a and m, n ≥ 0.")
def power_of_power() -> Theorem:
    first, second, both = whole_power(a, m), whole_power(a, n), whole_power(a, m + n)
    step = algebra(both * a == first * (second * a), given=both == first * second)
    adds = induction(both == first * second, on=n, given=[m >= 0, n >= 0], by=[step])
    natural = [m >= 0, n >= 0]
    one_more = prove(
        whole_power(a, m * (n + 1)) == whole_power(a, m * n) * first,
        given=natural,
        by=[adds(m=m * n, n=m), algebra(m * n >= 0, given=natural)],
    )
    return induction(
        whole_power(first, n) == whole_power(a, m * n), on=n, given=natural, by=[one_more]
    )
