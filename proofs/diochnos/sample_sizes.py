"""The sample sizes that the slides draw from Theorem 4."""

from math import ceil

from checker import (
    Operand,
    Term,
    Theorem,
    algebra,
    all_of,
    bundled,
    enclosure,
    induction,
    integers,
    ln,
    number,
    numerically,
    power,
    prove,
    reals,
    unfold,
)

from .slides import audit

(n,) = integers("n")


def rounds_up_to(value: Term, whole: Operand) -> Term:
    return (value > whole - 1) & (value <= whole)


@audit.claim(
    "class-size-bounds",
    "3ⁿ + 1 ≤ 3ⁿ⁺¹, and so (3ⁿ + 1)³ ≤ 3³ⁿ⁺³.",
    at="Theorem 6 and the slide on disjunctions of conjunctions",
)
def class_size_bounds() -> Theorem:
    single, cubed = power(3, n), power(3, 3 * n + 3)
    cube = induction(
        (single >= 1) & (cubed == 27 * single**3),
        on=n,
        given=n >= 0,
        by=[unfold(power(3, 3 * n + k)) for k in range(6)],
    )
    return algebra(
        (single + 1 <= power(3, n + 1)) & ((single + 1) ** 3 <= cubed),
        given=n >= 0,
        by=[cube, unfold(power(3, n + 1))],
    )


@audit.claim(
    "sample-size",
    "With 3²¹ for |H|, ε = 1/100 and δ = 1/20, the bound of Theorem 4 rounds up to 2607.",
    at="Theorem 6",
)
def sample_size() -> Theorem:
    return numerically(rounds_up_to(100 * (ln(3**21) + ln(20)), 2607))


def share_below(percent: str) -> Theorem:
    return prove(number(2607) / 2**20 < number(percent) / 100)


@audit.erratum(
    "sample-fraction",
    "2607 examples are less than 0.2% of the 2²⁰ truth assignments.",
    at="Theorem 6",
    stands="Theorem 4 and the number 2607 are right; only the percentage is off.",
    explain=lambda _: "0.2% of 2²⁰ = 1048576 is 2097.152, which is less than 2607.",
)
def sample_fraction() -> Theorem:
    return share_below("0.2")


@audit.repair(sample_fraction, "2607 examples are less than 0.25% of the 2²⁰ truth assignments.")
def sample_fraction_repaired() -> Theorem:
    return share_below("0.25")


N, PER_EPSILON, PER_DELTA = 20, 100, 20
FIRST = PER_EPSILON * ln(3 ** (3 * N + 3) * PER_DELTA)
SECOND = (3 * N + 3) * PER_EPSILON * ln(3 * PER_DELTA)


def rounded_up(value: Term) -> int:
    return ceil(enclosure(value).high)


@audit.erratum(
    "dnf-sample-size",
    "For 3-term DNF, ⌈(1/ε)·ln(3³ⁿ⁺³/δ)⌉ equals ⌈((3n + 3)/ε)·ln(3/δ)⌉.",
    at="Slide on disjunctions of conjunctions",
    stands="The second number is the larger, so that many examples are still enough.",
    explain=lambda _: (
        f"At n = {N}, ε = 1/{PER_EPSILON} and δ = 1/{PER_DELTA}"
        f" the first is {rounded_up(FIRST)} and the second {rounded_up(SECOND)}."
    ),
)
def dnf_sample_size() -> Theorem:
    return numerically(all_of(rounds_up_to(value, rounded_up(FIRST)) for value in (FIRST, SECOND)))


@audit.repair(
    dnf_sample_size,
    "(1/ε)·ln(3³ⁿ⁺³/δ) ≤ ((3n + 3)/ε)·ln(3/δ) for all n ≥ 0, ε > 0 and 0 < δ ≤ 1.",
)
def dnf_sample_size_repaired() -> Theorem:
    per_epsilon, per_delta = reals("per_epsilon per_delta")  # 1/ε and 1/δ
    exponent, product = 3 * n + 3, bundled("standard.ln-product")
    concepts = power(3, exponent)
    return algebra(
        per_epsilon * ln(concepts * per_delta) <= exponent * per_epsilon * ln(3 * per_delta),
        given=[n >= 0, per_epsilon > 0, per_delta >= 1],
        by=[
            product(x=concepts, y=per_delta),
            product(x=3, y=per_delta),
            bundled("standard.ln-power")(x=3, m=exponent),
            bundled("standard.ln-tangent")(x=per_delta),
        ],
        example={"per_epsilon": 1, "per_delta": 1},
    )
