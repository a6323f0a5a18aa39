"""Colourings and covers as consistency and agreement."""

from collections.abc import Callable
from fractions import Fraction

from checker import (
    MONOMIAL,
    Colouring,
    GraphReduction,
    Mark,
    Parameters,
    SolutionMaps,
    Value,
    VertexCover,
    first_of,
    halfspaces,
    ite,
    join_parts,
    not_,
)

from ..diochnos.dnf_reduction import dnf_reduction
from .collection import audit

audit.reduction(dnf_reduction("four-term-dnf", Colouring(4)), at="after Pitt and Valiant")
audit.reduction(
    dnf_reduction("two-term-dnf", Colouring(2, hypergraph=True)), at="after Pitt and Valiant"
)


def halfspaces_reduction(name: str, k: int) -> GraphReduction:
    """Each half-space cuts off the vertices of its colour, and keeps the midpoints of the edges."""

    def weights(colour: Value, _: Value) -> Parameters:
        return join_parts([{"w": ite(colour == own, -1, 1)} for own in range(k)])

    def colour_of(_: Parameters, accepts: Callable[[int], Value]) -> Value:
        return first_of([not_(accepts(own)) for own in range(k)])

    return GraphReduction(
        name,
        Colouring(k),
        halfspaces(k),
        vertex=[Mark(label=0)],
        edge=[Mark(label=1, inside=Fraction(1, 2), loop=1)],
        maps=SolutionMaps(weights, colour_of, shared=join_parts([{"threshold": 0}] * k)),
    )


audit.reduction(
    halfspaces_reduction("three-halfspaces", 3),
    at="after Shalev-Shwartz and Ben-David, exercise 8.3",
)

audit.reduction(
    GraphReduction(
        "vertex-cover",
        VertexCover(),
        MONOMIAL,
        vertex=[Mark(label=1, inside=0)],
        edge=[Mark(label=0, inside=0)],
        background=1,
        maps=SolutionMaps(
            encode=lambda colour, _: {"needs_one": colour == 1, "needs_zero": False},
            decode=lambda _, accepts: ite(accepts(0), 0, 1),
        ),
    ),
    at="after Angluin and Laird, and Kearns and Li",
)
