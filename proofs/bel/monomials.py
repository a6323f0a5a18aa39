"""Section 4.2: monomials."""

from dataclasses import replace
from fractions import Fraction

from checker import GadgetProof, Theorem, algebra, below, induction, integers, prove, some

from .paper import audit, claimed, gadget_file, hard, reaches, theorem_3, three_quarters

gadget = gadget_file("monomial")
bounds = claimed(gadget)
whole = GadgetProof(gadget)
formula, h, gamma = whole.formula, whole.h, whole.gamma

# φ(C) is the gadget without the copies of the origin.
phi = GadgetProof(replace(gadget, examples=[e for e in gadget.examples if any(e.point)]))
padding = gadget.total_weight - phi.gadget.total_weight


@audit.claim(
    "lemma-9",
    f"The monomial of any assignment {reaches(bounds)}",
    at="Lemma 9",
)
def lemma_9() -> Theorem:
    return whole.completeness(bounds.lower_satisfied, bounds.lower_unsatisfied)


@audit.claim(
    "lemma-10",
    "If m ≥ 1 and 0 < γ < 3/7, a monomial that agrees with at least 1 − γ of the optimum has no"
    " unnegated literal.",
    at="Lemma 10",
)
def lemma_10() -> Theorem:
    j, m = formula.j, formula.m
    unnegated = some(h.dimension, lambda i: h.at(i)["needs_one"])
    (first,) = integers("first")
    misses_origin = prove(
        whole.agreement_on(h) == phi.agreement_on(h),
        given=[formula.well_formed, below(j, m), unnegated],
        name="an unnegated literal rejects the origin",
    )
    each = phi.gadget.total_weight
    at_most_phi = induction(
        whole.agreement(h, first) <= each * first,
        on=first,
        given=[formula.well_formed, below(first, m + 1), unnegated],
        by=[misses_origin(j=first)],
        name="which leaves only the examples of the φ(C)",
    )
    return algebra(
        ~unnegated,
        given=[*whole.within(gamma), m >= 1, gamma > 0, gamma < Fraction(3, 7)],
        by=[at_most_phi(first=m), lemma_9, three_quarters],
        example={**whole.example(), "gamma": Fraction(1, 3), "best": gadget.total_weight},
    )


@audit.claim(
    "lemma-11",
    f"Every monomial agrees with at most {bounds.upper_unsatisfied - padding} of the examples φ(C)"
    " of a clause that its assignment falsifies.",
    at="Lemma 11",
)
def lemma_11() -> Theorem:
    return phi.at_most(bounds.upper_unsatisfied - padding, satisfied=False)


@audit.claim(
    "lemma-12",
    f"Every monomial agrees with at most {bounds.upper_satisfied - padding} of the examples φ(C)"
    " of any clause.",
    at="Lemma 12",
)
def lemma_12() -> Theorem:
    return phi.at_most(bounds.upper_satisfied - padding)


def soundness() -> Theorem:
    return whole.soundness(
        bounds.upper_satisfied, bounds.upper_unsatisfied, by=[lemma_11, lemma_12]
    )


@audit.claim(
    "lemma-13",
    "A monomial that agrees with at least 1 − γ of the optimum maps back to an assignment that"
    " satisfies at least 1 − 35γ/3 of the optimum.",
    at="Lemma 13",
)
def lemma_13() -> Theorem:
    return whole.loss(bounds, by=[soundness(), lemma_9, three_quarters], claimed=Fraction(35, 3))


@audit.claim("theorem-4", hard("monomials", gadget), at="Theorem 4")
def theorem_4() -> Theorem:
    return whole.hardness(
        bounds, cited=theorem_3, by=[lemma_13, lemma_9], claimed=gadget.claims.factor
    )
