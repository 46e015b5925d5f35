"""From the targets of a command to the claims that they name."""

from __future__ import annotations

import difflib
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from pacproof.checks.claims.claim import Claim
from pacproof.checks.claims.records import Table
from pacproof.checks.claims.units import Unit
from pacproof.checks.core.errors import InputError
from pacproof.checks.core.processes.children import Died, TimedOut, run_limited
from pacproof.checks.runner.catalog import Catalog, Slip
from pacproof.checks.runner.import_graph import ImportGraph
from pacproof.checks.runner.importing import is_importing
from pacproof.checks.runner.listing import Broken, Listing, entry_of, is_claim
from pacproof.checks.runner.locations import (
    Location,
    has_built_in_prefix,
    locate,
    python_files,
)
from pacproof.checks.runner.settings import Settings

Target = str | Path | Unit


class UnknownName(InputError):
    """A target is no id. A command may still make something of it, from what has been read."""

    catalog: Catalog


@dataclass
class Selection:
    """The ids that the targets name, and the targeted modules that could not be imported."""

    catalog: Catalog
    ids: list[str] = field(default_factory=list)
    broken: list[Broken] = field(default_factory=list)
    slips: list[Slip] = field(default_factory=list)

    @property
    def claims(self) -> list[str]:
        return [identifier for identifier in self.ids if is_claim(self.catalog.units[identifier])]


def discover(
    targets: Sequence[Target] = (),
    settings: Settings | None = None,
    *,
    within: Sequence[str | Path] = (),
    catalog: Catalog | None = None,
) -> Selection:
    """No target means everything built in. Ids are also looked for in the paths `within`."""
    catalog = catalog or Catalog(settings or Settings())
    selection = Selection(catalog)
    names = {target: is_path(target) for target in targets if not isinstance(target, Unit)}
    paths: dict[Target, list[Location]] = {t: _locations(Path(t)) for t in names if names[t]}
    searched = [location for path in within for location in _locations(Path(path))]
    catalog.read([*(location for found in paths.values() for location in found), *searched])
    if len(paths) < len(names):
        catalog.read_built_in()
    for target in targets:
        if isinstance(target, Unit):
            for unit in (target, *(target.steps if isinstance(target, Claim) else ())):
                catalog.hold(unit)
                selection.ids.append(unit.id)
        elif target not in paths:
            _select_id(selection, str(target))
        elif not _select_modules(selection, paths[target]):
            _select_tables(selection, target, paths[target])
    if not targets:
        _select_modules(selection, catalog.read_built_in())
    selection.ids = list(dict.fromkeys(selection.ids))
    selection.broken = list(dict.fromkeys(selection.broken))
    selection.slips = list(dict.fromkeys(selection.slips))
    return selection


def is_path(target: str | Path) -> bool:
    """`notes` is an id even beside a folder of that name, which is then written `./notes`."""
    if isinstance(target, Path) or os.sep in target or target.endswith(".py"):
        return True
    return os.access(target, os.F_OK) and not has_built_in_prefix(target)


def claims_of(table: Table) -> list[str]:
    routes = (route for row in table.rows.values() for cell in row for route in cell)
    return list(dict.fromkeys(identifier for route in routes for identifier in route))


def _locations(path: Path) -> list[Location]:
    if is_importing():  # A file that checks itself would fork without end.
        raise InputError(f'check {path} only under `if __name__ == "__main__":`')
    if not os.access(path, os.F_OK):
        raise InputError(f"{path}: no such file or folder")
    if not path.is_dir():
        if path.suffix.lower() != ".py" or not path.is_file():
            raise InputError(f"{path} is not a Python file; a claim module ends in .py")
        return [locate(path)]
    found = [locate(file, top=path) for file in python_files(path)]
    if all(location.name for location in found):
        return found

    def claim_modules() -> list[Location]:
        graph = ImportGraph()
        return [each for each in found if each.name or graph.may_declare_claims(each)]

    try:
        return run_limited(claim_modules, seconds=Settings().timeout)
    except (TimedOut, Died) as failure:
        raise InputError(f"reading {path}: {failure}; name the claim files instead") from None


