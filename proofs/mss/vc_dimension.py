"""Section 2: the VC dimension of half-spaces."""

from itertools import product

from checker import (
    OPEN_HALFSPACE,
    SymbolicHypothesis,
    Term,
    Theorem,
    all_of,
    bundled,
    prove,
    reals,
)

from .handout import audit

LABELLINGS = list(product((0, 1), repeat=2))


@audit.erratum(
    "halfspace-vc",
    "The VC dimension of the half-spaces sign(⟨w, x⟩ + b) is the dimension. So on the line they"
    " shatter no two points.",
    at="Section 2",
    stands="It is right for half-spaces without a bias, and the text needs only the order of"
    " growth, d³, which one more does not change.",
    explain=lambda at: (
        f"On the line, the points {at['p']} and {at['q']} get all four labellings, from (w, b) = "
        + ", ".join(f"({at[f'w{s}{t}']}, {at[f'b{s}{t}']})" for s, t in LABELLINGS)
        + "."
    ),
)
def halfspace_vc() -> Theorem:
    p, q = reals("p q")

    def is_given(labels: tuple[int, ...]) -> Term:
        w, b = reals("w{0}{1} b{0}{1}".format(*labels))
        h = SymbolicHypothesis(OPEN_HALFSPACE, 1, lambda _: {"w": w}, {"threshold": -b})
        inside = [h.contains(lambda _: p), h.contains(lambda _: q)]
        return all_of(each if label else ~each for each, label in zip(inside, labels, strict=True))

    return prove(
        ~all_of(map(is_given, LABELLINGS)),
        example={"p": 0, "q": 1, "b00": -1, "w01": 2, "b01": -1, "w10": -2, "b10": 1, "b11": 1},
    )


@audit.repair(halfspace_vc, "With a bias, the half-spaces of ℝᵈ have VC dimension d + 1.")
def halfspace_vc_repaired() -> list[Theorem]:
    return bundled("diochnos.corollary-12").theorems
