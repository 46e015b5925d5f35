"""Line breaking for formulas."""

from collections.abc import Callable

from rich.cells import cell_len

from pacproof.checks.core.logic.layout import NOT, Layout, runs

# A break costs more, the tighter the construct that it cuts and the more brackets are open.
_TIGHT = 4
_ELSEWHERE = 13
_PER_BRACKET = 4


def wrap_formula(
    layout: Layout, width: int, hanging: int = 2, spell: Callable[[str], str] = str
) -> list[str]:
    """Break at the loosest constructs outside brackets, and indent by the depth of brackets."""
    words, depths, costs = [], [], []
    for depth, level, text in runs(layout):
        cost = max(min(level, NOT) - 1, 0)
        for word in spell(text).split():
            words.append(word)
            depths.append(depth)
            costs.append(cost + _PER_BRACKET * depth)
            cost = _ELSEWHERE
    sizes = [cell_len(word) for word in words]
    lines = []
    start = 0
    while start < len(words):
        indent = min(hanging + 2 * depths[start], width // 3) if start else 0
        used = indent + sizes[start]
        end = start + 1
        options = []
        while end < len(words):
            # A nearly empty line is worse than a break at a slightly tighter operator.
            options.append((costs[end] + 8 * (1 - used / width) ** 2, end))
            if start and costs[end] < min(costs[start], _TIGHT):
                break  # The tail of a broken part would seem to belong to what follows it.
            if used + 1 + sizes[end] > width:
                end = min(options)[1]
                break
            used += 1 + sizes[end]
            end += 1
        lines.append(" " * indent + " ".join(words[start:end]))
        start = end
    return lines or [""]
