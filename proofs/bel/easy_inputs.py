"""Section 6, Claims 23 and 24: the samples on which rectangles and balls are easy."""

from collections.abc import Callable, Mapping

from checker import (
    BALL,
    INT,
    REAL,
    RECTANGLE,
    Parameters,
    SymbolicHypothesis,
    Term,
    Theorem,
    at_index,
    below,
    every,
    fold,
    function,
    implies,
    induction,
    integers,
    ite,
    maximum,
    minimum,
    number,
    prove,
    reals,
    total,
)

from .distances import (
    d,
    origin,
    squared_distance,
    x,
)
from .paper import audit
from .samples import entry, i, j, label, point, separates, size


@audit.claim(
    "claim-23",
    "If a rectangle separates a sample, so does the bounding box of the positives, which one pass"
    " finds. With no positive, the empty box does.",
    at="Claim 23",
)
def claim_23() -> list[Theorem]:
    (first,) = integers("first")
    box = SymbolicHypothesis.arbitrary(RECTANGLE, d)

    def extreme(i: Term, pick: Callable[[Term, Term], Term]) -> Term:
        return fold(size, entry(first, i), lambda j, v: ite(label(j), pick(v, entry(j, i)), v))

    def extremes(i: Term) -> Parameters:
        return {"low": extreme(i, minimum), "high": extreme(i, maximum)}

    def between(sides: Mapping[str, Term], value: Term) -> Term:
        return (value >= sides["low"]) & (value <= sides["high"])

    own, other = extremes(i), box.at(i)
    holds_positives = induction(
        between(own, entry(j, i)),
        on=size,
        given=[below(j, size), label(j)],
        name="the bounding box holds every positive",
    )
    smallest = induction(
        between(other, own["low"]) & between(other, own["high"]),
        on=size,
        given=[
            between(other, entry(first, i)),
            every(size, lambda j: implies(label(j), between(other, entry(j, i)))),
        ],
        name="and lies in every rectangle that does",
    )
    bounding = SymbolicHypothesis(RECTANGLE, d, extremes)
    empty = SymbolicHypothesis(RECTANGLE, d, lambda _: {"low": 1, "high": 0})
    positives_in = prove(
        bounding.contains(point(j)),
        given=[below(j, size), label(j)],
        by=[holds_positives.for_all(i)],
    )
    has_positive = [separates(box.contains), below(first, size), label(first)]
    narrower = prove(
        between(other, own["low"]) & between(other, own["high"]),
        given=[*has_positive, below(i, d)],
        by=[smallest],
    )
    inside = prove(
        implies(bounding.contains(point(j)), box.contains(point(j))),
        given=has_positive,
        by=[narrower.for_all(i)],
    )
    separated = prove(
        bounding.contains(point(j)) == label(j),
        given=[*has_positive, below(j, size)],
        by=[positives_in, inside],
        example={"d": 1, "size": 1, "label": True},
    )
    holds_nothing = prove(
        ~empty.contains(x),
        given=d >= 1,
        by=[at_index(d, lambda i: empty.reading(0)(i, x(i)), number(0))],
        example={"d": 1},
    )
    return [separated, holds_nothing]


linear_programming = audit.assume(
    "claim-24.linear-programming",
    "A system of strict and weak linear inequalities can be solved in polynomial time.",
    at="Claim 24",
)


@audit.claim(
    "claim-24",
    "With x lifted to (x, ‖x‖²), lying in the ball at w of radius r is one linear inequality in w"
    " and r² − ‖w‖². So a linear program finds a separating ball whenever there is one.",
    at="Claim 24",
)
def claim_24() -> Theorem:
    # Any solution of the linear program gives some r², and a negative one is the empty ball.
    (radius_squared,), w = reals("radius_squared"), function("w", INT, REAL)
    lifted = squared_distance(x, origin) - 2 * total(d, lambda i: w(i) * x(i))
    ball = SymbolicHypothesis(
        BALL, d, lambda i: {"w": w(i)}, {"reach": radius_squared - squared_distance(w, origin)}
    )
    expanded = induction(
        (squared_distance(x, w) == lifted + squared_distance(w, origin))
        & (ball.readings(x)[0] == lifted),
        on=d,
        name="‖x − w‖² = ‖x‖² − 2w·x + ‖w‖²",
    )
    inside = squared_distance(x, w) <= radius_squared
    return prove(
        (inside == (lifted <= ball.shared["reach"])) & (inside == ball.contains(x)),
        by=[expanded, linear_programming],
    )


theorem_25 = audit.assume(
    "theorem-25",
    "For each k ≥ 1, a polynomial-time algorithm finds, in any dimension n ≥ 2, a ball of radius"
    " 1 + √(1/k) that holds as many of the given points as any ball of radius 1. Cited: Ben-David,"
    " Eiron and Simon.",
    at="Theorem 25",
)
