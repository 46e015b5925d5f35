"""The modules read so far, and the ids that they declare."""

from __future__ import annotations

import sys
from collections import defaultdict
from collections.abc import Iterable
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from pacproof.checks.claims.records import Entry, Erratum, Reference, Table
from pacproof.checks.claims.units import Unit, units_of
from pacproof.checks.core.errors import InputError
from pacproof.checks.core.processes.children import Child, Children, Message, Send, TimedOut
from pacproof.checks.runner.importing import users_lemmas
from pacproof.checks.runner.listing import Broken, Declared, Listing, entry_of, read_listing
from pacproof.checks.runner.locations import (
    BUILT_IN_FOLDER,
    Location,
    built_in_location,
    has_built_in_prefix,
    is_built_in_name,
    locate,
    python_files,
    short_path,
)
from pacproof.checks.runner.naming import distinct_names
from pacproof.checks.runner.preloading import collector_paused, preload, shareable_modules
from pacproof.checks.runner.reads import Reads, have_changed, record_reads
from pacproof.checks.runner.settings import Settings

# The home of what the calling program declared. A child inherits it, and imports nothing.
_MEMORY = Location(Path())


@dataclass(frozen=True)
class Slip:
    """An erratum that belongs to no single claim, and the paper that it is about."""

    erratum: Erratum
    paper: str


class _Probed(NamedTuple):
    module: Listing | Broken
    lemmas: set[tuple[str, Path]]
    # The `module_names` that it was imported with.
    names: dict[Path, str]
    reads: Reads


