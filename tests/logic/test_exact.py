import operator
import random
from decimal import Decimal, localcontext
from fractions import Fraction

import pytest

from checker import number, prove, sqrt
from checker.errors import LogicError
from checker.logic.exact import Surd, divide, exact
from checker.logic.numerals import read_number
from tests.proving import closes
from tests.proving import solvers as solvers

COMPARISONS = [operator.lt, operator.le, operator.gt, operator.ge, operator.eq, operator.ne]


@pytest.fixture(autouse=True)
def eighty_digits():
    with localcontext(prec=80):
        yield


def decimal(value):
    parts = value.parts if isinstance(value, Surd) else [(1, Fraction(value))]
    return sum(Decimal(c.numerator) / c.denominator * Decimal(r).sqrt() for r, c in parts)


def random_number(rng):
    """The number, and the same from Python's decimals."""
    parts = [
        (rng.choice((1, 2, 3, 6, 8, 9, 12)), Fraction(rng.randint(-6, 6), rng.randint(1, 3)))
        for _ in range(2)
    ]
    near = sum(Decimal(c.numerator) / c.denominator * Decimal(r).sqrt() for r, c in parts)
    return exact(sum(c * sqrt(r) for r, c in parts)), near


def test_arithmetic_agrees_with_eighty_digits():
    rng, tiny = random.Random(1), Decimal("1e-60")
    for _ in range(40):
        (a, near_a), (b, near_b) = random_number(rng), random_number(rng)
        results = [
            (op(a, b), op(near_a, near_b)) for op in (operator.add, operator.sub, operator.mul)
        ]
        results += [(-a, -near_a), (abs(a), abs(near_a)), (a**3, near_a**3), (1 - a, 1 - near_a)]
        if isinstance(b, Surd):
            results += [(a / b, near_a / near_b), (b**-2, near_b**-2), (b / 3, near_b / 3)]
        assert all(abs(decimal(found) - wanted) < tiny for found, wanted in results)
        gap = 0 if abs(near_a - near_b) < tiny else near_a - near_b
        assert [op(a, b) for op in COMPARISONS] == [op(gap, 0) for op in COMPARISONS]


def test_equal_numbers_have_one_form():
    rng = random.Random(2)
    for _ in range(15):
        a, b, c = (random_number(rng)[0] for _ in range(3))
        assert a * (b + c) == a * b + a * c
        assert hash(a + b - b) == hash(a)
        assert number(a * (b + c)).payload == number(c * a + b * a).payload
        assert a <= a + b - b <= a
    assert sqrt(8) == 2 * sqrt(2) == divide(4, sqrt(2))
    assert sqrt(31607**2) == 31607
    assert sqrt(2 * 22349**2) == 22349 * sqrt(2)
    assert type(sqrt(2) * sqrt(2)) is int


def test_signs_are_right_far_below_what_a_float_can_see():
    p, q = 1, 1
    for step in range(120):
        assert (sqrt(2) > Fraction(p, q)) == (step % 2 == 0) == (Fraction(p, q) < sqrt(2))
        p, q = p + 2 * q, p + q


def test_the_solver_orders_roots_as_exact_arithmetic_does():
    rng = random.Random(3)
    for _ in range(8):
        low, high = sorted(random_number(rng)[0] for _ in range(2))
        assert closes(prove(number(low) <= high))
        assert not closes(prove(number(low) > high))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0.1", Fraction(1, 10)),
        ("1e-3", Fraction(1, 1000)),
        ("1.4142135623730951", Fraction(14142135623730951, 10**16)),
        (" −7/2 ", Fraction(-7, 2)),
        ("2^-2 + 3 × 2", Fraction(25, 4)),
        ("-2^2", -4),
        ("sqrt(9/4) - +1", Fraction(1, 2)),
        ("sqrt(2) * sqrt(8)", 4),
    ],
)
def test_a_number_is_read_exactly_as_typed(text, value):
    assert read_number(text) == value


@pytest.mark.parametrize(
    "text",
    [
        *("", "1/0", "0^-1", "sqrt(-1)", "sqrt(sqrt(2))", "2^0.5", "2^65", "9^9^9", "1e999", "1j"),
        *("True", "n", "1 if 1 else 2", "1 // 2", "[1]", "sqrt(1, 2)", "sqrt(10^10)", "1" * 401),
    ],
    ids=lambda text: text[:15],
)
def test_what_is_no_exact_number_is_refused(text):
    with pytest.raises(LogicError):
        read_number(text)


@pytest.mark.parametrize("value", [0.5, 2.0, True, "1", None, Decimal(1), 1j])
def test_only_integers_fractions_and_roots_are_exact(value):
    with pytest.raises(LogicError):
        exact(value)


@pytest.mark.parametrize("op", [operator.add, operator.mul, operator.truediv, operator.lt])
def test_a_root_does_not_mix_with_a_float(op):
    with pytest.raises(TypeError):
        op(sqrt(2), 0.5)
