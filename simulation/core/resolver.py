"""The one place where the world changes.

Within a batch, the first `set` of a cell replaces its value and further ones combine with it by the column's merge
rule. `inc` and `append` build on the value that is there. A cell that is both set and built on has no answer that is
independent of order, so the later change is rejected as a conflict.
"""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

import numpy as np

from simulation.core.draws import Ids
from simulation.core.effects import Append, Change, Create, Delete, Effect, EnvSet, Inc, Set, SetColumn
from simulation.core.world import STORAGE, Array, Column, World

Reason = Literal["unknown_target", "wrong_type", "overflow", "undeclared_column", "conflict"]

_SET, _BUILT_ON = 1, 2
_KINDS = {"bool": "b", "int": "iu", "float": "iuf"}
_INT = np.iinfo(np.int64)


@dataclass
class Rejection(Exception):
    reason: Reason
    detail: str


def resolve(world: World, changes: Sequence[Change]) -> list[Rejection | None]:
    """Apply a batch of changes in order. The answer says, for each, why it was rejected, if it was."""
    # Deletions are found first, so that a write to a doomed row is rejected whichever of the two comes first.
    doomed: dict[str, dict[int, Change]] = {}
    for change in changes:
        deletions = [effect for effect in change.effects if isinstance(effect, Delete)]
        if deletions and _Batch(world, {}).attempt(change, keep=False) is None:
            for effect in deletions:
                doomed.setdefault(effect.entity, {}).setdefault(effect.id, change)
    batch = _Batch(world, doomed)
    return [batch.attempt(change) for change in changes]


def cells(column: Column, values: Any) -> Array:
    """Values as the column stores them, without any conversion that would lose something."""
    if column.dtype in _KINDS:
        array = np.asarray(values)
        if array.dtype.kind not in _KINDS[column.dtype]:
            huge = column.dtype != "bool" and array.dtype == object and all(type(v) is int for v in array.flat)
            raise Rejection("overflow" if huge else "wrong_type", f"{column.key} holds {column.dtype} values")
        if column.dtype == "float" and not np.isfinite(array).all():
            raise Rejection("overflow", f"{column.key} holds finite numbers")
        if column.dtype == "int" and array.dtype.kind == "u" and (array > _INT.max).any():
            raise Rejection("overflow", f"{column.key} holds 64-bit integers")
        return array.astype(STORAGE[column.dtype], copy=False)
    if column.dtype == "str" and all(isinstance(value, str) for value in values):
        return np.fromiter(map(str, values), object)
    if column.dtype == "list" and all(isinstance(value, list | tuple) and all(map(_plain, value)) for value in values):
        return np.fromiter(map(tuple, values), object)
    raise Rejection("wrong_type", f"{column.key} holds {column.dtype} values")


def _plain(value: Any) -> bool:
    # Anything mutable inside a cell would let a reader change the world.
    return all(map(_plain, value)) if isinstance(value, tuple) else isinstance(value, str | int | float | None)


