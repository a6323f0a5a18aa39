"""Colouring as consistency with a DNF, after Pitt and Valiant, for any number of colours."""

from collections.abc import Callable

from checker import (
    Colouring,
    GraphReduction,
    Mark,
    Parameters,
    SolutionMaps,
    Value,
    dnf,
    first_of,
    join_parts,
)


def dnf_reduction(name: str, source: Colouring) -> GraphReduction:
    colours = range(source.colours)

    def terms(colour: Value, _: Value) -> Parameters:
        """A colour's term is the conjunction of the vertices that have another colour."""
        return join_parts([{"needs_one": colour != own, "needs_zero": False} for own in colours])

    def colour_of(_: Parameters, accepts: Callable[[int], Value]) -> Value:
        return first_of([accepts(own) for own in colours])

    return GraphReduction(
        name,
        source,
        dnf(source.colours),
        vertex=[Mark(label=1, inside=0)],
        edge=[Mark(label=0, inside=0)],
        background=1,
        maps=SolutionMaps(encode=terms, decode=colour_of),
    )
