"""Section 5: balls and half-spaces. The paper makes the same argument twice."""

from fractions import Fraction
from typing import NamedTuple

from checker import Claim, GadgetProof, Theorem

from .paper import audit, claimed, gadget_file, hard, reaches, theorem_3, three_quarters


class Section(NamedTuple):
    proof: GadgetProof
    upper: list[Claim]
    completeness: Claim


def section(name: str, noun: str, first_lemma: int, theorem: int) -> Section:
    gadget = gadget_file(name)
    proof, bounds = GadgetProof(gadget), claimed(gadget)
    lemmas = [(f"lemma-{k}", f"Lemma {k}") for k in range(first_lemma, first_lemma + 4)]

    @audit.claim(
        lemmas[0][0],
        f"Every {noun} agrees with at most {bounds.upper_unsatisfied} of the examples of a clause"
        " that its assignment falsifies.",
        at=lemmas[0][1],
    )
    def falsified() -> Theorem:
        return proof.at_most(bounds.upper_unsatisfied, satisfied=False)

    # The transcription of Lemma 16 has "S" for 5.
    @audit.claim(
        lemmas[1][0],
        f"Every {noun} agrees with at most {bounds.upper_satisfied} of the examples of any clause.",
        at=lemmas[1][1],
    )
    def any_clause() -> Theorem:
        return proof.at_most(bounds.upper_satisfied)

    @audit.claim(
        lemmas[2][0],
        f"The {noun} of any assignment {reaches(bounds)}",
        at=lemmas[2][1],
    )
    def completeness() -> Theorem:
        return proof.completeness(bounds.lower_satisfied, bounds.lower_unsatisfied)

    @audit.claim(
        lemmas[3][0],
        f"A {noun} that agrees with at least 1 − γ of the optimum maps back to an assignment that"
        " satisfies at least 1 − 19γ/3 of the optimum.",
        at=lemmas[3][1],
    )
    def loss() -> Theorem:
        soundness = proof.soundness(
            bounds.upper_satisfied, bounds.upper_unsatisfied, by=[falsified, any_clause]
        )
        return proof.loss(
            bounds, by=[soundness, completeness, three_quarters], claimed=Fraction(19, 3)
        )

    @audit.claim(f"theorem-{theorem}", hard(f"{noun}s", gadget), at=f"Theorem {theorem}")
    def hardness() -> Theorem:
        return proof.hardness(
            bounds, cited=theorem_3, by=[loss, completeness], claimed=gadget.claims.factor
        )

    return Section(proof, [falsified, any_clause], completeness)


balls = section("ball", "ball", first_lemma=15, theorem=5)
halfspaces = section("halfspace", "half-space", first_lemma=19, theorem=8)
