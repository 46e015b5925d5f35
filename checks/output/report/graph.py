"""Lays out which claim uses which, from left to right.

Layout costs more than linear time, so each connected component is laid out alone, and a large one
in parts of bounded size.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import networkx
from rich.cells import cell_len

Uses = Mapping[str, Sequence[str]]

NODE_HEIGHT = 24
PART_SIZE = 60
# Of the monospaced type that the style sheet gives a node.
_CHARACTER_WIDTH = 7.3
_LONGEST_LABEL = 36
_MARGIN = 4
# In CSS pixels, within the margins. Below that scale, the labels are smaller than 7 points.
_PAGE_WIDTH, _PAGE_HEIGHT, _LEAST_SCALE = 672, 900, 0.78
_STYLE = {
    "spacing": {"layer_gap": 44, "node_gap": 10, "dummy_gap": 10, "port_gap": 6},
    "routing": {"style": "orthogonal"},
    "effort": "fast",
}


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

    @property
    def fits_paper(self) -> bool:
        """Whether it can be read once it is scaled down to one page of A4."""
        return self.width * _LEAST_SCALE <= _PAGE_WIDTH and self.height <= _PAGE_HEIGHT


def diagrams(uses: Uses, names: Mapping[str, str] | None = None) -> list[Diagram]:
    """Largest first. A claim that neither uses nor is used by another is in none of them.

    `names` labels the nodes that are not known by their ids.
    """
    uses = {id: [each for each in used if each in uses and each != id] for id, used in uses.items()}
    graph: networkx.DiGraph[str] = networkx.DiGraph()
    graph.add_edges_from((id, used) for id in uses for used in uses[id])
    # Depth first, which keeps a claim near what it uses.
    order = {id: at for at, id in enumerate(networkx.dfs_postorder_nodes(graph))}
    components = sorted(networkx.weakly_connected_components(graph), key=len, reverse=True)
    parts = (
        ids[start : start + PART_SIZE]
        for ids in (sorted(component, key=order.__getitem__) for component in components)
        for start in range(0, len(ids), PART_SIZE)
    )
    return [_lay_out(part, uses, names or {}) for part in parts if any(uses[id] for id in part)]


def _lay_out(part: Sequence[str], uses: Uses, names: Mapping[str, str]) -> Diagram:
    import graphlay  # Optional: it is compiled, and not for every platform.

    pairs = [(used, id) for id in part for used in uses[id]]
    labels = _labels(list(dict.fromkeys(id for pair in pairs for id in pair)), names)
    widths = {
        id: round((cell_len(text) + 2) * _CHARACTER_WIDTH + 16) for id, text in labels.items()
    }
    graph = graphlay.Graph()
    for id, width in widths.items():
        graph.node(id, width=width, height=NODE_HEIGHT)
    for pair in pairs:
        graph.edge(*pair)
    layout = graphlay.layout(graph, options=_STYLE)
    left, top = (layout.bounds["min"][axis] - _MARGIN for axis in "xy")
    right, bottom = (layout.bounds["max"][axis] + _MARGIN for axis in "xy")

    def node(id: str, x: float, y: float) -> Node:
        corner = round(x - widths[id] / 2 - left), round(y - NODE_HEIGHT / 2 - top)
        return Node(id, labels[id], *corner, widths[id], id not in part)

    paths = (
        "M" + "L".join(f"{at['x'] - left:.0f} {at['y'] - top:.0f}" for at in edge["points"])
        for edge in layout.edges
    )
    return Diagram(
        tuple(node(id, *centre) for id, centre in layout.positions().items()),
        tuple((*pair, path) for pair, path in zip(pairs, paths, strict=True)),
        round(right - left),
        round(bottom - top),
    )


def _labels(ids: Sequence[str], names: Mapping[str, str]) -> dict[str, str]:
    """The names, or else the ids without the prefix that most of them share."""
    prefixes = [id.partition(".")[0] for id in ids if id not in names]
    commonest = max(prefixes, key=prefixes.count, default="")
    is_shared = 2 * prefixes.count(commonest) > len(prefixes)
    labels = {id: names.get(id) or id.removeprefix(f"{commonest}." * is_shared) for id in ids}
    return {
        id: label if len(label) <= _LONGEST_LABEL else f"…{label[1 - _LONGEST_LABEL :]}"
        for id, label in labels.items()
    }
