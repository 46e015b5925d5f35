"""The collector and the item of the pytest plugin."""

from __future__ import annotations

import argparse
import io
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from pacproof.checks.cli.options import seconds
from pacproof.checks.core.errors import InputError
from pacproof.checks.output.views.console import Console
from pacproof.checks.output.views.summary import print_troubles
from pacproof.checks.runner.catalog import Catalog
from pacproof.checks.runner.discovery import Selection
from pacproof.checks.runner.listing import Broken, is_claim
from pacproof.checks.runner.locations import locate
from pacproof.checks.runner.run import Run, check_selection
from pacproof.checks.runner.settings import Settings

# One for the session, so that an id declared in two files is noticed.
_CATALOG = pytest.StashKey[Catalog]()


class ClaimFile(pytest.File):
    @property
    def catalog(self) -> Catalog:
        if _CATALOG not in self.config.stash:
            try:
                timeout = seconds(self.config.getini("pacproof_timeout"))
            except argparse.ArgumentTypeError as error:
                raise InputError(f"pacproof_timeout: {error}") from None
            self.config.stash[_CATALOG] = Catalog(Settings(timeout=timeout))
        return self.config.stash[_CATALOG]

    def collect(self) -> Iterator[ClaimItem]:
        location = locate(self.path, top=self.config.rootpath)
        try:
            self.catalog.read([location])
        except InputError as error:
            raise self.CollectError(Console().safe(str(error))) from None
        module = self.catalog.modules[location]
        if isinstance(module, Broken):
            raise self.CollectError(Console().safe(module.reason))
        for unit in filter(is_claim, module.units):
            yield ClaimItem.from_parent(self, name=unit.id, file=self)

    @cached_property
    def run(self) -> Run:
        """The file's selected claims are checked together, so its lemmas are proved once."""
        items = (item for item in self.session.items if isinstance(item, ClaimItem))
        ids = [item.name for item in items if item.file is self]
        return check_selection(Selection(self.catalog, list(dict.fromkeys(ids))))


class ClaimItem(pytest.Item):
    def __init__(self, *, file: ClaimFile, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.file = file
        self.add_marker("claim")

    def runtest(self) -> None:
        run = self.file.run
        result = run.results[self.name]
        self.user_properties.append(("verdict", result.verdict.value))
        if not result.as_expected:
            text = io.StringIO()
            print_troubles(Console(text), replace(run, claims=(result,)))
            pytest.fail(text.getvalue().strip(), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.file.catalog.entry(self.name).line - 1, f"claim {self.name}"