class Catalog:
    """With an `earlier` one that tracked reads, a module that nothing changed is not run again."""

    def __init__(
        self, settings: Settings, *, earlier: Catalog | None = None, tracks_reads: bool = False
    ) -> None:
        self.settings, self.tracks_reads = settings, tracks_reads
        self.reads: dict[Location, Reads] = {}
        self.unchanged: set[Location] = set()
        self._probed: dict[Location, _Probed] = {}
        self._kept = earlier._still_valid() if earlier else {}
        self.modules: dict[Location, Listing | Broken] = {}
        self.units: dict[str, Declared] = {}
        self.homes: dict[str, Location] = {}
        # For files of one name whose lemmas would otherwise share an id.
        self.module_names: dict[Path, str] = {}
        self._lemma_files: defaultdict[str, set[Path]] = defaultdict(set)
        self._built_in: list[Location] = []

    def _still_valid(self) -> dict[Location, _Probed]:
        return {
            location: probed
            for location, probed in self._probed.items()
            if isinstance(probed.module, Listing) and not have_changed(probed.reads)
        }

    def entry(self, identifier: str) -> Entry:
        return entry_of(self.units[identifier])

    @property
    def listings(self) -> list[Listing]:
        return [module for module in self.modules.values() if isinstance(module, Listing)]

    @property
    def tables(self) -> dict[str, Table]:
        return {table.id: table for listing in self.listings for table in listing.tables}

    def read_built_in(self) -> list[Location]:
        if not self._built_in:
            self._built_in = [locate(file) for file in python_files(BUILT_IN_FOLDER)]
            self.read(self._built_in)
        return self._built_in

    def read(self, locations: Iterable[Location], *, may_rename: bool = True) -> None:
        """Import built-in modules here, and a user's each in a child."""
        unread = [location for location in dict.fromkeys(locations) if location not in self.modules]
        with collector_paused(), redirect_stdout(sys.stderr):
            for location in unread:
                if location.name:
                    self._add(read_listing(location, {}))
        users = [location for location in unread if not location.name]
        probed = self._probe(users)
        if may_rename and self._rename_namesakes():
            probed = self._probe([*self._forget_users_modules(), *users])
        for module in probed:
            self._add(module)
        listings = [module for module in probed if isinstance(module, Listing)]
        if any(has_built_in_prefix(unit.id) for listing in listings for unit in listing.units):
            self.read_built_in()  # To notice a clash.

    def hold(self, unit: Unit) -> None:
        """Take in a unit of this process, whether or not a file declares it."""
        if has_built_in_prefix(unit.id):
            self.read_built_in()
        if self.units.get(unit.id) is not unit:
            self._declare(unit, _MEMORY)

    def follow(self, reference: Reference, borrower: Location) -> bool:
        """Read the module that declares a borrowed unit, and say whether the unit is known."""
        known = self.units.get(reference.id)
        if borrower is _MEMORY and not is_built_in_name(reference.module):
            is_held = self._hold_latest(reference)
            # Otherwise the proof itself imported the module, and it is still to be read.
            if is_held or reference.module in sys.modules:
                return is_held
        if known is not None and known.file == reference.file:
            return True
        if is_built_in_name(reference.module):
            self.read([built_in_location(reference.module)])
        elif reference.file:
            # Checks are under way, so the ids must stay as they are.
            self.read([locate(Path(reference.file), also=borrower.folders)], may_rename=False)
        elif known is None:
            self.read_built_in()
        return reference.id in self.units

    def _hold_latest(self, reference: Reference) -> bool:
        """A notebook's cell declares its ids anew each time that it is run."""

        def fits(unit: Declared) -> bool:
            return unit.id == reference.id and entry_of(unit).digest == reference.digest

        if reference.id in self.units and fits(self.units[reference.id]):
            return True
        declared = filter(fits, units_of(ModuleType(reference.module)))
        if found := [unit for unit in declared if unit.file == reference.file]:
            self.hold(found[-1])
        return bool(found)

    def _rename_namesakes(self) -> bool:
        """Give longer names to the files that share a lemma's id, and say whether any changed."""
        sharing = [files for files in self._lemma_files.values() if len(files) > 1]
        before, self.module_names = self.module_names, distinct_names(set().union(*sharing))
        return self.module_names != before

    def _forget_users_modules(self) -> list[Location]:
        forgotten = [location for location in self.modules if not location.name]
        for location in forgotten:
            del self.modules[location]
        for identifier in [each for each, home in self.homes.items() if home in forgotten]:
            del self.units[identifier], self.homes[identifier]
        return forgotten

    def _add(self, module: Listing | Broken) -> None:
        self.modules[module.location] = module
        for unit in module.units if isinstance(module, Listing) else ():
            self._declare(unit, module.location)

    def _declare(self, unit: Declared, home: Location) -> None:
        if unit.id in self.units:
            first, second = self.units[unit.id], unit
            again = ", or run again the cells that use the older one" if home is _MEMORY else ""
            raise InputError(
                f"the id {unit.id} is declared twice: in {short_path(first.file)}, line "
                f"{first.line}, and in {short_path(second.file)}, line {second.line}; "
                f"rename one of them{again}"
            )
        self.units[unit.id], self.homes[unit.id] = unit, home

    def _probe(self, locations: list[Location]) -> list[Listing | Broken]:
        settings = self.settings
        found: dict[Location, Listing | Broken] = {}
        waiting = []
        running: dict[Child, Location] = {}

        def take(location: Location, probed: _Probed) -> None:
            found[location], self.reads[location] = probed.module, probed.reads
            self._probed[location] = probed
            for identifier, file in probed.lemmas:
                self._lemma_files[identifier].add(file)

        for location in locations[::-1]:
            kept = self._kept.get(location)
            if kept and kept.names == self.module_names:
                take(location, kept)
                self.unchanged.add(location)
            else:
                waiting.append(location)
                self.unchanged.discard(location)
        with Children() as children:
            while waiting or running:
                while waiting and len(running) < settings.processes:
                    location = waiting.pop()
                    settings.report(len(found), len(locations), f"reading {location.label}")
                    work = partial(_send_listing, location, self.module_names, self.tracks_reads)
                    child = children.start(work, seconds=settings.timeout, echo=settings.echo)
                    running[child] = location
                child, event = children.next_event()
                if isinstance(event, Message):
                    probed, imported = event.value
                    take(running[child], probed)
                    preload(imported)
                    continue
                location = running.pop(child)
                if location not in found:
                    reason = f"importing {location.label}: {event.failure}"
                    timed_out = isinstance(event.failure, TimedOut)
                    found[location] = Broken(location, reason, timed_out=timed_out)
        return [found[location] for location in locations]


def _send_listing(location: Location, names: dict[Path, str], tracks: bool, send: Send) -> None:
    inherited, reads = shareable_modules(), record_reads() if tracks else {}
    module = read_listing(location, names)
    plain = module.as_plain_data() if isinstance(module, Listing) else module
    send((_Probed(plain, users_lemmas(), names, reads), shareable_modules() - inherited))
