"""A proof companion for PAC learning and scenario decision making.

The reference is docs/api.md. Each name is imported on first use, so that the command line starts
quickly.
"""

__version__ = "0.1.0"

TYPE_CHECKING = False

if TYPE_CHECKING:
    from pacproof import figures as figures
    from pacproof import finite as finite
    from pacproof import kinds as kinds
    from pacproof import reals as reals
    from pacproof import rule as rule
    from pacproof import values as values
    from pacproof._api import *  # noqa: F403
else:
    _NAMESPACES = ("figures", "finite", "kinds", "reals", "rule", "values")

    def __getattr__(name):
        from importlib import import_module

        if name in _NAMESPACES:
            return import_module(f"pacproof.{name}")
        if name == "__all__" or not (name.startswith("_") or name in ("checks", "theorems")):
            api = import_module("pacproof._api")
            if name == "__all__" or name in api.__all__:
                globals()[name] = getattr(api, name)
                return globals()[name]
        raise AttributeError(f"module 'pacproof' has no attribute {name!r}")

    def __dir__():
        return [*__getattr__("__all__"), *_NAMESPACES, "__version__"]
