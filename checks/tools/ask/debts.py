"""Has the runner check the lemmas that a proof borrowed, and computes its verdict from them."""

from pacproof.checks.claims.records import Evidence, Result
from pacproof.checks.claims.verdicts import judge
from pacproof.checks.runner.catalog import Catalog
from pacproof.checks.runner.discovery import Selection
from pacproof.checks.runner.locations import built_in_location
from pacproof.checks.runner.run import check_selection
from pacproof.checks.runner.settings import Settings

# What this process has already seen checked, by id.
_checked: dict[str, Evidence] = {}


def settle(evidence: Evidence) -> Result:
    unchecked = [use for use in evidence.uses if use.id not in _checked]
    if unchecked:
        catalog = Catalog(Settings())
        catalog.read(built_in_location(use.module) for use in unchecked)
        run = check_selection(Selection(catalog, [use.id for use in unchecked]))
        _checked.update((id, result.evidence) for id, result in run.results.items())
    return judge({**_checked, evidence.entry.id: evidence})[evidence.entry.id]
