"""A proof companion for PAC learning and scenario decision making.

These names, and the mathematics in `pacproof.theorems`, are the public API. Each is imported on
first use, so that the command line starts quickly.
"""

__version__ = "0.1.0"

TYPE_CHECKING = False

if TYPE_CHECKING:
    from pacproof._api import *  # noqa: F403
else:

    def __getattr__(name):
        if (name.startswith("_") and name != "__all__") or name in ("checks", "theorems"):
            raise AttributeError(f"module 'pacproof' has no attribute {name!r}")
        from importlib import import_module

        api = import_module("pacproof._api")
        if name != "__all__" and name not in api.__all__:
            raise AttributeError(f"module 'pacproof' has no attribute {name!r}")
        globals()[name] = getattr(api, name)
        return globals()[name]

    def __dir__():
        return __getattr__("__all__")
