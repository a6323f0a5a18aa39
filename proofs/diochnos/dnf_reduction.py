"""Colouring as consistency with a DNF, after Pitt and Valiant, for any number of colours."""

from collections.abc import Callable

from checker import (
    BOOL,
    INT,
    Colouring,
    GraphProof,
    GraphReduction,
    Mark,
    Parameters,
    SolutionMaps,
    SymbolicHypothesis,
    Term,
    Theorem,
    Value,
    any_of,
    dnf,
    every,
    first_of,
    function,
    implies,
    join_parts,
    prove,
)


def on_hyperedges(proof: GraphProof) -> list[Theorem]:
    """If an edge has one colour, a term accepts each of its vertices, and so the edge."""
    graph = proof.graph
    if not graph.hypergraph:
        return []
    (vertex,), (edge,) = proof.reduction.vertex, proof.reduction.edge

    def throughout(accepts: Callable[[Term], Term]) -> Term:
        return every(graph.n, lambda v: implies(graph.member(graph.j, v), accepts(v)))

    def on_vertices(term: SymbolicHypothesis) -> Callable[[Term], Term]:
        return lambda v: term.contains(graph.vertex_point(vertex, v))

    terms = proof.parts(proof.h)
    tests = [function(f"accepts_{own}", INT, BOOL) for own in range(len(terms))]
    one_term = prove(
        any_of(map(throughout, tests)),
        given=[
            every(graph.n, lambda v: any_of(test(v) for test in tests)),
            ~graph.is_met(lambda v: first_of([test(v) for test in tests]), graph.j),
        ],
    )
    passes = [
        prove(
            term.contains(graph.edge_point(edge, graph.j)),
            given=[graph.is_edge(graph.j), throughout(on_vertices(term))],
        )
        for term in terms
    ]
    actual = {test.name: on_vertices(term) for test, term in zip(tests, terms, strict=True)}
    return [one_term(**actual), *passes]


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
        maps=SolutionMaps(encode=terms, decode=colour_of, lemmas=on_hyperedges),
    )
