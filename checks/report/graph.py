"""Lays out which claim uses which, from left to right.

Layout costs more than linear time, so each connected component is laid out alone, and a large one
in parts of bounded size.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

from grandalf.graphs import Edge, Graph, Vertex, graph_core
from grandalf.layouts import SugiyamaLayout, VertexViewer
from grandalf.routing import EdgeViewer
from rich.cells import cell_len

Uses = Mapping[str, Sequence[str]]

NODE_HEIGHT = 24
PART_SIZE = 30
# Of the monospaced type that the style sheet gives a node.
_CHARACTER_WIDTH = 7.3
_LONGEST_LABEL = 36
_MARGIN = 4


@dataclass(frozen=True)
class Node:
    id: str
    label: str
    x: float
    y: float
    width: float
    # Whether an earlier part shows what this claim uses.
    repeated: bool


@dataclass(frozen=True)
class Diagram:
    nodes: tuple[Node, ...]
    # For each use: the claim used, its user, and an SVG path from one to the other.
    arrows: tuple[tuple[str, str, str], ...]
    width: float
    height: float


def diagrams(uses: Uses) -> list[Diagram]:
    """Largest first. A claim that neither uses nor is used by another is in none of them."""
    uses = {id: [each for each in used if each in uses and each != id] for id, used in uses.items()}
    found: list[Diagram] = []
    for component in sorted(_components(uses), key=len, reverse=True):
        ordered = list(_used_first(component, uses))
        for start in range(0, len(ordered), PART_SIZE):
            found += _lay_out(ordered[start : start + PART_SIZE], uses)
    return found


def _components(uses: Uses) -> Iterator[list[str]]:
    neighbours = {id: list(used) for id, used in uses.items()}
    for id, used in uses.items():
        for each in used:
            neighbours[each].append(id)
    seen = set()
    for id in uses:
        if id not in seen and neighbours[id]:
            seen.add(id)
            component = [id]
            for member in component:
                fresh = [each for each in dict.fromkeys(neighbours[member]) if each not in seen]
                seen.update(fresh)
                component += fresh
            yield component


def _used_first(ids: Sequence[str], uses: Uses) -> Iterator[str]:
    """Depth first, which keeps a claim near what it uses. Chains may be too long to recurse."""
    seen = set()
    stack = [(id, False) for id in reversed(ids)]
    while stack:
        id, is_ready = stack.pop()
        if is_ready:
            yield id
        elif id not in seen:
            seen.add(id)
            stack += [(id, True), *((each, False) for each in reversed(uses[id]))]


def _lay_out(part: Sequence[str], uses: Uses) -> Iterator[Diagram]:
    pairs = [(used, id) for id in part for used in uses[id]]
    ids = list(dict.fromkeys(id for pair in pairs for id in pair))
    labels = _labels(ids)
    vertices = {id: Vertex(id) for id in ids}
    for id, vertex in vertices.items():
        # The library stacks its layers downwards, so the axes are swapped.
        width = (cell_len(labels[id]) + 2) * _CHARACTER_WIDTH + 16
        vertex.view = VertexViewer(w=NODE_HEIGHT, h=width)
    edges = [Edge(vertices[used], vertices[id]) for used, id in pairs]
    for edge in edges:
        edge.view = EdgeViewer()
    for found in Graph(list(vertices.values()), edges).C:
        # The library orders a component's edges by address, which would vary the picture.
        component = graph_core(list(found.sV), [edge for edge in edges if edge.v[0] in found.sV])
        layout = SugiyamaLayout(component)
        layout.xspace, layout.yspace, layout.dw, layout.dh = 10, 44, 2, 2
        roots = [vertex for vertex in component.sV if not vertex.e_in()]
        layout.init_all(roots=roots or [component.sV[0]])
        layout.draw(3)
        yield _diagram(layout, labels, set(part))


def _labels(ids: Sequence[str]) -> dict[str, str]:
    """The ids without a prefix that all of them share."""
    is_shared = len({id.partition(".")[0] for id in ids}) == 1 and all("." in id for id in ids)
    labels = {id: id.partition(".")[2] if is_shared else id for id in ids}
    return {
        id: label if len(label) <= _LONGEST_LABEL else f"…{label[1 - _LONGEST_LABEL :]}"
        for id, label in labels.items()
    }


def _diagram(layout: SugiyamaLayout, labels: Mapping[str, str], own: set[str]) -> Diagram:
    everything = [vertex.view for layer in layout.layers for vertex in layer]
    top = min(view.xy[0] - view.w / 2 for view in everything) - _MARGIN
    left = min(view.xy[1] - view.h / 2 for view in everything) - _MARGIN
    # Half the width of each layer, by its middle. Arrows bend only in the gaps between layers.
    reach = {layer[0].view.xy[1]: max(v.view.h for v in layer) / 2 for layer in layout.layers}

    def node(vertex: Vertex) -> Node:
        (y, x), width, id = vertex.view.xy, vertex.view.h, vertex.data
        corner = round(x - width / 2 - left), round(y - NODE_HEIGHT / 2 - top)
        return Node(id, labels[id], *corner, round(width), id not in own)

    def path(edge: Edge) -> str:
        points = edge.view._pts
        way = 1 if points[0][1] < points[-1][1] else -1
        written = (
            f"M{points[0][1] + way * edge.v[0].view.h / 2 - left:.0f} {points[0][0] - top:.0f}"
        )
        for (y, x), (next_y, next_x) in pairwise(points):
            start, end = x + way * reach[x] - left, next_x - way * (reach[next_x] + 8) - left
            middle, y, next_y = (start + end) / 2, y - top, next_y - top
            written += f"H{start:.0f}C{middle:.0f} {y:.0f} {middle:.0f} {next_y:.0f} "
            written += f"{end:.0f} {next_y:.0f}"
        return f"{written}H{points[-1][1] - way * edge.v[1].view.h / 2 - left:.0f}"

    return Diagram(
        tuple(map(node, layout.g.sV)),
        tuple((edge.v[0].data, edge.v[1].data, path(edge)) for edge in layout.g.sE),
        round(max(view.xy[1] + view.h / 2 for view in everything) - left + _MARGIN),
        round(max(view.xy[0] + view.w / 2 for view in everything) - top + _MARGIN),
    )
