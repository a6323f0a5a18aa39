"""Theorem 7: graph 3-colouring as consistency with a 3-term DNF."""

from checker import Colouring, GraphProof, HardColouring, Theorem, algebra

from .dnf_reduction import dnf_reduction
from .slides import audit

# The figure is lost in the transcription. The proof needs positives 1 − eᵢ and negatives
# 1 − eᵢ − eⱼ, which is the reduction of Pitt and Valiant.
reduction = dnf_reduction("three-term-dnf", Colouring(3))
proof = GraphProof(reduction)
with_coins = HardColouring(proof, randomised=True)

three_coloring = audit.reduction(reduction, "three-coloring", at="Proof of Theorem 7")

colouring_is_hard = audit.assume(
    "three-coloring-is-hard",
    "Unless RP = NP, no randomised polynomial-time algorithm finds, with probability 1/2, a"
    " 3-colouring of every graph that has one.",
    with_coins.statement,
    at="Theorem 7",
)


@audit.claim(
    "theorem-7",
    "Unless RP = NP, 3-term DNF is not properly PAC learnable in polynomial time: on some"
    " realisable sample S, a learner reaches error 1/(|S| + 1) with probability below 1/2. The"
    " slides state this for every k ≥ 2; their reduction, and this check, cover k = 3.",
    at="Theorem 7",
)
def theorem_7() -> list[Theorem]:
    graph = proof.graph
    errors, size = graph.errors(proof.h), graph.sample_size
    # errors/|S| ≤ 1/(|S| + 1), multiplied out.
    accurate = errors * (size + 1) <= size
    fewer_than_one = algebra(errors < 1, given=[graph.n >= 0, graph.m >= 0, accurate])
    forward, backward = three_coloring.theorems
    by = [fewer_than_one, proof.under_one_error_is_none(), backward]
    return with_coins.learner_fails(accurate, cited=colouring_is_hard, forward=forward, by=by)
