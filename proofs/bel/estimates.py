"""Section 6, Corollaries 29 to 33: estimating the best agreement is as hard as reaching it."""

from fractions import Fraction

from checker import (
    MAX_E2_SAT,
    Claim,
    GadgetProof,
    HardInstance,
    Theorem,
    algebra,
    count_bounds,
    instance_of,
    maximum,
    prove,
    reals,
)

from . import geometry, monomials, relatives
from .paper import audit, claimed, three_quarters

# Here an efficient algorithm puts out a number from 0 to the optimum, and `found` is that number.
hard = HardInstance(MAX_E2_SAT, about="estimates")
hastad = audit.assume(
    "theorem-3.estimates",
    "Unless P = NP, no polynomial-time algorithm can estimate the optimum of max-e2-sat from below"
    " within 22/21 − δ, for any δ > 0. The paper reads this off Håstad's proof.",
    hard.statement,
    given=[hard.efficient, hard.delta > 0],
    at="Before Corollary 29",
)
(estimate,) = reals("estimate")


def corollary(
    number: int, problem: str, proof: GadgetProof, upper: list[Claim], completeness: Claim
) -> None:
    formula, epsilon, bounds = proof.formula, proof.epsilon, claimed(proof.gadget)
    factor = Fraction(proof.gadget.claims.factor or 1)

    @audit.claim(
        f"corollary-{number}",
        f"Unless P = NP, no polynomial-time algorithm estimates the best agreement of {problem}"
        f" from below within {factor} − ε, for any ε > 0.",
        at=f"Corollary {number}",
    )
    def estimating_is_hard() -> list[Theorem]:
        """An `estimate` of the best agreement gives one of the formula's optimum. That is never
        too high, so there is a hard instance for it, and there the estimate falls short."""
        most, base = bounds.upper_satisfied, bounds.upper_unsatisfied
        clauses = maximum(0, (estimate - base * formula.m) / (most - base))
        decoded, optimum = proof.decoded(proof.h), formula.satisfied(proof.a)
        lemmas = [lemma.theorem for lemma in upper]
        lemmas = lemmas or [proof.at_most(most), proof.at_most(base, satisfied=False)]
        never_too_high = prove(
            clauses <= formula.satisfied(decoded),
            given=[formula.well_formed, estimate <= proof.agreement(proof.h)],
            by=[
                proof.soundness(most, base, by=lemmas),
                count_bounds(formula.m, lambda j: formula.holds(decoded, j)),
            ],
            name="some assignment satisfies as many clauses as estimated",
            example=proof.example(),
        )
        on_hard_instance = (hard.optimum == optimum) & (hard.found == clauses)
        falls_short = algebra(
            (factor - epsilon) * estimate < proof.agreement(proof.encoded),
            given=[
                formula.well_formed,
                (epsilon > 0) & (epsilon <= factor - 1),
                hard.efficient,
                instance_of(on_hard_instance, {"delta": epsilon}),
                optimum >= formula.satisfied(formula.greedy),
            ],
            by=[hastad(delta=epsilon), completeness, three_quarters],
            name=f"the factor {factor}",
            example={**proof.example(), **hard.example, "epsilon": factor - 1},
        )
        return [never_too_high, falls_short]


corollary(
    29, "monomials", monomials.whole, [monomials.lemma_11, monomials.lemma_12], monomials.lemma_9
)
corollary(30, "balls", *geometry.balls)
corollary(31, "axis-aligned rectangles", relatives.boxes, [], relatives.boxes_complete)
corollary(32, "monotone monomials", relatives.monotone, [], relatives.monotone_complete)
corollary(33, "half-spaces", *geometry.halfspaces)
