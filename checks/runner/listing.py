"""What one module declares, or why it could not be imported."""

from __future__ import annotations

import traceback
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from pacproof.checks.claims.records import Entry, Erratum, Table
from pacproof.checks.claims.units import Unit
from pacproof.checks.core.errors import InputError
from pacproof.checks.core.processes.children import describe_exception
from pacproof.checks.runner.importing import import_units
from pacproof.checks.runner.locations import BUILT_IN_FOLDER, ENGINE_FOLDER, Location, short_path

# A built-in unit is at hand, as are those of the calling program, and its entry is printed only if
# needed. Of a unit in a user's file, there is nothing in this process but the entry.
Declared = Unit | Entry


@dataclass(frozen=True)
class Listing:
    location: Location
    units: tuple[Declared, ...]
    tables: tuple[Table, ...]
    errata: tuple[Erratum, ...]

    def as_plain_data(self) -> Self:
        return replace(self, units=tuple(map(entry_of, self.units)))


@dataclass(frozen=True)
class Broken:
    """A module whose import failed. `bad_input` marks a fault in how the file is written."""

    location: Location
    reason: str
    bad_input: bool = False
    timed_out: bool = False


def entry_of(declared: Declared) -> Entry:
    return declared if isinstance(declared, Entry) else declared.entry()


def is_claim(declared: Declared) -> bool:
    return declared.role == "claim"


def read_listing(location: Location, names: Mapping[Path, str]) -> Listing | Broken:
    """Import the module into this process."""
    try:
        module, units = import_units(location, names)
    except (Exception, SystemExit) as error:
        return _diagnose(location, error)
    values = [
        item
        for value in list(vars(module).values())
        for item in (value if type(value) is tuple else (value,))
    ]
    return Listing(
        location,
        tuple(units),
        tuple(value for value in values if isinstance(value, Table)),
        tuple(value for value in values if isinstance(value, Erratum)),
    )


def _diagnose(location: Location, error: BaseException) -> Broken:
    traceback.clear_frames(error.__traceback__)
    folders = (*location.folders, BUILT_IN_FOLDER)
    frames = [
        frame
        for frame in traceback.extract_tb(error.__traceback__)
        if _is_authors(Path(frame.filename), folders)
    ]
    # The line to fix is in the module being imported, not in a definition that it called.
    modules = [frame for frame in frames if frame.name == "<module>"]
    own = [frame for frame in frames if modules and frame.filename == modules[-1].filename]
    place = _place(own[-1].filename, own[-1].lineno) if own else short_path(location.file)
    if isinstance(error, SyntaxError | ValueError) and "null bytes" in str(error):
        return Broken(location, f"{place}: it holds null bytes; save it as UTF-8", bad_input=True)
    if isinstance(error, SyntaxError):
        if error.filename and Path(error.filename).is_file():
            place = _place(error.filename, error.lineno)
        return Broken(location, f"{place}: syntax error: {error.msg}", bad_input=True)
    if isinstance(error, OSError) and not frames:
        return Broken(location, f"{place}: cannot be read: {error.strerror}", bad_input=True)
    if isinstance(error, ImportError | AttributeError) and "circular import" in str(error):
        chain = " → ".join(short_path(frame.filename) for frame in modules)
        advice = "move what they share into a module of its own"
        return Broken(location, f"{place}: import cycle through {chain}; {advice}", bad_input=True)
    if isinstance(error, InputError):
        return Broken(location, f"{place}: {error}", bad_input=True)
    return Broken(location, f"{place}: {describe_exception(error)}")


def _is_authors(file: Path, folders: tuple[Path, ...]) -> bool:
    file = file.resolve() if file.is_absolute() else file
    installed = "site-packages" in file.parts and not file.is_relative_to(BUILT_IN_FOLDER)
    inside = any(map(file.is_relative_to, folders))
    return inside and not installed and not file.is_relative_to(ENGINE_FOLDER)


def _place(file: str, line: int | None) -> str:
    return f"{short_path(file)}, line {line}" if line else short_path(file)
