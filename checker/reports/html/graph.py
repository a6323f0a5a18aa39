"""Which claim rests on which, laid out from left to right. grandalf places the boxes."""

import textwrap
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from graphlib import TopologicalSorter
from itertools import pairwise
from types import SimpleNamespace
from typing import NamedTuple

from grandalf.graphs import Edge, Graph, Vertex
from grandalf.layouts import SugiyamaLayout

from checker.audit.claims import Claim
from checker.audit.verdicts import Status, Verdict

MARKS = dict(zip(Status, "✓≤✗A?⊘", strict=True))
"""So that colour is never the only signal."""

_LETTER, _LINE, _PADDING, _MARK = 6.7, 13, 5, 18
_LETTERS_IN_LINE = 26
_COLUMN_GAP, _WIDEST_GAP, _ROW_GAP = 30, 150, 7
_PAGE_WIDTH = 1050
_MAX_SHARED_USES = 3
MAX_CLAIMS = 600


@dataclass
class Box:
    verdict: Verdict
    lines: Sequence[str]
    foreign: bool
    """From another text."""
    x: int = 0
    y: int = 0
    arrows: list[str] = field(default_factory=list)
    """SVG paths from what the claim rests on."""

    @property
    def width(self) -> int:
        return round(_LETTER * max(map(len, self.lines))) + _MARK + _PADDING + 2

    @property
    def height(self) -> int:
        return _LINE * len(self.lines) + 2 * _PADDING


class Picture(NamedTuple):
    width: int
    height: int
    boxes: Sequence[Box]


class _Vertex(Vertex):  # type: ignore[misc]
    """grandalf iterates over sets, so the same picture each time takes the same hashes."""

    def __hash__(self) -> int:
        return zlib.crc32(self.data.verdict.id.encode())


class _Edge(Edge):  # type: ignore[misc]
    def __hash__(self) -> int:
        return hash(tuple(self.v))


def graphs(verdicts: Sequence[Verdict]) -> list[Picture]:
    """One picture for each connected group of these claims and those that they directly use.

    There are none for more claims than anyone could follow in a picture.
    """
    if len(verdicts) > MAX_CLAIMS:
        return []
    own = {verdict.claim: _box(verdict, foreign=False) for verdict in verdicts}
    found = {used.claim: used for verdict in verdicts for used in verdict.depends_on}
    pairs = list(_essential_edges(verdicts))
    uses = Counter(used for used, _ in pairs if used not in own)
    # One box for a much-used outside result would tie unrelated groups into one tangle.
    repeated = {used for used, count in uses.items() if count > _MAX_SHARED_USES}
    boxes = own | {used: _box(found[used], foreign=True) for used in uses if used not in repeated}
    vertices = {claim: _Vertex(box) for claim, box in boxes.items()}
    edges = [_Edge(vertices[used], vertices[user]) for used, user in pairs if used not in repeated]
    graph = Graph(list(vertices.values()), edges)
    group_of = {vertex: group for group in graph.C for vertex in group.sV}
    copies: dict[object, Vertex] = {}
    for used, user in pairs:
        if used in repeated:
            group = group_of[vertices[user]]
            copy = copies.setdefault((used, id(group)), _Vertex(_box(found[used], foreign=True)))
            group.add_edge(_Edge(copy, vertices[user]))
    order = {vertex: place for place, vertex in enumerate([*vertices.values(), *copies.values()])}
    groups = [(sorted(group.sV, key=order.__getitem__), group) for group in graph.C]
    return [_laid_out(*each) for each in sorted(groups, key=lambda each: order[each[0][0]])]


def _box(verdict: Verdict, foreign: bool) -> Box:
    name = verdict.id if foreign else verdict.id.partition(".")[2] or verdict.id
    # textwrap breaks at spaces, and an id has none of its own.
    spaced = name.replace(".", ". ").replace("-", "- ")
    wrapped = textwrap.wrap(spaced, _LETTERS_IN_LINE + 2, max_lines=4, placeholder="…")
    return Box(verdict, [line.replace(" ", "") for line in wrapped], foreign)


def _essential_edges(verdicts: Sequence[Verdict]) -> Iterator[tuple[Claim, Claim]]:
    """An edge that a longer path implies is left out."""
    uses = {v.claim: list(dict.fromkeys(u.claim for u in v.depends_on)) for v in verdicts}
    below: dict[Claim, set[Claim]] = {}
    for claim in TopologicalSorter(uses).static_order():
        direct = uses.get(claim, [])
        indirect = set[Claim]().union(*(below[used] for used in direct))
        yield from ((used, claim) for used in direct if used not in indirect)
        below[claim] = indirect.union(direct)


def _laid_out(vertices: Sequence[Vertex], group: Graph) -> Picture:
    """grandalf works from top to bottom, so its x is our y and its layers are our columns."""
    for vertex in vertices:
        vertex.view = SimpleNamespace(w=vertex.data.height, h=vertex.data.width)
    layout = SugiyamaLayout(group)
    layout.xspace, layout.dw = _ROW_GAP, 2
    roots = [vertex for vertex in vertices if not vertex.e_in()]
    layout.init_all(roots, inverted_edges=[], optimize=True)
    layout.draw(3.5)

    placed = [vertex for layer in layout.layers for vertex in layer]
    top = min(vertex.view.xy[0] - vertex.view.w / 2 for vertex in placed) - 2
    bottom = max(vertex.view.xy[0] + vertex.view.w / 2 for vertex in placed) + 2
    widths = [
        max((vertex.data.width for vertex in layer if isinstance(vertex, Vertex)), default=0)
        for layer in layout.layers
    ]
    # Steep arrows need room to be told apart.
    room = (_PAGE_WIDTH - sum(widths)) / max(1, len(widths) - 1)
    gap, left = round(max(_COLUMN_GAP, min(room, (bottom - top) / 4, _WIDEST_GAP))), 2
    # For each box, and each place where an arrow crosses a column: its two ends and its height.
    spans: dict[Vertex, tuple[int, int, int]] = {}
    for layer, width in zip(layout.layers, widths, strict=True):
        spans |= {vertex: (left, left + width, round(vertex.view.xy[0] - top)) for vertex in layer}
        left += width + gap
    for vertex in vertices:
        box, (box_left, _, middle) = vertex.data, spans[vertex]
        box.x, box.y = box_left, middle - box.height // 2
    for edge in group.sE:
        used, user = edge.v
        stops = sorted({spans[stop] for stop in (used, user, *layout.ctrls.get(edge, {}).values())})
        user.data.arrows.append(_arrow(used.data.x + used.data.width, stops))
    return Picture(left - gap + 2, round(bottom - top), [v.data for v in vertices])


def _arrow(start: int, stops: Sequence[tuple[int, int, int]]) -> str:
    """Straight through each column and curved between them, so that it crosses no box."""
    path = f"M{start} {stops[0][2]}"
    for (_, x0, y0), (x1, _, y1) in pairwise(stops):
        bend = (x0 + x1 - 5) // 2
        path += f"H{x0}C{bend} {y0} {bend} {y1} {x1 - 5} {y1}"
    return path + "h4m-4-3l4 3-4 3"