class _Batch:
    def __init__(self, world: World, doomed: dict[str, dict[int, Change]]) -> None:
        self.world, self.doomed = world, doomed
        self.undo: list[Callable[[], object]] = []
        # Most columns are written once in a batch, so a mark for each cell is made only at the second write.
        self.first_write: dict[str, tuple[Ids, int]] = {}
        self.marks: dict[str, Array] = {}
        # Several columns are often written for the same ids, which need checking only once.
        self.in_range: tuple[Ids | None, int] = None, 0

    def attempt(self, change: Change, keep: bool = True) -> Rejection | None:
        self.change, self.undo, rejection = change, [], None
        try:
            for effect in change.effects:
                self.apply(effect)
        except Rejection as error:
            rejection = error
        if rejection or not keep:
            for step in reversed(self.undo):
                step()
        return rejection

    def apply(self, effect: Effect) -> None:
        match effect:
            case SetColumn():
                self.set(self.column(effect.column), effect.ids, effect.values)
            case Set():
                self.set(self.column(effect.column), [effect.id], [effect.value])
            case Inc() | Append():
                self.build_on(self.column(effect.column), effect)
            case Create():
                self.create(effect)
            case Delete():
                self.rows(self.entity(effect.entity), [effect.id])
                deleted = self.world.tables[effect.entity].deleted
                deleted.add(int(effect.id))
                self.undo.append(partial(deleted.remove, effect.id))
            case EnvSet():
                self.env_set(effect)
            case _:
                raise Rejection("wrong_type", f"{type(effect).__name__} is not an effect")

    def declared(self, target: str) -> None:
        if target not in self.change.writes:
            raise Rejection("undeclared_column", f"{target} is not among the writes that were declared")

    def column(self, key: str) -> Column:
        if key not in self.world.columns:
            raise Rejection("undeclared_column", f"no module declares {key}")
        self.declared(key)
        return self.world.columns[key]

    def entity(self, name: str) -> str:
        if name not in self.world.tables:
            raise Rejection("unknown_target", f"no module declares the entity {name}")
        self.declared(name)
        return name

    def rows(self, entity: str, ids: Any) -> Ids:
        table, rows = self.world.tables[entity], np.asarray(ids)
        if rows.ndim != 1 or (rows.size and rows.dtype.kind not in "iu"):
            raise Rejection("unknown_target", f"the id of {entity} is a whole number")
        rows = rows.astype(np.int64, copy=False)
        # Read as unsigned, a negative id is a huge one, so one pass checks both ends.
        if rows is not self.in_range[0] or table.size != self.in_range[1]:
            if np.count_nonzero(outside := rows.view(np.uint64) >= table.size):
                raise Rejection("unknown_target", f"there is no {entity} {rows[outside][0]}")
            self.in_range = rows, table.size
        doomed = self.doomed.get(entity, {})
        if doomed or table.deleted:
            for row in rows.tolist():
                if row in doomed and (doomed[row] is not self.change or row in table.deleted):
                    raise Rejection("conflict", f"{entity} {row} is deleted in this tick")
                if row in table.deleted:
                    raise Rejection("unknown_target", f"{entity} {row} was deleted")
        return rows

    def claim(self, column: Column, rows: Ids, mark: int) -> Array | None:
        """Note a write, and return which of its cells this batch has written before (None for none)."""
        key = column.key
        if key not in self.first_write:
            self.first_write[key] = rows, mark
            self.undo.append(lambda: (self.first_write.pop(key), self.marks.pop(key, None)))
            return None
        if key not in self.marks:
            self.marks[key] = np.zeros(len(self.world.data[key]), np.int8)
            self.marks[key][self.first_write[key][0]] = self.first_write[key][1]
        if grown := len(self.world.data[key]) - len(self.marks[key]):
            self.marks[key] = np.pad(self.marks[key], (0, grown))
        before = self.marks[key][rows]
        if (before == _SET + _BUILT_ON - mark).any():
            raise Rejection("conflict", f"a cell of {key} is both set and built on")
        self.marks[key][rows] = mark
        self.undo.append(lambda: self.marks[key].put(rows, before))
        return before != 0

    def store(self, key: str, rows: Ids, values: Array) -> None:
        data = self.world.data
        before = data[key].take(rows)
        data[key][rows] = values
        self.undo.append(lambda: data[key].put(rows, before))

    def set(self, column: Column, ids: Any, values: Any) -> None:
        rows, stored = self.rows(column.entity, ids), cells(column, values)
        if stored.shape != rows.shape:
            raise Rejection("wrong_type", f"{column.key} needs one value for each of {len(rows)} ids")
        again = self.claim(column, rows, _SET)
        # NumPy keeps the last value given for a repeated index, which is the rule `last`.
        if column.merge != "last" and len(rows):
            if again is not None:
                earlier = np.unique(rows[again])
                rows = np.concatenate([earlier, rows])
                stored = np.concatenate([self.world.data[column.key][earlier], stored])
            rows, stored = _merged(column, rows, stored)
        self.store(column.key, rows, stored)

    def build_on(self, column: Column, effect: Inc | Append) -> None:
        rows = self.rows(column.entity, [effect.id])
        if column.dtype not in (("int", "float") if isinstance(effect, Inc) else ("list",)):
            raise Rejection("wrong_type", f"{effect.op} does not apply to {column.key}, which holds {column.dtype}")
        step = cells(column, [effect.value if isinstance(effect, Inc) else (effect.value,)]).item(0)
        self.claim(column, rows, _BUILT_ON)
        total = self.world.data[column.key].item(rows[0]) + step
        self.store(column.key, rows, cells(column, [total]))

    def create(self, effect: Create) -> None:
        table = self.world.tables[self.entity(effect.entity)]
        count = 1 if effect.count is None else effect.count
        if not isinstance(count, int) or count < 0:
            raise Rejection("wrong_type", "the count of new rows is a whole number")
        first = self.world.add_rows(effect.entity, count)
        rows = np.arange(first, first + count)
        self.undo.append(partial(setattr, table, "size", first))
        for name, value in effect.values.items():
            column = self.world.columns.get(f"{effect.entity}.{name}")
            if column is None:
                raise Rejection("undeclared_column", f"no module declares {effect.entity}.{name}")
            stored = cells(column, [value] if effect.count is None else value)
            if stored.shape != rows.shape:
                raise Rejection("wrong_type", f"{column.key} holds {column.dtype} values")
            self.store(column.key, rows, stored)

    def env_set(self, effect: EnvSet) -> None:
        self.declared(f"env.{effect.key}")
        try:
            value = json.loads(json.dumps(effect.value, allow_nan=False))
        except (TypeError, ValueError) as error:
            raise Rejection("wrong_type", f"env.{effect.key} holds JSON values") from error
        self.undo.append(partial(setattr, self.world, "env", self.world.env))
        self.world.env = self.world.env | {effect.key: value}


def _merged(column: Column, rows: Ids, stored: Array) -> tuple[Ids, Array]:
    """One value for each distinct row, combined in the order given."""
    order = np.argsort(rows, kind="stable")
    distinct, starts = np.unique(rows[order], return_index=True)
    stored = stored[order]
    if column.merge == "max":
        return distinct, np.maximum.reduceat(stored, starts)
    with np.errstate(over="ignore"):
        totals = np.add.reduceat(stored, starts)
    # An integer sum wraps silently, and then lies 2**64 from the same sum in floating point.
    if column.dtype == "int" and (abs(np.add.reduceat(stored.astype(float), starts) - totals) > 2.0**63).any():
        raise Rejection("overflow", f"{column.key} holds 64-bit integers")
    return distinct, cells(column, totals)
