"""Checks some targets again after each edit, and keeps what the edit did not touch."""

import time
from collections.abc import Sequence
from pathlib import Path

from pacproof.checks.claims.records import Evidence
from pacproof.checks.core.errors import InputError
from pacproof.checks.runner.catalog import Catalog
from pacproof.checks.runner.discovery import discover, is_path
from pacproof.checks.runner.locations import is_built_in_name, locate, python_files
from pacproof.checks.runner.memory import is_lasting
from pacproof.checks.runner.reads import Reads, have_changed, stamp
from pacproof.checks.runner.run import Run, check_selection
from pacproof.checks.runner.settings import Settings

_POLL_SECONDS = 0.2


class Watch:
    def __init__(self, targets: Sequence[str], solver: str) -> None:
        self._targets, self._solver = targets, solver
        self._paths = [Path(each) for each in targets if is_path(each)]
        if all(locate(path / "_" if path.is_dir() else path).name for path in self._paths):
            raise InputError("--watch follows your own files; name a file or a folder of claims")
        self._catalog: Catalog | None = None
        self._evidence: dict[str, Evidence] = {}
        self._selected: set[str] = set()
        self._files: Reads = {}
        self._is_broken = False

    @property
    def has_files(self) -> bool:
        """Whether there has been anything to wait on."""
        return self._catalog is not None or all(path.exists() for path in self._paths)

    def check(self, settings: Settings) -> Run:
        before, self._files = self._files, self._claim_files()
        # A new file may answer an import that another one did before.
        earlier = self._catalog if before.keys() == self._files.keys() else None
        catalog = Catalog(settings, earlier=earlier, tracks_reads=True)
        self._is_broken = True
        selection = discover(self._targets, catalog=catalog)
        selected = set(selection.ids)

        def recall(id: str) -> Evidence | None:
            evidence = self._evidence.get(id)
            if evidence is None or (id in selected) != (id in self._selected):
                return None
            is_unchanged = catalog.homes.get(id) in catalog.unchanged
            return evidence if is_unchanged or is_built_in_name(evidence.entry.module) else None

        run = check_selection(selection, solver=self._solver, recall=recall)
        self._evidence = {id: each for id, each in run.evidence.items() if is_lasting(each)}
        self._catalog, self._selected, self._is_broken = catalog, selected, False
        return run

    def wait_for_an_edit(self) -> None:
        opened: Reads = {}
        for reads in self._catalog.reads.values() if self._catalog else ():
            opened |= reads
        if self._is_broken:
            opened = {file: stamp(file) for file in opened}
        while self._claim_files() == self._files and not have_changed(opened):
            time.sleep(_POLL_SECONDS)
        # An editor may save in several steps.
        time.sleep(_POLL_SECONDS / 4)

    def _claim_files(self) -> Reads:
        """Those named or in the folders named, and those beside them, which they may import."""
        files = [each for path in self._paths for each in path.parent.glob("*.py")]
        for path in self._paths:
            files += python_files(path) if path.is_dir() else [path]
        return {str(file): stamp(file) for file in files}
