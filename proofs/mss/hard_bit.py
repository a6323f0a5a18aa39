"""Section 3: a learner would predict the hard bit of a one-way function."""

from fractions import Fraction

from checker import (
    BOOL,
    INT,
    REAL,
    Term,
    Theorem,
    algebra,
    every,
    function,
    prove,
    reals,
)

from ..standard.probability import chance, complement, outcomes, space, two_cases
from .handout import audit

f = function("f", INT, INT)
b, h = (function(name, INT, BOOL) for name in "bh")
epsilon, delta = reals("epsilon delta")
HALF = Fraction(1, 2)


def predicts(z: Term) -> Term:
    return h(f(z)) == b(z)


@audit.claim(
    "hard-bit",
    "A hypothesis with error at most ε < 1/2 on the examples (f(z), b(z)) predicts b(z) from f(z)"
    " with an advantage of at least 1/2 − ε > 0. Running time is not checked.",
    at="Section 3",
)
def hard_bit() -> Theorem:
    advantage = chance(predicts) - HALF
    return prove(
        (advantage >= HALF - epsilon) & (advantage > 0),
        given=[space.is_distribution, chance(lambda z: ~predicts(z)) <= epsilon, epsilon < HALF],
        by=[complement(event=predicts)],
        example={"outcomes": 1, "mass": 1},
    )


@audit.claim(
    "hard-bit.confidence",
    "The text leaves δ out. If the learner reaches error ε only with probability 1 − δ, the bit is"
    " predicted with probability at least (1 − δ)(1 − ε).",
    at="Section 3",
)
def with_confidence() -> Theorem:
    accuracy = function("accuracy", INT, REAL)
    """Of the hypothesis from each run of the learner."""

    def succeeds(run: Term) -> Term:
        return accuracy(run) >= 1 - epsilon

    overall = space.mean(accuracy)
    natural = [space.nonnegative, every(outcomes, lambda run: accuracy(run) >= 0)]
    markov = prove(
        overall >= (1 - epsilon) * chance(succeeds),
        given=natural,
        by=[two_cases(c=-1, value=accuracy, event=succeeds, a=epsilon - 1, b=0)],
    )
    return algebra(
        overall >= (1 - delta) * (1 - epsilon),
        given=[*natural, chance(succeeds) >= 1 - delta, epsilon <= 1],
        by=[markov],
        example={"outcomes": 1, "mass": 1, "accuracy": 1},
    )
