"""Data frames, which are recognised by their methods so that none need be installed."""

from typing import Any


def frame_rows(value: Any) -> Any:
    """The rows of a pandas or Polars frame, as tuples. Iterating over it would give its columns."""
    if hasattr(value, "itertuples"):
        return value.itertuples(index=False, name=None)
    return value.iter_rows() if hasattr(value, "iter_rows") else value
