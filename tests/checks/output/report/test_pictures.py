import os
import re
import subprocess
import sys
import time
from fractions import Fraction
from itertools import combinations

import pytest

from pacproof.checks.output.report.gallery import illustrate
from pacproof.checks.output.report.graph import NODE_HEIGHT, PART_SIZE, diagrams
from pacproof.checks.output.report.page import as_page
from pacproof.checks.output.report.review import review
from pacproof.checks.runner.coverage import Unselected
from pacproof.checks.runner.run import Run
from pacproof.checks.runner.settings import Settings
from pacproof.figures import Figure, Panel, Series, against_bound

NAMES = [f"a.c{number}" for number in range(100)]
GRAPHS = {
    "chain": {id: NAMES[max(at - 1, 0) : at] for at, id in enumerate(NAMES)},
    "star": {id: NAMES[:1] if at else [] for at, id in enumerate(NAMES)},
    "sink": {id: [] if at else NAMES[1:] for at, id in enumerate(NAMES)},
    "dense": {id: NAMES[:at] for at, id in enumerate(NAMES[:7])},
    "cycle": {"a": ["b"], "b": ["c"], "c": ["a"], "d": ["a"]},
    "cycle beside a root": {"r": [], "x": ["r", "a"], "a": ["b"], "b": ["a"]},
}


@pytest.mark.parametrize("uses", GRAPHS.values(), ids=GRAPHS)
def test_each_use_is_one_arrow_and_no_boxes_overlap(uses):
    found = diagrams(uses)
    assert diagrams(uses) == found
    arrows = sorted((used, user) for diagram in found for used, user, _ in diagram.arrows)
    assert arrows == sorted((used, user) for user in uses for used in uses[user])
    for diagram in found:
        assert sum(not node.repeated for node in diagram.nodes) <= PART_SIZE
        for node in diagram.nodes:
            assert 0 <= node.x <= diagram.width - node.width
            assert 0 <= node.y <= diagram.height - NODE_HEIGHT
        for a, b in combinations(diagram.nodes, 2):
            assert a.x + a.width <= b.x or b.x + b.width <= a.x or abs(a.y - b.y) >= NODE_HEIGHT


def test_components_are_drawn_apart_and_lone_claims_not_at_all():
    found = diagrams({"a": [], "b": ["a"], "c": ["c"], "d": [], "e": ["d", "absent"]})
    assert [sorted(node.id for node in each.nodes) for each in found] == [["a", "b"], ["d", "e"]]


def test_a_bound_that_fails_by_a_hair_is_marked():
    hair = Fraction(1, 10**30)
    exact = Series("exact", "exact", [(1, 1 + hair), (2, 1)])
    panel = against_bound("", "", exact, Series("bound", "bound", [(1, 1), (2, 1)]), "", "")
    assert panel.series[-1].points == [(1, 1 + hair)]
    assert "fails at 1 of the 2 points" in panel.reading


def test_a_failing_figure_costs_only_its_picture():
    def line(y):
        return [Panel("<b>$x$", 'It "rises".', [Series("<i>$", "exact", [(1, 1), (2, y)])])]

    functions = [
        lambda: 1 / 0,
        lambda: os._exit(3),
        lambda: time.sleep(600),
        lambda: line("no number"),
        lambda: line(2),
    ]
    figures = [Figure("A title", (), "", function) for function in functions]
    pictures = illustrate(figures, Settings(timeout=3))
    nothing = Run((), (), {})
    page = as_page(review(nothing, Unselected()), nothing, pictures)
    reasons = re.findall(r"could not be made: (\w+ \w+|\w+)", page)
    assert reasons == ["ZeroDivisionError", "its process", "stopped at", "ValueError"]
    assert page.count('class="plot"') == 1
    assert "&lt;i&gt;$</text>" in page


def test_check_loads_none_of_the_reports_libraries():
    program = (
        "import sys; from pacproof.checks.runner.discovery import discover; discover();"
        "print(*{'graphlay', 'jinja2', 'latex2mathml', 'matplotlib', 'numpy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program]).strip() == b""
