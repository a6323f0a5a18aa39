"""How many conjunctions there are, as functions.

The numbers below 2ⁿ or 3ⁿ list them: each monomial is in the list, and no function is in it twice.
"""

from collections.abc import Callable

from checker import (
    INT,
    MONOMIAL,
    MONOTONE_MONOMIAL,
    REAL,
    HypothesisClass,
    SymbolicHypothesis,
    Term,
    Theorem,
    all_of,
    any_of,
    below,
    digit,
    digits_determine,
    digits_of_numeral,
    function,
    integers,
    ite,
    numeral,
    prove,
    some,
    words,
)

from .slides import audit

n, k, other = integers("n k other")
x = function("x", INT, REAL)


def numbered(kind: HypothesisClass, number: Term) -> SymbolicHypothesis:
    """A digit of `number` for each variable: 0 if it is absent, 1 if plain and 2 if negated."""
    base = len(kind.coordinate) + 1
    flags = list(enumerate(kind.coordinate, 1))
    return SymbolicHypothesis(
        kind, n, lambda i: {flag: digit(base, number, i) == value for value, flag in flags}
    )


def least_point(h: SymbolicHypothesis) -> Callable[[Term], Term]:
    return lambda i: ite(h.at(i)["needs_one"], 1, 0)


def all_different(
    kind: HypothesisClass, base: int, points: list[Callable[[Term], Term]]
) -> Theorem:
    """Monomials with different numbers disagree at one of `points`."""
    first, second = numbered(kind, k), numbered(kind, other)
    return prove(
        any_of(first.contains(point) != second.contains(point) for point in points),
        given=[below(k, words(base, n)), below(other, words(base, n)), k != other],
        by=[digits_determine(base, n, k, other)],
        example={"n": 2, "other": 1},
    )


@audit.claim(
    "class-sizes.monotone",
    "The monotone monomials on n variables are exactly 2ⁿ different functions, and false is not"
    " among them.",
    at="Slide 18",
)
def monotone_size() -> list[Theorem]:
    h = SymbolicHypothesis.arbitrary(MONOTONE_MONOMIAL, n)
    number = numeral(2, n, least_point(h))
    listed = prove(
        below(number, words(2, n))
        & (numbered(MONOTONE_MONOMIAL, number).contains(x) == h.contains(x)),
        by=[digits_of_numeral(2, n, least_point(h))],
    )
    points = [least_point(numbered(MONOTONE_MONOMIAL, each)) for each in (k, other)]
    return [listed, all_different(MONOTONE_MONOMIAL, 2, points), prove(h.contains(lambda _: 1))]


@audit.claim(
    "class-sizes",
    "The monomials on n ≥ 1 variables are exactly 3ⁿ + 1 different functions: false, and one for"
    " each way to take every variable plain, negated or not at all.",
    at="Slide 18",
)
def class_sizes() -> list[Theorem]:
    h = SymbolicHypothesis.arbitrary(MONOMIAL, n)

    def letter(i: Term) -> Term:
        return ite(h.at(i)["needs_one"], 1, ite(h.at(i)["needs_zero"], 2, 0))

    def greatest_point(h: SymbolicHypothesis) -> Callable[[Term], Term]:
        return lambda i: ite(h.at(i)["needs_zero"], 0, 1)

    number = numeral(3, n, letter)
    contradictory = some(n, lambda i: all_of(h.at(i).values()))
    listed = prove(
        below(number, words(3, n))
        & (h.contains(x) == (~contradictory & numbered(MONOMIAL, number).contains(x))),
        by=[digits_of_numeral(3, n, letter)],
    )
    pair = [numbered(MONOMIAL, each) for each in (k, other)]
    points = [extreme(each) for each in pair for extreme in (least_point, greatest_point)]
    false = SymbolicHypothesis(MONOMIAL, n, lambda i: {"needs_one": i == 0, "needs_zero": i == 0})
    return [
        listed,
        all_different(MONOMIAL, 3, points),
        prove(pair[0].contains(least_point(pair[0]))),
        prove(~false.contains(x), given=[n >= 1, (x(0) == 0) | (x(0) == 1)], example={"n": 1}),
    ]
