"""What a column's cells may hold."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from simulation.core.world import STORAGE, Array, Column

Reason = Literal["unknown_target", "wrong_type", "overflow", "undeclared_column", "conflict"]

_KINDS = {"bool": "b", "int": "iu", "float": "iuf"}
_PYTHON = {"bool": bool, "int": int, "float": float, "str": str}
_INT = np.iinfo(np.int64)


@dataclass
class Rejection(Exception):
    reason: Reason
    detail: str


def cell(column: Column, value: Any) -> Any:
    """`cells` for one value. Most are plain ones of the right type, which need no array to tell."""
    kind = type(value)
    if kind is _PYTHON.get(column.dtype) and (kind not in (int, float) or -(2**63) <= value < 2**63):
        return value
    if column.dtype == "list" and kind in (list, tuple):
        return frozen(value)
    stored = cells(column, [value])
    if stored.shape != (1,):
        raise Rejection("wrong_type", f"{column.key} holds {column.dtype} values")
    return stored.item()


def cells(column: Column, values: Any) -> Array:
    """Values as the column stores them, without any conversion that would lose something."""
    if column.dtype in _KINDS:
        try:
            array = np.asarray(values)
        except ValueError:
            raise Rejection("wrong_type", f"{column.key} holds {column.dtype} values") from None
        if array.size and array.dtype.kind not in _KINDS[column.dtype]:
            huge = column.dtype != "bool" and array.dtype == object and all(type(v) is int for v in array.flat)
            raise Rejection("overflow" if huge else "wrong_type", f"{column.key} holds {column.dtype} values")
        if column.dtype == "float" and not np.isfinite(array).all():
            raise Rejection("overflow", f"{column.key} holds finite numbers")
        if column.dtype == "int" and array.dtype.kind == "u" and (array > _INT.max).any():
            raise Rejection("overflow", f"{column.key} holds 64-bit integers")
        return array.astype(STORAGE[column.dtype], copy=False)
    if isinstance(values, list | tuple | np.ndarray):
        if column.dtype == "str" and all(isinstance(value, str) for value in values):
            return np.fromiter(map(str, values), object)
        if column.dtype == "list" and all(isinstance(value, list | tuple) for value in values):
            return np.fromiter(map(frozen, values), object)
    raise Rejection("wrong_type", f"{column.key} holds {column.dtype} values")


def frozen(value: Any) -> Any:
    # Anything mutable inside a cell would let a reader change the world.
    if isinstance(value, list | tuple):
        return tuple([item if type(item) in (str, int) else frozen(item) for item in value])
    if isinstance(value, str | int | float | None):
        return value
    if isinstance(value, np.integer | np.floating | np.bool_):
        return value.item()
    raise Rejection("wrong_type", f"a list holds text, numbers and lists, and not {type(value).__name__}")