def _select_modules(selection: Selection, locations: Iterable[Location]) -> bool:
    modules = [selection.catalog.modules[location] for location in locations]
    for module in modules:
        if isinstance(module, Broken):
            selection.broken.append(module)
        else:
            selection.ids += [unit.id for unit in module.units]
            selection.slips += _slips(module, selection.catalog)
    return any(isinstance(module, Broken) or module.units for module in modules)


def _select_tables(selection: Selection, target: Target, locations: list[Location]) -> None:
    """Modules with no claim of their own stand for the claims of their tables."""
    catalog = selection.catalog
    tables = [t for each in catalog.listings if each.location in locations for t in each.tables]
    if not (claims := [identifier for table in tables for identifier in claims_of(table)]):
        raise InputError(f"{target} declares no claim; `pacproof new NAME` writes one")
    catalog.read_built_in()
    if absent := [identifier for identifier in claims if identifier not in catalog.units]:
        raise InputError(f"a table of {target} cites {absent[0]}; name that claim's file too")
    selection.ids += claims


def _select_id(selection: Selection, target: str) -> None:
    catalog = selection.catalog
    name = target.removesuffix(".")
    under = [each for each in catalog.units if each == name or each.startswith(f"{name}.")]
    chosen = [each for each in under if each == name or is_claim(catalog.units[each])] or under
    if table := catalog.tables.get(name):
        chosen += [each for each in claims_of(table) if each in catalog.units]
    broken = [module for module in catalog.modules.values() if isinstance(module, Broken)]
    if not chosen:
        error = UnknownName(_unknown(target, catalog, broken))
        error.catalog = catalog
        raise error
    selection.ids += chosen
    # A prefix that names a built-in folder takes in what that folder has besides its claims.
    selection.broken += [each for each in broken if _is_in_folder(each.location, name)]
    for listing in catalog.listings:
        if _is_in_folder(listing.location, name):
            selection.slips += _slips(listing, catalog)


def _is_in_folder(location: Location, name: str) -> bool:
    return bool(location.name) and location.label.startswith(f"{name}/")


def _slips(listing: Listing, catalog: Catalog) -> list[Slip]:
    """A slip is about the paper of its module's claims, or else of the claims next to it."""
    if not listing.errata:
        return []
    folder = listing.location.file.parent
    beside = [listing, *(each for each in catalog.listings if each.location.file.parent == folder)]
    papers = (entry_of(unit).paper for each in beside for unit in each.units if is_claim(unit))
    paper = next(filter(None, papers), folder.name)
    return [Slip(erratum, paper) for erratum in listing.errata]


def _unknown(target: str, catalog: Catalog, broken: list[Broken]) -> str:
    claims = [each for each, unit in catalog.units.items() if is_claim(unit)]
    known = [*claims, *catalog.tables, *sorted({each.partition(".")[0] for each in claims})]
    nearest = _nearest(target, known) or _nearest(target, catalog.units)
    advice = f"the nearest: {', '.join(nearest)}. " if nearest else ""
    message = (
        f"no claim, file or folder is named {target!r}; {advice}`pacproof list` prints the "
        "built-in ids, and for a claim of your own, name its file"
    )
    if broken:
        message += f". It may be in a module that could not be imported: {broken[0].reason}"
    return message


def _nearest(target: str, known: Iterable[str]) -> list[str]:
    def likeness(identifier: str) -> float:
        spellings = (identifier, identifier.partition(".")[2])
        return max(difflib.SequenceMatcher(None, target.lower(), s).ratio() for s in spellings)

    scores = {identifier: likeness(identifier) for identifier in known}
    best = sorted(scores, key=lambda identifier: -scores[identifier])[:3]
    return [each for each in best if scores[each] >= max(0.6, scores[best[0]] - 0.15)]
