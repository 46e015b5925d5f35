"""Fitted scikit-learn models as decisions. They are recognised by their methods."""

from __future__ import annotations

import contextlib
from collections.abc import Mapping
from typing import Any

# Fitted attributes that tell how the fit went, and not what it found.
_HISTORY = frozenset({"n_iter_", "n_samples_fit_", "n_samples_seen_", "fit_status_", "t_"})
_DEEPEST = 8


def is_model(value: object) -> bool:
    return hasattr(value, "get_params") and hasattr(value, "fit") and not isinstance(value, type)


def model_parts(model: Any, other: Any) -> dict[str, Any]:
    """What decides its predictions, in a form that compares with the same of `other`."""
    import numpy as np

    if hasattr(model, "steps"):
        return {f"[{name!r}]": step for name, step in model.steps}
    classes = {".classes_": _state(getattr(model, "classes_", None))}
    with contextlib.suppress(AttributeError):
        weights = model.coef_.toarray() if hasattr(model.coef_, "toarray") else model.coef_
        return classes | {".coef_ and intercept_": np.append(weights, model.intercept_)}
    if hasattr(model, "support_vectors_") and hasattr(other, "support_vectors_"):
        # Its coefficients are listed by row, so two machines are compared by their outputs.
        both = np.unique(np.vstack([model.support_vectors_, other.support_vectors_]), axis=0)
        method = "decision_function" if hasattr(model, "decision_function") else "predict"
        return classes | {f".{method}(support vectors)": getattr(model, method)(both)}
    fitted = vars(model).keys() - _HISTORY - model.get_params(deep=False).keys()
    return {f".{name}": _state(getattr(model, name)) for name in sorted(fitted)}


def _state(value: Any, depth: int = 0) -> Any:
    """Lists and numbers in place of objects that are equal only to themselves."""
    if hasattr(value, "tolist"):
        value = value.tolist()
    if isinstance(value, float):
        return value if value == value else None
    if value is None or isinstance(value, int | str | bytes) or is_model(value):
        return value
    if depth < _DEEPEST and isinstance(value, Mapping):
        return {str(key): _state(part, depth + 1) for key, part in value.items()}
    if depth < _DEEPEST and isinstance(value, list | tuple):
        return [_state(part, depth + 1) for part in value]
    with contextlib.suppress(TypeError):
        if depth < _DEEPEST and not callable(value):
            return _state(value.__getstate__(), depth + 1)
    return type(value).__name__
