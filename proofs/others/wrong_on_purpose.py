"""Two reductions with a slip in them. `checker check` on this file refutes both, and exits 1."""

from checker import Audit, Colouring, GraphReduction, Mark, dnf, halfspaces

audit = Audit("wrong", "Reductions that are wrong on purpose")

# The reduction to two half-spaces, without its example at the origin.
audit.reduction(
    GraphReduction(
        "no-origin",
        Colouring(2, hypergraph=True),
        halfspaces(2),
        vertex=[Mark(label=0)],
        edge=[Mark(label=1)],
    )
)

# The reduction to 3-term DNF, with the positives typed as eᵢ instead of 1 − eᵢ.
audit.reduction(
    GraphReduction(
        "unit-positives",
        Colouring(3),
        dnf(3),
        vertex=[Mark(label=1, inside=1, outside=0)],
        edge=[Mark(label=0, inside=0)],
        background=1,
    )
)
