"""A constraint replaced by clauses with fresh variables, and then by examples."""

import itertools
from fractions import Fraction

from checker import (
    MAX_E3_LIN_2,
    MAX_E3_SAT,
    Claims,
    Example,
    Gadget,
    Rational,
    compose,
    encoding,
)

from ..bel import geometry, monomials
from .collection import audit

A, B, C, Y = 1, 2, 3, 4


def clause(*literals: int, weight: Rational = 1, variables: int = 4) -> Example:
    """A clause, with a minus sign for a negated variable, as an example for an assignment."""
    point = [literals.count(v) - literals.count(-v) for v in range(1, variables + 1)]
    return Example(point, label=1, weight=weight)


audit.gadget(
    Gadget(
        "garey-johnson-stockmeyer",
        MAX_E3_SAT,
        encoding("assignment"),
        [
            *(clause(v) for v in (A, B, C, Y)),
            *(clause(-u, -v) for u, v in itertools.combinations((A, B, C), 2)),
            *(clause(v, -Y) for v in (A, B, C)),
        ],
        Claims(satisfied=7, unsatisfied=6, factor=Fraction(56, 55)),
        fresh=1,
    ),
    at="after Garey, Johnson and Stockmeyer",
)

HALF = Fraction(1, 2)
audit.gadget(
    Gadget(
        "trevisan-sorkin-sudan-williamson",
        MAX_E3_SAT,
        encoding("assignment"),
        [
            *(
                clause(s * u, s * v, weight=HALF)
                for u, v in ((A, C), (A, -Y), (C, -Y))
                for s in (1, -1)
            ),
            clause(B, Y),
        ],
        Claims(satisfied=Fraction(7, 2), unsatisfied=Fraction(5, 2), factor=Fraction(28, 27)),
        fresh=1,
    ),
    at="after Trevisan, Sorkin, Sudan and Williamson",
)

# Each guess (s, t) at the first two literals has a fresh variable y, which is false if the guess is
# right. A wrong guess loses a clause if it would have made the parity odd.
parity = Gadget(
    "parity-to-2sat",
    MAX_E3_LIN_2,
    encoding("assignment"),
    [
        clause(*literals, variables=7)
        for y, (s, t) in enumerate(itertools.product((1, -1), repeat=2), start=Y)
        for literals in ((s * A, y), (t * B, y), (-s * t * C, -y))
    ],
    Claims(satisfied=11, unsatisfied=10, factor=Fraction(22, 21)),
    fresh=4,
)
audit.gadget(parity, at="after Bellare, Goldreich and Sudan")

for second, factor in (
    (monomials.gadget, Fraction(214, 213)),
    (geometry.balls.proof.gadget, Fraction(118, 117)),
    (geometry.halfspaces.proof.gadget, Fraction(118, 117)),
):
    audit.gadget(
        compose(f"parity-then-{second.name}", parity, second, Claims(factor=factor)),
        at="after Bellare, Goldreich and Sudan, then Ben-David, Eiron and Long",
    )
