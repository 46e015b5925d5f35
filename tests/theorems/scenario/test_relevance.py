import json

from pacproof.checks.tools.algorithms.definitions.findings import PROPERTIES
from pacproof.theorems.scenario.paper import PAPER
from pacproof.theorems.scenario.relevance import RELEVANCE


def test_each_line_names_properties_and_claims_that_exist(pacproof):
    listed = json.loads(pacproof("list", "scenario", "--json").stdout)["claims"]
    sources = {claim["id"]: claim["source"] for claim in listed}
    for line in RELEVANCE:
        assert line.paper == PAPER.authors
        assert {*line.given, *line.unless} <= set(PROPERTIES)
        assert set(line.claims) <= sources.keys()
        assert line.place.replace("Theorems 4, 6", "Theorem 4") in sources[line.claims[0]]
