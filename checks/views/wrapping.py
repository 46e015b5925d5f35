"""Line breaking for formulas."""

from rich.cells import cell_len

_OPENING = "([{⟨⌊⌈"
_CLOSING = ")]}⟩⌋⌉"
# A formula breaks before its loosest operator. Each is listed with its ASCII spelling.
_LOOSENESS = {
    word: rank
    for rank, words in enumerate(
        ["⇔ <=> := ≔", "⇒ =>", "∨ or", "∧ and then else", "= ≠ != < ≤ <= > ≥ >= ∼ ~", "+ − -"]
    )
    for word in words.split()
}
_AFTER_BINDER = 0
_AFTER_COMMA = 5
_TIGHT = 4
_ELSEWHERE = 9
_PER_BRACKET = 4


def wrap_formula(text: str, width: int, hanging: int = 2) -> list[str]:
    """Break at the loosest operators outside brackets, and indent by the depth of brackets."""
    words = text.split()
    sizes = [cell_len(word) for word in words]
    depths, costs = _break_costs(words)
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


def _break_costs(words: list[str]) -> tuple[list[int], list[int]]:
    """For each word, the brackets open before it and the cost of starting a line with it."""
    depths, costs = [], []
    depth, previous = 0, ""
    for word in words:
        if word in _LOOSENESS:
            cost = _LOOSENESS[word]
        elif previous.endswith("."):
            cost = _AFTER_BINDER
        else:
            cost = _AFTER_COMMA if previous.endswith((",", ";")) else _ELSEWHERE
        depths.append(depth)
        costs.append(cost + _PER_BRACKET * depth)
        depth = max(0, depth + sum((c in _OPENING) - (c in _CLOSING) for c in word))
        previous = word
    return depths, costs
