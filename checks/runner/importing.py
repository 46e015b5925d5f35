"""Imports a claim module. A user's module changes `sys.path`, so only a child may import one."""

from __future__ import annotations

import importlib
import importlib.util
import sys
from collections.abc import Sequence
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pathlib import Path
from types import CodeType, ModuleType

from pacproof.checks.claims.units import Unit, units_of
from pacproof.checks.runner.locations import Location, is_package

# A user's file never stands in for one of these.
_RESERVED = sys.stdlib_module_names | {
    "cvc5", "flint", "mpmath", "numpy", "pacproof", "pysat", "rich", "sympy", "z3",
}  # fmt: skip
# The package that a file in a plain folder is imported into, so that `from . import x` works.
_PLAIN_FOLDER = "_claim_folder"


def import_units(location: Location) -> tuple[ModuleType, list[Unit]]:
    if location.name:
        module = importlib.import_module(location.name)
        return module, units_of(module)
    # Under pytest the parent may have run the file already, and that run does not count.
    inherited = len(units_of(ModuleType(_usual_name(location.file))))
    for name, other in list(sys.modules.items()):
        if not _is_reserved(name) and type(other) is ModuleType and units_of(other):
            del sys.modules[name]
    finder = _UserFinder(location.folders)
    sys.meta_path.insert(0, finder)
    sys.path[:0] = map(str, location.folders)
    importlib.invalidate_caches()
    module = importlib.import_module(finder.expect(location.file))
    return module, [unit for unit in units_of(module)[inherited:] if unit.file == module.__file__]


def _is_reserved(name: str) -> bool:
    return name.partition(".")[0] in _RESERVED


def _importable_path(file: Path) -> Path:
    return file.parent if file.name == "__init__.py" else file.with_suffix("")


def _usual_name(file: Path) -> str:
    """Lemmas are named after their module, so its name must not depend on who imports it."""
    path = _importable_path(file)
    name = path.name.replace(".", "_")
    if is_package(path.parent) and path.parent != path:
        return f"{_usual_name(path.parent / '__init__.py')}.{name}"
    return f"{name}_" if _is_reserved(name) or name == "__main__" else name


class _UserFinder(MetaPathFinder):
    """Runs each of a user's files once, by however many names it is imported."""

    def __init__(self, folders: tuple[Path, ...]) -> None:
        self._folders = folders
        self._installed = list(sys.path)
        self._expected: dict[str, Path] = {}
        self._modules: dict[Path, ModuleType] = {}

    def expect(self, file: Path) -> str:
        """A name by which this file, and no other, will be imported."""
        name, folder = _usual_name(file), _importable_path(file).parent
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
        if _is_reserved(name):
            return PathFinder.find_spec(name, path or self._installed)
        file = self._expected.get(name)
        if file is None:
            spec = PathFinder.find_spec(name, path)
            if not (spec and spec.origin and self._is_users(Path(spec.origin))):
                return None
            file = Path(spec.origin).resolve()
        if file in self._modules:
            return ModuleSpec(name, _Alias(self._modules[file]))
        loader = _UserLoader(name, file, self._modules)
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
    def __init__(self, name: str, file: Path, modules: dict[Path, ModuleType]) -> None:
        super().__init__(name, str(file))
        self._file = file
        self._modules = modules

    def get_code(self, fullname: str) -> CodeType:
        """Never cached: bytecode would miss an edit of the same length within the same second."""
        return self.source_to_code(self.get_data(self.path), self.path)

    def exec_module(self, module: ModuleType) -> None:
        self._modules[self._file] = module
        if self._file.name != "__init__.py":
            module.__name__ = _usual_name(self._file)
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
