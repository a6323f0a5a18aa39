"""Finding all common properties of a set of objects: the algorithm Find-S."""

from collections.abc import Callable
from functools import partial

from checker import (
    BOOL,
    INT,
    MONOMIAL,
    REAL,
    TRUE,
    Operand,
    SymbolicHypothesis,
    Term,
    Theorem,
    all_of,
    any_of,
    every,
    function,
    implies,
    integers,
    ite,
    prove,
)

from .slides import audit

n, m = integers("n m")
x, positive = function("x", INT, INT, REAL), function("positive", INT, BOOL)
"""The i-th bit of the j-th example, and its label."""

POSITIVES = ("110011", "010011", "010111")


def find_s(
    n: Operand, m: Operand, x: Callable[[Term, Term], Term], positive: Callable[[Term], Term]
) -> SymbolicHypothesis:
    """Of all 2n literals, those that no positive example among the first m falsifies."""

    def kept(i: Term, value: int) -> Term:
        return every(m, lambda j: implies(positive(j), x(j, i) == value))

    return SymbolicHypothesis(
        MONOMIAL, n, lambda i: {"needs_one": kept(i, 1), "needs_zero": kept(i, 0)}
    )


def monomial(*literals: int) -> SymbolicHypothesis:
    """On the slide's six variables: 3 stands for x3 and −3 for ¬x3."""

    def has(literal: Term) -> Term:
        return any_of(literal == each for each in literals)

    return SymbolicHypothesis(
        MONOMIAL, 6, lambda i: {"needs_one": has(i + 1), "needs_zero": has(-i - 1)}
    )


def slide_example(j: Term, i: Term) -> Term:
    ones = [(row, k) for row, bits in enumerate(POSITIVES) for k in range(6) if bits[k] == "1"]
    return ite(any_of((j == row) & (i == k) for row, k in ones), 1, 0)


def accepts_the_examples(target: SymbolicHypothesis) -> Term:
    return every(len(POSITIVES), lambda j: target.contains(partial(slide_example, j)))


@audit.erratum(
    "find-s-example",
    "The target x1 ∧ ¬x3 ∧ x4 labels the examples 110011, 010011 and 010111 positive.",
    at="Slide on finding all common properties",
    stands="The algorithm and the table of its hypotheses are right; only the target is off.",
    explain=lambda _: (
        "The target rejects all three: 110011 has x4 = 0, and the others have x1 = 0."
    ),
)
def printed_target() -> Theorem:
    return prove(accepts_the_examples(monomial(1, -3, 4)))


@audit.repair(printed_target, "The target x2 ∧ ¬x3 ∧ x5 labels all three examples positive.")
def repaired_target() -> Theorem:
    return prove(accepts_the_examples(monomial(2, -3, 5)))


@audit.claim(
    "find-s.table",
    "After each of the three examples, Find-S has the hypothesis that the table shows, ending with"
    " x2 ∧ ¬x3 ∧ x5 ∧ x6.",
    at="Slide on finding all common properties",
)
def table() -> Theorem:
    rows = [monomial(1, 2, -3, -4, 5, 6), monomial(2, -3, -4, 5, 6), monomial(2, -3, 5, 6)]

    def shows(seen: int, row: SymbolicHypothesis) -> Term:
        found = find_s(6, seen, slide_example, lambda _: TRUE)
        return every(
            6,
            lambda i: all_of(found.at(i)[flag] == row.at(i)[flag] for flag in MONOMIAL.coordinate),
        )

    return prove(all_of(shows(seen, row) for seen, row in enumerate(rows, 1)))


@audit.claim(
    "find-s",
    "If any conjunction is consistent with a sample, so is the one that is left when every literal"
    " that a positive example falsifies is deleted.",
    at="Slide on finding all common properties",
)
def consistency() -> Theorem:
    def consistent(h: SymbolicHypothesis) -> Term:
        return every(m, lambda j: h.contains(lambda i: x(j, i)) == positive(j))

    return prove(
        consistent(find_s(n, m, x, positive)),
        given=consistent(SymbolicHypothesis.arbitrary(MONOMIAL, n)),
        example={"n": 1, "m": 2, "x": [[1], [0]], "positive": [True, False], "needs_one": True},
    )
