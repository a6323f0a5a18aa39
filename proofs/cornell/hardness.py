"""Theorems 3.1 and 3.5: what the reduction says of consistency, and of PAC learning."""

from fractions import Fraction

from checker import HardColouring, Theorem, prove

from .lecture import audit
from .two_halfspaces import claim_3_3, proof

graph, h = proof.graph, proof.h
without_coins = HardColouring(proof, randomised=False)
with_coins = HardColouring(proof, randomised=True)

colouring_is_hard = audit.assume(
    "hypergraph-colouring",
    "Unless P = NP, no polynomial-time algorithm finds a 2-colouring of every hypergraph that has"
    " one.",
    without_coins.statement,
    at="Definition 3.2",
)
even_with_coins = audit.assume(
    "hypergraph-colouring.randomised",
    "Unless RP = NP, no randomised polynomial-time algorithm finds, with probability 1/2, a"
    " 2-colouring of every hypergraph that has one.",
    with_coins.statement,
    at="Definitions 3.2 and 3.4",
)


@audit.claim(
    "theorem-3.1",
    "Unless P = NP, every polynomial-time learner of intersections of two half-spaces returns an"
    " inconsistent hypothesis on some sample that has a consistent one.",
    at="Theorem 3.1",
)
def theorem_3_1() -> list[Theorem]:
    forward, backward = claim_3_3.theorems
    return without_coins.learner_fails(
        graph.is_consistent(h), cited=colouring_is_hard, forward=forward, by=[backward]
    )


# Under the uniform distribution on S, the error is the number of errors over |S|. Both sides of
# error ≤ 1/(2|S|) are multiplied by |S|.
accurate = graph.errors(h) <= Fraction(1, 2)


@audit.claim(
    "theorem-3.5.accuracy",
    "A hypothesis whose error is at most 1/(2|S|), under the uniform distribution on the sample S,"
    " is consistent with S.",
    at="Proof of Theorem 3.5",
)
def accuracy() -> Theorem:
    none = proof.under_one_error_is_none()
    return prove(graph.is_consistent(h), given=accurate, by=[none], example=proof.example())


@audit.claim(
    "theorem-3.5",
    "Unless RP = NP, intersections of two half-spaces are not properly PAC learnable in polynomial"
    " time: on some realisable sample S, a learner reaches error 1/(2|S|) with probability below"
    " 1/2, where 99/100 is asked.",
    at="Theorem 3.5",
)
def theorem_3_5() -> list[Theorem]:
    forward, backward = claim_3_3.theorems
    return with_coins.learner_fails(
        accurate, cited=even_with_coins, forward=forward, by=[accuracy, backward]
    )
