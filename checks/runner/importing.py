"""Imports a claim module. A user's module changes `sys.path`, so only a child may import one."""

from __future__ import annotations

import importlib
import importlib.util
import sys
from collections.abc import Mapping, Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType

from pacproof.checks.claims.units import Unit, units_of
from pacproof.checks.runner.locations import BUILT_IN_FOLDER, ENGINE_FOLDER, Location
from pacproof.checks.runner.naming import importable_path, is_reserved, usual_name

# The package that a file in a plain folder is imported into, so that `from . import x` works.
_PLAIN_FOLDER = "_claim_folder"


def import_units(location: Location, names: Mapping[Path, str]) -> tuple[ModuleType, list[Unit]]:
    """`names` is for the files whose usual name will not do."""
    if location.name:
        module = importlib.import_module(location.name)
        return module, units_of(module)
    # Under pytest the parent may have run the file already, and that run does not count.
    finder = _UserFinder(location.folders, names)
    inherited = len(units_of(ModuleType(finder.name_of(location.file))))
    for name in _users_claim_modules():
        del sys.modules[name]
    sys.meta_path.insert(0, finder)
    sys.path[:0] = map(str, location.folders)
    importlib.invalidate_caches()
    module = importlib.import_module(finder.expect(location.file))
    return module, [unit for unit in units_of(module)[inherited:] if unit.file == module.__file__]


def is_importing() -> bool:
    """Whether this process is a child that runs a user's file."""
    return any(isinstance(finder, _UserFinder) for finder in sys.meta_path)


def users_lemmas() -> set[tuple[str, Path]]:
    """The id and the file of each lemma in the user's modules that this process has imported."""
    units = (unit for module in _users_claim_modules().values() for unit in units_of(module))
    return {(unit.id, Path(unit.file)) for unit in units if unit.role == "lemma"}


def _users_claim_modules() -> dict[str, ModuleType]:
    return {
        name: module
        for name, module in list(sys.modules.items())
        if not is_reserved(name) and type(module) is ModuleType and units_of(module)
    }


class _UserFinder(MetaPathFinder):
    """Runs each of a user's files once, by however many names it is imported."""

    def __init__(self, folders: tuple[Path, ...], names: Mapping[Path, str]) -> None:
        self._folders = folders
        self._names = names
        self._installed = list(sys.path)
        self._expected: dict[str, Path] = {}
        self._modules: dict[Path, ModuleType] = {}

    def name_of(self, file: Path) -> str:
        return self._names.get(file) or usual_name(file)

    def expect(self, file: Path) -> str:
        """A name by which this file, and no other, will be imported."""
        name, folder = usual_name(file), importable_path(file).parent
        if "." in name:
            self.expect(folder / "__init__.py")
        elif file.name != "__init__.py":
            sys.modules[_PLAIN_FOLDER] = ModuleType(_PLAIN_FOLDER)
            sys.modules[_PLAIN_FOLDER].__path__ = [str(folder)]
            name = f"{_PLAIN_FOLDER}.{name}"
        sys.modules.pop(name, None)
        self._expected[name] = file
        return name

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in sys.builtin_module_names:
            return None
        if is_reserved(name):
            return PathFinder.find_spec(name, path or self._installed)
        file = self._expected.get(name)
        if file is None:
            spec = PathFinder.find_spec(name, path)
            if (
                spec
                and spec.origin
                and Path(spec.origin).parent in (BUILT_IN_FOLDER, ENGINE_FOLDER)
            ):
                # A checkout on the path must not hide a user's own `theorems` or `checks`.
                return PathFinder.find_spec(name, [str(folder) for folder in self._folders])
            if not (spec and spec.origin and self._is_users(Path(spec.origin))):
                return None
            file = Path(spec.origin).resolve()
        if file in self._modules:
            return ModuleSpec(name, _Alias(self._modules[file]))
        loader = _UserLoader(name, file, self.name_of(file), self._modules)
        return importlib.util.spec_from_file_location(name, file, loader=loader)

    def _is_users(self, file: Path) -> bool:
        is_source = file.suffix == ".py" and "site-packages" not in file.parts
        return is_source and any(map(file.is_relative_to, self._folders))


class _Alias(Loader):
    def __init__(self, module: ModuleType) -> None:
        self._module = module

    def exec_module(self, module: ModuleType) -> None:
        sys.modules[module.__name__] = self._module


class _UserLoader(SourceFileLoader):
    def __init__(
        self, name: str, file: Path, own_name: str, modules: dict[Path, ModuleType]
    ) -> None:
        super().__init__(name, str(file))
        self._file = file
        self._own_name = own_name
        self._modules = modules

    def get_code(self, fullname: str) -> CodeType:
        """Never cached: bytecode would miss an edit of the same length within the same second."""
        return self.source_to_code(self.get_data(self.path), self.path)

    def exec_module(self, module: ModuleType) -> None:
        self._modules[self._file] = module
        if self._file.name != "__init__.py":
            module.__name__ = self._own_name
            # Dataclasses and pickle look a module up by its name, if no other file answers to it.
            rival = PathFinder.find_spec(module.__name__.partition(".")[0])
            if not (rival and rival.origin and rival.origin != self.path):
                sys.modules.setdefault(module.__name__, module)
        try:
            super().exec_module(module)
        except BaseException:
            del self._modules[self._file]
            if module.__name__ != self.name and sys.modules.get(module.__name__) is module:
                del sys.modules[module.__name__]
            raise
